package rename

import (
	"fmt"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/workspace"
)

// checkMeanings looks the new name up in the edited files. All that meant the
// symbols must still do so, and no environment may gain or lose a meaning. A
// template may: its use of the new name was a mistake until now.
func (r *renaming) checkMeanings(after *workspace.Snapshot) error {
	renamed := slices.Clone(r.Symbols)
	for i := range renamed {
		renamed[i].Name = r.to
	}
	// Edits keep the shape of every tree, so a word's place among its siblings identifies it.
	unmatched := map[string]int{}
	for _, o := range r.Occurrences {
		unmatched[positionOf(o)]++
	}
	for _, o := range navigate.NewIndex(r.ctx, after).OccurrencesOf(renamed) {
		unmatched[positionOf(o)]--
		if o.Word.Site.File.Template != nil {
			continue
		}
		at := where(after, o.Location().File, o.Location().Span.Start)
		if unmatched[positionOf(o)] < 0 {
			return fmt.Errorf("%q at %s would start to apply to this %s", o.Name, at, nouns[r.kind])
		}
		if i := slices.IndexFunc(o.Symbols, func(s navigate.Symbol) bool { return !slices.Contains(renamed, s) }); i >= 0 && !o.IsPattern {
			return fmt.Errorf("%s would start to apply to the %s %q of %s", at, nouns[r.kind], r.to, after.ShortPath(o.Symbols[i].File))
		}
	}
	for _, o := range r.Occurrences {
		if at := o.Location(); unmatched[positionOf(o)] > 0 {
			return fmt.Errorf("with the name %q, %s would no longer mean this %s", r.to, where(r.index.Snapshot, at.File, at.Span.Start), nouns[r.kind])
		}
	}
	return nil
}

// positionOf identifies a word without the names of the keys that lead to it.
func positionOf(o navigate.Occurrence) string {
	var indexes []int
	for site := o.Word.Site; site.Parent != nil; site = site.Parent {
		index := site.Path.Index
		for i, entry := range site.Parent.Node.Entries() {
			if entry.Name == site.Path.Step.Key {
				index = i
			}
		}
		indexes = append(indexes, index)
	}
	return fmt.Sprint(o.Word.Site.File.Path, indexes, o.Word.OnKey)
}

// checkFindings refuses edits that bring an error or a warning to any stack of the edited files.
func (a *attempt) checkFindings(after *workspace.Snapshot, edited []string) error {
	before, err := a.index.Snapshot.Check(a.ctx, edited, nil)
	if err != nil {
		return err
	}
	now, err := after.Check(a.ctx, edited, nil)
	if err != nil {
		return err
	}
	// Messages quote the name, and columns move with it.
	type key struct {
		line     string
		code     diag.Code
		severity diag.Severity
	}
	allowed := map[key]int{}
	for _, f := range before.Findings {
		allowed[key{where(a.index.Snapshot, f.Place.File, f.Span.Start), f.Code, f.Severity}]++
	}
	for _, f := range now.Findings {
		k := key{where(after, f.Place.File, f.Span.Start), f.Code, f.Severity}
		if allowed[k]--; allowed[k] < 0 && f.Severity != diag.Hint {
			return fmt.Errorf("the new name would break %s: %s", k.line, f.Message)
		}
	}
	return nil
}
