package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// repeated formats a line with each number from 1 and the number before it.
func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

func nested(opener, closer string, depth int) string {
	return strings.Repeat(opener, depth) + strings.Repeat(closer, depth)
}

func TestLimits(t *testing.T) {
	depth, aliases := fmt.Sprint(MaxDepth), fmt.Sprint(MaxAliasNodes)
	for name, c := range map[string]struct{ text, limit string }{
		"alias bomb":    {"a0: &a0 x\n" + repeated(30, "a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n") + "last: 1", aliases},
		"merge bomb":    {"a0: &a0 {x: 1}\n" + repeated(40, "a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n") + "last: 1", aliases},
		"alias chain":   {"a0: &a0 " + nested("[", "]", MaxDepth-9) + "\n" + repeated(20, "a%d: &a%[1]d [*a%d]\n") + "last: 1", depth},
		"brackets":      {"a: " + nested("[", "]", MaxDepth) + "\nlast: 1", depth},
		"many brackets": {"a: " + nested("[", "]", 200_000) + "\nlast: 1", depth},
		"open brackets": {"a: " + nested("[", "", 200_000) + "\nlast: 1", depth},
		"dashes":        {"a:\n" + nested("- ", "", 200_000) + "\nlast: 1", depth},
		"JSON":          {`{"a": ` + nested("[", "]", 200_000) + `, "last": 1}`, depth},
		"open JSON":     {"{\n  \"a\": " + nested("[", "", 200_000) + "\n  \"last\": 1\n}", depth},
		"punctuation":   {"last: 1\na: [" + strings.Repeat("1,", MaxPunctuation) + "]", fmt.Sprint(MaxPunctuation)},
		"file size":     {"last: 1\na: |\n" + strings.Repeat("  "+strings.Repeat("x", 1000)+"\n", MaxFileSize/1000), "4 MiB"},
	} {
		d := Parse(c.text)
		if len(d.Errors) != 1 || d.Errors[0].Cause != OverLimit || !strings.Contains(d.Errors[0].Message, c.limit) {
			t.Errorf("%s: got errors %v", name, d.Errors)
		}
		nodes, damaged := 0, false
		eachPath(d.Root, nil, func(_ *Path, n *Node) {
			nodes++
			damaged = damaged || n.Kind == Broken || n.Partial
		})
		if !damaged || nodes > 2*MaxAliasNodes || show(d.Root.Get("last")) != "1" {
			t.Errorf("%s: got %d nodes, damaged %v, and last %s", name, nodes, damaged, show(d.Root.Get("last")))
		}
	}
}

func TestWithinLimits(t *testing.T) {
	parseClean(t, "a: "+nested("[", "]", MaxDepth-1))
	d := parseClean(t, repeated(40_000, "k%d: %d\n"))
	if got := d.Source(d.Range(Place{}.Key("k40000"))); got != "39999" {
		t.Errorf("got %q", got)
	}
}

func TestErrorsAreCapped(t *testing.T) {
	if d := Parse(repeated(3*MaxErrors, "k%d: @%d\n")); len(d.Errors) != MaxErrors || !d.Root.Partial {
		t.Errorf("got %d errors, partial %v", len(d.Errors), d.Root.Partial)
	}
}
