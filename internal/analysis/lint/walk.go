package lint

import (
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

// cursor is where a walk stands. It makes a place only when asked, since few nodes need one.
type cursor struct {
	node  *syntax.Node
	root  syntax.Place
	steps []syntax.Step
	// above are the nodes that the steps start from.
	above []*syntax.Node
}

// walk visits node and, wherever visit returns true, the values below it.
func walk(node *syntax.Node, place syntax.Place, visit func(*cursor) bool) {
	if node != nil {
		(&cursor{node: node, root: place}).visit(visit)
	}
}

func (c *cursor) visit(visit func(*cursor) bool) {
	if !visit(c) {
		return
	}
	node, depth := c.node, len(c.steps)
	enter := func(step syntax.Step, child *syntax.Node) {
		c.node, c.steps, c.above = child, append(c.steps[:depth], step), append(c.above[:depth], node)
		c.visit(visit)
	}
	for i, item := range node.Items() {
		enter(syntax.Step{Index: i}, item)
	}
	for _, entry := range node.Entries() {
		enter(syntax.Step{Key: entry.Name, Index: -1}, entry.Value)
	}
}

func (c *cursor) place() syntax.Place {
	place := c.root
	for _, step := range c.steps {
		place.Path = place.Path.Child(step)
	}
	return place
}

// key returns the name that the node stands under, or "" in a list or at the start.
func (c *cursor) key() string {
	if len(c.steps) == 0 {
		return ""
	}
	return c.steps[len(c.steps)-1].Key
}

// called returns the function that a node calls, or nil.
func called(node *syntax.Node, table functions.Table) *functions.Function {
	if len(node.Entries()) != 1 {
		return nil
	}
	return table.Lookup(node.Entries()[0].Name)
}

// walkValues visits the nodes of resources and outputs that Heat reads as values,
// which leaves out conditions.
func (p *pass) walkValues(visit func(*cursor) bool) {
	values := p.Template.Dialect.Language.Values
	from := func(e *functions.Expr) {
		if e == nil || e.Form == functions.Constant && !e.Value.Known() {
			return
		}
		walk(e.Node, e.Place, func(c *cursor) bool {
			if depth := len(c.steps); depth >= 2 && c.steps[depth-1].Index == 0 {
				if f := called(c.above[depth-2], values); f != nil && f.Role == functions.Chooses {
					return false
				}
			}
			return visit(c)
		})
	}
	for _, r := range p.Template.Resources.All {
		from(r.Properties)
		from(r.Metadata)
		from(r.UpdatePolicy)
	}
	for _, o := range p.Template.Outputs.All {
		from(o.Value)
	}
}
