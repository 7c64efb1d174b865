package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// verdict is what the stacks of a group find between them.
type verdict struct {
	byFile  map[string][]diag.Diagnostic
	results []*analysis.Result
}

// use returns the first use of a template, or nil.
func (v *verdict) use(path string) *analysis.Use {
	for _, result := range v.results {
		if uses := result.Uses(path); len(uses) > 0 {
			return uses[0]
		}
	}
	return nil
}

// mistake identifies a finding across stacks, whose messages for it may differ.
type mistake struct {
	code       diag.Code
	file, path string
	part       syntax.Part
	span       syntax.Span
}

func mistakeOf(d diag.Diagnostic) mistake {
	return mistake{d.Code, d.Place.File, d.Place.Path.String(), d.Place.Part, d.Place.Span}
}

func errorsOf(diagnostics []diag.Diagnostic) map[mistake]bool {
	found := map[mistake]bool{}
	for _, d := range diagnostics {
		if d.Severity == diag.Error {
			found[mistakeOf(d)] = true
		}
	}
	return found
}

func (s *Snapshot) verdict(ctx context.Context, g *group) (*verdict, error) {
	if v, ok := s.verdicts.Load(g); ok {
		return v.(*verdict), nil
	}
	v := &verdict{byFile: map[string][]diag.Diagnostic{}}
	found := make([][]diag.Diagnostic, len(g.stacks))
	for i, stack := range g.stacks {
		result, err := s.Analyze(ctx, stack)
		if err != nil {
			return nil, err
		}
		v.results = append(v.results, result)
		if found[i], err = s.allowForGuesses(ctx, g, stack, result); err != nil {
			return nil, err
		}
	}
	for _, d := range combine(g.stacks, v.results, found) {
		if d.Place.File == "" {
			d.Place = syntax.Place{File: g.root}
		}
		v.byFile[d.Place.File] = append(v.byFile[d.Place.File], d)
	}
	s.verdicts.Store(g, v)
	return v, nil
}

// allowForGuesses softens the findings of one stack that rest on guessed values.
func (s *Snapshot) allowForGuesses(ctx context.Context, g *group, stack *Stack, result *analysis.Result) ([]diag.Diagnostic, error) {
	if !stack.Guessed {
		return result.Diagnostics, nil
	}
	var found []diag.Diagnostic
	for _, d := range result.Diagnostics {
		switch {
		case d.Code == diag.MissingParameter && d.Severity != diag.Error && s.mayArrive(d.Repair.Names):
		case d.Code == diag.MissingParameter && g.open:
			found = append(found, d.AtMost(diag.Hint)) // the unseen caller brings its environments
		case d.Severity == diag.Error && s.isReplaceableDefault(g, d.Place):
			found = append(found, noting(d.AtMost(diag.Warning), "unless parameter_defaults replaces this default"))
		case d.Code == diag.UnknownType && d.Severity == diag.Error && s.definerOf(d.Place) != "":
			found = append(found, noting(d.AtMost(diag.Warning), "unless "+filepath.Base(s.definerOf(d.Place))+" is one of the environments"))
		case slices.ContainsFunc(stack.loans, func(l loan) bool { return l.environment == d.Place.File }), slices.Contains(stack.Environments, d.Place.File):
			found = append(found, d.AtMost(diag.Warning))
		default:
			found = append(found, d)
		}
	}

	var doubted []string
	for _, path := range stack.Environments {
		o := s.outline(view{path, true})
		doubted = slices.Concat(doubted, o.parameters, o.defaults)
	}
	for _, path := range stack.Lenders() {
		doubted = append(doubted, s.outline(view{path, true}).defaults...)
	}
	reason := "with the values of a guessed environment"
	if g.open {
		doubted, reason = append(doubted, s.outline(view{path: g.root}).parameters...), "unless a caller passes other values"
	}
	doubted = slices.DeleteFunc(doubted, stack.hasArgument)
	if len(doubted) == 0 || !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return mayRestOnValues(d, g.root) }) {
		return found, nil
	}
	second, err := s.analyze(ctx, stack, doubted)
	if err != nil {
		return nil, err
	}
	certain := errorsOf(second.Diagnostics)
	for i, d := range found {
		if d.Severity == diag.Error && !certain[mistakeOf(d)] {
			found[i] = noting(d.AtMost(diag.Warning), reason)
		}
	}
	return found, nil
}

