package value_test

import (
	"strings"
	"testing"

	"heat-ls/internal/value"
)

func pattern(text string) value.Constraint {
	return value.Constraint{Kind: value.AllowedPattern, Text: text}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern   string
		good, bad []string
	}{
		{"[a-z]+", []string{"abc"}, []string{"abc1", "1abc", ""}},
		{"a|ab", []string{"a"}, []string{"ab"}},
		{"a+?", []string{"a"}, []string{"aa"}},
		{"^a$", []string{"a"}, []string{"a\n"}},
		{"a$\n", []string{"a\n"}, nil},
		{`a\Z\n?`, []string{"a"}, []string{"a\n"}},
		{".", []string{"😀"}, []string{"\n"}},
		{"(?s).", []string{"\n"}, nil},
		{"(?m)a$\n^b", []string{"a\nb"}, nil},
		{`\w+`, []string{"é_٣²"}, []string{"a-b", "é"}},
		{`(?a)\w+`, []string{"a_1"}, []string{"é"}},
		{`\d`, []string{"٣"}, []string{"²"}},
		{`\s`, []string{"\u001c", "\u00a0"}, []string{"\u200b"}},
		{`[^\W\d]+`, []string{"aé_"}, []string{"a1"}},
		{`[\w-]+`, []string{"a-b"}, []string{"a.b"}},
		{"[]a]+", []string{"]a"}, []string{"b"}},
		{"[[:alpha:]]", []string{"a]"}, []string{"a"}},
		{"[a-z-[aeiou]]", []string{"a]"}, []string{"b"}},
		{"a{,2}", []string{"", "aa"}, []string{"aaa"}},
		{"a{x}{}", []string{"a{x}{}"}, []string{"a"}},
		{"(?i)ab(?-i:c)", []string{"ABc"}, []string{"ABC"}},
		{"(?x) a b # note\n [ ]", []string{"ab "}, []string{"a b"}},
		{`(?P<q>[ab])(c)(?P=q)\2`, []string{"acac"}, []string{"acbc"}},
		{"(<)?a(?(1)>)", []string{"a", "<a>"}, []string{"<a"}},
		{`(?=.*\d)(?!x).{2}(?<!1)`, []string{"1a"}, []string{"a1", "x2", "ab"}},
		{`a\b.\Bb?`, []string{"a-"}, []string{"a-b", "aab"}},
		{`\101\x42\u00e9\0[\b]`, []string{"ABé\u0000\b"}, nil},
	} {
		expectVerdict(t, "passes", pattern(c.pattern), value.StringProperty, value.NewString, c.good...)
		expectVerdict(t, "fails", pattern(c.pattern), value.StringProperty, value.NewString, c.bad...)
	}
}

func TestWhatPythonAcceptsAndTheEngineWouldNotPasses(t *testing.T) {
	for text, accepted := range map[string]string{
		"(?i)[a-z]":        "ı",
		`(?!\B)`:           "",
		`\N{DIGIT ONE}`:    "1",
		`(\w(?>a*)*){2}`:   "aa",
		`\w(?:a(?=a)+?)++`: "aaaa",
	} {
		expectVerdict(t, "passes", pattern(text), value.StringProperty, value.NewString, accepted)
	}
}

func TestAPatternThatRunsOutOfTimeDecidesNothing(t *testing.T) {
	slow := pattern(`(a|aa|a?a)+b`)
	check := func(want string, text string) {
		t.Helper()
		expectVerdict(t, want, slow, value.StringProperty, value.NewString, text)
	}
	for extra := range 3 {
		check("not checked", strings.Repeat("a", 80+extra)+"cb")
	}
	// Many such values must not add up to a stall.
	check("not checked", "ab")
}
