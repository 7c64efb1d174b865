// Package standin is the word that takes the place of an unknown value in a boot
// script, so that the text around it can be parsed.
package standin

import (
	"strings"

	"heat-ls/internal/syntax"
)

// Word is plain in shell, YAML and JSON strings, and is a name in all of them.
const Word = "unknown0value"

// In reports whether part of a text is unknown.
func In(text string) bool { return strings.Contains(text, Word) }

// Line returns the span of the line around an offset, without its line feed.
func Line(text string, offset int) syntax.Span {
	rest, _, _ := strings.Cut(text[offset:], "\n")
	return syntax.Span{Start: strings.LastIndexByte(text[:offset], '\n') + 1, End: offset + len(rest)}
}

// Only reports whether nothing of a text is known but white space.
func Only(text string) bool {
	return In(text) && strings.TrimSpace(strings.ReplaceAll(text, Word, "")) == ""
}

// HasLine reports whether a whole line of a text is unknown, and so may be any number of lines.
func HasLine(text string) bool {
	for line := range strings.Lines(text) {
		if Only(line) {
			return true
		}
	}
	return false
}
