package edit

import (
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

// Put writes a value at a path, with the maps on the way that do not exist yet. An
// index just past a list's end appends. A new key goes last, unless order lists
// it before one that the map has.
func (e *Editor) Put(path *syntax.Path, v Value, order ...string) error {
	if path == nil {
		return ErrRefused
	}
	parent := e.doc.Node(path.Parent)
	if parent == nil || parent.Is(syntax.Null) || parent.Len() == 0 && path.Parent != nil && parent.Style == syntax.Flow {
		whole := Map(Field{path.Step.Key, v})
		if path.IsIndex() {
			whole = List(v)
		}
		return e.Put(path.Parent, whole, order...)
	}
	intended := func(next *syntax.Document) bool {
		return v.matches(next.Node(path)) && e.changesOnly(next, path)
	}
	l := LayoutOf(e.doc)
	for _, l.retype = range []bool{false, true} {
		for _, edits := range l.waysToPut(parent, path, v, order) {
			if e.try(edits, intended) == nil {
				return nil
			}
		}
	}
	return ErrRefused
}

// waysToPut lists alternatives, the most natural first.
func (l Layout) waysToPut(parent *syntax.Node, path *syntax.Path, v Value, order []string) [][]Edit {
	switch old := l.doc.Node(path); {
	case parent.Style != syntax.Block && parent.Style != syntax.Flow || parent.Is(syntax.List) != path.IsIndex():
		return nil
	case old != nil:
		return [][]Edit{l.replace(path, old, v)}
	}
	members, next := l.members(parent), -1
	if at := slices.Index(order, path.Step.Key); at >= 0 {
		next = slices.IndexFunc(members, func(m member) bool { return slices.Contains(order[at:], m.name) })
	}
	if parent.Style == syntax.Flow {
		return [][]Edit{l.insertInFlow(parent, members, next, path.Step, v)}
	}
	return l.waysIntoBlock(parent, members, next, path.Step, v)
}

// member is an entry or an item that is written in its collection, not merged into it.
type member struct {
	name string
	// span starts at the key, the dash or the anchor.
	span  syntax.Span
	value *syntax.Node
}

func (l Layout) members(n *syntax.Node) []member {
	var all []member
	from := n.Span.Start
	for _, item := range n.Items() {
		if n.Style == syntax.Flow {
			from++ // the bracket or comma
		}
		all = append(all, member{span: syntax.Span{Start: l.doc.Skip(from), End: item.Span.End}, value: item})
		from = l.doc.Skip(item.Span.End)
	}
	for _, entry := range n.Entries() {
		if entry.Key.Span.Start >= n.Span.Start {
			all = append(all, member{entry.Name, entry.Span(), entry.Value})
		}
	}
	slices.SortStableFunc(all, func(a, b member) int { return a.span.Start - b.span.Start })
	return all
}

func (l Layout) replace(path *syntax.Path, old *syntax.Node, v Value) []Edit {
	entry, flow := l.doc.Entry(path), inFlow(l.doc, path.Parent)
	if entry == nil || flow {
		text := l.inline(v, flow)
		if entry != nil && l.StartsLine(entry.Key.Span.Start) {
			text = l.spread(v, l.Margin(old.Span.Start))
		}
		if old.Span.Start == old.Span.End && !l.has(old.Span.Start-1, ' ') {
			text = " " + text
		}
		return []Edit{{l.extent(old), text}}
	}
	afterColon := l.doc.Skip(entry.Key.Span.End) + 1
	text, gone := l.below(v, l.indent(entry.Key.Span.Start)), l.extent(old)
	if afterColon > gone.Start {
		return nil
	}
	var edits []Edit
	if l.sameLine(afterColon, gone.Start) {
		edits = append(edits, deletion(afterColon, gone.End))
	} else {
		edits, gone.End = append(edits, deletion(l.lineBefore(gone.Start), gone.End)), afterColon
	}
	if strings.HasPrefix(text, l.LineEnd) { // the comment stays beside the key
		return append(edits, Insertion(l.line(gone.End).End, text))
	}
	return append(edits, Insertion(afterColon, text))
}

// lineBefore returns the end of the line before the one around an offset.
func (l Layout) lineBefore(offset int) int {
	return l.doc.Lines().Line(l.doc.Lines().Number(offset) - 1).End
}

func (l Layout) waysIntoBlock(parent *syntax.Node, members []member, next int, step syntax.Step, v Value) [][]Edit {
	indent := l.indent(parent.Span.Start)
	text := "- " + l.inline(v, false)
	if !step.IsIndex() {
		text = l.scalar(step.Key, false) + ":" + l.below(v, indent)
	}
	separator := l.LineEnd + indent
	neighbour := len(members) - 1
	if next > 0 {
		neighbour = next
	}
	if neighbour > 0 && l.blankAbove(members[neighbour].span.Start) {
		separator = l.LineEnd + separator
	}
	before := func(i int) []Edit {
		if i == 0 {
			return []Edit{Insertion(members[0].span.Start, text+separator)}
		}
		return []Edit{Insertion(l.endOfMember(members[i-1].span.End, indent), separator+text)}
	}
	if next >= 0 {
		return [][]Edit{before(next), {Insertion(members[next].span.Start, text+l.LineEnd+indent)}}
	}
	ways := [][]Edit{{Insertion(l.endOfMember(parent.Span.End, indent), separator+text)}}
	// The client strips the text, so a block scalar at its end has no final break, and would gain one.
	if len(members) > 0 && !step.IsIndex() {
		ways = append(ways, before(len(members)-1))
	}
	return ways
}

// endOfMember passes the rest of a member's last line, and the comments below that are deeper than indent.
func (l Layout) endOfMember(end int, indent string) int {
	end = l.line(end).End
	for line, ok := l.nextLine(end); ok; line, ok = l.nextLine(line.End) {
		switch text := strings.TrimSpace(l.doc.Source(line)); {
		case strings.HasPrefix(text, "#") && len(l.Margin(line.Start)) > len(indent):
			end = line.End
		case text != "":
			return end
		}
	}
	return end
}

func (l Layout) insertInFlow(parent *syntax.Node, members []member, next int, step syntax.Step, v Value) []Edit {
	key := ""
	if !step.IsIndex() {
		key = l.scalar(step.Key, true) + l.colon
	}
	text, separator := key+l.inline(v, true), " "
	if len(members) == 0 {
		return []Edit{Insertion(parent.Span.Start+1, text)}
	}
	last := members[len(members)-1].span.Start
	if l.StartsLine(last) {
		text, separator = key+l.spread(v, l.Margin(last)), l.LineEnd+l.Margin(last)
		if l.blankAbove(last) {
			separator = l.LineEnd + separator
		}
	} else if l.JSON && !strings.HasSuffix(l.colon, " ") {
		separator = ""
	}
	if next >= 0 {
		return []Edit{Insertion(members[next].span.Start, text+","+separator)}
	}

	closer := parent.Span.End - 1
	end := SkipBack(l.doc, closer)
	at := end
	if !l.sameLine(end, closer) && l.StartsLine(last) {
		at = l.line(end).End // after a comment
	}
	switch {
	case l.has(end-1, ','):
		return []Edit{Insertion(at, separator+text+",")}
	case l.has(end-1, ':'):
		return []Edit{Insertion(end, " ,"), Insertion(at, separator+text)}
	}
	return []Edit{Insertion(end, ","), Insertion(at, separator+text)}
}
