package edit

import (
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

// Remove deletes an entry or an item, with the comments inside it and beside it.
// Comments above and below it stay. A collection that loses its only member is left empty.
func (e *Editor) Remove(path *syntax.Path) error {
	node := e.doc.Node(path)
	if path == nil || node == nil {
		return ErrRefused
	}
	parent, l := e.doc.Node(path.Parent), LayoutOf(e.doc)
	members := l.members(parent)
	at := slices.IndexFunc(members, func(m member) bool { return m.value == node })
	switch only := parent.Len() == 1; {
	case at < 0 || parent.Style == syntax.Alias:
		return ErrRefused
	case only && path.Parent == nil:
		return e.Splice(Edit{l.extent(parent), "{}"})
	case only:
		return e.Put(path.Parent, Value{kind: parent.Kind})
	}
	intended := func(next *syntax.Document) bool {
		if !path.IsIndex() {
			return next.Node(path) == nil && e.changesOnly(next, path)
		}
		list := next.Node(path.Parent)
		return list != nil && (path.Parent == nil || e.changesOnly(next, path.Parent)) &&
			slices.EqualFunc(slices.Delete(slices.Clone(parent.Items()), at, at+1), list.Items(), func(a, b *syntax.Node) bool { return a.Hash == b.Hash })
	}
	if parent.Style == syntax.Flow {
		return e.try(l.removeFromFlow(members[at].span), intended)
	}
	return e.try(l.removeFromBlock(members[at].span, at == 0), intended)
}

// Prune removes a member, or else the collection that has no other.
func (e *Editor) Prune(path *syntax.Path) error {
	if parent := e.doc.Node(path.Parent); path.Parent != nil && parent != nil && parent.Len() == 1 {
		path = path.Parent
	}
	return e.Remove(path)
}

func (l Layout) removeFromBlock(span syntax.Span, first bool) []Edit {
	if !l.StartsLine(span.Start) { // the next entry moves up beside the dash
		next, _ := l.nextLine(span.End)
		return []Edit{deletion(span.Start, next.Start+len(l.Margin(next.Start)))}
	}
	return []Edit{l.removeLines(span, first)}
}

// removeLines deletes the lines of a span, and a blank line that would be left over.
func (l Layout) removeLines(span syntax.Span, first bool) Edit {
	start, above := l.line(span.Start).Start, l.lineBefore(span.Start)
	blankAbove := above < start && isBlank(l.doc.Source(l.line(above)))
	next, hasNext := l.nextLine(span.End)
	if !hasNext || next.Start == len(l.doc.Text) {
		if blankAbove {
			above = l.lineBefore(above)
		}
		return deletion(min(above, start), l.line(span.End).End)
	}
	if after, ok := l.nextLine(next.Start); ok && (first || blankAbove) && isBlank(l.doc.Source(next)) {
		next = after
	}
	return deletion(start, next.Start)
}

func (l Layout) removeFromFlow(span syntax.Span) []Edit {
	var edits []Edit
	if after := l.doc.Skip(span.End); l.has(after, ',') {
		span.End = after + 1
	} else if comma := SkipBack(l.doc, span.Start) - 1; !strings.Contains(l.doc.Text[comma:span.Start], "#") && (l.sameLine(comma, span.Start) || l.sameLine(after, span.End)) {
		return []Edit{deletion(comma, span.End)}
	} else {
		edits = append(edits, deletion(comma, comma+1))
	}
	rest := l.doc.Text[span.End:l.line(span.End).End]
	switch ahead := strings.TrimLeft(rest, " \t"); {
	case ahead != "" && ahead[0] != '#':
		span.End += len(rest) - len(ahead)
	case l.StartsLine(span.Start):
		return append(edits, l.removeLines(span, false))
	default:
		span.Start = SkipBack(l.doc, span.Start)
	}
	return append(edits, Edit{Span: span})
}
