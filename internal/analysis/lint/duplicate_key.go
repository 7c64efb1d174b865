package lint

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

// duplicateKeys finds keys whose value silently replaces an earlier one.
func (f *file) duplicateKeys() {
	at := func(path *syntax.Path, span syntax.Span) syntax.Place {
		return syntax.Place{File: f.name, Path: path, Part: syntax.AtOffsets, Span: span}
	}
	for _, d := range f.doc.Duplicates {
		f.found = append(f.found, diag.New(diag.DuplicateKey, at(d.Path, d.Winner), "%q is given twice, and this value replaces the earlier one", d.Path.Step.Key).
			Relating(at(d.Path, d.Shadowed), "this value is lost"))
	}
}
