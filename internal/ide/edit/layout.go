package edit

import (
	"cmp"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// Layout is how a document is written, and writes values the same way.
type Layout struct {
	// JSON also holds for an environment, which is read as YAML however it is written.
	JSON bool
	// Step is one level of indentation, and Padding what follows a "{" on its line.
	LineEnd, Step, Padding string

	doc   *syntax.Document
	colon string
	// retype makes copies give up their own text.
	retype bool
}

// LayoutOf goes by the first places in a document that show each habit.
func LayoutOf(doc *syntax.Document) Layout {
	l := Layout{doc: doc, JSON: IsJSON(doc), LineEnd: "\n", colon: ": "}
	if lines := doc.Lines(); lines.Count() > 1 {
		l.LineEnd = doc.Text[lines.Line(0).End:lines.Line(1).Start]
	}
	l.detectSpacing()
	if l.JSON && len(doc.Root.Entries()) > 0 {
		first := doc.Root.Entries()[0]
		if between := doc.Source(syntax.Span{Start: first.Key.Span.End, End: first.Value.Span.Start}); strings.Trim(between, " ") == ":" {
			l.colon = between
		}
	}
	l.Step = cmp.Or(l.Step, "  ")
	return l
}

// IsJSON reports whether a document is written as JSON, and so can have no comment.
func IsJSON(doc *syntax.Document) bool {
	return doc.JSON || doc.Root.Is(syntax.Map) && doc.Root.Style == syntax.Flow
}

// detectSpacing takes the step and the padding from the first maps that show them.
func (l *Layout) detectSpacing() {
	padded := false
	syntax.Walk(l.doc.Root, syntax.Place{}, func(v *syntax.Visit) bool {
		n := v.Node
		if len(n.Entries()) == 0 || n.Style == syntax.Alias {
			return n.Style != syntax.Alias
		}
		if n.Style == syntax.Flow && !padded && l.sameLine(n.Span.Start, n.Span.End) {
			if padded = true; strings.HasPrefix(l.doc.Source(n.Span), "{ ") {
				l.Padding = " "
			}
		}
		if first := n.Entries()[0].Key.Span.Start; l.Step == "" && v.KeyNode != nil && l.StartsLine(first) {
			if step, deeper := strings.CutPrefix(l.indent(first), l.indent(v.KeyNode.Span.Start)); deeper {
				l.Step = step
			}
		}
		return l.Step == "" || !padded
	})
}

// below writes what follows the colon of a key in a block map, which is indented by indent.
func (l Layout) below(v Value, indent string) string {
	inner := indent + l.Step
	if v.node != nil && !l.retype && !IsJSON(v.doc) && v.node.Span.Start < v.node.Span.End {
		text := LayoutOf(v.doc).moved(v.node, l.LineEnd, inner)
		if v.node.Style == syntax.Block {
			return l.LineEnd + inner + text
		}
		return " " + text
	}
	if len(v.items) == 1 && v.node == nil && !l.retype && v.items[0].node != nil && v.items[0].node.Style == syntax.Block {
		item := v.items[0]
		return l.LineEnd + inner + "- " + LayoutOf(item.doc).moved(item.node, l.LineEnd, inner+"  ")
	}
	if len(v.fields) == 0 || v.inline {
		return " " + l.inline(v, false)
	}
	var text strings.Builder
	for _, f := range v.fields {
		text.WriteString(l.LineEnd + inner + l.scalar(f.Name, false) + ":" + l.below(f.Value, inner))
	}
	return text.String()
}

// moved returns a node's own text, with its later lines under a new indentation.
func (l Layout) moved(n *syntax.Node, newline, indent string) string {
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
func (l Layout) spread(v Value, indent string) string {
	if len(v.fields) == 0 || v.inline || !l.JSON {
		return l.inline(v, true)
	}
	members := make([]string, len(v.fields))
	for i, f := range v.fields {
		members[i] = l.LineEnd + indent + l.Step + l.scalar(f.Name, true) + l.colon + l.spread(f.Value, indent+l.Step)
	}
	return "{" + strings.Join(members, ",") + l.LineEnd + indent + "}"
}

// inline writes a value on one line.
func (l Layout) inline(v Value, flow bool) string {
	if n := v.node; n != nil && !l.retype && l.JSON == IsJSON(v.doc) && n.Style != syntax.Block {
		if text := v.doc.Source(n.Span); text != "" && !strings.ContainsAny(text, "\r\n") {
			return text
		}
	}
	members := lists.Map(v.items, func(item Value) string { return l.inline(item, true) })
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
	case len(members) == 0:
		return "{}"
	}
	return "{" + l.Padding + strings.Join(members, ", ") + l.Padding + "}"
}

func (l Layout) scalar(text string, flow bool) string { return l.Spell(text, syntax.Plain, flow) }

// Spell writes a string in a style, or else in double quotes.
func (l Layout) Spell(text string, style syntax.Style, flow bool) string {
	quoted := syntax.Quote(text)
	switch {
	case style == syntax.SingleQuoted && quoted == `"`+text+`"`:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case l.JSON || style == syntax.DoubleQuoted || syntax.NeedsQuotes(text, flow):
		return quoted
	}
	return text
}

// SpellAt is Spell for the key or the scalar that starts at an offset.
func (l Layout) SpellAt(offset int, text string, style syntax.Style) string {
	path, _ := l.doc.At(offset)
	return l.Spell(text, style, path == nil || inFlow(l.doc, path.Parent))
}
