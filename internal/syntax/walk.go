package syntax

// Visit is where a walk stands. It makes a place only when asked, since few nodes need one.
type Visit struct {
	// KeyNode is the key that Node stands under. It is nil in a list and at the start.
	Node, KeyNode *Node
	// Steps lead here from the start of the walk, and Above are the nodes that they start from.
	Steps []Step
	Above []*Node

	start Place
}

// Walk visits node, which may be nil, and wherever visit returns true the values below it.
func Walk(node *Node, place Place, visit func(*Visit) bool) {
	if node != nil {
		(&Visit{Node: node, start: place}).walk(visit)
	}
}

func (v *Visit) walk(visit func(*Visit) bool) {
	if !visit(v) {
		return
	}
	node, depth := v.Node, len(v.Steps)
	for i := range node.Len() {
		step, child := node.Child(i)
		v.Node, v.KeyNode, v.Steps, v.Above = child, nil, append(v.Steps[:depth], step), append(v.Above[:depth], node)
		if node.Kind == Map {
			v.KeyNode = node.children.entries[i].Key
		}
		v.walk(visit)
	}
}

// Place returns the node's place.
func (v *Visit) Place() Place {
	place := v.start
	for _, step := range v.Steps {
		place.Path = place.Path.Child(step)
	}
	return place
}

// Key returns the name that the node stands under, or "" in a list or at the start.
func (v *Visit) Key() string {
	if len(v.Steps) == 0 {
		return ""
	}
	return v.Steps[len(v.Steps)-1].Key
}
