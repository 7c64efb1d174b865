package report

import (
	"slices"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
)

var unusedIgnore = diag.Define("unused-ignore", diag.Hint, "An ignore comment silences nothing.")

// unusedIgnores finds the codes in comments that none of a file's mistakes has.
func (r *Reporter) unusedIgnores(path string, runs []Run, mistakes []Mistake) (unused []Mistake) {
	doc := r.Doc(path)
	all := silences(doc)
	if len(all) == 0 || len(doc.Errors) > 0 || !r.hasEveryRun(path, runs) {
		return nil
	}
	starts := map[diag.Code][]int{}
	for _, m := range mistakes {
		if m.Code != lint.UnusedParameter || r.holds(m.Diagnostic) {
			starts[m.Code] = append(starts[m.Code], doc.Range(m.Place).Start)
		}
	}
	for _, s := range all {
		if s.code.Rule().Code != "" && s.code != unusedIgnore && !slices.ContainsFunc(starts[s.code], s.covers.Touches) {
			at := syntax.Place{File: path, Part: syntax.AtOffsets, Span: s.at}
			unused = append(unused, Mistake{Diagnostic: diag.New(unusedIgnore, at, "there is no %s here to silence", s.code)})
		}
	}
	return unused
}

// hasEveryRun is false where the options or an early answer leave out a stack that may need a comment.
func (r *Reporter) hasEveryRun(path string, runs []Run) bool {
	ran := map[*discover.Root]bool{}
	for _, run := range runs {
		ran[run.Root] = true
	}
	roots := r.RootsOf(path)
	return r.Loaded() && !r.Isolated && r.ChosenVariant() == "" && len(r.Input.Environments)+len(r.Arguments) == 0 &&
		(len(ran) > 1 || len(roots) == 0 && r.Kind(path) == files.Environment) &&
		!slices.ContainsFunc(roots, func(root *discover.Root) bool { return !ran[root] })
}
