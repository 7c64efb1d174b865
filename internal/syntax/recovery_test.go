package syntax

import (
	"strings"
	"testing"
)

var brokenYAML = []brokenCase{
	// A bad value keeps its key.
	{"a:\n  type: «OS::Nova::»\n  b: 1", `end in ":"`, "{a: {type: !, b: 1}}"},
	{"a: {type: «OS::Nova::»}\nb: 1", `end in ":"`, "{a: !, b: 1}"},
	{"a: «note:» more\nb: 1", `contain ": "`, "{a: !, b: 1}"},
	{"a: «{»get_param: \nb: 1", `"{" is never closed`, "{a: !, b: 1}"},
	{"a: {get_attr: «[»x,\nb: 1\nc: {d: e}", `"[" is never closed`, "{a: !, b: 1, c: {d: 'e'}}"},
	{"a: «[»x\nb: 1", "never closed", "{a: !, b: 1}"},
	{"a: [x, y«}»\nb: 1", `expected "]"`, "{a: !, b: 1}"},
	{"a: {x: y}«}»\nb: 1", "no opening", "{a: !, b: 1}"},
	{"a: [\n  «\"x\"»\n  \"y\"\n]\nb: 1", "comma is missing", "{a: !, b: 1}"},
	{"a: {\n  x: «1»\n  y: 2\n}\nb: 1", "comma is missing", "{a: !, b: 1}"},
	{"a: [x,«,» y]", "no value before", "{a: !}"},
	{"a: [x«[»0]]", "needs quotes", "{a: !}"},
	{"a: «\"open»\nb: \"shut\"", "never closed", "{a: !, b: 'shut'}"},
	{"a: «'open»\nb: 1", "never closed", "{a: !, b: 1}"},
	{"a: {x: «\"open}»\nb: \"shut\"", "never closed", "{a: !, b: 'shut'}"},
	{"a: 'it'«s'»\nb: 1", "follows the closing quote", "{a: !, b: 1}"},
	{`a: "«\d»+"`, "no such escape", "{a: !}"},
	{`a: "it«\'»s"`, "no such escape", "{a: !}"},
	{"a: «@»x\nb: «*».com\nc: «%»y", `start with "@"`, "{a: !, b: !, c: !}"},
	{"a: «| text»\nb: 1", "next line", "{a: !, b: 1}"},
	{"a: «-» x\nb: 1", "line of its own", "{a: !, b: 1}"},
	{"a:\n  This is some text\n  «and so:» on\nb: 1", "continues the value", "{a: !, b: 1}"},
	{"a:\n- «[»x\n- y", "never closed", "{a: [!, 'y']}"},

	// A bad line marks the collections that it may belong to.
	{"a:\n  b: 1\n  «wor»\n  c: 2\nd: {}", `expected ":"`, "{a: {b: 1, c: 2, …}, d: {}}"},
	{"a:\n  «wor»\n  c: 2", `expected ":"`, "{a: {c: 2, …}}"},
	{"a:\n- «wor»\n  c: 2", `expected ":"`, "{a: [{c: 2, …}]}"},
	{"«wor»\na: 1", `expected ":"`, "{a: 1, …}"},
	{"a: 1\n«b»\n  c: 2", `expected ":"`, "{a: 1, b: {c: 2}}"},
	{"a: 1\n«type:OS»\nb: 2", "space after its colon", "{a: 1, type: !, b: 2}"},
	{"a: 1\n«name web»\nb: 2", `"key: value"`, "{a: 1, b: 2, …}"},
	{"a:\n  b: 1\n  «-» x\n  c: 2", "among the keys", "{a: {b: 1, c: 2, …}}"},
	{"a:\n  «- x»\n  b: 1\n  c: 2", "among the keys", "{a: {b: 1, c: 2, …}}"},
	{"a:\n  - x\n  - y\n  «b»: 1", "among the items", "{a: ['x', 'y', …]}"},
	{"a:\n  - x\n  «-y»", "space after its dash", "{a: ['x', …]}"},
	{"a: 1\n«:» x", "no key", "{a: 1, …}"},

	// Indentation.
	{"a:\n  b: 1\n   «c»: 2\n  d: 3", "already has a value", "{a: {b: !, d: 3, …}}"},
	{"a:\n  - {b: 1}\n    «c»: 2", "too far", "{a: [{b: 1}, …], …}"},
	{"a:\n- {b: 1}\n  «c»: 2\nd: 3", "too far", "{a: [{b: 1}, …], d: 3, …}"},
	{"a:\n- b: 1\n    «c»: 2", "too far", "{a: [{b: !, …}]}"},
	{"a: &x 1\nb:\n  - *x\n    «c»: 2", "too far", "{a: 1, b: [1, …], …}"},
	{"a:\n  - x\n  - y\n    «c»: 2", "too far", "{a: ['x', !, …], …}"},
	{"a:\n  - 10.0.0.0/8\n    «c»: 2", "too far", "{a: [!, …], …}"},
	{"a:\n  {b: 1}\n  «c»: 2\nd: 3", "too far", "{a: {b: 1}, d: 3, …}"},
	{"a:\n  - b: 1\nc: 2\n  «d»: 3", "too far", "{a: [{b: 1}], c: !, …}"},
	{"a:\n  b: 1\n  c: 1\n «d»:\n    e: 2\nf: 3", "use 0 or 2", "{a: {b: 1, c: 1, …}, f: 3, …}"},
	{"a:\n   «b»: 1\n  c: 2\n  d: 3", "the lines below it by 2", "{a: {c: 2, d: 3, …}}"},
	{"a:\n  b: 1\n«c»: 2\n  d: 3\n  e: 4", "the lines around it by 2", "{a: {b: 1, d: 3, e: 4, …}, …}"},
	{"a:\n  b: 1\n«\t»c: 2\n\td: 3\ne: 4", "tab", "{a: {b: 1, …}, e: 4, …}"},
	{"a:\n«\t»b: 1\nc: 2", "tab", "{a: !, c: 2, …}"},
	{"a: 1\n«\t»\nb: 2", "tab", "{a: 1, b: 2}"},
	{"# one\n«\t»# two\na: 1", "tab", "{a: 1}"},
	{"a: |\n    cat <<EOF\n«EOF»\n    more: text\nb: 1", `expected ":"`, "{a: !, b: 1, …}"},
	{"a: |\n    one\n  «two»\nb: 1", "less than the text", "{a: !, b: 1, …}"},
	{"a: |\n«    »\n  text\nb: 1", "blank line", `{a: '\ntext\n', b: 1}`},
	{"«  »a: 1\n  b: 2", "strips the indentation", "{a: 1, b: 2}"},

	// What only Heat's second loader reads, in a file that this loader fails on.
	{"a:\t1\nb: >\n\n  «\t»x", "another tab", `{a: 1, b: '\n\tx'}`},
	{"a: [b?]\nb: |\n  «\t»x", `unquoted "?"`, `{a: ['b?'], b: '\tx'}`},
	{"a:\t1\nb: {c«:»[1], 'd':[2]}", "space after this colon", "{a: 1, b: {c: [1], d: [2]}}"},
	{"a:\t1\nb: \"«\\ud83d\\ude80»\"", "surrogate", "{a: 1, b: '🚀'}"},

	// Documents, anchors, tags and characters.
	{"a: 1\n«---»\nb: 2", "second document", "{a: 1, …}"},
	{"a: 1\n«---»\n", "second document", "{a: 1}"},
	{"a: 1\n«...»\nb: 2", "ends the document", "{a: 1, b: 2}"},
	{"a: «*x»\nb: &x 1\nc: «*y»", "no anchor", "{a: !, b: 1, c: !}"},
	{"a: &x «[»1\nb: *x", "never closed", "{a: !, b: !}"},
	{"a: &x 1\nb: «&x» 2", "already defined", "{a: 1, b: 2}"},
	{"a: &x [«*x»]", "never ends", "{a: [!]}"},
	{"a: &x {<<: «*x», b: 1}", "never ends", "{a: {b: 1, …}}"},
	{"a: {<<: «1», b: 2}", "merges only", "{a: {b: 2, …}}"},
	{"a: «!Ref» x", "{Ref: ...}", "{a: !}"},
	{"a: «!Join» [x]", "Fn::Join", "{a: !}"},
	{"a: «!!int» x", "not of the type", "{a: !}"},
	{"a: «=»\nb: «<<»\nc: «0x_»", "special meaning", "{a: !, b: !, c: !}"},
	{"«[a]»: 1\nb: 2", "key cannot be", "{b: 2, …}"},
	{"a: {«{get_param: x}»}", "doubled", "{a: !}"},
	{"a: 1 # «\x1b»[0m\nb: 2", "U+001B", "{a: 1, b: 2}"},

	// Faults that only yaml.v3 finds.
	{"a: 1\nb: «|--»\n  x\nc: 2", "not valid YAML", "{a: 1, b: !, c: 2}"},

	{"a: «[»\nb:\n  «wor»\n  c: 1\nd: «\"x»\ne: 2", "never closed", "{a: !, b: {c: 1, …}, d: !, e: 2}"},
}

