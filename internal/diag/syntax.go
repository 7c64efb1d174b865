package diag

import "heat-ls/internal/syntax"

var syntaxCodes = map[syntax.Cause]Code{
	syntax.Malformed:     Syntax,
	syntax.Encoding:      Encoding,
	syntax.MergeConflict: MergeConflict,
	syntax.OverLimit:     CheckerLimit,
}

// SyntaxErrors turns a document's errors into findings.
func SyntaxErrors(path string, doc *syntax.Document) []Diagnostic {
	var found []Diagnostic
	for _, err := range doc.Errors {
		found = append(found, New(syntaxCodes[err.Cause], syntax.Place{File: path, Part: syntax.AtOffsets, Span: err.Span}, "%s", err.Message))
	}
	return found
}
