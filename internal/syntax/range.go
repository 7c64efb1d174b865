package syntax

import (
	"strconv"
	"strings"
)

// found is how far a path leads.
type found struct {
	node  *Node
	entry *Entry // nil for the root and for an item
	// exact is false if node is only the nearest ancestor that exists.
	exact bool
}

func (d *Document) follow(p *Path) found {
	if p == nil {
		return found{node: d.Root, exact: d.Root != nil}
	}
	parent := d.follow(p.Parent)
	if !parent.exact {
		return parent
	}
	if p.IsIndex() {
		if p.Index < len(parent.node.Items()) {
			return found{node: parent.node.Items()[p.Index], exact: true}
		}
	} else if entry := parent.node.Entry(p.Step.Key); entry != nil {
		return found{node: entry.Value, entry: entry, exact: true}
	}
	parent.exact = false
	return parent
}

// Node returns the value at a path, or nil.
func (d *Document) Node(p *Path) *Node {
	if f := d.follow(p); f.exact {
		return f.node
	}
	return nil
}

// Entry returns the map entry at a path, or nil.
func (d *Document) Entry(p *Path) *Entry {
	if f := d.follow(p); f.exact {
		return f.entry
	}
	return nil
}

// HasAliases reports whether some value may be written once and used in several places.
func (d *Document) HasAliases() bool { return len(d.anchored) > 0 || d.outOfOrder }

// Anchored returns the node that an alias stands for, and any other node itself.
func (d *Document) Anchored(n *Node) *Node {
	if target := d.anchored[n]; target != nil {
		return target
	}
	return n
}

// Range returns the text that a place means. A path through an alias or a
// merge key leads to where the value is written. A path that does not exist
// gives the key of its nearest ancestor, and an empty value its own key.
func (d *Document) Range(p Place) Span {
	if p.Part == AtOffsets {
		end := min(max(p.Span.End, 0), len(d.Text))
		return d.visible(Span{min(max(p.Span.Start, 0), end), end})
	}
	f := d.follow(p.Path)
	switch {
	case f.node == nil:
		return d.visible(Span{})
	case f.entry != nil && (!f.exact || p.Part == OnKey || f.node.Span.Start == f.node.Span.End):
		return d.visible(f.entry.Key.Span)
	case !f.exact:
		return d.visible(d.opening(f.node))
	case p.Part == InScalar && f.node.Kind == String:
		if span := d.scalarMap(d.Anchored(f.node)).source(p.Span); span.Start < span.End {
			return span
		}
	}
	return d.visible(f.node.Span)
}

// opening returns what stands for a node that has no key: its own first key,
// or its first line.
func (d *Document) opening(n *Node) Span {
	if len(n.Entries()) > 0 && n.Style != Alias && n.Entries()[0].Key.Span.Start >= n.Span.Start {
		return n.Entries()[0].Key.Span
	}
	return trimmed(d.Text, n.Span.Start, lineEnd(d.Text[:n.Span.End], n.Span.Start))
}

// visible widens an empty span to a character beside it on its line.
func (d *Document) visible(s Span) Span {
	switch {
	case s.Start < s.End:
	case !isSeparatorAt(d.Text, s.Start):
		s.End = runeEnd(d.Text, s.Start)
	case s.Start > 0 && d.Text[s.Start-1] != '\n' && d.Text[s.Start-1] != '\r':
		s.Start = runeStart(d.Text, s.Start-1)
	}
	return s
}

// At returns the path of the innermost entry or item that a cursor at offset
// touches, and whether it is on the key. It does not follow aliases.
func (d *Document) At(offset int) (path *Path, onKey bool) {
	for n := d.Root; n != nil && n.Style != Alias && n.Span.Touches(offset); {
		if entry := entryAt(n, offset); entry != nil {
			if path, n = path.Key(entry.Name), entry.Value; entry.Key.Span.Touches(offset) {
				return path, true
			}
			continue
		}
		items := n.Items()
		n = nil
		for i, item := range items {
			if item.Span.Touches(offset) {
				path, n = path.Item(i), item
				break
			}
		}
	}
	return path, false
}

// entryAt prefers the outermost entry, since one that is merged from an anchor
// in the same map lies inside another.
func entryAt(n *Node, offset int) *Entry {
	var outermost *Entry
	for i := range n.Entries() {
		entry := &n.Entries()[i]
		if (Span{entry.Key.Span.Start, entry.Value.Span.End}).Touches(offset) &&
			(outermost == nil || entry.Key.Span.Start < outermost.Key.Span.Start) {
			outermost = entry
		}
	}
	return outermost
}

// Lookup finds the path that is shown as dotted. A number is an index where it
// meets a list, and a name may itself hold dots.
func (d *Document) Lookup(dotted string) (*Path, bool) {
	if dotted == "" {
		return nil, d.Root != nil
	}
	return lookup(d.Root, nil, dotted)
}

func lookup(n *Node, path *Path, dotted string) (*Path, bool) {
	for end := 0; n != nil && end <= len(dotted); end++ {
		if end < len(dotted) && dotted[end] != '.' {
			continue
		}
		name := dotted[:end]
		child, step := n.Get(name), Step{Key: name, Index: -1}
		if i, err := strconv.Atoi(name); err == nil && !strings.ContainsAny(name, "+-") && i < len(n.Items()) {
			child, step = n.Items()[i], Step{Index: i}
		}
		if child == nil {
			continue
		}
		if end == len(dotted) {
			return path.Child(step), true
		}
		if whole, ok := lookup(child, path.Child(step), dotted[end+1:]); ok {
			return whole, true
		}
	}
	return nil, false
}

// Top returns the place for a finding about the whole of the file that has this document.
func (d *Document) Top(file string) Place {
	if len(d.Root.Entries()) > 0 {
		return Place{File: file}.Key(d.Root.Entries()[0].Name).AsKey()
	}
	return Place{File: file}
}
