// Package edit describes changes to the text of files, and makes the ones that
// keep a document's comments and layout.
package edit

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"heat-ls/internal/syntax"
)

// Edit replaces a range of a text. An empty range inserts.
type Edit struct {
	Span syntax.Span
	Text string
}

// Insertion puts a text at an offset.
func Insertion(offset int, text string) Edit {
	return Edit{syntax.Span{Start: offset, End: offset}, text}
}

func deletion(start, end int) Edit { return Edit{Span: syntax.Span{Start: start, End: end}} }

// Shifted returns the edit for a longer text, in which its own starts at an offset.
func (e Edit) Shifted(offset int) Edit {
	return Edit{syntax.Span{Start: e.Span.Start + offset, End: e.Span.End + offset}, e.Text}
}

// Set holds edits by the path of their file. All ranges are those of the text
// before any edit.
type Set map[string][]Edit

// ErrOverlap says that two edits change the same text.
var ErrOverlap = errors.New("two edits change the same text")

// Add adds edits to a file. One that the set has already is left out, since
// several paths can lead to one text through an alias.
func (s Set) Add(file string, edits ...Edit) {
	for _, e := range edits {
		if !slices.Contains(s[file], e) {
			s[file] = append(s[file], e)
		}
	}
}

// Files lists the files that the set changes, sorted.
func (s Set) Files() []string { return slices.Sorted(maps.Keys(s)) }

// Sorted returns edits in the order of the text. Insertions at one offset keep their order.
func Sorted(edits []Edit) ([]Edit, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	for i := 1; i < len(edits); i++ {
		if edits[i].Span.Start < edits[i-1].Span.End {
			return nil, ErrOverlap
		}
	}
	return edits, nil
}

// Apply returns a text with its edits made.
func Apply(text string, edits []Edit) (string, error) {
	edits, err := Sorted(edits)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(text[done:e.Span.Start])
		out.WriteString(e.Text)
		done = e.Span.End
	}
	return out.String() + text[done:], nil
}

// Between returns small edits that turn one text into another. None starts or
// ends inside a character or a CRLF, where an editor has no position.
func Between(before, after string) []Edit {
	var edits []Edit
	for _, changed := range udiff.Lines(before, after) {
		if n := len(edits) - 1; n >= 0 && edits[n].Span.End == changed.Start {
			edits[n].Span.End, edits[n].Text = changed.End, edits[n].Text+changed.New
		} else {
			edits = append(edits, Edit{syntax.Span{Start: changed.Start, End: changed.End}, changed.New})
		}
	}
	for i, e := range edits {
		old := before[e.Span.Start:e.Span.End]
		changed := syntax.ChangedSpan(old, e.Text)
		head, tail := changed.Start, len(old)-changed.End
		for !isBoundary(old, head) || !isBoundary(e.Text, head) {
			head--
		}
		for tail > 0 && (!isBoundary(old, len(old)-tail) || !isBoundary(e.Text, len(e.Text)-tail)) {
			tail--
		}
		edits[i] = Edit{syntax.Span{Start: e.Span.Start + head, End: e.Span.End - tail}, e.Text[head : len(e.Text)-tail]}
	}
	return edits
}

func isBoundary(text string, i int) bool {
	return i == 0 || i == len(text) || utf8.RuneStart(text[i]) && text[i-1:i+1] != "\r\n"
}