var brokenJSON = []brokenCase{
	{`{"a": 1«,»}`, "comma before", "{a: 1}"},
	{"{\n  \"a\": [1«,»],\n  \"b\": «2»\n  \"c\": 3\n}", "comma before", "{a: [1], b: 2, c: 3}"},
	{"{\n  «\"a\":»\n  \"b\": 2\n}", "no value", "{a: !, b: 2}"},
	{"{\n  «\"wor\"»\n  \"b\": 2\n}", `expected ":"`, "{b: 2, …}"},
	{"{\n  \"a\": 1,\n  «wor»\n  \"b\": 2\n}", "double quotes", "{a: 1, b: 2, …}"},
	{"{\n  \"a\": «\"open,»\n  \"b\": 2\n}", "no closing quote", "{a: !, b: 2}"},
	{"{\n  \"a\": «{»\"Ref\": \"x\",\n  \"b\": 2\n}", "never closed", "{a: {Ref: 'x', …}, b: 2}"},
	{"{\n  \"a\": {\n    \"b\": 1«}»,\n    \"c\": 2\n  }\n}", "no opening", "{a: {b: 1, c: 2, …}}"},
	{`{"a": [1«}», "b": 2}`, `expected "]"`, "{a: [1], b: 2}"},
	{`«{»"a": 1`, "never closed", "{a: 1, …}"},
	{`{"a": «True», "b": 2}`, "expected a JSON value", "{a: !, b: 2}"},
	{`{"a": «'x y'»}`, "expected a JSON value", "{a: !}"},
	{`{"a": "«\d»"}`, "no such escape", "{a: !}"},
	{"{\"a\": \"«\t»\"}", "raw tab", "{a: !}"},
	{"{\n  «// note»\n  \"a\": 1\n}", "comments", "{a: 1}"},
	{`{"a": 1} «x»`, "more text follows", "{a: 1, …}"},
	{"{«a»: yes, b: [c]}", "must be JSON", "{a: true, b: ['c']}"},
}

