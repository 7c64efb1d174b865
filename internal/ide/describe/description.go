// Package describe says what the things in Heat's files are: types, properties,
// attributes, parameters, functions, keys. Hover, completion and "explain" share it.
//
// A Description is structure, not markup, so whatever users wrote stays text when
// it is rendered. Nothing here shows a hidden default or the text of a private file.
package describe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

// Description is a short document. The zero Description is empty.
type Description []block

type blockKind uint8

const (
	paragraph blockKind = iota
	item
	listing
	divider
)

type block struct {
	kind blockKind
	line Line
	// A listing's language may be "".
	source, language string
}

// Line is running text.
type Line []run

type style uint8

const (
	plain style = iota
	code
	strong
	title
	link
)

type run struct {
	style     style
	text, url string
}

// Text is a line of plain text, formatted as by fmt.Sprintf if there are arguments.
func Text(format string, args ...any) Line {
	if len(args) > 0 {
		format = fmt.Sprintf(format, args...)
	}
	return words(format)
}

func words(text string) Line { return styled(plain, text) }

// Code is a name or a value.
func Code(text string) Line { return styled(code, Shorten(text, maxCode)) }

// Strong is text that stands out.
func Strong(text string) Line { return styled(strong, text) }

func styled(s style, text string) Line {
	if text == "" {
		return nil
	}
	return Line{{style: s, text: text}}
}

// Link leads to a URL that the program made, and is empty without one.
func Link(text, url string) Line {
	if url == "" {
		return nil
	}
	return Line{{link, text, url}}
}

// Join puts a separator between the lines that are not empty.
func Join(separator string, lines ...Line) Line {
	var joined Line
	for _, line := range lines {
		if len(joined) > 0 && len(line) > 0 {
			joined = append(joined, words(separator)...)
		}
		joined = append(joined, line...)
	}
	return joined
}

// Sentence joins its parts with spaces, and ends with a full stop.
func Sentence(parts ...Line) Line { return append(Join(" ", parts...), words(".")...) }

// Names lists the first few of some names, and counts the rest.
func Names(names []string, limit int) Line { return Some(lists.Map(names, Code), limit) }

// Some lists the first few of some lines, and counts the rest.
func Some(lines []Line, limit int) Line {
	if len(lines) <= limit+1 {
		return Join(", ", lines...)
	}
	lines = First(lines, limit)
	return Join(" ", Join(", ", lines[:limit]...), lines[limit])
}

// First keeps the first few of some lines, and adds one that counts the rest.
func First(lines []Line, limit int) []Line {
	if len(lines) <= limit+1 {
		return lines
	}
	return append(lines[:limit:limit], Text("and %d more", len(lines)-limit))
}

// Heading starts a description with a name and what kind of thing it is.
func Heading(name string, kinds ...Line) Description {
	return Description{}.Paragraph(append([]Line{styled(title, Shorten(name, maxCode))}, kinds...)...)
}

// Paragraph returns d with a paragraph of the parts, set apart by dots.
func (d Description) Paragraph(parts ...Line) Description {
	return d.with(paragraph, Join(" · ", parts...))
}

// Footer returns d with a line at its end, beside the link there if it has one.
func (d Description) Footer(line Line) Description {
	if last := len(d) - 1; last >= 0 && len(d[last].line) == 1 && d[last].line[0].style == link {
		return d[:last].Paragraph(line, d[last].line)
	}
	return d.Paragraph(line)
}

// Items returns d with a list item for each line that is not empty.
func (d Description) Items(lines ...Line) Description {
	for _, line := range lines {
		d = d.with(item, line)
	}
	return d
}

func (d Description) with(kind blockKind, line Line) Description {
	if len(line) == 0 {
		return d
	}
	return append(slices.Clip(d), block{kind: kind, line: line})
}

// Prose returns d with the paragraphs of someone's own text, cut short. A line
// that starts with a bullet stays an item of a list.
func (d Description) Prose(text string) Description {
	for part := range strings.SplitSeq(Shorten(strings.TrimSpace(text), maxProse), "\n\n") {
		kind := paragraph
		for _, piece := range bullet.Split(part, -1) {
			d, kind = d.with(kind, words(strings.Join(strings.Fields(piece), " "))), item
		}
	}
	return d
}

var bullet = regexp.MustCompile(`(?m)^[ \t]*[-*] +`)

// Listing returns d with a block of YAML, cut short.
func (d Description) Listing(source string) Description { return d.listing(source, "yaml") }

func (d Description) listing(source, language string) Description {
	lines := syntax.NewLines(source)
	var kept []string
	for i := range lines.Count() {
		if rest := lines.Count() - i; i == maxLines && rest > 1 {
			kept = append(kept, fmt.Sprintf("# … %d more lines", rest))
			break
		}
		span := lines.Line(i)
		kept = append(kept, Shorten(wording.Printable(source[span.Start:span.End]), maxCode))
	}
	return append(slices.Clip(d), block{kind: listing, source: strings.Join(kept, "\n"), language: language})
}

// Then returns d and more, with a divider between them.
func (d Description) Then(more Description) Description {
	if len(d) == 0 || len(more) == 0 {
		return slices.Concat(d, more)
	}
	return slices.Concat(d, Description{{kind: divider}}, more)
}

// What a pop-up has room for, in characters and lines.
const (
	maxCode  = 160
	maxProse = 800
	maxLines = 20
)

// Shorten cuts text to a number of characters, of which the last is an ellipsis.
func Shorten(text string, limit int) string {
	if wording.Start(text, limit) == text {
		return text
	}
	return wording.Shorten(text, limit-1, "…")
}
