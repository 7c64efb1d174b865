package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// pastFailures are inputs that once broke an invariant.
var pastFailures = []string{
	"<<: !",
	"k:\n- !, é\n # c",
	"k:\n  \"\u2028\uFEFFé[: - j:\r, \"",
	"k:\n- \"{}\u2028, ...}&x  \u2028\"",
	": k: \n\uFEFFk: \na---\"q\"",
	"\\\n\uFEFF!]\n %b c&x k: ",
}

// seeds returns the text of every fixture.
func seeds() []string {
	texts := append([]string{sampleYAML, sampleJSON}, pastFailures...)
	for _, cases := range [][]brokenCase{brokenYAML, brokenJSON} {
		for _, c := range cases {
			text, _ := unmark(c.marked)
			texts = append(texts, text)
		}
	}
	return texts
}

func checkSpan(t *testing.T, d *Document, what string, s Span) {
	t.Helper()
	if s.Start < 0 || s.End < s.Start || s.End > len(d.Text) {
		t.Fatalf("%q: %s has span %v", d.Text, what, s)
	}
	if utf8.ValidString(d.Text) && !IsUTF16(d.Text) && (runeStart(d.Text, s.Start) != s.Start || runeStart(d.Text, s.End) != s.End) {
		t.Fatalf("%q: %s splits a character at %v", d.Text, what, s)
	}
}

func FuzzRecovery(f *testing.F) {
	for _, text := range seeds() {
		f.Add(text)
	}
	f.Fuzz(checkRecovery)
}

func checkRecovery(t *testing.T, text string) {
	for _, d := range []*Document{Parse(text), ParseYAML(text)} {
		for _, e := range d.Errors {
			if checkSpan(t, d, e.Message, e.Span); e.Span.Start == e.Span.End {
				t.Fatalf("%q: error %q has no extent", text, e.Message)
			}
		}
		eachPath(d.Root, nil, func(path *Path, n *Node) {
			checkSpan(t, d, "node "+path.String(), n.Span)
			if (n.Kind == Broken || n.Partial) && len(d.Errors) == 0 {
				t.Fatalf("%q: %s is damaged, but there is no error", text, path)
			}
		})
		for _, comment := range d.Comments() {
			if checkSpan(t, d, "comment", comment); !strings.HasPrefix(d.Source(comment), "#") {
				t.Fatalf("%q: %q is no comment", text, d.Source(comment))
			}
		}
	}
}

func FuzzRange(f *testing.F) {
	for _, text := range seeds() {
		f.Add(text)
	}
	f.Fuzz(checkRanges)
}

func checkRanges(t *testing.T, text string) {
	d := Parse(text)
	eachPath(d.Root, nil, func(path *Path, n *Node) {
		if d.Node(path) != n {
			t.Fatalf("%q: %s leads elsewhere", text, path)
		}
		place := Place{Path: path}
		for _, p := range []Place{place, place.AsKey(), place.Key("absent"), place.Item(99)} {
			checkSpan(t, d, "range of "+p.Path.String(), d.Range(p))
		}
		if n.Kind == String && len(d.Errors) == 0 {
			checkInside(t, d, place, n)
		}
	})
	for offset := range len(text) + 1 {
		if path, _ := d.At(offset); path != nil && d.Node(path) == nil {
			t.Fatalf("%q: offset %d gives %s, which does not exist", text, offset, path)
		}
	}
}

// checkInside requires each letter of a string to map to itself, or to an escape.
func checkInside(t *testing.T, d *Document, place Place, n *Node) {
	t.Helper()
	if strings.Contains(d.Text, "!") { // a tag can change the text
		return
	}
	for i, r := range n.Text {
		span := d.Range(place.Inside(i, i+utf8.RuneLen(r)))
		checkSpan(t, d, "inside "+place.Path.String(), span)
		source := d.Source(span)
		if r < 'a' || r > 'z' || strings.HasPrefix(source, `\`) {
			continue
		}
		if back, _ := d.textOffset(d.Anchored(n), span.Start); source != string(r) || back != i {
			t.Fatalf("%q: byte %d of %q maps to %q and back to %d", d.Text, i, n.Text, source, back)
		}
	}
}

func FuzzCursor(f *testing.F) {
	for i, text := range seeds() {
		f.Add(text, len(text)-i%7)
	}
	for _, c := range cursorCases {
		f.Add(strings.Replace(c.text, "‸", "", 1), strings.Index(c.text, "‸"))
	}
	f.Fuzz(checkCursor)
}

func checkCursor(t *testing.T, text string, offset int) {
	d := Parse(text)
	c := d.Cursor(offset)
	checkSpan(t, d, "word", c.Word)
	if c.Doc == nil {
		return
	}
	word := d.Source(c.Word)
	if !strings.HasPrefix(word, c.Prefix) || strings.ContainsAny(word, "\r\n") {
		t.Fatalf("%q at %d: word %q with prefix %q", text, offset, word, c.Prefix)
	}
	if n := c.Doc.Node(c.Path); n == nil || c.OnKey != (n.Kind == Map) {
		t.Fatalf("%q at %d: path %s leads to %s", text, offset, c.Path, show(n))
	}
}

// Runs of tokens reach corners that mutated bytes seldom do.
func TestRandomTokens(t *testing.T) {
	tokens := strings.Split("a~b c~k: ~k: ~j:~\n~\n~\n  ~\n  ~\n ~\n    ~ ~- ~- ~? ~: ~:~[~]~{~}~{a: ~, ~\"~\"q\"~\"q\": ~'~#~ # c~\t~|~>\n   t~&x ~*x~!~!!set ~?~\\~\\/~1~<<: ~---~...~é~\r~\u2028~\uFEFF~%~\x01", "~")
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		text := []string{"", "k: ", "k:\n  ", "k:\n- ", "k: [", "{\"k\": "}[random.IntN(6)]
		for range random.IntN(12) {
			text += tokens[random.IntN(len(tokens))]
		}
		checkRecovery(t, text)
		checkRanges(t, text)
		checkCursor(t, text, random.IntN(len(text)+1))
	}
}
