package edit

import (
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"heat-ls/internal/syntax"
)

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
