package syntax

import "strings"

// PlainText is the document of a file that is not read as YAML, such as a boot script.
// It has no tree, and a comment is whatever follows a "#" that starts a word.
func PlainText(text string) *Document { return &Document{Text: text, rules: noRules} }

// IsPlainText reports whether [PlainText] made the document.
func (d *Document) IsPlainText() bool { return d.rules == noRules }

func plainComments(text string) (comments []Span) {
	for i := 0; i < len(text); i++ {
		if text[i] == '#' && (i == 0 || strings.IndexByte(" \t\r\n", text[i-1]) >= 0) {
			comments = append(comments, trimmed(text, i, lineEnd(text, i)))
			i = lineEnd(text, i)
		}
	}
	return comments
}
