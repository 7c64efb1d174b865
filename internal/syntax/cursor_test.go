package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// The cursor is at ‸. The answer has the position, its path, the word and the flags.
var cursorCases = []struct{ text, want string }{
	{"‸", `value  "" may-be-key`},
	{"\uFEFFhea‸", `value  "hea" may-be-key`},
	{"a: 1\n‸", `key  ""`},
	{"‸\na: 1", `key  ""`},
	{"a:\n  b: 1\n  ‸\n  c: 2", `key a ""`},
	{"a:\r\n  b: 1\r\n  ‸\r\nc: 2", `key a ""`},
	{"a:\n  ‸\n  c: 2", `key a ""`},
	{"a:\n  b:\n  ‸", `key a ""`},
	{"a:\n  b:\n    c: 1\n  pro‸\nd: 2", `key a "pro"`},
	{"a:\n  pr‸op: 1", `key a "prop" colon`},
	{"a:\n  name‸\n  name: 1", `key a "name"`},
	{"a:\n  ‸\nb: 1", `value a "" may-be-key`},
	{"a:\n  ty‸", `value a "ty" may-be-key`},
	{"a: ‸\nb: 1", `value a ""`},
	{"a: ‸ # note", `value a ""`},
	{"é: tr‸ue # note", `value é "true"`},
	{"a:\n  type: OS::Nova::‸\n  b: 1", `value a.type "OS::Nova::"`},
	{"a:\n  type: OS:‸:Nova", `value a.type "OS::Nova"`},
	{"r:\n  OS::Nova::‸\n  b: 1", `key r "OS::Nova::"`},
	{"a:\n- x\n- ‸", `value a.1 "" may-be-key`},
	{"a:\n- ‸\n  b: 1", `key a.0 ""`},
	{"a:\n- b: 1\n  ‸", `key a.0 ""`},
	{"a:\n- b: 1\n‸", `key  ""`},
	{"a: {get_param: ‸\nb: 1", `value a.get_param "" flow unclosed}`},
	{"a: {get_param: ‸}", `value a.get_param "" flow`},
	{"a: {get_‸}", `key a "get_" flow`},
	{"a: { ‸\nb: 1", `key a "" flow unclosed}`},
	{"a: {get_attr: [web, fi‸\nb: 1", `value a.get_attr.1 "fi" flow unclosed]}`},
	{"a: {get_attr: [web, ‸}\nb: 1", `value a.get_attr.1 "" flow`},
	{"a: [x, {get_param: ‸]", `value a.1.get_param "" flow`},
	{"a: {type: OS::‸}", `value a.type "OS::" flow`},
	{"a: {\n  ‸\n  b: 1\n}", `key a "" flow`},
	{"a: [\n  x,\n  ‸\n]", `value a.1 "" flow`},
	{"a: \"we‸b\"", `value a "web" quoted`},
	{"a: '‸'", `value a "" quoted`},
	{"a: \"we‸\nb: \"c\"", `value a "we" quoted unclosed"`},
	{"a: {get_param: 'we‸\nb: 1", `value a.get_param "we" flow quoted unclosed'}`},
	{"a: {get_param: \"we‸}\nb: 1", `value a.get_param "we" flow quoted unclosed"`},
	{"a: 1\n\"OS::‸\nb: 1", `key  "OS::" quoted unclosed"`},
	{"a: |\n  echo $.da‸ta.x\nb: 1", `value a "data"`},
	{"a: [\nb:\n  c: 1\n  ‸", `key b ""`},
	{"a: 1 # no‸te", "nowhere"},
	{"a:‸", "nowhere"},
	{"a:\n    b: 1\n    c: 1\n  ‸", "nowhere"},
	{"a: 1\n  ‸", "nowhere"},

	{"{‸}", `key  "" flow`},
	{"{\n  \"a\": 1,\n  \"Re‸\"\n}", `key  "Re" flow quoted`},
	{"{\n  \"a\": {\n    ‸\n    \"b\": 1\n  }\n}", `key a "" flow`},
	{"{\n  \"a\": {\n    \"Ty‸\n  }\n}", `key a "Ty" flow quoted unclosed"`},
	{`{"a": {"T‸ype": 1}}`, `key a "Type" flow quoted colon`},
	{`{"a": {"Type": "AWS::‸"}}`, `value a.Type "AWS::" flow quoted`},
	{`{"a": {"Type": AWS::‸}}`, `value a.Type "AWS::" flow`},
	{"{\n  \"a\": {\"Ref\": ‸\n  \"b\": 1\n}", `value a.Ref "" flow`},
	{"{\n  \"a\": [\"x\", \"‸\n}", `value a.1 "" flow quoted unclosed"`},
	{`{"a": 1} ‸`, "nowhere"},
}

func describe(d *Document, c Cursor) string {
	if c.Doc == nil {
		return "nowhere"
	}
	position := map[bool]string{true: "key", false: "value"}[c.OnKey]
	text := fmt.Sprintf("%s %s %q", position, c.Path, d.Source(c.Word))
	names := []string{"may-be-key", "flow", "quoted", "colon", "unclosed" + c.Unclosed}
	for i, set := range []bool{c.MayBeKey, c.Flow, c.Quoted, c.HasColon, c.Unclosed != ""} {
		if set {
			text += " " + names[i]
		}
	}
	return text
}

func cursorIn(marked string) (*Document, Cursor) {
	d := Parse(strings.Replace(marked, "‸", "", 1))
	return d, d.Cursor(strings.Index(marked, "‸"))
}

func TestCursor(t *testing.T) {
	for _, c := range cursorCases {
		if got := describe(cursorIn(c.text)); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestCursorKeepsTheRest(t *testing.T) {
	_, c := cursorIn("a:\n  é: {get_attr: [web, 'fi‸\n  b: 1\nc: 2")
	if got, want := show(c.Doc.Root), "{a: {é: {get_attr: ['web', 'fi']}, b: 1}, c: 2}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if c.Prefix != "fi" || c.Indent != 22 {
		t.Errorf("got prefix %q at column %d", c.Prefix, c.Indent)
	}
}

// Typing a template letter by letter, each word lands where it will be in the end.
func TestCursorWhileTyping(t *testing.T) {
	for _, sample := range []string{sampleYAML, sampleJSON} {
		whole := parseClean(t, sample)
		check := func(n *Node, isKey bool) {
			if !n.Is(String) || n.Style > DoubleQuoted || strings.Contains(whole.Source(n.Span), "\n") {
				return
			}
			offset := runeEnd(sample, n.Span.Start)
			want, _ := whole.At(offset)
			c := Parse(sample[:offset]).Cursor(offset)
			if isKey {
				want = want.Parent
			}
			if c.Doc == nil || !c.Path.Equal(want) || isKey != c.OnKey && !c.MayBeKey {
				t.Errorf("in %q: got %s, want %s", n.Text, describe(whole, c), want)
			}
		}
		Walk(whole.Root, Place{}, func(v *Visit) bool {
			check(v.KeyNode, true)
			check(v.Node, false)
			return v.Node.Style != Alias
		})
	}
}
