package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// This file names the causes that lie outside YAML and JSON: another encoding,
// an unfinished merge, and Jinja.

var utf16Error = Error{
	Span:    Span{0, 1},
	Message: "the file is saved as UTF-16, but Heat reads only UTF-8",
	Cause:   Encoding,
}

// IsUTF16 goes by a byte order mark, or by the zeros between ASCII letters.
func IsUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0)
}

// firstInvalidByte returns -1 for UTF-8.
func firstInvalidByte(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

// readMisencoded keeps the tree, so that the file is still known for what it is.
func readMisencoded(text string, bad int, rules rules) *Document {
	masked := []byte(text)
	for i := bad; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			masked[i] = '_'
		}
		i += size
	}
	d := read(string(masked), rules)
	Walk(d.Root, Place{}, func(v *Visit) bool {
		if n := v.Node; n.Kind == String && !utf8.ValidString(text[n.Span.Start:n.Span.End]) {
			*n = *brokenNode(n.Span)
		}
		return v.Node.Style != Alias
	})
	d.refresh()
	d.Errors = []Error{{
		Span:    Span{bad, bad + 1},
		Message: fmt.Sprintf("byte 0x%02X is not UTF-8, the only encoding that Heat reads; the file may be saved as Latin-1", text[bad]),
		Cause:   Encoding,
	}}
	return d
}

// conflict is one unfinished hunk of a merge.
type conflict struct {
	opening Span // the line "<<<<<<< ours"
	theirs  Span // from the end of our side through the closing marker
}

func findConflicts(text string) []conflict {
	if !strings.Contains(text, "<<<<<<<") && !strings.Contains(text, ">>>>>>>") {
		return nil
	}
	var conflicts []conflict
	open, parted := false, false
	for start := 0; start < len(text); start = nextLine(text, start) {
		line := Span{start, lineEnd(text, start)}
		if start == 0 && strings.HasPrefix(text, byteOrderMark) {
			line.Start = len(byteOrderMark)
		}
		marker, _, _ := strings.Cut(text[line.Start:line.End], " ")
		switch {
		case marker == "<<<<<<<":
			conflicts = append(conflicts, conflict{opening: line})
			open, parted = true, false
		case marker != "=======" && marker != "|||||||" && marker != ">>>>>>>":
		case !open:
			if marker == ">>>>>>>" { // left over from a hunk that is half resolved
				conflicts = append(conflicts, conflict{opening: line})
			}
		default:
			theirs := &conflicts[len(conflicts)-1].theirs
			if !parted {
				theirs.Start = line.Start
			}
			theirs.End = line.End
			open, parted = marker != ">>>>>>>", true
		}
	}
	return conflicts
}

// readConflicted reads our side of each hunk.
func readConflicted(text string, conflicts []conflict, rules rules) *Document {
	ours := []byte(text)
	losses := make([]loss, len(conflicts))
	for i, c := range conflicts {
		for _, span := range []Span{c.opening, c.theirs} {
			for at := span.Start; at < span.End; at++ {
				ours[at] = '\n'
			}
		}
		losses[i] = loss{offset: max(c.opening.End, c.theirs.End), column: anyColumn}
	}
	d := read(string(ours), rules)
	markLosses(d, text, losses)
	d.Errors = []Error{{
		Span:    conflicts[0].opening,
		Message: "the file has an unresolved merge conflict; keep one side and remove the markers",
		Cause:   MergeConflict,
	}}
	return d
}

const jinjaMessage = `YAML reads this "{" as the start of a map; put the text in quotes, or if the file is to be rendered, put .j2 in its name`

// nameJinja rewords the errors whose line has Jinja markup, and keeps one of them for each line.
func (d *Document) nameJinja() {
	kept, checked, marked := d.Errors[:0], -1, false
	for _, e := range d.Errors {
		if e.Cause == Malformed && e.Span.Start > checked {
			checked = lineEnd(d.Text, e.Span.Start)
			if marked = hasJinja(d.Text[lineStart(d.Text, e.Span.Start):checked]); marked {
				d.Jinja, e.Message = true, jinjaMessage
			}
		} else if marked && e.Span.Start <= checked {
			continue
		}
		kept = append(kept, e)
	}
	d.Errors = kept
}

// hasJinja looks for markup where YAML expects a key or a value to start.
func hasJinja(line string) bool {
	line = strings.TrimPrefix(line, byteOrderMark)
	atToken, inFlow := true, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '{' && (atToken || inFlow) && opensJinja(line[i:]):
			return true
		case c == '#' && (i == 0 || isBlank(line[i-1])):
			return false
		case (c == '"' || c == '\'') && atToken:
			end, _ := quotedEnd(line, i)
			i = end - 1
		case (c == '{' || c == '[') && atToken, c == ',' && inFlow:
			atToken, inFlow = true, true
		case c == ':' && (atToken || isSeparatorAt(line, i+1)):
			atToken = true
		case isBlank(c), c == '-' && isSeparatorAt(line, i+1):
		default:
			atToken = false
		}
	}
	return false
}

func opensJinja(text string) bool {
	if strings.HasPrefix(text, "{%") || strings.HasPrefix(text, "{#") {
		return true
	}
	inner, ok := strings.CutPrefix(text, "{{")
	if !ok || strings.HasPrefix(inner, "{{") {
		return false
	}
	// A map with its braces doubled starts with a key; an expression does not.
	inner = strings.TrimLeft(inner, " ")
	end := strings.IndexAny(inner, " }([|")
	return end > 0 && strings.Contains(inner, "}}") && !strings.Contains(inner[:end], ":") &&
		!strings.HasPrefix(strings.TrimLeft(inner[end:], " "), ":")
}
