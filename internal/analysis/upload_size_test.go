package analysis

import (
	"testing"

	"heat-ls/internal/files"
)

// The lengths are those of Python's json.dumps, without the outer quotes of a text.
func TestSentSizes(t *testing.T) {
	for text, want := range map[string]int{
		"plain":         5,
		"a\"b\n":        6,
		"é🚀":            18,
		"\xff\xfe\xfd1": 10, // not UTF-8, so a line of base64
	} {
		if got := contentSize(&files.File{Text: text}).json; got != want {
			t.Errorf("%q is sent as %d bytes, want %d", text, got, want)
		}
	}
	size := templateSize(&files.File{Text: "a: [1, null, 'x\"']  # no comment is sent\nb: {}\n"})
	if size.json != 32 || size.encoded().json != 40 {
		t.Errorf("a template is sent as %d bytes, and nested as %d", size.json, size.encoded().json)
	}
}
