package edit

import (
	"strings"

	"heat-ls/internal/syntax"
)

// Style is how a document is written, for those who write text of their own into it.
type Style struct {
	// Step is one level of indentation, and Padding what follows a "{" on its line.
	Step, Padding, LineEnd string

	layout layout
}

// StyleOf goes by the first places in a document that show each habit.
func StyleOf(doc *syntax.Document) Style {
	l := layoutOf(doc)
	return Style{Step: l.step, Padding: l.padding, LineEnd: l.newline, layout: l}
}

// Spell writes a string in a style if it can have that one, and else in double quotes.
func (s Style) Spell(text string, style syntax.Style, flow bool) string {
	return s.layout.requote(text, style, flow)
}

// Indent returns the white space that starts the line of an offset.
func (s Style) Indent(offset int) string {
	lead := s.layout.lead(offset)
	return strings.TrimSuffix(lead, strings.TrimLeft(lead, " \t"))
}

// StartsLine reports whether only white space comes before an offset on its line.
func (s Style) StartsLine(offset int) bool { return s.layout.startsLine(offset) }
