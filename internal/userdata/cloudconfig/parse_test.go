package cloudconfig

import (
	"strings"
	"testing"

	"heat-ls/internal/userdata/standin"
)

// In the texts, ? is an unknown value. The answer is a part of the fault's message.
func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"a: b: c\n":                          "quote",
		"a: 1\n---\nb: 2\n":                  "cloud-init reads only",
		"- a\n":                              "top level",
		"hostname: {{ v1.name }}\n":          "## template: jinja",
		"a: ?\nb: c: d\n":                    "quote",
		"a: |\n  ?\nb: 1\nc: 2\nd: e: f\n":   "quote",
		"# only a comment\n":                 "",
		"a: !!python/unicode b\n":            "",
		"a: 1\n?\nb: 2\n":                    "",
		"?\n":                                "",
		"runcmd:\n  - a\n  ?\n\n  - b\n":     "",
		"a: ?\n  b: 1\n":                     "",
		"a: {b:[c]}\nday: 2020-01-01\n":      "",
		"write_files:\n?\n  - path: /etc/\n": "",
	} {
		fault := Parse("#cloud-config\n" + strings.ReplaceAll(text, "?", standin.Word)).Fault
		if (fault != nil) != (want != "") || fault != nil && !strings.Contains(fault.Message, want) {
			t.Errorf("%q: got %v, want %q", text, fault, want)
		}
	}
}
