package syntax

import "sort"

// loss is a place where text was left out of the tree.
type loss struct {
	offset int
	// column is the indentation of the text. It may have belonged to the
	// collection at that column, or to any that is open further in.
	column int
	// aligned says that the indentation can be trusted, which rules out those.
	aligned bool
	// cutsValue says that the scalar before it may not be whole.
	cutsValue bool
}

const anyColumn = -1

// markLosses sets Partial on the collections that may lack entries, and makes
// Broken of a null that may be what is left of a value.
func markLosses(d *Document, text string, losses []loss) {
	if d.Root == nil || len(losses) == 0 {
		return
	}
	m := lossMarker{text: text, ordered: map[*Node][]member{}}
	for _, l := range losses {
		m.mark(d.Root, l)
	}
	if d.HasAliases() {
		d.refresh()
	}
}

type lossMarker struct {
	text    string
	ordered map[*Node][]member
}

// member is an item or entry, with the offset at which it is written.
type member struct {
	start int
	value *Node
}

func (m *lossMarker) mark(n *Node, l loss) {
	for n.Style != Alias && (n.Kind == Map || n.Kind == List) {
		defer seal(n) // the innermost first
		column := m.column(n)
		child := m.lastBefore(n, l.offset)
		descends := child != nil && child.Style == Block && (child.Kind == Map || child.Kind == List)
		// A list may stand at the column of its map, and then both are in question.
		if !descends || m.column(child) > l.column || column == l.column {
			n.Partial = true
		}
		if child == nil || l.aligned && column >= l.column && (!descends || m.column(child) > l.column) {
			return
		}
		if child.Style == Flow && l.column != anyColumn {
			return
		}
		n = child
	}
	if n.isOmitted() || l.cutsValue && n.Style != Alias {
		*n = *brokenNode(n.Span)
	}
}

func (m *lossMarker) column(n *Node) int {
	if n.Style != Block {
		return 0
	}
	start := lineStart(m.text, n.Span.Start)
	if start == 0 && n.Span.Start >= len(byteOrderMark) && m.text[:len(byteOrderMark)] == byteOrderMark {
		start = len(byteOrderMark)
	}
	return n.Span.Start - start
}

// lastBefore returns the value of the last member that starts before offset.
func (m *lossMarker) lastBefore(n *Node, offset int) *Node {
	members, ok := m.ordered[n]
	if !ok {
		for _, item := range n.Items() {
			members = append(members, member{item.Span.Start - 1, item})
		}
		for _, entry := range n.Entries() {
			if entry.Key.Span.Start >= n.Span.Start { // not merged from elsewhere
				members = append(members, member{entry.Key.Span.Start, entry.Value})
			}
		}
		sort.Slice(members, func(i, j int) bool { return members[i].start < members[j].start })
		m.ordered[n] = members
	}
	if i := sort.Search(len(members), func(i int) bool { return members[i].start >= offset }); i > 0 {
		return members[i-1].value
	}
	return nil
}
