package syntax

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"
)

// scalarMap relates a string's Text to its source, piece by piece.
type scalarMap []piece

// piece is a run that is copied as it is, or else one escape or fold.
type piece struct{ text, source Span }

func (p piece) isVerbatim() bool { return p.text.End-p.text.Start == p.source.End-p.source.Start }

// source returns where some of the Text is written.
func (m scalarMap) source(s Span) Span {
	first := sort.Search(len(m), func(i int) bool { return m[i].text.End > s.Start })
	last := sort.Search(len(m), func(i int) bool { return m[i].text.Start >= s.End }) - 1
	if first > last || s.Start >= s.End {
		return Span{}
	}
	span := Span{m[first].source.Start, m[last].source.End}
	if m[first].isVerbatim() {
		span.Start += max(s.Start-m[first].text.Start, 0)
	}
	if m[last].isVerbatim() {
		span.End -= max(m[last].text.End-s.End, 0)
	}
	return span
}

func (d *Document) scalarMap(n *Node) scalarMap {

	body := n.Span
	switch n.Style {
	case SingleQuoted, DoubleQuoted:
		body = Span{body.Start + 1, body.End - 1}
	case Literal, Folded:
		body.Start = min(nextLine(d.Text, body.Start), body.End)
	}
	return d.scalarMaps.Get(n, func() scalarMap { return align(d.Text[:body.End], body.Start, n.Text, n.Style) })
}

// align walks the source and the text side by side. They differ only in
// escapes and in white space.
func align(source string, at int, text string, style Style) scalarMap {
	var m scalarMap
	i := 0
	add := func(textEnd, sourceEnd int) {
		p := piece{Span{i, textEnd}, Span{at, sourceEnd}}
		if last := len(m) - 1; last >= 0 && m[last].source.End == at && p.isVerbatim() && m[last].isVerbatim() {
			m[last].text.End, m[last].source.End = textEnd, sourceEnd
		} else if i < textEnd {
			m = append(m, p)
		}
		i, at = textEnd, sourceEnd
	}
	for i < len(text) && at < len(source) {
		switch char := source[at]; {
		case char == '\\' && style == DoubleQuoted:
			if breakWidth(source, at+1) > 0 {
				at = nextLine(source, at)
				end := skipSpace(source, at)
				add(min(i+breaksLength(source[at:end]), len(text)), end)
				continue
			}
			r, end, _ := unescape(source, at)
			add(min(i+utf8.RuneLen(r), len(text)), end)
		case char == '\'' && style == SingleQuoted:
			add(i+1, min(at+2, len(source)))
		case spaceWidth(source, at) > 0:
			end, textEnd := skipSpace(source, at), skipSpace(text, i)
			if style == DoubleQuoted { // escapes may add white space to the text
				textEnd = min(textEnd, i+foldedLength(source[at:end]))
			}
			// What is left of a line's indentation is at the end of both runs.
			kept := 0
			for textEnd-kept > i+1 && end-kept > at+1 && isBlank(text[textEnd-kept-1]) && text[textEnd-kept-1] == source[end-kept-1] {
				kept++
			}
			add(textEnd-kept, end-kept)
			add(textEnd, end)
		default:
			add(i+1, at+1)
		}
	}
	return m
}

func countBreaks(space string) int {
	count := 0
	for i := skipBlanks(space, 0); i < len(space); i = skipBlanks(space, nextLine(space, i)) {
		count++
	}
	return count
}

// foldedLength returns how many bytes a run of white space in quotes becomes.
func foldedLength(space string) int {
	first := skipBlanks(space, 0)
	switch {
	case first == len(space):
		return len(space)
	case breakWidth(space, first) == len("\u2028"): // never folded
		return breaksLength(space)
	}
	return max(breaksLength(space)-1, 1)
}

// breaksLength returns how many bytes the line breaks in a run of white space
// take in a value. All but U+2028 and U+2029 become a line feed.
func breaksLength(space string) int {
	return countBreaks(space) + 2*(strings.Count(space, "\u2028")+strings.Count(space, "\u2029"))
}

// Runs yields each stretch of a string's Text with the text of the file that it is read from.
// Each is copied as it is, or else is one escape or line break.
func (d *Document) Runs(n *Node) iter.Seq2[Span, Span] {
	return func(yield func(text, source Span) bool) {
		for _, p := range d.scalarMap(d.Anchored(n)) {
			if !yield(p.text, p.source) {
				return
			}
		}
	}
}