// mayRestOnValues reports whether d is an error that other values might mend. A root's
// syntax, and the names that it writes out, are wrong whatever they are.
func mayRestOnValues(d diag.Diagnostic, root string) bool {
	written := d.Code == diag.Syntax || (d.Code == diag.UndefinedParameter || d.Code == diag.UndefinedResource) && len(d.Related) == 0
	return d.Severity == diag.Error && (!written || d.Place.File != root)
}

// isReplaceableDefault reports whether a place lies in a nested template's default
// that an environment of the workspace, or of an unseen caller, may take the place of.
func (s *Snapshot) isReplaceableDefault(g *group, place syntax.Place) bool {
	steps := place.Path.Steps()
	if len(steps) < 3 || place.File == g.root && !g.open || !s.isTemplate(place.File) {
		return false
	}
	dialect := s.File(place.File).Template().Dialect
	return steps[0].Key == dialect.Parameters && steps[2].Key == dialect.ParameterKeys.Name(template.RoleDefault) &&
		(g.open || s.plan().defaulted[steps[1].Key])
}

// definerOf returns an environment that has the type which is written at a place, or "".
// It may be one that was not guessed, or have the type for one resource only.
func (s *Snapshot) definerOf(place syntax.Place) string {
	if name := s.Doc(place.File).Node(place.Path); name != nil {
		for _, entry := range s.RegistryEntries(name.Text) {
			if entry.Place.File != place.File && !s.File(entry.Place.File).Private {
				return entry.Place.File
			}
		}
	}
	return ""
}

// mayArrive reports whether some environment has a default for each parameter.
func (s *Snapshot) mayArrive(parameters []string) bool {
	return !s.Loaded() || len(parameters) > 0 && countIn(s.plan().defaulted, parameters) == len(parameters)
}

// combine merges what the stacks of one root found. Each variant stands for
// itself, while a guess gives an error only if every candidate that has the file fails.
func combine(stacks []*Stack, results []*analysis.Result, found [][]diag.Diagnostic) []diag.Diagnostic {
	if len(stacks) == 1 {
		return found[0]
	}
	type sighting struct {
		mistake
		severity diag.Severity
		message  string
	}
	sight := func(stack *Stack, d diag.Diagnostic) sighting {
		if stack.Variant != "" {
			return sighting{mistakeOf(d), d.Severity, d.Message}
		}
		return sighting{mistake: mistakeOf(d), severity: d.Severity}
	}
	seenBy := map[sighting][]int{}
	for i, list := range found {
		for _, d := range list {
			if key := sight(stacks[i], d); !slices.Contains(seenBy[key], i) {
				seenBy[key] = append(seenBy[key], i)
			}
		}
	}

	var combined []diag.Diagnostic
	for i, list := range found {
		for _, d := range list {
			seen := seenBy[sight(stacks[i], d)]
			switch {
			case seen[0] != i:
				continue
			case len(seen) == len(stacks):
			case stacks[i].Variant != "":
				d = noting(d, inVariants(stacks, seen))
			case d.Severity == diag.Error && passesSomewhere(d.Place.File, results, seen):
				d = noting(d.AtMost(diag.Warning), withCandidate(stacks[i]))
			}
			combined = append(combined, d)
		}
	}
	return combined
}

func passesSomewhere(file string, results []*analysis.Result, failing []int) bool {
	for i, result := range results {
		if !slices.Contains(failing, i) && len(result.Uses(file)) > 0 {
			return true
		}
	}
	return false
}

func inVariants(stacks []*Stack, chosen []int) string {
	var names []string
	for _, i := range chosen {
		names = append(names, stacks[i].Variant)
	}
	if len(names) == 1 {
		return "in variant " + names[0]
	}
	return "in variants " + diag.AllOf(names)
}

func withCandidate(stack *Stack) string {
	if len(stack.loans) == 0 && len(stack.Environments) == 1 {
		return "with " + filepath.Base(stack.Environments[0])
	}
	return "with some of the environments that may apply"
}

func noting(d diag.Diagnostic, note string) diag.Diagnostic {
	d.Message = fmt.Sprintf("%s (%s)", d.Message, note)
	return d
}
