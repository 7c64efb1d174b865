package wording

import (
	"path/filepath"
	"testing"
)

func TestWording(t *testing.T) {
	words := []string{"a", "b", "c", "d"}
	for want, got := range map[string]string{
		"0 files":         Count(0, "file"),
		"1 policy":        Count(1, "policy"),
		"2 policies":      Count(2, "policy"),
		"2 properties":    Count(2, "property"),
		"2 keys":          Count(2, "key"),
		"2 addresses":     Count(2, "address"),
		"":                List(nil, "or"),
		"a":               List(words[:1], "or"),
		`"a" or "b"`:      List(Quoted(words[:2]), "or"),
		"a, b and 2 more": ShortList(words, 2, "and"),
		"a, b, c and d":   ShortList(words, 3, "and"),
		"a b":             OneLine("a b"),
		`"a\nb"`:          OneLine("a\nb"),
		"../b/c":          PathFrom("a", filepath.Join("b", "c")),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