func TestBrokenYAML(t *testing.T) {
	for _, c := range brokenYAML {
		c.check(t)
		c.marked = strings.ReplaceAll(c.marked, "\n", "\r\n")
		c.check(t)
	}
}

func TestBrokenJSON(t *testing.T) {
	for _, c := range brokenJSON {
		c.check(t)
	}
}

// Whatever is half-typed above a key, the error is on its line and no key is lost.
func TestTypingKeepsEveryKey(t *testing.T) {
	for sample, typed := range map[string][]string{
		sampleYAML: {"wor", "z:OS", "z: OS::Nova::", "z: {get_param: ", "z: [a, ", `z: "abc`, "z: *nope", `"wor`},
		sampleJSON: {"wor", `"wor`, `"wor"`, `"z": `, `"z": {"Ref": `, `"z": [`, `"z": "abc`},
	} {
		clean := parseClean(t, sample)
		Walk(clean.Root, Place{}, func(v *Visit) bool {
			key := v.KeyNode
			if key == nil {
				return true
			}
			start := lineStart(sample, key.Span.Start)
			if skipBlanks(sample, start) != key.Span.Start {
				return true
			}
			for _, line := range typed {
				d := Parse(sample[:key.Span.Start] + line + "\n" + sample[start:])
				if len(d.Errors) != 1 || lineStart(d.Text, d.Errors[0].Span.Start) != start {
					t.Errorf("%q above %q: got errors %v", line, key.Text, d.Errors)
				}
				eachPath(clean.Root, nil, func(path *Path, _ *Node) {
					if d.Node(path) == nil {
						t.Errorf("%q above %q: lost %s", line, key.Text, path)
					}
				})
			}
			return v.Node.Style != Alias
		})
	}
}

