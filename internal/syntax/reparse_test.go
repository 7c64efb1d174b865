package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const editedYAML = `# A stack
heat_template_version: wallaby
parameters:
  size: {type: number, default: 010}
  name:
    type: string
    description: >
      Folded
      text

    default: &name "a\tb"
resources:
  first:
    properties: &shared
      names: [*name, other]
      script: |+
        echo é

  # Between two resources
  'second':
    properties: *shared
    depends_on:
    - first
    - key: value
      more:
    metadata:
  7: plain
    on two lines
outputs:
  last:
    value: |
      text
`

var typedTexts = []string{"", "x", "7", " ", "  ", "\n", "\n  ", "\n    a: b", "\r\n", ": ", ":", "- ", "? ", "#", " #", "'", `"`, "[", "]", "{", "}",
	"&name ", "&new ", "*name", "<<: ", "!!str ", "|", "\n...\n", "\n---\n", "\t", "é", "\xff", "\u2028", "first", "type", "{% x %}"}

// describeTree writes all that a document holds.
func describeTree(d *Document) string {
	var b strings.Builder
	var visit func(n *Node)
	visit = func(n *Node) {
		fmt.Fprintln(&b, n.Kind, n.Style, n.Partial, n.Span, n.Text, n.Hash, d.Anchored(n).Span)
		for _, item := range n.Items() {
			visit(item)
		}
		for _, entry := range n.Entries() {
			fmt.Fprintln(&b, entry.Name, n.Get(entry.Name) == entry.Value)
			visit(entry.Key)
			visit(entry.Value)
		}
	}
	if d.Root != nil {
		visit(d.Root)
	}
	return fmt.Sprint(b.String(), d.Errors, len(d.Duplicates), d.JSON, d.Jinja, d.reusable())
}

func checkReparse(t *testing.T, earlier *Document, at, cut int, typed string) *Document {
	t.Helper()
	at %= len(earlier.Text) + 1
	text := earlier.Text[:at] + typed + earlier.Text[min(at+cut, len(earlier.Text)):]
	got := Reparse(earlier, text)
	if describeTree(got) != describeTree(Parse(text)) {
		t.Fatalf("%q reads differently when it is an edit of %q", text, earlier.Text)
	}
	return got
}

func TestReparseAgreesWithParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{editedYAML, strings.ReplaceAll(editedYAML, "\n", "\r\n"), strings.TrimSpace(editedYAML), sampleYAML} {
		for range 100 {
			d := Parse(text)
			for range 10 {
				next := checkReparse(t, d, random.IntN(len(text)), random.IntN(3)*random.IntN(6), typedTexts[random.IntN(len(typedTexts))])
				if next.reusable() || random.IntN(4) == 0 {
					d = next
				}
			}
		}
	}
}

func TestAnEditParsesOnlyItsEntry(t *testing.T) {
	earlier := Parse(editedYAML)
	for _, word := range []string{"number", "Folded", "- first", "metadata", "      text"} {
		if spliceEntry(earlier, strings.Replace(editedYAML, word, word+"x", 1)) == nil {
			t.Errorf("an edit after %q parses the whole file", word)
		}
	}
}

func TestHalfTypedEntriesAreParsedAlone(t *testing.T) {
	const typed = "\n  port:\n    type: number\n    description: \"The port\"\n    constraints:\n      - range: {min: 1}"
	earlier := Parse(editedYAML)
	at := strings.Index(editedYAML, "outputs:") + len("outputs:")
	for length := range len(typed) {
		checkReparse(t, earlier, at, 0, typed[:length])
		if spliceEntry(earlier, editedYAML[:at]+typed[:length]+editedYAML[at:]) == nil {
			t.Errorf("after %q the whole file is parsed", typed[:length])
		}
	}
}

func FuzzReparse(f *testing.F) {
	for i, text := range slices.Concat([]string{editedYAML, editedYAML, editedYAML}, seeds()) {
		f.Add(text, uint16(37*i), uint8(i%3), typedTexts[i%len(typedTexts)])
	}
	f.Fuzz(func(t *testing.T, text string, at uint16, cut uint8, typed string) {
		checkReparse(t, Parse(text), int(at), int(cut), typed)
	})
}
