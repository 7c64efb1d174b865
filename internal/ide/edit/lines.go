package edit

import (
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

const byteOrderMark = "\ufeff"

// line returns the line around an offset, without its break or a byte order mark.
func (l layout) line(offset int) syntax.Span {
	line := l.doc.Lines().Around(offset)
	if line.Start == 0 && strings.HasPrefix(l.doc.Text, byteOrderMark) {
		line.Start = len(byteOrderMark)
	}
	return line
}

// nextLine returns the line after the one around an offset, if there is one.
func (l layout) nextLine(offset int) (syntax.Span, bool) {
	number := l.doc.Lines().Number(offset)
	return l.doc.Lines().Line(number + 1), number+1 < l.doc.Lines().Count()
}

func (l layout) sameLine(a, b int) bool { return l.line(a) == l.line(b) }

// lead returns what stands before an offset on its line.
func (l layout) lead(offset int) string {
	return l.doc.Source(syntax.Span{Start: l.line(offset).Start, End: offset})
}

func (l layout) startsLine(offset int) bool { return isBlank(l.lead(offset)) }

// indent returns the white space that brings another line to the column of an offset.
func (l layout) indent(offset int) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, l.lead(offset))
}

// margin returns the white space that the line around an offset starts with.
func (l layout) margin(offset int) string {
	text := l.doc.Source(l.line(offset))
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

// extent is a node's text, with the comment on a block collection's last line.
func (l layout) extent(n *syntax.Node) syntax.Span {
	if n.Style == syntax.Block {
		return syntax.Span{Start: n.Span.Start, End: l.line(n.Span.End).End}
	}
	return n.Span
}

// blankAbove reports whether a blank line stands above an offset's line and its comments.
func (l layout) blankAbove(offset int) bool {
	number := l.doc.Lines().Number(offset)
	for number--; number >= 0; number-- {
		if text := strings.TrimSpace(l.doc.Source(l.doc.Lines().Line(number))); !strings.HasPrefix(text, "#") {
			return text == ""
		}
	}
	return false
}

// skipBack returns the end of the last token before an offset.
func (l layout) skipBack(offset int) int {
	for {
		offset = len(strings.TrimRight(l.doc.Text[:offset], " \t\r\n"))
		i := slices.IndexFunc(l.doc.Comments(), func(c syntax.Span) bool { return c.Start < offset && offset <= c.End })
		if i < 0 {
			return offset
		}
		offset = l.doc.Comments()[i].Start
	}
}

// skip returns the start of the first token from an offset on, which is not inside one.
func (l layout) skip(offset int) int {
	for {
		offset = len(l.doc.Text) - len(strings.TrimLeft(l.doc.Text[offset:], " \t\r\n"))
		if !l.has(offset, '#') {
			return offset
		}
		offset = l.line(offset).End
	}
}

func (l layout) has(offset int, c byte) bool {
	return 0 <= offset && offset < len(l.doc.Text) && l.doc.Text[offset] == c
}

func isBlank(text string) bool { return strings.Trim(text, " \t") == "" }

func insertion(offset int, text string) Edit {
	return Edit{syntax.Span{Start: offset, End: offset}, text}
}

func deletion(start, end int) Edit { return Edit{Span: syntax.Span{Start: start, End: end}} }

// CommentAbove puts a comment on a line of its own, above the line around an offset.
func (e *Editor) CommentAbove(offset int, comment string) error {
	l := layoutOf(e.doc)
	if l.json {
		return ErrRefused
	}
	return e.Comment(insertion(l.line(offset).Start, l.margin(offset)+"# "+comment+l.newline))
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
