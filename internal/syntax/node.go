// Package syntax turns text into an immutable tree with whole ranges, read as
// Heat reads it: JSON or YAML 1.1, also when half-typed.
package syntax

// Kind is the type that Heat's loader gives a node.
type Kind uint8

// The kinds of node. Broken stands for a value that could not be read; the
// document's errors say why.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	List
	Map
	Broken
)

// Style is how a node is written.
type Style uint8

// The styles of node. JSON is written in DoubleQuoted, Plain and Flow.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal // |
	Folded  // >
	Block
	Flow
	Alias // *name: the span is the alias's own, the content its anchor's
)

// Span is a range of byte offsets. End is exclusive.
type Span struct{ Start, End int }

// Touches reports whether a cursor at offset is inside the span or at either end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Node is one value of a document. The tree has no cycle, and its size and
// depth are bounded with aliases expanded, so walks need no budget of their own.
type Node struct {
	Kind  Kind
	Style Style
	// Partial marks a map or list that may have lost entries to a syntax error.
	Partial bool
	// Span leaves out an anchor or tag, and is empty for a value left out.
	Span Span
	// Text is a scalar's value: a string unescaped and folded, "true" or
	// "false", an integer in decimal, a float as strconv.ParseFloat reads it.
	Text string
	// Hash covers kind and content but not position, style or comments.
	Hash uint64

	// children is nil for a scalar, which most nodes are.
	children *children
}

type children struct {
	items   []*Node
	entries []Entry
	// index finds the entries of a large map by name.
	index map[string]int
}

// NewList returns a list that is written nowhere, and has no hash.
func NewList(items ...*Node) *Node { return &Node{Kind: List, children: &children{items: items}} }

// NewMap returns a map that is written nowhere, and has no hash.
func NewMap(entries ...Entry) *Node { return &Node{Kind: Map, children: &children{entries: entries}} }

// Items are those of a list. The node may be nil, as for Entries and Len.
func (n *Node) Items() []*Node {
	if n == nil || n.children == nil {
		return nil
	}
	return n.children.items
}

// Entries are those of a map that Heat sees, in its order: merge keys are
// expanded, and of duplicate keys only the last remains.
func (n *Node) Entries() []Entry {
	if n == nil || n.children == nil {
		return nil
	}
	return n.children.entries
}

// Len counts a list's items or a map's entries. A scalar has none.
func (n *Node) Len() int { return len(n.Items()) + len(n.Entries()) }

// Child returns the i-th item of a list or value of a map, and the step to it.
func (n *Node) Child(i int) (Step, *Node) {
	if n.Kind == List {
		return Step{Index: i}, n.children.items[i]
	}
	entry := &n.children.entries[i]
	return Step{Key: entry.Name, Index: -1}, entry.Value
}

// Entry is one key of a map.
type Entry struct {
	// Name is the key as it reaches the engine, after the client made JSON of
	// it: "1", "true", "null".
	Name       string
	Key, Value *Node
}

// Span reaches from the key through the value.
func (e Entry) Span() Span { return Span{e.Key.Span.Start, max(e.Key.Span.End, e.Value.Span.End)} }

// Entry returns the entry with that name, or nil. The node may be nil.
func (n *Node) Entry(name string) *Entry {
	if n == nil || n.children == nil {
		return nil
	}
	if i := n.children.find(name); i >= 0 {
		return &n.children.entries[i]
	}
	return nil
}

func (c *children) find(name string) int {
	if c.index != nil {
		if i, ok := c.index[name]; ok {
			return i
		}
		return -1
	}
	for i := range c.entries {
		if c.entries[i].Name == name {
			return i
		}
	}
	return -1
}

// Get returns the value under a key, or nil. The node may be nil.
func (n *Node) Get(name string) *Node {
	if entry := n.Entry(name); entry != nil {
		return entry.Value
	}
	return nil
}

// Is reports whether the node exists and has that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// isOmitted reports whether the node is the null of a value that is not written.
func (n *Node) isOmitted() bool { return n.Kind == Null && n.Span.Start == n.Span.End }
