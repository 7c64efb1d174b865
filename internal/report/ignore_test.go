package report_test

import (
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
)

func TestIgnored(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: 1":                                                    "",
		"a: 1 # heat-ls: ignore[syntax]\nb: 1":                          "a",
		"a: 1 # heat-ls: ignore[encoding]\nb: 1":                        "",
		"a: 1 # noqa # heat-ls: ignore[encoding, syntax] why\nb: 1":     "a",
		"a: '# heat-ls: ignore[syntax]'\nb: 1":                          "",
		"x: 1\r\n# heat-ls: ignore[syntax]\r\n# more\r\na: 1\r\nb: 1":   "a",
		"x: 1\na: # heat-ls: ignore[syntax]\n  c: 1\nb: 1":              "a a.c",
		"x: 1\na:\n  # heat-ls: ignore[syntax]\n  c: 1\n  d: 1\nb: 1":   "a.c",
		"a:\n  # heat-ls: ignore[syntax]\n  - c: 1\n    d: 1\n  - c: 2": "a.0.d",
		"# heat-ls: ignore[syntax]\na: 1\nb: 1":                         "a b",
		"a: 1\nb: 1\n# heat-ls: ignore-file[syntax]":                    "a b",
	} {
		doc := syntax.Parse(text)
		ignored := report.Ignored(doc)
		var got []string
		for _, dotted := range []string{"a", "a.c", "a.d", "a.0.d", "a.1.c", "b"} {
			if path, ok := doc.Lookup(dotted); ok && ignored(diag.Diagnostic{Code: diag.Syntax, Place: syntax.Place{Path: path}.AsKey()}) {
				got = append(got, dotted)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q silences %q, want %q", text, got, want)
		}
	}
}
