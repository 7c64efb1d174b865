package stack

import "heat-ls/internal/value"

// MaxNodes is how many nodes are taken one by one. It is twenty times what Heat allows by default.
const MaxNodes = 20_000

// foldedCopies is how many equal members or stacks stand for all, so that clashes between them still show.
const foldedCopies = 2

// Index lists the nodes of a tree that may exist, parents first and in written order.
// One member, which may not exist, stands for those of a group of unknown size.
type Index struct {
	All []*Node
	// Folded says that the tree has over MaxNodes, so that only the first two
	// of equal members or equal stacks are listed. Every distinct definition still is.
	Folded bool

	byType map[string][]*Node
	copies map[uint64]int
}

// NewIndex unfolds a tree.
func NewIndex(root *Stack) *Index {
	x := &Index{}
	if !x.addStack(root) {
		x = &Index{Folded: true, copies: map[uint64]int{}}
		x.addStack(root)
	}
	x.byType = map[string][]*Node{}
	for _, n := range x.All {
		if !n.External {
			x.byType[n.Type] = append(x.byType[n.Type], n)
		}
	}
	return x
}

// OfType lists the nodes of some built-in types that Heat creates, which leaves external ones out.
func (x *Index) OfType(types ...string) []*Node {
	var nodes []*Node
	for _, name := range types {
		nodes = append(nodes, x.byType[name]...)
	}
	return nodes
}

// addStack and addNode give false once there are too many nodes.
func (x *Index) addStack(s *Stack) bool {
	if x.Folded {
		if x.copies[s.Version]++; x.copies[s.Version] > foldedCopies {
			return true
		}
	}
	for _, n := range s.Nodes() {
		if !x.addNode(n) {
			return false
		}
	}
	return true
}

func (x *Index) addNode(n *Node) bool {
	if n == nil || n.Exists == value.No {
		return true
	}
	if x.All = append(x.All, n); len(x.All) > MaxNodes && !x.Folded {
		return false
	}
	if nested := n.Nested(); nested != nil {
		return x.addStack(nested)
	}
	members := n.Listed()
	switch {
	case members == 0:
	case !x.Folded && members > MaxNodes:
		return false
	case x.Folded && n.Group.Uniform && len(x.All) > 2*MaxNodes: // groups in groups double
		members = 1
	case x.Folded && n.Group.Uniform:
		members = min(members, foldedCopies)
	case x.Folded:
		members = int64(n.Group.Checked)
	}
	for position := range int(members) {
		if !x.addNode(n.Member(position)) {
			return false
		}
	}
	return true
}

// Listed counts the members that a listing has for n: those that are sure to exist,
// and if the size is open, one more that stands for the rest.
func (n *Node) Listed() int64 {
	switch {
	case n.Group == nil || n.Member(0) == nil:
		return 0
	case n.Group.Size.Min < n.Group.Size.Max:
		return n.Group.Size.Min + 1
	default:
		return n.Group.Size.Min
	}
}
