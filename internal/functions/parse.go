package functions

import (
	"cmp"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Parse reads the value written at place. A nil node gives a nil expression.
func (l *Language) Parse(node *syntax.Node, place syntax.Place) *Expr {
	return l.parse(node, place, false)
}

// ParseWithItems reads a call as if its argument were that list, such as the start of its path.
func (l *Language) ParseWithItems(call *syntax.Node, items []*syntax.Node, place syntax.Place) *Expr {
	entry := call.Entries()[0]
	entry.Value = syntax.NewList(items...)
	return l.Parse(syntax.NewMap(entry), place)
}

// ParseCondition reads a condition: a name, a boolean or a call of a condition function.
func (l *Language) ParseCondition(node *syntax.Node, place syntax.Place) *Expr {
	return l.parse(node, place, true)
}

// Moved returns the expression for a node that is written as e's is, and at the same place.
func (e *Expr) Moved(node *syntax.Node) *Expr {
	moved := *e
	if moved.Node = node; e.Parts != nil {
		moved.Parts = make([]*Expr, len(e.Parts))
		for i, part := range e.Parts {
			_, child := node.Child(i)
			moved.Parts[i] = part.Moved(child)
		}
	}
	return &moved
}

func (l *Language) parse(node *syntax.Node, place syntax.Place, inCondition bool) *Expr {
	if node == nil {
		return nil
	}
	e := parser{l, inCondition}.calls(node, place)
	if e == nil {
		e = l.constant(node, place)
	}
	e.condition = inCondition
	return e
}

func (l *Language) constant(node *syntax.Node, place syntax.Place) *Expr {
	return &Expr{Node: node, content: &content{Place: place, Value: value.FromNode(node).Written(place), language: l}}
}

// parser reads the calls in a value, or in a condition.
type parser struct {
	language    *Language
	inCondition bool
}

// calls parses a node that is or holds a call, and returns nil for any other.
func (p parser) calls(node *syntax.Node, place syntax.Place) *Expr {
	if f := cmp.Or(p.language.table(p.inCondition).Called(node), p.language.Values.Called(node)); f != nil {
		return p.call(node, place, f)
	}
	parts := p.parts(node, place)
	if parts == nil {
		return nil
	}
	e := &Expr{node, parts, &content{Form: MapOf, Place: place, language: p.language}}
	if node.Kind == syntax.List {
		e.Form = ListOf
	}
	p.fill(e)
	return e
}

// parts parses the children that hold calls. It returns nil if none does.
func (p parser) parts(node *syntax.Node, place syntax.Place) []*Expr {
	var parts []*Expr
	for i := range node.Len() {
		step, child := node.Child(i)
		if child.Len() == 0 {
			continue
		}
		if part := p.calls(child, place.Child(step)); part != nil {
			if parts == nil {
				parts = make([]*Expr, node.Len())
			}
			parts[i] = part
		}
	}
	return parts
}

// fill makes constants of the parts that hold no call.
func (p parser) fill(e *Expr) {
	for i, part := range e.Parts {
		if part == nil {
			step, child := e.Node.Child(i)
			e.Parts[i] = p.language.constant(child, e.Place.Child(step))
		}
	}
}

func (p parser) call(node *syntax.Node, place syntax.Place, f *Function) *Expr {
	e := &Expr{Node: node, content: &content{Form: Call, Place: place, Function: f, language: p.language}}
	if f.Role == Chooses && !p.inCondition && node.Entries()[0].Value.Is(syntax.List) {
		e.Parts = []*Expr{p.branches(node.Entries()[0].Value, e.Place.Key(node.Entries()[0].Name))}
	} else if e.Parts = p.parts(node, place); e.Parts == nil {
		e.Parts = []*Expr{nil}
		p.fill(e)
	}
	if !e.unreadable() {
		p.check(&call{Expr: e, stage: Parsing})
	}
	return e
}

// branches parses the list that a choice is made from, which starts with a condition.
func (p parser) branches(node *syntax.Node, place syntax.Place) *Expr {
	e := &Expr{node, make([]*Expr, len(node.Items())), &content{Form: ListOf, Place: place, language: p.language}}
	for i, item := range node.Items() {
		e.Parts[i] = p.language.parse(item, place.Item(i), i == 0)
	}
	return e
}

// check records what is wrong with a call whatever the values.
func (p parser) check(c *call) {
	f := c.Function
	switch {
	case f.Removed:
		c.stage = Checking
		d := diag.New(diag.RemovedFunction, c.namePlace(), "%s was removed in an earlier template version", f.Name)
		if f.successor != "" {
			d = d.Advising("use %s", f.successor)
		}
		c.fail(d)
	case p.inCondition && p.language.Conditions[f.Name] == nil:
		d := diag.New(diag.BadCondition, c.namePlace(), "a condition cannot call %s", f.Name)
		if later := p.language.laterInConditions(f.Name); later != "" {
			d = raising(d, later)
		} else if names := p.language.Conditions.Names(); len(names) > 0 {
			d = d.Advising("its functions are: %s", strings.Join(names, ", "))
		}
		c.fail(d)
	case f.shape != nil && !c.Parts[0].unreadable():
		f.shape(c, c.Parts[0])
	}
}
