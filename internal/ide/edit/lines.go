package edit

import (
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

const byteOrderMark = "\ufeff"

// line returns the line around an offset, without its break or a byte order mark.
func (l Layout) line(offset int) syntax.Span {
	line := l.doc.Lines().Around(offset)
	if line.Start == 0 && strings.HasPrefix(l.doc.Text, byteOrderMark) {
		line.Start = len(byteOrderMark)
	}
	return line
}

// nextLine returns the line after the one around an offset, if there is one.
func (l Layout) nextLine(offset int) (syntax.Span, bool) {
	number := l.doc.Lines().Number(offset)
	return l.doc.Lines().Line(number + 1), number+1 < l.doc.Lines().Count()
}

func (l Layout) sameLine(a, b int) bool { return l.line(a) == l.line(b) }

// lead returns what stands before an offset on its line.
func (l Layout) lead(offset int) string {
	return l.doc.Source(syntax.Span{Start: l.line(offset).Start, End: offset})
}

// StartsLine reports whether only white space comes before an offset on its line.
func (l Layout) StartsLine(offset int) bool { return isBlank(l.lead(offset)) }

// indent returns the white space that brings another line to the column of an offset.
func (l Layout) indent(offset int) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, l.lead(offset))
}

// Margin returns the white space that the line around an offset starts with.
func (l Layout) Margin(offset int) string {
	text := l.doc.Source(l.line(offset))
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

// extent is a node's text, with the comment on a block collection's last line.
func (l Layout) extent(n *syntax.Node) syntax.Span {
	if n.Style == syntax.Block {
		return syntax.Span{Start: n.Span.Start, End: l.line(n.Span.End).End}
	}
	return n.Span
}

// blankAbove reports whether a blank line stands above an offset's line and its comments.
func (l Layout) blankAbove(offset int) bool {
	number := l.doc.Lines().Number(offset)
	for number--; number >= 0; number-- {
		if text := strings.TrimSpace(l.doc.Source(l.doc.Lines().Line(number))); !strings.HasPrefix(text, "#") {
			return text == ""
		}
	}
	return false
}

// SkipBack returns the end of the last token before an offset.
func SkipBack(doc *syntax.Document, offset int) int {
	offset = len(strings.TrimRight(doc.Text[:offset], " \t\r\n"))
	for _, comment := range slices.Backward(doc.Comments()) {
		if comment.Start < offset && offset <= comment.End {
			offset = len(strings.TrimRight(doc.Text[:comment.Start], " \t\r\n"))
		}
	}
	return offset
}

func (l Layout) has(offset int, c byte) bool {
	return 0 <= offset && offset < len(l.doc.Text) && l.doc.Text[offset] == c
}

func isBlank(text string) bool { return strings.Trim(text, " \t") == "" }

// CommentAbove puts a comment on a line of its own, above the line around an offset.
func (e *Editor) CommentAbove(offset int, comment string) error {
	l := LayoutOf(e.doc)
	if l.JSON {
		return ErrRefused
	}
	return e.Comment(Insertion(l.line(offset).Start, l.Margin(offset)+"# "+comment+l.LineEnd))
}

// KeepingComments takes a step, and writes the comments that it drops above the line of an entry.
func (e *Editor) KeepingComments(home syntax.Place, step func() error) error {
	before := e.doc
	if err := step(); err != nil || len(e.doc.Comments()) == len(before.Comments()) {
		return err
	}
	kept := map[string]int{}
	for _, span := range e.doc.Comments() {
		kept[e.doc.Source(span)]++
	}
	for _, span := range before.Comments() {
		text := before.Source(span)
		if kept[text]--; kept[text] < 0 {
			if err := e.CommentAbove(e.doc.Range(home.AsKey()).Start, strings.TrimSpace(text[1:])); err != nil {
				return err
			}
		}
	}
	return nil
}
