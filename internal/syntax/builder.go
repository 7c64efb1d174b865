package syntax

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// indexedFrom is the number of entries from which a map gets an index.
const indexedFrom = 16

// slab hands out small slices of a few large ones.
type slab[T any] struct {
	free  []T
	given int
}

func (s *slab[T]) take(n int) []T {
	if s.given += n; n > len(s.free) {
		// Trees are kept, and so is the unused end of their last slab.
		size := min(max(s.given/8, 16), 1024)
		if n > size/4 {
			return make([]T, n)
		}
		s.free = slices.Grow([]T(nil), size) // takes all that the allocator rounds up to
		s.free = s.free[:cap(s.free)]
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// builder is what the JSON and YAML readers share to make a document.
type builder struct {
	doc      *Document
	nodes    slab[Node]
	children slab[children]
	items    slab[*Node]
	entries  slab[Entry]
	// trail leads to the node being read. Its paths are made only on demand.
	trail []trailStep
}

type trailStep struct {
	Step
	path *Path
}

func (b *builder) enter(step Step) { b.trail = append(b.trail, trailStep{Step: step}) }
func (b *builder) leave()          { b.trail = b.trail[:len(b.trail)-1] }

func (b *builder) pathAt(depth int) *Path {
	if depth == 0 {
		return nil
	}
	step := &b.trail[depth-1]
	if step.path == nil {
		step.path = b.pathAt(depth - 1).Child(step.Step)
	}
	return step.path
}

func (b *builder) report(e Error) {
	if len(b.doc.Errors) < MaxErrors {
		b.doc.Errors = append(b.doc.Errors, e)
	}
}

func (b *builder) node(kind Kind, style Style, span Span) *Node {
	n := &b.nodes.take(1)[0]
	n.Kind, n.Style, n.Span = kind, style, span
	return n
}

func (b *builder) scalar(kind Kind, style Style, span Span, text string) *Node {
	n := b.node(kind, style, span)
	n.Text = text
	return seal(n)
}

func brokenNode(span Span) *Node { return seal(&Node{Kind: Broken, Span: span}) }

// reserveItems gives a list that many items, for the caller to fill in.
func (b *builder) reserveItems(n *Node, count int) []*Node {
	n.children = &b.children.take(1)[0]
	n.children.items = b.items.take(count)
	return n.children.items
}

// reserve makes room for a map's entries.
func (b *builder) reserve(n *Node, count int) {
	n.children = &b.children.take(1)[0]
	n.children.entries = b.entries.take(count)[:0]
	if count >= indexedFrom {
		n.children.index = make(map[string]int, count)
	}
}

// put stores an entry as Python's dict does: a repeated key keeps its first
// position. It returns the entry that it replaces, if any.
func (n *Node) put(entry Entry) (shadowed Entry) {
	c := n.children
	if i := c.find(entry.Name); i >= 0 {
		shadowed, c.entries[i] = c.entries[i], entry
		return shadowed
	}
	if c.index != nil {
		c.index[entry.Name] = len(c.entries)
	}
	c.entries = append(c.entries, entry)
	return Entry{}
}

// putOwn stores an entry that is written in the map being read.
func (b *builder) putOwn(n *Node, entry Entry) {
	if shadowed := n.put(entry); shadowed.Key != nil {
		path := b.pathAt(len(b.trail)).Key(entry.Name)
		b.doc.Duplicates = append(b.doc.Duplicates, Duplicate{Path: path, Shadowed: shadowed.Key.Span, Winner: entry.Key.Span, Lost: shadowed.Value})
	}
}

var hashSeed = maphash.MakeSeed()

// seal sets the hash of a node whose children have theirs.
func seal(n *Node) *Node {
	hash := mix(maphash.String(hashSeed, n.Text), uint64(n.Kind))
	if n.Partial {
		hash = mix(hash, 1)
	}
	for _, item := range n.Items() {
		hash = mix(hash, item.Hash)
	}
	for _, entry := range n.Entries() {
		hash = mix(mix(hash, entry.Key.Hash), entry.Value.Hash)
	}
	n.Hash = hash
	return n
}

// mix is order-sensitive, and one-to-one in each argument.
func mix(hash, next uint64) uint64 {
	hash = (bits.RotateLeft64(hash, 23)*0x9E3779B97F4A7C15 + next) * 0xBF58476D1CE4E5B9
	hash = (hash ^ hash>>31) * 0x94D049BB133111EB
	return hash ^ hash>>29
}

// refresh brings aliases and hashes up to date after nodes have been changed.
func (d *Document) refresh() {
	for alias, target := range d.anchored {
		span := alias.Span
		*alias = *target
		alias.Style, alias.Span = Alias, span
	}
	rehash(d.Root)
}

func rehash(n *Node) {
	if n == nil {
		return
	}
	for i := range n.Len() {
		_, child := n.Child(i)
		rehash(child)
	}
	seal(n)
}
