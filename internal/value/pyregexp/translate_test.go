package pyregexp_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"heat-ls/internal/value/pyregexp"
)

func TestPatternsThatPythonRefuses(t *testing.T) {
	for _, pattern := range []string{
		"(", "a)", "[a", "*a", "a**", "a{2,1}", "[z-a]", `[\w-a]`, `\p{L}`,
		`\e`, `a\`, `\x4`, `\1`, `(a\1)`, `\400`, "(?<n>a)", "(?P<1>a)", "(?P<n>a)(?P<n>b)",
		"(?P=n)", "(?<=a+)b", "(?(2)a)", "(a)(?(1)b|c|d)", "(?L)a", "(?i-i:a)", "(?z)", "^*",
	} {
		if _, err := pyregexp.Compile(pattern, false, time.Second); err == nil || errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: got %v, want a mistake", pattern, err)
		}
	}
}

func TestPatternsThatCannotBeJudged(t *testing.T) {
	for _, pattern := range []string{`a\z`, "a(?i)b", `\N{DIGIT ONE}`, "a{9999999999}", strings.Repeat("(", 5000)} {
		if _, err := pyregexp.Compile(pattern, false, time.Second); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%.20s: got %v", pattern, err)
		}
	}
}

func FuzzTranslationsCompile(f *testing.F) {
	for _, seed := range []string{`(?x) [^\W\d] {2,} # c`, `(?P<a>x)?(?(a)\1|\b)`, `(?i:[]\-a-z])*?(?<!\x41)$`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		// Only the engine's refusal adds words of its own.
		if _, err := pyregexp.Compile(pattern, false, time.Second); errors.Is(err, errors.ErrUnsupported) && err.Error() != errors.ErrUnsupported.Error() {
			t.Errorf("%q: %v", pattern, err)
		}
	})
}
