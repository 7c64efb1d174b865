package syntax

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestScalarTypes(t *testing.T) {
	for text, want := range map[string]string{
		"": "null", "~": "null", "NULL": "null", "nULL": "'nULL'", "None": "'None'",
		"yes": "true", "Off": "false", "oFF": "'oFF'", "y": "'y'", "'yes'": "'yes'",
		"+1": "1", "-0": "0", "1_000": "1000", "0x1F": "31", "-0b11": "-3", "010": "8", "0_": "0",
		"08": "'08'", "0o10": "'0o10'", "0X1F": "'0X1F'", "99999999999999999999": "99999999999999999999",
		"22:22": "1342", "80:80": "'80:80'", "0:30": "'0:30'", "1:30.5": "90.5",
		"1.": "1.0", ".5": "0.5", "1.10": "1.1", "1.0e+3": "1000.0", "1.0e+16": "1e+16", "-.inf": "-inf", ".NaN": "nan",
		"1e3": "'1e3'", "1.0e3": "'1.0e3'", "-.5": "'-.5'", "10.0.0.1": "'10.0.0.1'", "2016-10-14": "'2016-10-14'",
		"!!str 1": "'1'", "!!str": "''", "!!int '7'": "7", "!!float 1e3": "1000.0", "!!bool oN": "true", "!!null x": "null",
		"! 12": "12", "!": "''", "!!binary aGk=": "'hi'", "!!set {a}": "['a']", "!!omap [a: 1]": "[['a', 1]]", "!!seq []": "[]",
	} {
		if got := show(parseClean(t, "k: "+text).Root.Get("k")); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTrees(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "nothing",
		"# note\n---":           "nothing",
		"---\na: 1\n...\n# end": "{a: 1}",

		// Keys and merges.
		"1: a\n~: b\nno: c\n1.5: d\n.inf: e\n=: f":    "{1: 'a', null: 'b', false: 'c', 1.5: 'd', Infinity: 'e', =: 'f'}",
		"1: a\nb: 2\ntrue: c\n1.0: d":                 "{1: 'd', b: 2}",
		"? a\n: 1\n? b":                               "{a: 1, b: null}",
		"a: &a {x: 1, y: 1}\nb: {z: 2, y: 2, <<: *a}": "{a: {x: 1, y: 1}, b: {x: 1, y: 2, z: 2}}",
		"<<: [{x: 1}, {y: 2, x: 2}]":                  "{y: 2, x: 1}",
		"<<: {x: 1}\n<<: {x: 2}\n'<<': 3":             "{x: 2, <<: 3}",

		// Heat reads these, and yaml.v3 alone does not.
		"a: '2018-08-31\t' # \t\nb: |\n  \tx":   `{a: '2018-08-31\t', b: '\tx'}`,
		"a: 2018-08-31\nb: |2\n  \tx":           `{a: '2018-08-31', b: '\tx'}`,
		"a: [http://x/y?z=1, Is it on ?, 'b?']": "{a: ['http://x/y?z=1', 'Is it on ?', 'b?']}",
		`a: "\/ \\/ \ud83d\ude80"`:              `{a: '/ \\/ 🚀'}`,
		"%YAML 1.2\n%OTHER\n---\na: 1":          "{a: 1}",
		"a: {b:[1], c:{d:}, e:, f: 'g:['}":      "{a: {b: [1], c: {d: null}, e: null, f: 'g:['}}",
		"a: {b:}":                               "{a: {b: null}}",
		"a: [? , ?: b, ?]":                      "{a: [{null: null}, {null: 'b'}, {null: null}]}",
		"a: |\n  \tx\n  y\nb: 1":                `{a: '\tx\ny\n', b: 1}`,
		"a: |\n  x\n  \t# text\nb:\t1\t# note":  `{a: 'x\n\t# text\n', b: 1}`,

		"a: 1\n\uFEFF# note\nb: \uFEFFx": `{a: 1, b: '\ufeffx'}`,

		// The client strips a template.
		"\t\n  a: 1\nb: 2\n\t\n": "{a: 1, b: 2}",
		"a: |\n  x\n":            "{a: 'x'}",

		// JSON, unless a byte order mark hides it from the client.
		"\t{\"a\"\n:\t[1e3, -0, NaN, -Infinity, \"\\/\\ud83d\\ude80\x7f\", \"yes\"]}": `{a: [1000.0, 0, nan, -inf, '/🚀\x7f', 'yes']}`,
		"\uFEFF{\n\t\"a\": 1e3,\n}": "{a: '1e3'}",
	} {
		if got := show(parseClean(t, text).Root); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestEnvironmentsAreYAML(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": 1e3, b: 2,}`:       "{a: '1e3', b: 2}",
		"  a: 1\n  b: |\n    x\n": `{a: 1, b: 'x\n'}`,
	} {
		if d := ParseYAML(text); show(d.Root) != want || len(d.Errors) > 0 || d.JSON {
			t.Errorf("%q: got %s with errors %v", text, show(d.Root), d.Errors)
		}
	}
}

func TestParseJSON(t *testing.T) {
	for text, want := range map[string]string{` "a" `: "'a'", "1.5E+2": "150.0", "1e999": "inf", `{"a":1,"b":2,"a":3}`: "{a: 3, b: 2}"} {
		if n, err := ParseJSON(text); err != nil || show(n) != want {
			t.Errorf("%s: got %s, %v", text, show(n), err)
		}
	}
	for _, text := range []string{
		"", " ", "01", "1.", ".5", "+1", "1e", "-", "-NaN", "nan", "[1,]", "[,]", "[1 2]", "{1: 2}", "{\"a\"}", "1 2", "]", "'a'", `"\x41"`, `"\u12"`,
		"\"\n\"", "\uFEFF1", "[1] // note", strings.Repeat("1", maxIntDigits+1), strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1),
	} {
		var refused Error
		if n, err := ParseJSON(text); n != nil || !errors.As(err, &refused) {
			t.Errorf("%.20q: got %s, %v", text, show(n), err)
		}
	}
}

func TestDuplicates(t *testing.T) {
	for _, marked := range []string{
		"a:\n- «b»: 1\n  <<: {b: 0, c: 0}\n  c: 1\n  «'b'»: 2",
		`{"a": [{«"b"»: 1, «"b"»: 2}]}`,
	} {
		text, keys := unmark(marked)
		got := parseClean(t, text).Duplicates
		if len(got) != 1 || got[0].Path.String() != "a.0.b" || got[0].Shadowed != keys[0] || got[0].Winner != keys[1] {
			t.Errorf("%q: got %v", marked, got)
		}
	}
}

func TestWaysOfSaving(t *testing.T) {
	for _, sample := range []string{sampleYAML, strings.Replace(sampleJSON, "1e3", "1", 1)} {
		clean := parseClean(t, sample)
		saved := []string{
			byteOrderMark + sample, strings.TrimSpace(sample),
			strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", "\r"),
		}
		if clean.JSON {
			saved = append(saved, strings.ReplaceAll(sample, "  ", "\t"))
		}
		for _, text := range saved {
			d := parseClean(t, text)
			if d.Root.Hash != clean.Root.Hash || d.JSON != clean.JSON {
				t.Fatalf("%q: got %s", text, show(d.Root))
			}
			eachPath(d.Root, nil, func(path *Path, n *Node) {
				got, want := d.Source(n.Span), clean.Source(clean.Node(path).Span)
				if fmt.Sprint(strings.Fields(got)) != fmt.Sprint(strings.Fields(want)) {
					t.Errorf("%s: got %q, want %q", path, got, want)
				}
			})
		}
	}
}

func TestHash(t *testing.T) {
	hash := func(text string) uint64 { return parseClean(t, "k: "+text).Root.Hash }
	if hash("{a: [0x10, 'b']}") != hash("\n  a: # note\n  - 16\n  - b") {
		t.Error("style changes the hash")
	}
	seen := map[uint64]string{}
	for _, text := range []string{"", "''", "[]", "{}", "1", "'1'", "1.0", "true", "[a, b]", "[b, a]", "[ab]", "[[a], b]", "[[a, b]]", "{a: b}", "{b: a}", "{a: 1, b: 1}", "{b: 1, a: 1}"} {
		if other, ok := seen[hash(text)]; ok {
			t.Errorf("%s has the hash of %s", text, other)
		}
		seen[hash(text)] = text
	}
	if Parse("k: 1\nwor").Root.Hash == hash("1") {
		t.Error("a partial map has the hash of a whole one")
	}
}

func TestComments(t *testing.T) {
	text, want := unmark("\uFEFF«# a»\nb: x#y «# c»\nd: '# no' «#e»\nf: | «# g»\n  # no\nh: [ «# i»\n  1]\nwor\nj: 1 «# k»\r\n")
	if got := Parse(text).Comments(); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Parse(`{"a": " # no"}`).Comments(); len(got) > 0 {
		t.Errorf("got %v in JSON", got)
	}
}

func TestQuoting(t *testing.T) {
	for _, s := range []string{"web", "OS::Nova::Server", "a b", "a#b", "-x", "2016-10-14", "é"} {
		if NeedsQuotes(s, true) {
			t.Errorf("%q needs no quotes", s)
		}
	}
	pieces := strings.Split("a|a|1|0x|no|.| |:|#|-|?|,|[|}|'|\"|\\|\n|\t|&|*|!|é|\u2028|\x7f|=|<<|---|%|~", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		s := ""
		for range random.IntN(4) {
			s += pieces[random.IntN(len(pieces))]
		}
		for layout, flow := range map[string]bool{"%s: %[1]s": false, "{%s: %[1]s}": true} {
			written := s
			if NeedsQuotes(s, flow) {
				written = Quote(s)
			}
			if n := ParseYAML(fmt.Sprintf(layout, written)).Root.Get(s); !n.Is(String) || n.Text != s {
				t.Fatalf("%q written as %s reads as %s", s, written, show(n))
			}
		}
		if n, err := ParseJSON(Quote(s)); err != nil || n.Text != s {
			t.Fatalf("%s is not JSON for %q", Quote(s), s)
		}
	}
}
