package edit

import (
	"cmp"
	"strings"

	"heat-ls/internal/syntax"
)

// layout is how a document is written, and writes values the same way.
type layout struct {
	doc *syntax.Document
	// json also holds for an environment, which is read as YAML however it is written.
	json bool
	// step is one level of indentation, and padding what follows a "{" on its line.
	newline, step, colon, padding string
	// retype makes copies give up their own text.
	retype bool
}

func layoutOf(doc *syntax.Document) layout {
	l := layout{doc: doc, json: IsJSON(doc), newline: "\n", colon: ": "}
	if lines := doc.Lines(); lines.Count() > 1 {
		l.newline = doc.Text[lines.Line(0).End:lines.Line(1).Start]
	}
	if doc.Root != nil {
		l.detectSpacing(doc.Root, new(bool))
	}
	if l.json && len(doc.Root.Entries()) > 0 {
		first := doc.Root.Entries()[0]
		if between := doc.Source(syntax.Span{Start: first.Key.Span.End, End: first.Value.Span.Start}); strings.Trim(between, " ") == ":" {
			l.colon = between
		}
	}
	l.step = cmp.Or(l.step, "  ")
	return l
}

// IsJSON reports whether a document is written as JSON, and so can have no comment.
func IsJSON(doc *syntax.Document) bool {
	return doc.JSON || doc.Root.Is(syntax.Map) && doc.Root.Style == syntax.Flow
}

// detectSpacing takes the step and the padding from the first maps that show them.
func (l *layout) detectSpacing(n *syntax.Node, padded *bool) {
	if n.Style == syntax.Alias || l.step != "" && *padded {
		return
	}
	if len(n.Entries()) > 0 && n.Style == syntax.Flow && !*padded && l.sameLine(n.Span.Start, n.Span.End) {
		if *padded = true; strings.HasPrefix(l.doc.Source(n.Span), "{ ") {
			l.padding = " "
		}
	}
	for _, entry := range n.Entries() {
		if inner := entry.Value; l.step == "" && len(inner.Entries()) > 0 && inner.Style != syntax.Alias && l.startsLine(inner.Entries()[0].Key.Span.Start) {
			if step, deeper := strings.CutPrefix(l.indent(inner.Entries()[0].Key.Span.Start), l.indent(entry.Key.Span.Start)); deeper {
				l.step = step
			}
		}
		l.detectSpacing(entry.Value, padded)
	}
	for _, item := range n.Items() {
		l.detectSpacing(item, padded)
	}
}

// below writes what follows the colon of a key in a block map, which is indented by indent.
func (l layout) below(v Value, indent string) string {
	inner := indent + l.step
	if v.node != nil && !l.retype && !IsJSON(v.doc) && v.node.Span.Start < v.node.Span.End {
		text := layoutOf(v.doc).moved(v.node, l.newline, inner)
		if v.node.Style == syntax.Block {
			return l.newline + inner + text
		}
		return " " + text
	}
	if len(v.items) == 1 && v.node == nil && !l.retype && v.items[0].node != nil && v.items[0].node.Style == syntax.Block {
		item := v.items[0]
		return l.newline + inner + "- " + layoutOf(item.doc).moved(item.node, l.newline, inner+"  ")
	}
	if len(v.fields) == 0 || v.inline {
		return " " + l.inline(v, false)
	}
	var text strings.Builder
	for _, f := range v.fields {
		text.WriteString(l.newline + inner + l.scalar(f.Name, false) + ":" + l.below(f.Value, inner))
	}
	return text.String()
}

// moved returns a node's own text, with its later lines under a new indentation.
func (l layout) moved(n *syntax.Node, newline, indent string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(l.doc.Source(l.extent(n))), "\n")
	margin := len(l.indent(n.Span.Start))
	if n.Style != syntax.Block {
		margin = len(l.doc.Text)
		for _, line := range lines[1:] {
			if rest := strings.TrimLeft(line, " "); rest != "" {
				margin = min(margin, len(line)-len(rest))
			}
		}
	}
	for i, line := range lines {
		if i > 0 && line != "" {
			lines[i] = indent + line[min(margin, len(line)-len(strings.TrimLeft(line, " "))):]
		}
	}
	return strings.Join(lines, newline)
}

// spread writes a value inside brackets whose members each have a line, indented by indent.
func (l layout) spread(v Value, indent string) string {
	if len(v.fields) == 0 || v.inline || !l.json {
		return l.inline(v, true)
	}
	members := make([]string, len(v.fields))
	for i, f := range v.fields {
		members[i] = l.newline + indent + l.step + l.scalar(f.Name, true) + l.colon + l.spread(f.Value, indent+l.step)
	}
	return "{" + strings.Join(members, ",") + l.newline + indent + "}"
}

// inline writes a value on one line.
func (l layout) inline(v Value, flow bool) string {
	if n := v.node; n != nil && !l.retype && l.json == IsJSON(v.doc) && n.Style != syntax.Block {
		if text := v.doc.Source(n.Span); text != "" && !strings.ContainsAny(text, "\r\n") {
			return text
		}
	}
	var members []string
	for _, item := range v.items {
		members = append(members, l.inline(item, true))
	}
	for _, f := range v.fields {
		members = append(members, l.scalar(f.Name, true)+l.colon+l.inline(f.Value, true))
	}
	switch {
	case v.kind == syntax.String:
		return l.scalar(v.text, flow)
	case v.kind == syntax.List:
		return "[" + strings.Join(members, ", ") + "]"
	case v.kind != syntax.Map:
		return v.text
	case members == nil:
		return "{}"
	}
	return "{" + l.padding + strings.Join(members, ", ") + l.padding + "}"
}

func (l layout) scalar(text string, flow bool) string { return l.requote(text, syntax.Plain, flow) }

// requote writes a string in a style, or else in double quotes.
func (l layout) requote(text string, style syntax.Style, flow bool) string {
	quoted := syntax.Quote(text)
	switch {
	case style == syntax.SingleQuoted && quoted == `"`+text+`"`:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case l.json || style == syntax.DoubleQuoted || syntax.NeedsQuotes(text, flow):
		return quoted
	}
	return text
}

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
