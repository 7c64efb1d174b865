package value_test

import (
	"strings"
	"testing"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func TestTextForms(t *testing.T) {
	for _, c := range []struct{ given, str, dumps string }{
		{"null", "None", "null"},
		{"true", "True", "true"},
		{"-7", "-7", "-7"},
		{"100000000000000000000", "100000000000000000000", "100000000000000000000"},
		{"1.0", "1.0", "1.0"},
		{"-0.0", "-0.0", "-0.0"},
		{"1e15", "1000000000000000.0", "1000000000000000.0"},
		{"1e16", "1e+16", "1e+16"},
		{"0.0001", "0.0001", "0.0001"},
		{"0.00001", "1e-05", "1e-05"},
		{"0.1", "0.1", "0.1"},
		{"1e400", "inf", "Infinity"},
		{"NaN", "nan", "NaN"},
		{`"it's"`, "it's", `"it's"`},
		{`["it's"]`, `["it's"]`, `["it's"]`},
		{`["'\""]`, `['\'"']`, `["'\""]`},
		{`["a\\b\t\n"]`, `['a\\b\t\n']`, `["a\\b\t\n"]`},
		{`["\u007f\u00a0\u2028"]`, `['\x7f\xa0\u2028']`, `["\u007f\u00a0\u2028"]`},
		{`["é😀"]`, "['é😀']", `["\u00e9\ud83d\ude00"]`},
		{"[]", "[]", "[]"},
		{"{}", "{}", "{}"},
		{`{"b": [1, null], "a": {"c": false}}`, "{'b': [1, None], 'a': {'c': False}}", `{"a": {"c": false}, "b": [1, null]}`},
	} {
		if got, _ := value.Text(parse(c.given)); got != c.str {
			t.Errorf("Text(%s) is %s, want %s", c.given, got, c.str)
		}
		if got, _ := value.JSONText(parse(c.given)); got != c.dumps {
			t.Errorf("JSONText(%s) is %s, want %s", c.given, got, c.dumps)
		}
	}
	if text, ok := value.Text(value.NewList(value.NewID("id"))); ok {
		t.Errorf("a list with an unknown item has the text %s", text)
	}
}

func TestShow(t *testing.T) {
	for want, v := range map[string]value.Value{
		`{"a": [1, true, null]}`:               parse(`{"a": [1, true, null]}`),
		`"a\nb\u001b"`:                         value.NewString("a\nb\x1b"),
		`"` + strings.Repeat("é", 59) + `..."`: value.NewString(strings.Repeat("é", 500)),
		`[<hidden>, <id of net>]`:              value.NewList(value.NewString("x").Marked(value.Hidden), value.NewID("id of net")),
		`<unknown list or map>`:                value.JSONParameter.Unknown(),
		`<unknown>`:                            value.NewFailed(),
	} {
		if got := value.Show(v); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRenderedTextReadsBackAsTheSameValue(t *testing.T) {
	for _, leaf := range []string{
		`""`, `"yes"`, `"null"`, `"010"`, `"22:22"`, `"1.5"`, `"a: b"`, `"a #b"`, `"a:"`, `"- a"`, `" a "`, `"*a"`, `"<<"`, `"192.0.2.0/24"`,
		`"a\nb"`, `"a\n\nb\n"`, `" a\nb"`, `"a\nb\n\n"`, `"a\r\nb"`, `"é😀\u2028\u0000"`, "1e16", "1e-7", "-1.5", "100000000000000000000", "null", "false", "[]", "{}",
	} {
		text := `{"k": ` + leaf + `, "list": [` + leaf + `, [` + leaf + `], {"k": ` + leaf + `, "z": 1}]}`
		if strings.HasPrefix(leaf, `"`) {
			text = strings.ReplaceAll(text, `"k"`, leaf)
		}
		want, _ := value.Repr(parse(text))
		doc := syntax.ParseYAML(value.Render(parse(text), value.YAML) + "\n")
		if got, _ := value.Repr(value.FromNode(doc.Root)); got != want {
			t.Errorf("YAML: got %s, want %s", got, want)
		}
		if got, _ := value.Repr(parse(value.Render(parse(text), value.JSON))); got != want {
			t.Errorf("JSON: got %s, want %s", got, want)
		}
	}
}
