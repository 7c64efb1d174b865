package stack

import (
	"slices"

	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// Lineage lists the nodes from the root's resource down to n.
func (n *Node) Lineage() []*Node {
	var nodes []*Node
	for ; n != nil; n = n.Parent {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}

// WaitsFor reports whether Heat may finish the other node before it starts on n, by
// their own needs or those of the nodes above them. The answers for one other are kept.
func (n *Node) WaitsFor(other *Node) bool {
	own, others := n.Lineage(), other.Lineage()
	for i := range min(len(own), len(others)) {
		switch a, b := own[i], others[i]; {
		case a == b:
		case a.Position < 0:
			return a.Stack.waitersOf(b)[a]
		default:
			return a.Parent.Type == template.ResourceChain && b.Position < a.Position && a.Parent.Property("concurrent").Truth() != value.Yes
		}
	}
	return false
}

// IsInCycle reports whether one of the stack's resources waits for itself.
func (s *Stack) IsInCycle(n *Node) bool { return s.waitersOf(n)[n] }

// Needers lists the resources that wait for one of their siblings directly. It must not be changed.
func (s *Stack) Needers(target *Node) []*Node {
	if s.needers == nil {
		s.needers, s.waiters = map[*Node][]*Node{}, map[*Node]map[*Node]bool{}
		for _, n := range s.Nodes() {
			for _, need := range n.Needs() {
				s.needers[need.Node] = append(s.needers[need.Node], n)
			}
		}
	}
	return s.needers[target]
}

func (s *Stack) waitersOf(target *Node) map[*Node]bool {
	if s.waiters[target] == nil {
		found := map[*Node]bool{}
		for _, n := range lists.Reach(s.Needers(target), s.Needers) {
			found[n] = true
		}
		s.waiters[target] = found
	}
	return s.waiters[target]
}

// DependsOn lists, sorted, the addresses of the siblings that n waits for and of the nodes that its properties read.
func (n *Node) DependsOn() []string {
	addresses := lists.Map(n.Needs(), func(need Need) string { return need.Address })
	for term := range n.AsWritten().Terms() {
		if term.ReadsResource() {
			addresses = append(addresses, term.Address)
		}
	}
	return lists.SortedSet(addresses)
}
