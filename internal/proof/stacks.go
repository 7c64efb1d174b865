package proof

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/memo"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// comparison walks two evaluated trees side by side. In its methods a is from before the edit, and b from after.
type comparison struct {
	Claim
	before, after *stack.Stack
	// seen spares the copies of a nested stack, and same those of a term.
	seen map[[2]uint64]bool
	same memo.Map[[2]*value.Term, bool]
	// objection is the first difference.
	objection string
}

func compare(before, after *stack.Stack, claim Claim) string {
	c := &comparison{Claim: claim, before: before, after: after, seen: map[[2]uint64]bool{}}
	if before != nil {
		c.stacks(before, after)
	}
	return c.objection
}

// require records an objection to a part of a node or a stack, unless something holds.
func (c *comparison) require(holds bool, in *stack.Stack, format string, args ...any) bool {
	switch {
	case holds || c.objection != "":
	case in.Outside:
		c.objection = "it would change a template outside the workspace"
	default:
		c.objection = "it would change " + fmt.Sprintf(format, args...)
	}
	return holds
}

func (c *comparison) stacks(a, b *stack.Stack) {
	if !c.require(b != nil, a, "what %q nests", a.Address) || c.seen[[2]uint64{a.Version, b.Version}] {
		return
	}
	c.seen[[2]uint64{a.Version, b.Version}] = true
	count := len(a.Nodes())
	if c.Move != nil && c.Move.File == a.Template.File {
		count += 1 - len(c.Move.Resources)
	}
	for _, n := range a.Nodes() {
		if c.mergedInto(n) != "" {
			count--
		} else if c.objection == "" {
			c.nodes(n, c.successorIn(b, n))
		}
	}
	c.require(len(b.Nodes()) == count, a, "which resources there are")
	for _, name := range a.Template.Outputs.Names {
		c.require(c.values(a.Output(name), b.Output(name)), a, "the output %q", name)
	}
}

// successorIn finds a resource in the later version of its stack, or returns nil.
func (c *comparison) successorIn(b *stack.Stack, n *stack.Node) *stack.Node {
	if !c.isMoved(n) {
		return b.Node(n.Name)
	}
	if into := b.Node(c.Move.Into); into != nil {
		return into.Child(n.Name)
	}
	return nil
}

func (c *comparison) isMoved(n *stack.Node) bool {
	return c.Move != nil && n.Position < 0 && n.Stack.Template.File == c.Move.File && slices.Contains(c.Move.Resources, n.Name)
}

// mergedInto names the resource that a node has become part of, or gives "".
func (c *comparison) mergedInto(n *stack.Node) string {
	for _, m := range c.Merges {
		if m.File == n.Stack.Template.File && m.Resource == n.Name {
			return m.Into
		}
	}
	return ""
}

// addressAfter says where what stood at an address is after the edit.
func (c *comparison) addressAfter(address string) string {
	if c.Move == nil || address == "" {
		return address
	}
	for n, _ := c.before.Find(address); n != nil; n = n.Parent {
		if at := len(n.Address) - len(n.Name); c.isMoved(n) {
			address = address[:at] + c.Move.Into + "/" + address[at:]
		}
	}
	return address
}

func (c *comparison) nodes(a, b *stack.Node) {
	require := func(holds bool, part string) bool { return c.require(holds, a.Stack, "%s of %q", part, a.Address) }
	if !require(b != nil && a.Exists == b.Exists, "the condition") || a.Exists == value.No {
		return
	}
	succeeds := slices.Contains(c.Successors, Succession{a.Type, b.Type})
	if !require(succeeds || a.Type == b.Type && a.File == b.File, "the type") {
		return
	}
	require(c.values(a.Metadata(), b.Metadata()), "the metadata")
	require(c.values(a.UpdatePolicy(), b.UpdatePolicy()), "the update policy")
	require(c.values(a.DeletionPolicy(), b.DeletionPolicy()), "the deletion policy")
	require(c.values(a.ExternalID(), b.ExternalID()), "the external ID")
	c.properties(a, b, succeeds)
	for _, need := range a.Needs() {
		require(succeeds || c.stillWaits(b, need.Node), "the dependencies")
	}
	if nested := a.Nested(); nested != nil {
		c.stacks(nested, b.Nested())
	}
	if a.Group != nil && require(b.Group != nil && a.Group.Size == b.Group.Size && len(a.Samples()) == len(b.Samples()), "the members") {
		for i, member := range a.Samples() {
			c.nodes(member, b.Samples()[i])
		}
	}
}

// properties compares them as Heat reads them. Of a successor, only those that keep their name have a counterpart.
func (c *comparison) properties(a, b *stack.Node, succeeds bool) {
	written := a.AsWritten()
	if written.IsUnknown() || b.AsWritten().IsUnknown() {
		c.require(c.values(written, b.AsWritten()), a.Stack, "the properties of %q", a.Address)
		return
	}
	names, read := slices.Concat(written.Keys(), b.AsWritten().Keys()), (*stack.Node).Property
	if succeeds || a.Schema == nil || a.Schema.AnyProperties || a.External {
		read = func(n *stack.Node, name string) value.Value { return n.AsWritten().Field(name) }
	}
	nesting := template.NestingOf(a.Type)
	for _, name := range names {
		switch {
		case succeeds && (read(a, name).Is(value.Null) || read(b, name).Is(value.Null)):
		case nesting != nil && a.Group != nil && len(a.Samples()) > 0 && slices.Contains([]string{nesting.Definition, nesting.Types, nesting.Properties}, name):
			// The members show it, translated.
		case nesting != nil && a.Nested() != nil && name == nesting.Template:
			// The nested stack shows it.
		case slices.ContainsFunc(c.Merges, func(m Merge) bool { return m.File == a.Stack.Template.File && m.Into == a.Name && m.Property == name }):
		case !succeeds && a.Schema != nil && a.Schema.Properties[name] != nil && a.Schema.Properties[name].ReplacedBy != nil:
			// It shows under its successor's name.
		default:
			c.require(c.values(read(a, name), read(b, name)), a.Stack, "the property %q of %q", name, a.Address)
		}
	}
}

// stillWaits reports whether b, or a resource that nests it, waits for what a need has become.
func (c *comparison) stillWaits(b, needed *stack.Node) bool {
	if into := c.mergedInto(needed); into != "" {
		needed = needed.Stack.Node(into)
	}
	address := c.addressAfter(needed.Address)
	return slices.ContainsFunc(b.Lineage(), func(n *stack.Node) bool {
		return slices.ContainsFunc(n.Needs(), func(need stack.Need) bool { return strings.HasPrefix(address+"/", need.Address+"/") })
	})
}
