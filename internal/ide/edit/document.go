package edit

import (
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

// Section is a top-level key of a new document, with either a value or definitions.
type Section struct {
	Field
	Definitions []Definition
}

// Definition is an entry of a section, and the comments above it.
type Definition struct {
	Field
	Comments []string
}

// NewDocument writes YAML with the habits of another document. It leaves out a section that is empty.
func NewDocument(like *syntax.Document, sections ...Section) (string, error) {
	l := LayoutOf(like)
	l.JSON, l.colon = false, ": "
	var parts []string
	var whole []Field
	for _, s := range sections {
		if s.Value.kind != syntax.Null {
			parts, whole = append(parts, l.entry(s.Field, "")), append(whole, s.Field)
		}
		if s.Definitions == nil {
			continue
		}
		text, fields := s.Name+":"+l.LineEnd, []Field(nil)
		for i, d := range s.Definitions {
			if i > 0 && l.spacesOut(like.Root.Get(s.Name)) {
				text += l.LineEnd
			}
			for _, comment := range d.Comments {
				text += l.Step + comment + l.LineEnd
			}
			text, fields = text+l.entry(d.Field, l.Step), append(fields, d.Field)
		}
		parts, whole = append(parts, text), append(whole, Field{s.Name, Map(fields...)})
	}
	// The client strips the text, so a block scalar at its end keeps its final break only before a marker.
	for _, end := range []string{"", "..." + l.LineEnd} {
		text := strings.Join(parts, l.LineEnd) + end
		if doc := syntax.Parse(text); len(doc.Errors) == 0 && Map(whole...).matches(doc.Root) {
			return text, nil
		}
	}
	return "", ErrRefused
}

// entry writes a line of a block map and what stands below it. A copy keeps its text if that reads the same here.
func (l Layout) entry(f Field, indent string) string {
	text := ""
	for _, l.retype = range []bool{false, true} {
		text = indent + l.scalar(f.Name, false) + ":" + l.below(f.Value, indent) + l.LineEnd
		if f.Value.matches(syntax.ParseYAML(text + "..." + l.LineEnd).Root.Get(f.Name)) {
			break
		}
	}
	return text
}

// spacesOut reports whether blank lines part the entries of a map, as they do by default.
func (l Layout) spacesOut(n *syntax.Node) bool {
	return n == nil || len(n.Entries()) < 2 || l.blankAbove(n.Entries()[1].Key.Span.Start)
}

// CutComments removes the lines of comment that stand directly above an entry, and returns them.
func (e *Editor) CutComments(path *syntax.Path) []string {
	l, entry := LayoutOf(e.doc), e.doc.Entry(path)
	if entry == nil || !l.StartsLine(entry.Key.Span.Start) {
		return nil
	}
	end := l.line(entry.Key.Span.Start).Start
	start := end
	var comments []string
	for _, c := range slices.Backward(e.doc.Comments()) {
		if c.Start < start && l.sameLine(c.Start, l.lineBefore(start)) && l.StartsLine(c.Start) && len(l.lead(c.Start)) <= len(l.lead(entry.Key.Span.Start)) {
			start, comments = l.line(c.Start).Start, append(comments, e.doc.Source(c))
		}
	}
	if comments == nil || e.Comment(deletion(start, end)) != nil {
		return nil
	}
	slices.Reverse(comments)
	return comments
}

// Expand writes out the aliases and merge keys below a path, so that the text there stands by itself.
func (e *Editor) Expand(path *syntax.Path) error {
	node := e.doc.Node(path)
	if v, changed := expanded(e.doc, node); changed {
		return e.Put(path, v)
	}
	return nil
}

// expanded is a copy in which no collection that holds an alias keeps its text.
func expanded(doc *syntax.Document, node *syntax.Node) (v Value, changed bool) {
	v, holds := Copy(doc, node), false
	for i, item := range node.Items() {
		v.items[i], changed = expanded(doc, item)
		holds = holds || changed
	}
	for i, entry := range node.Entries() {
		v.fields[i].Value, changed = expanded(doc, entry.Value)
		holds = holds || changed || entry.Key.Span.Start < v.node.Span.Start
	}
	if holds {
		v.node = nil
	}
	return v, holds || node.Style == syntax.Alias
}

// PinEnd marks a block scalar at the end of the text as having no final break. That is
// how the client reads it there, and it then reads the same wherever it is put.
func (e *Editor) PinEnd() {
	last := e.doc.Root
	for last != nil && last.Len() > 0 {
		if items := last.Items(); items != nil {
			last = items[len(items)-1]
		} else {
			last = last.Entries()[last.Len()-1].Value
		}
	}
	if last != nil && (last.Style == syntax.Literal || last.Style == syntax.Folded) && !strings.HasSuffix(last.Text, "\n") {
		_ = e.Comment(Insertion(last.Span.Start+1, "-")) // which is refused if it has an indicator already
	}
}
