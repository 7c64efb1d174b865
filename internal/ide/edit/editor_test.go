package edit

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"heat-ls/internal/syntax"
)

func pathOf(dotted string) (path *syntax.Path) {
	for step := range strings.SplitSeq(dotted, ".") {
		if i, err := strconv.Atoi(step); err == nil {
			path = path.Item(i)
		} else {
			path = path.Key(step)
		}
	}
	return path
}

type step func(*Editor) error

func put(dotted string, v Value, order ...string) step {
	return func(e *Editor) error { return e.Put(pathOf(dotted), v, order...) }
}

func remove(dotted string) step { return func(e *Editor) error { return e.Remove(pathOf(dotted)) } }

func copyTo(to, from string) step {
	return func(e *Editor) error { return e.Put(pathOf(to), Copy(e.Doc(), e.Doc().Node(pathOf(from)))) }
}

func reword(place syntax.Place, text string) step {
	return func(e *Editor) error { return e.Reword(place, text) }
}

const refused = "refused"

func TestEditor(t *testing.T) {
	one, nested := Literal("1"), Map(Field{"k", String("v")})
	call, a := Call("f", String("x")), syntax.Place{Path: pathOf("a")}
	for _, test := range []struct {
		name, text string
		step       step
		want       string
	}{
		{"block", "a:\n    b: 1 # c\n# next\nz: 2\n", put("a.n", nested), "a:\n    b: 1 # c\n    n:\n        k: v\n# next\nz: 2\n"},
		{"new maps", "a: 1\n", put("p.q", one), "a: 1\np:\n  q: 1\n"},
		{"null", "a: # c\nz: 1\n", put("a.n", one), "a: # c\n  n: 1\nz: 1\n"},
		{"written null", "a: ~ # c\nz: 1\n", put("a.n", one), "a: # c\n  n: 1\nz: 1\n"},
		{"empty braces", "a: {}\n", put("a.n", one), "a:\n  n: 1\n"},
		{"order", "a: 1\n\n# about z\nz: 2\n", put("m", one, "a", "m", "z"), "a: 1\n\nm: 1\n\n# about z\nz: 2\n"},
		{"first beside a dash", "l:\n- z: 2\n", put("l.0.m", one, "m", "z"), "l:\n- m: 1\n  z: 2\n"},
		{"deeper comment", "a:\n  b: 1\n  # c: 2\n", put("n", one), "a:\n  b: 1\n  # c: 2\nn: 1\n"},
		{"final block scalar", "a: 1\ns: |\n  x\n", put("n", one), "a: 1\nn: 1\ns: |\n  x\n"},
		{"after a merge", "a: &a {x: 1}\nb:\n  <<: *a\n", put("b.n", one), "a: &a {x: 1}\nb:\n  <<: *a\n  n: 1\n"},
		{"item", "l:\n  - a # c\n", put("l.1", call), "l:\n  - a # c\n  - {f: x}\n"},
		{"flow item", "l: [a]\n", put("l.1", String("b, c")), "l: [a, \"b, c\"]\n"},
		{"flow", "a: { b: 1 }\n", put("a.n", call), "a: { b: 1, n: { f: x } }\n"},
		{"flow without value", "a: {b: }\n", put("a.n", one), "a: {b: , n: 1 }\n"},
		{"flow lines", "a: {\n  b: 1 # c\n}\n", put("a.n", one), "a: {\n  b: 1, # c\n  n: 1\n}\n"},
		{"trailing comma", "a: {\n  b: 1,\n}\n", put("a.n", one), "a: {\n  b: 1,\n  n: 1,\n}\n"},
		{"JSON", "{\n\t\"a\" : {\n\t\t\"b\" : 1\n\t}\n}\n", put("a.n", nested), "{\n\t\"a\" : {\n\t\t\"b\" : 1,\n\t\t\"n\" : {\n\t\t\t\"k\" : \"v\"\n\t\t}\n\t}\n}\n"},
		{"JSON empty", "{\n  \"a\": {}\n}\n", put("a.n", one), "{\n  \"a\": {\n    \"n\": 1\n  }\n}\n"},
		{"JSON order", "{\n  \"z\": 2\n}\n", put("m", one, "m", "z"), "{\n  \"m\": 1,\n  \"z\": 2\n}\n"},
		{"JSON compact", "{\"a\":1}\n", put("n", nested), "{\"a\":1,\"n\":{\"k\":\"v\"}}\n"},

		{"replace", "a: 1 # c\n", put("a", call), "a: {f: x} # c\n"},
		{"replace a block", "a: # c\n  - 1\n  - 2 # d\nz: 1\n", put("a", call), "a: {f: x} # c\nz: 1\n"},
		{"replace a text", "a: |\n  x\nz: 1\n", put("a", call), "a: {f: x}\nz: 1\n"},
		{"replace an alias", "a: &a 1\nb: *a\n", put("b", call), "a: &a 1\nb: {f: x}\n"},
		{"copy a block", "p:\n  q: 1\na:\n- 1 # c\n- k: 'v' # d\n", copyTo("p.n", "a"), "p:\n  q: 1\n  n:\n    - 1 # c\n    - k: 'v' # d\na:\n- 1 # c\n- k: 'v' # d\n"},
		{"copy a text", "p:\n  q: 1\na: |\n x\n\n  y\nz: 1\n", copyTo("p.n", "a"), "p:\n  q: 1\n  n: |\n    x\n\n     y\na: |\n x\n\n  y\nz: 1\n"},
		{"copy into flow", "p: {q: 1}\na: x, y\n", copyTo("p.n", "a"), "p: {q: 1, n: \"x, y\"}\na: x, y\n"},

		{"remove", "a: 1\n# above\nb: # c\n  d: 2\nz: 3\n", remove("b"), "a: 1\n# above\nz: 3\n"},
		{"remove above a comment", "a:\n  # b: 1\nz: 3\n", remove("a"), "  # b: 1\nz: 3\n"},
		{"remove between blanks", "a: 1\n\nb: 2\n\nz: 3\n", remove("b"), "a: 1\n\nz: 3\n"},
		{"remove first", "p:\n  a: 1\n\n  b: 2\n", remove("p.a"), "p:\n  b: 2\n"},
		{"remove the top", "a: 1\nb: 2\n", remove("a"), "b: 2\n"},
		{"remove last", "a: 1\n\nb: 2\n", remove("b"), "a: 1\n"},
		{"remove only", "a:\n  b: 2\nz: 1\n", remove("a.b"), "a: {}\nz: 1\n"},
		{"remove beside a dash", "l:\n- a: 1\n  b: 2\n", remove("l.0.a"), "l:\n- b: 2\n"},
		{"remove item", "l:\n- a\n-\n  b: 1\n- c\n", remove("l.1"), "l:\n- a\n- c\n"},
		{"remove in flow", "l: [a, b, c]\n", remove("l.1"), "l: [a, c]\n"},
		{"remove last in flow", "m: { a: 1, b: 2 }\n", remove("m.b"), "m: { a: 1 }\n"},
		{"remove last after a comment", "m: {\n  a: 1, # c\n  b: 2\n}\n", remove("m.b"), "m: {\n  a: 1 # c\n}\n"},
		{"remove in JSON", "{\n  \"a\": 1,\n  \"b\": 2\n}\n", remove("a"), "{\n  \"b\": 2\n}\n"},
		{"remove last in JSON", "{\n  \"a\": 1,\n  \"b\": 2\n}\n", remove("b"), "{\n  \"a\": 1\n}\n"},

		{"reword keeps quotes", "a: 'x'\n", reword(a, "it's"), "a: 'it''s'\n"},
		{"reword adds quotes", "a: x\n", reword(a, "no"), "a: \"no\"\n"},
		{"reword a key", "a: x\n", reword(a.AsKey(), "b"), "b: x\n"},
		{"reword a part", "a: 😀-idx\n", reword(a.Inside(5, 8), "%i%"), "a: 😀-%i%\n"},
		{"reword a first part", "a: idx-1\n", reword(a.Inside(0, 3), "%i%"), "a: \"%i%-1\"\n"},

		{"into an anchor", "a: &a {x: 1}\nb: *a\n", put("a.n", one), refused},
		{"into an alias", "a: &a {x: 1}\nb: *a\n", put("b.n", one), refused},
		{"below an alias", "a: &a {x: {y: 1}}\nb: *a\n", put("b.x.n", one), refused},
		{"a merged key", "a: &a {x: 1}\nb: {<<: *a, y: 2}\n", remove("b.x"), refused},
		{"an anchor in use", "a: &a 1\nb: *a\n", remove("a"), refused},
		{"uncovering a duplicate", "a: 1\na: 2\nb: 3\n", remove("a"), refused},
		{"a key that is taken", "a: 1\nb: 2\n", reword(a.AsKey(), "b"), refused},
		{"into a scalar", "a: 1\n", put("a.n", one), refused},
	} {
		for form, save := range map[string]func(string) string{
			"LF":               func(s string) string { return s },
			"CRLF and BOM":     func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") },
			"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		} {
			t.Run(test.name+"/"+form, func(t *testing.T) {
				text, want := save(test.text), save(test.want)
				e := NewEditor(syntax.Parse(text))
				err := test.step(&e)
				if test.want == refused {
					want = text
				}
				if got := e.Doc().Text; got != want || errors.Is(err, ErrRefused) != (test.want == refused) {
					t.Errorf("got %q (error: %v)\nwant %q", got, err, want)
				}
			})
		}
	}
}

