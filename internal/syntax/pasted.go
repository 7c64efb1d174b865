package syntax

import "strings"

// Invisible names a character that passes for a space or for nothing, on the first
// line of a span and no further right than it. It returns "" if there is none.
func (d *Document) Invisible(span Span) string {
	end := lineEnd(d.Text[:min(span.End+len("\u200b"), len(d.Text))], span.Start)
	// On a very long line, such as all of a JSON file, only the neighbourhood counts.
	start := max(span.Start-120, 0)
	switch line := d.Text[start+lineStart(d.Text[start:], span.Start-start) : end]; {
	case strings.Contains(line, "\u00a0"):
		return "a no-break space (U+00A0)"
	case strings.Contains(line, "\u200b"):
		return "a zero-width space (U+200B)"
	}
	return ""
}

// pastedLines are the starts of lines that belong to another language.
var pastedLines = [][2]string{
	{"//", `neither JSON nor YAML has "//" comments; YAML's start with "#", and JSON has none`},
	{"/*", `neither JSON nor YAML has "/*" comments; YAML's start with "#", and JSON has none`},
	{"```", "this is the fence of a Markdown code block; remove it"},
}

// namePasted rewords the errors on such lines. One at the top of the file changes
// how all the rest is read, so it is then the only error.
func (d *Document) namePasted() {
	explain := func(e *Error, start int) bool {
		line := strings.TrimRight(d.Text[start:lineEnd(d.Text, start)], " ")
		for _, pasted := range pastedLines {
			if text := strings.TrimLeft(line, " \t"+byteOrderMark); strings.HasPrefix(text, pasted[0]) && e.Cause == Malformed {
				e.Span, e.Message = Span{start + len(line) - len(text), start + len(line)}, pasted[1]
				return true
			}
		}
		return false
	}
	if len(d.Errors) > 0 && explain(&d.Errors[0], 0) {
		d.Errors = d.Errors[:1]
		return
	}
	for i := range d.Errors {
		explain(&d.Errors[i], lineStart(d.Text, d.Errors[i].Span.Start))
	}
}
