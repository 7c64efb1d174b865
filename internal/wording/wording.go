// Package wording writes counts, lists, names and paths as messages show them.
package wording

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"heat-ls/internal/lists"
)

// Plural knows the endings of the nouns that messages use.
func Plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "s"):
		return noun + "es"
	case strings.HasSuffix(noun, "cy"), strings.HasSuffix(noun, "ty"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

// Count writes "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun = Plural(noun)
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List joins words as "a, b and c", with a conjunction of the caller's.
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// ShortList is List with "N more" in place of all but the first few words. A single one is never left out.
func ShortList(words []string, shown int, conjunction string) string {
	if rest := len(words) - shown; rest > 1 {
		words = append(words[:shown:shown], fmt.Sprintf("%d more", rest))
	}
	return List(words, conjunction)
}

// Quoted puts each name in quotes.
func Quoted(names []string) []string { return lists.Map(names, strconv.Quote) }

// OneLine quotes a name that could break or hide its line.
func OneLine(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// PathFrom gives a path with slashes, as seen from a folder if there is a way from there.
func PathFrom(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Start gives the first few characters of a text, or all that it has.
func Start(text string, count int) string {
	for offset := range text {
		if count--; count < 0 {
			return text[:offset]
		}
	}
	return text
}

// Shorten is Start, with an ellipsis if there is more.
func Shorten(text string, count int, ellipsis string) string {
	if start := Start(text, count); len(start) < len(text) {
		return start + ellipsis
	}
	return text
}

// Printable keeps text on its line, and out of a terminal's controls.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Numbered gives a stem, or if that is taken, the first free one of stem_2, stem_3 and so on.
func Numbered(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s_%d", stem, n)
	}
	return name
}
