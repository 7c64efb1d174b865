package lint

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

var codeDuplicateKey = diag.Define("duplicate-key", diag.Warning,
	"A map has a key twice, and only the last value counts.")

func init() { register(rule{document: (*file).duplicateKeys}) }

// duplicateKeys finds keys whose value silently replaces an earlier one.
func (f *file) duplicateKeys() {
	at := func(path *syntax.Path, span syntax.Span) syntax.Place {
		return syntax.Place{File: f.name, Path: path, Part: syntax.AtOffsets, Span: span}
	}
	for _, d := range f.doc.Duplicates {
		f.found = append(f.found, diag.New(codeDuplicateKey, at(d.Path, d.Winner), "%q is given twice, and this value replaces the earlier one", d.Path.Step.Key).
			Relating(at(d.Path, d.Shadowed), "this value is lost"))
	}
}
