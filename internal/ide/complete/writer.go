package complete

import (
	"strconv"
	"strings"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// writer renders fragments for one item.
type writer struct {
	edit.Layout
	snippet, flushLists bool
	// quote is the one that the user opened, which the first word takes.
	quote syntax.Style
	stops int
}

var snippetEscaper = strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`)

func (w *writer) escape(text string) string {
	if w.snippet {
		return snippetEscaper.Replace(text)
	}
	return text
}

// stop is a place for the cursor.
func (w *writer) stop(placeholder string) string {
	if !w.snippet {
		return placeholder
	}
	w.stops++
	if placeholder == "" {
		return "$" + strconv.Itoa(w.stops)
	}
	return "${" + strconv.Itoa(w.stops) + ":" + w.escape(placeholder) + "}"
}

// finish makes an empty stop that ends the text the final one, so that the editor leaves
// the snippet there and Tab indents again.
func (w *writer) finish(text string) string {
	if before, isLast := strings.CutSuffix(text, "$"+strconv.Itoa(w.stops)); isLast && w.stops > 0 {
		return before + "$0"
	}
	return text
}

func (w *writer) scalar(f fragment, flow bool) string {
	style := w.quote
	if w.quote = syntax.Plain; w.JSON {
		style = syntax.DoubleQuoted
	}
	var text string
	switch f.role {
	case word:
		return w.escape(w.Spell(f.text, style, flow))
	case stem:
		if text = w.Spell(f.text, style, flow); text != f.text {
			return w.escape(text[:len(text)-1]) + w.stop("") + text[len(text)-1:]
		}
		return w.escape(text) + w.stop("")
	case literal:
		return f.text
	case blankLiteral:
		if !w.JSON {
			return w.stop("")
		}
		return w.stop(f.text)
	case blank:
		text = w.stop(f.text)
	default:
		if text = f.text; !w.snippet {
			text = withoutStops(text)
		}
	}
	if w.JSON || f.role == quotedPattern {
		return `"` + text + `"`
	}
	return text
}

// flow writes a value in brackets. With an indentation, a map takes a line for each entry.
func (w *writer) flow(f fragment, indent *string) string {
	switch {
	case f.form == scalarForm:
		return w.scalar(f, true)
	case f.inline || f.role == literal:
		indent = nil
	}
	w.quote = syntax.Plain
	switch {
	case f.form == listForm:
		return "[" + w.flowParts(f.parts, indent, ", ") + "]"
	case indent == nil:
		return "{" + w.Padding + w.flowParts(f.parts, nil, ", ") + w.stopIfEmpty(f) + w.Padding + "}"
	}
	inner := *indent + w.Step
	return "{" + w.LineEnd + inner + w.flowParts(f.parts, &inner, ","+w.LineEnd+inner) + w.stopIfEmpty(f) + w.LineEnd + *indent + "}"
}

func (w *writer) stopIfEmpty(f fragment) string {
	if len(f.parts) > 0 || f.role == literal {
		return ""
	}
	return w.stop("")
}

func (w *writer) flowParts(parts []fragment, indent *string, separator string) string {
	written := make([]string, len(parts))
	for i, part := range parts {
		if part.key != nil {
			written[i] = w.scalar(*part.key, true) + ": "
		}
		written[i] += w.flow(part, indent)
	}
	return strings.Join(written, separator)
}

// block writes a value whose first character stands at an indentation.
func (w *writer) block(f fragment, indent string) string {
	switch {
	case f.form == scalarForm:
		return w.scalar(f, false)
	case f.inline:
		return w.flow(f, nil)
	}
	lines := make([]string, len(f.parts))
	for i, part := range f.parts {
		if part.key != nil {
			lines[i] = w.blockEntry(part, indent)
		} else {
			lines[i] = "- " + w.block(part, indent+"  ")
		}
	}
	return strings.Join(lines, w.LineEnd+indent) + w.stopIfEmpty(f)
}

func (w *writer) blockEntry(entry fragment, indent string) string {
	key := w.scalar(*entry.key, false) + ":"
	if entry.form == scalarForm || entry.inline {
		return key + " " + w.block(entry, indent)
	}
	if entry.form == mapForm || !w.flushLists {
		indent += w.Step
	}
	return key + w.LineEnd + indent + w.block(entry, indent)
}

// hasFlushLists tells from the first list below a key whether dashes stand at their key's column.
func hasFlushLists(root *syntax.Node, layout edit.Layout) (flush bool) {
	found := false
	syntax.Walk(root, syntax.Place{}, func(v *syntax.Visit) bool {
		isBlock := v.Node.Style == syntax.Block
		if !found && isBlock && v.Node.Kind == syntax.List && v.KeyNode != nil {
			flush, found = layout.Margin(v.Node.Span.Start) == layout.Margin(v.KeyNode.Span.Start), true
		}
		return isBlock && !found
	})
	return flush
}