func TestShared(t *testing.T) {
	doc := syntax.Parse("a: &a {x: 1}\nb: {<<: *a, y: 1}\nc: *a\n")
	for dotted, want := range map[string]bool{"a.x": true, "b.x": true, "c.x": true, "b.y": false, "c": false} {
		if got := Shared(doc, pathOf(dotted)); got != want {
			t.Errorf("Shared(%s) = %t", dotted, got)
		}
	}
}

func TestBetweenGivesTheNewText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "é", "è", "😀", "😁", "\r\n", "\n", "\r"}
	text := func() (s string) {
		for range random.IntN(12) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 3000 {
		before, after := text(), text()
		edits := Between(before, after)
		if got, err := Apply(before, edits); got != after || err != nil {
			t.Fatalf("%q to %q gives %q, %v", before, after, got, err)
		}
		for _, e := range edits {
			if !isBoundary(before, e.Span.Start) || !isBoundary(before, e.Span.End) {
				t.Fatalf("%q to %q cuts a character or a line break: %v", before, after, e)
			}
		}
	}
}

func TestApplyRefusesOverlap(t *testing.T) {
	if _, err := Apply("abc", []Edit{deletion(1, 3), deletion(0, 2)}); !errors.Is(err, ErrOverlap) {
		t.Errorf("got %v", err)
	}
}
