package policy

import (
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// count compares the number of selected nodes with the policy's.
func (c *check) count() {
	var selected []*stack.Node
	var found stack.Range
	for _, n := range c.All {
		if selects(c.policy, n) {
			selected, found = append(selected, n), found.Plus(copiesOf(n))
		}
	}
	if c.Folded && len(c.policy.Addresses) > 0 {
		found.Max = stack.Unbounded
	} else if c.Folded {
		found = c.Root.Total(func(n *stack.Node, t stack.Totals) {
			if selects(c.policy, n) {
				t.Add("", stack.Exactly(1))
			}
		})[""]
	}
	wanted := *c.policy.Count
	if found.Max < wanted.Min && slices.ContainsFunc(c.All, c.mayHide) {
		return // it has been reported as undecided
	}
	report := c.undecided
	switch {
	case wanted.Min <= found.Min && found.Max <= wanted.Max:
		return
	case wanted.Max == 0:
		for _, n := range selected {
			if n.Exists == value.Yes {
				c.breach(n, diag.New(codePolicy, n.Place, "%q is not allowed", n.Address))
			} else {
				c.undecided(n, diag.New(codeUndecided, n.Place, "%q is not allowed, and whether it is created is not known", n.Address))
			}
		}
		return
	case found.Min > wanted.Max || found.Max < wanted.Min:
		report = c.breach
	}
	// As a value, the number is part of what a baseline records.
	number := diag.Textf("%s", value.NewInt(found.Min))
	if !found.IsExact() {
		number = number.Then("", diag.Textf("%s", strings.TrimPrefix(found.String(), strconv.FormatInt(found.Min, 10))))
	}
	d := diag.New(codePolicy, c.top(), "the stack has %s of these resources, and must have %s", number, wanted.String())
	if len(selected) == 0 {
		report(nil, d)
		return
	}
	last := selected[len(selected)-1]
	for _, n := range selected {
		if group, size := sizeAbove(n); group != nil {
			d.Place = size.Place(group.Place)
			report(group, d.Blaming(size))
			return
		}
	}
	d.Place = last.Place
	report(last, d)
}

// copiesOf counts the resources that a node of the index stands for.
func copiesOf(n *stack.Node) stack.Range {
	copies := stack.Exactly(1)
	for ; n != nil; n = n.Parent {
		switch {
		case n.Guard == 0:
		case n.Position < 0:
			copies.Min = 0
		case n.Parent.Group.Size.Max == stack.Unbounded:
			copies = stack.Range{Max: stack.Unbounded}
		default:
			copies = copies.Times(stack.Range{Max: n.Parent.Group.Size.Max - n.Parent.Group.Size.Min})
		}
	}
	return copies
}

// sizeAbove finds the nearest group around a node whose size is a number, and that number.
func sizeAbove(n *stack.Node) (group *stack.Node, size value.Value) {
	for group = n.Parent; group != nil; group = group.Parent {
		names := []string{"count"}
		if nesting := template.NestingOf(group.Type); nesting != nil && nesting.Scaling != nil {
			names = []string{nesting.Scaling.Desired, nesting.Scaling.Min}
		}
		for _, name := range names {
			if group.Group != nil && group.Has(name) {
				return group, group.Property(name)
			}
		}
	}
	return nil, size
}
