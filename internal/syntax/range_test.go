package syntax

import (
	"sort"
	"strings"
	"testing"
)

func TestRange(t *testing.T) {
	for _, c := range []struct {
		marked, path string
		part         Part
	}{
		{"é: {🚀: «b c» , d: 1}", "é.🚀", OnValue},
		{"a: «one\n  two» # note\nb: 1", "a", OnValue},
		{"a: «'it''s'» # '", "a", OnValue},
		{"a: «|+ # note\n  x\n\n  y»\n\nb: 1", "a", OnValue},
		{"a: «>-»\nb: 1", "a", OnValue},
		{"a: &x !!str\n  «b»", "a", OnValue},
		{"a: &x\n  «b: 1\n  c:»\n# note\nd: 1", "a", OnValue},
		{"a:\n«- b\n- # note\n-»\nc: 1", "a", OnValue},
		{"a: «[b, [c,], # ]\n  ]» # ]", "a", OnValue},
		{"a: [«b: c», d]", "a.0", OnValue},
		{"a: [b?c, «d»]", "a.1", OnValue},
		{"a: {b:[«1»]}", "a.b.0", OnValue},
		{"a: \"x\u2028y\"\nb: «1»", "b", OnValue},
		{"«a»:\nb: 1", "a", OnValue},
		{"a:\n«-»\n- b", "a.0", OnValue},
		{"a: [b, «c»]", "a.1", OnKey},
		{"a: {b: 1}\na.b.c: {«'0'»: 1}", "a.b.c.0", OnKey},
		{"a: 1\n«a»: 2", "a", OnKey},
		{"a: &x {b: 1}\nc: «*x»", "c", OnValue},
		{"a: &x {b: «1»}\nc: *x", "c.b", OnValue},
		{"a: &x {«b»: 1}\nc: {<<: *x}", "c.b", OnKey},
		{`{"a": [1, {"b": «[ ]» }]}`, "a.1.b", OnValue},
	} {
		text, want := unmark(c.marked)
		d := parseClean(t, text)
		if got := d.Range(Place{Path: mustLookup(t, d, c.path), Part: c.part}); got != want[0] {
			t.Errorf("%q: got %q", c.marked, mark(text, got))
		}
	}
}

func TestRangeFallsBack(t *testing.T) {
	d := parseClean(t, "# note\na:\n  b:\n  - c: 1\n    d: 2\n  - e\n")
	b := Place{}.Key("a").Key("b")
	for _, c := range []struct {
		place Place
		want  string
	}{
		{Place{}.Key("x").Key("y"), "a"},
		{b.Item(9), "b"},
		{b.Item(0).Key("x"), "c"},
		{b.Item(1).Inside(5, 9), "e"},
		{Place{Part: AtOffsets, Span: Span{2, 6}}, "note"},
		{Place{Part: AtOffsets, Span: Span{2, 2}}, "n"},
	} {
		if got := d.Source(d.Range(c.place)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.place.Path, got, c.want)
		}
	}
	if d.Node(b.Item(9).Path) != nil || d.Entry(b.Item(0).Path) != nil || d.Entry(b.Path).Name != "b" {
		t.Error("Node and Entry must not fall back")
	}
	if path, ok := d.Lookup("a.b.2"); ok {
		t.Errorf("found %s", path)
	}
}

func TestRangeInScalar(t *testing.T) {
	for marked, inner := range map[string]string{
		"k: one\n  two «six» ten":                  "six",
		"k: 'it''s «a''b»'":                        "a'b",
		`k: "\t \u00e9\"«x\n\x41» z"`:              "x\nA",
		"k: \"a\\\n   \\ b\n\n  «c d»\"":           "c d",
		"k: | # six\r\n  one\r\n    «six»\r\nz: 1": "six",
		"k: >\n\n  one\n  «two\n  six»\n\n  ten":   "two six",
		"a: &x one «six»\nk: *x":                   "six",
		`{"k": "\ud83d\ude80\/«six»"}`:             "six",
	} {
		text, want := unmark(marked)
		d := parseClean(t, text)
		n := d.Root.Get("k")
		start := strings.Index(n.Text, inner)
		if got := d.Range(Place{}.Key("k").Inside(start, start+len(inner))); got != want[0] {
			t.Errorf("%q: got %q", marked, mark(text, got))
		}
		if got, ok := d.textOffset(d.Anchored(n), want[0].Start); !ok || got != start {
			t.Errorf("%q: got text offset %d, want %d", marked, got, start)
		}
	}
}

func TestAt(t *testing.T) {
	for marked, want := range map[string]string{
		"a:\n  ‸b: 1":           "key a.b",
		"a:\n  b‸: 1":           "key a.b",
		"a:\n  b: 1‸":           "a.b",
		"a:\n  b:‸\nc: 1":       "a.b",
		"a:\n  b: 1\n‸\n  c: 1": "a",
		"a: [x, {b: [‸y]}]":     "a.1.b.0",
		"a: &x {b: 1}\nc: *‸x":  "c",
		"a: &x {‸b: 1}\n<<: *x": "key a.b",
		`{"a": [1, {"b‸": 2}]}`: "key a.1.b",
		"a: 1\n\n# no‸te":       "",
	} {
		path, onKey := Parse(strings.Replace(marked, "‸", "", 1)).At(strings.Index(marked, "‸"))
		got := path.String()
		if onKey {
			got = "key " + got
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	long := strings.Repeat("é🚀", tallyStep)
	text := byteOrderMark + "a\r\n🚀b\u2028c\r" + long + "d\n"
	lines := NewLines(text)
	for letter, want := range map[string][3]int{"a": {0, 0, 1}, "b": {1, 1, 2}, "c": {1, 3, 4}, "d": {2, 2 * tallyStep, 3 * tallyStep}} {
		offset := strings.Index(text, letter)
		line, column := lines.Position(offset)
		_, character := lines.UTF16(offset)
		if got := [3]int{line, column, character}; got != want || lines.OffsetUTF16(line, character) != offset {
			t.Errorf("%s: got %v, want %v", letter, got, want)
		}
	}
	second := lines.Line(1)
	if lines.Count() != 4 || text[second.Start:second.End] != "🚀b\u2028c" {
		t.Errorf("got %d lines, the second at %v", lines.Count(), second)
	}
	if lines.OffsetUTF16(1, 1) != second.Start || lines.OffsetUTF16(1, 99) != second.End || lines.OffsetUTF16(9, 0) != len(text) {
		t.Error("positions are not clamped")
	}
}

// textOffset returns the offset in a scalar's Text of a cursor at an offset in
// the file, and whether the cursor touches the scalar.
func (d *Document) textOffset(n *Node, offset int) (int, bool) {
	if n == nil || n.Style == Alias || n.Kind >= List || !n.Span.Touches(offset) {
		return 0, false
	}
	m := d.scalarMap(n)
	i := sort.Search(len(m), func(i int) bool { return m[i].source.End > offset })
	switch {
	case i == len(m):
		return len(n.Text), true
	case m[i].isVerbatim():
		return m[i].text.Start + max(offset-m[i].source.Start, 0), true
	}
	return m[i].text.Start, true
}