// The marks are private fields of yaml.v3, which a new version may rename.
func TestRefusalIsLocated(t *testing.T) {
	for _, marked := range []string{"a: 1\né: [x, y«»}", "a: 1\nb: «»*x", "a: 1\nb: «»\x01", "a: 1\nb: «»\"x\n", "a: 1\n«»---\nb: 2"} {
		text, spans := unmark(marked)
		if _, got := decode(text); got != spans[0].Start {
			t.Errorf("%q: refused at %d", marked, got)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	for _, c := range []struct {
		text, source, tree string
		cause              Cause
	}{
		{"\xff\xfea\x00:\x00 \x001\x00", "\xff", "!", Encoding},
		{"a\x00:\x00 \x001\x00", "a", "!", Encoding},
		{"\x00a\x00:\x00 \x001", "\x00", "!", Encoding},
		{"a: caf\xe9\nb: 1 # \xe9", "\xe9", "{a: !, b: 1}", Encoding},
		{"a:\n<<<<<<< HEAD\n  b: 1\n||||||| base\n  b: 0\n=======\n  b: 2\n>>>>>>> topic\nc: 3", "<<<<<<< HEAD", "{a: {b: 1, …}, c: 3, …}", MergeConflict},
		{"{\r\n<<<<<<< HEAD\r\n\"a\": 1\r\n=======\r\n\"a\": 2\r\n>>>>>>> topic\r\n}", "<<<<<<< HEAD", "{a: 1, …}", MergeConflict},
	} {
		d := Parse(c.text)
		if len(d.Errors) != 1 || d.Errors[0].Cause != c.cause || d.Source(d.Errors[0].Span) != c.source || show(d.Root) != c.tree {
			t.Errorf("%q: got %s with errors %#v", c.text, show(d.Root), d.Errors)
		}
	}
}

func TestJinja(t *testing.T) {
	for text, want := range map[string]bool{
		"a: {{ x }}":                     true,
		"a: {{x|int}}":                   true,
		"a: {{ x }}-web":                 true,
		"a: [{{ x }}]":                   true,
		"a:\n  {{role}}Count: 1\n  b: 2": true,
		"a:\n{% for x in y %}\n  b: 1\n{% endfor %}": true,
		"a: 1\n  {% if x %}\nb: 2\nc: {{ y }}":       true,
		"{# note #}\na: 1":                           true,
		"{%- set x = 1 -%}\na: 1":                    true,
		"{\"a\": {{ x }}}":                           true,
		"a: '{{ x }}'\nb: |\n  {% if x %}":           false,
		"a: '{{ x }}'\nb: [":                         false,
		"a: '{{ x }}' y":                             false,
		"a: [ # {{ x }}":                             false,
		"a: {{get_param: x}}":                        false,
		"a: {{ get_param: x }}":                      false,
		`{"a": {{"Ref": "x"}}}`:                      false,
	} {
		if got := Parse(text).Jinja; got != want {
			t.Errorf("%q: Jinja is %v", text, got)
		}
	}
}
