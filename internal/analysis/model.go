package analysis

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// This file unfolds the shared instances into the tree of the stack package, in which each has an address.

// Stack returns a new tree for the result, or nil if the root cannot be read.
func (r *Result) Stack() *stack.Stack {
	if r.Root == nil {
		return nil
	}
	return r.Root.Stack()
}

// Stack returns the first place that u has in a new tree. The symbols of unknowns are as seen from there.
func (u *Use) Stack() *stack.Stack {
	found := u.place()
	found.tree.viewpoint = found.Address
	return found.Stack
}

// UseOf returns the use that a stack of a tree is made from.
func UseOf(s *stack.Stack) *Use { return s.StackValues.(*placedStack).use }

func (u *Use) place() *placedStack {
	if u.Caller == nil {
		return (&tree{fuel: maxTreeSteps}).newStack(u, nil)
	}
	top := u.Caller.place().node(u.Resource)
	for _, inner := range top.WithSamples() {
		if n := inner.NodeValues.(*placedNode); n.member.call == u.call && n.stack() != nil {
			return n.stack()
		}
	}
	return top.in.tree.newStack(u, top) // a call that only the blind look makes
}

// tree is what the stacks of one tree share.
type tree struct {
	viewpoint string
	// fuel is what is left for following values, in all and for the present one.
	fuel, steps int
}

// placedStack is a use at one address. It works out the values of its Stack.
type placedStack struct {
	*stack.Stack
	site

	tree   *tree
	use    *Use
	parent *placedNode
	reader *builder
	nodes  map[string]*placedNode
	listed []*stack.Node
	// terms and texts hold what has been worked out for calls, by their arguments.
	terms map[*value.Value]value.Value
	texts map[*value.Value][]value.Piece
}

func (t *tree) newStack(use *Use, parent *placedNode) *placedStack {
	in := use.instance
	s := &placedStack{tree: t, use: use, parent: parent, nodes: make(map[string]*placedNode, len(in.template.Resources.All))}
	s.terms, s.texts = map[*value.Value]value.Value{}, map[*value.Value][]value.Piece{}
	s.site = site{in: s}
	s.Stack = &stack.Stack{
		StackValues: s, Template: in.template, Catalog: use.setting.catalog,
		Outside: in.lineage.secrecy != 0, Version: in.version,
	}
	if parent != nil {
		s.Parent, s.Address = parent.Node, parent.Address
	}
	return s
}

func (s *placedStack) builder() *builder {
	if s.reader == nil {
		s.reader = s.use.builder()
	}
	return s.reader
}

func (s *placedStack) Nodes() []*stack.Node {
	if s.listed == nil {
		s.listed = lists.Map(s.Template.Resources.Names, s.Node)
	}
	return s.listed
}

func (s *placedStack) Node(name string) *stack.Node { return s.node(name).public() }

func (s *placedStack) Parameter(name string) value.Value {
	return s.Identify(s.use.Parameter(name))
}

func (s *placedStack) Given(name string) value.Value {
	in := s.use.instance
	p := in.template.Parameters.Get(name)
	if p == nil {
		return value.Value{}
	}
	given := firstGiven(in.input(name), in.defaultOf(p)).Marked(secrecy(p))
	return s.Identify(given.From(&value.Origin{Source: value.Parameter, Place: p.Place.AsKey(), Name: name}))
}

func (s *placedStack) Output(name string) value.Value {
	o := s.Template.Outputs.Get(name)
	switch {
	case s.use.instance.role != asRoot:
		return s.Identify(s.use.instance.outputValue(name))
	case o == nil || s.use.Decide(o.Condition) == value.No:
		return value.Value{}
	default:
		return s.Eval(o.Value) // a root keeps no outputs
	}
}

func (s *placedStack) Eval(expr *functions.Expr) value.Value {
	if expr == nil {
		return value.Value{}
	}
	return s.Identify(s.builder().newEvaluation(&unit{}).newScope().eval(expr))
}

// placedNode is a member at one address. It works out the values of its Node.
type placedNode struct {
	*stack.Node
	site

	member *member
	// blind is the member as it would be if the known values did not switch it, or its members, off.
	blind      *member
	parent     *placedNode
	nested     *placedStack
	members    map[int]*placedNode
	properties memo.Map[string, value.Value]
}

func (n *placedNode) public() *stack.Node {
	if n == nil {
		return nil
	}
	return n.Node
}

func (s *placedStack) node(name string) *placedNode {
	r := s.Template.Resources.Get(name)
	if known := s.nodes[name]; known != nil || r == nil {
		return known
	}
	n := &placedNode{site: s.site, parent: s.parent}
	units := s.use.instance.units
	if u := units[unitID{blindResourceUnit, name}]; u != nil {
		n.member, n.blind = u.member, u.member
	}
	if u := units[unitID{resourceUnit, name}]; u != nil && u.member != nil {
		n.member = u.member
	} else if n.member == nil {
		n.member = &member{target: s.builder().ownTarget(r)}
	}
	enabled, guard := value.Yes, uint64(0)
	if r.Condition != nil {
		enabled, guard = s.builder().enabled(r)
	}
	s.nodes[name] = n
	n.describe(name, r, r.Place.AsKey(), enabled, value.HashTexts(guard, s.Address))
	return n
}

func (n *placedNode) describe(name string, r *template.Resource, place syntax.Place, exists value.Answer, guard uint64) {
	n.Node = &stack.Node{
		NodeValues: n, Address: name, Name: name, Stack: n.in.Stack, Definition: r, Place: place,
		Target:  n.member.target.public(),
		Enabled: exists, Exists: exists, External: n.member.external, Position: -1,
	}
	if exists == value.Maybe {
		n.Guard = guard | 1
	}
	if p := n.parent; p != nil {
		n.Parent, n.Address, n.Exists = p.Node, p.Address+"/"+name, exists.And(p.Exists)
	}
	if g := n.member.group; g != nil {
		n.Group = &stack.Group{Size: n.groupSize(), Uniform: g.uniform, Checked: len(g.members)}
	}
}

func (n *placedNode) groupSize() stack.Range {
	amount := func(name string) stack.Range { return stack.RangeOf(n.Property(name)) }
	switch size, scaling := n.member.group.size, template.NestingOf(n.Type).Scaling; {
	case size >= 0:
		return stack.Exactly(size)
	case n.Type == template.ResourceGroup:
		return amount("count")
	case scaling == nil:
		return stack.Range{Max: stack.Unbounded}
	case n.Property(scaling.Desired).Is(value.Null):
		return stack.Range{Min: amount(scaling.Min).Min, Max: min(amount(scaling.Min).Max, amount(scaling.Max).Max)}
	default:
		return stack.Range{Min: max(amount(scaling.Desired).Min, amount(scaling.Min).Min), Max: min(amount(scaling.Desired).Max, amount(scaling.Max).Max)}
	}
}

// stack returns the stack that n nests, or nil.
func (n *placedNode) stack() *placedStack {
	if c := n.member.call; n.nested == nil && c != nil {
		if caller := n.in.use; caller.instance.childOf[c] != nil {
			n.nested = n.in.tree.newStack(caller.child(child{c, caller.instance.childOf[c]}), n)
		}
	}
	return n.nested
}

func (n *placedNode) memberAt(position int) *placedNode {
	g := n.member.group
	if g == nil || len(g.members) == 0 || position < 0 || int64(position) >= n.Group.Size.Max {
		return nil
	}
	if n.members[position] == nil {
		m := g.at(position)
		if m == nil { // past the limit
			if m = (&member{target: &target{}, given: value.NewUnknown(value.Map)}); n.Type != template.ResourceChain {
				m.target, m.typeName = g.members[0].target, g.members[0].typeName
			}
		}
		exists := value.Yes
		if int64(position) >= n.Group.Size.Min {
			exists = value.Maybe
		}
		if n.members == nil {
			n.members = map[int]*placedNode{}
		}
		n.members[position] = n.newMember(g, m, position, exists)
	}
	return n.members[position]
}

func (n *placedNode) newMember(g *group, m *member, position int, exists value.Answer) *placedNode {
	inner := &placedNode{site: n.site, member: m, parent: n}
	name, place := g.name(position), n.Place
	if m.typeName != nil {
		place = m.typeName.Place
	}
	if g.variable != "" {
		index := value.NewString(name)
		if !g.numbered {
			index = value.NewID("").StandingFor(value.Term{Kind: value.CallTerm, Name: "index", Address: n.Address + "/" + name}).Named("index")
		}
		inner.indexes = append(slices.Clip(n.indexes), replacement{g.variable, index, site{}})
	}
	inner.describe(name, n.Definition, place, exists, value.HashTexts(uint64(position), n.Address))
	inner.Position = position
	return inner
}

func (n *placedNode) Samples() []*stack.Node {
	var samples []*stack.Node
	seen := map[*member]bool{}
	for _, owner := range []*member{n.member, n.blind} {
		if owner == nil || owner.group == nil || samples != nil {
			continue
		}
		for position, m := range owner.group.members {
			if seen[m] {
				continue
			}
			sample := n.memberAt(position)
			if seen[m] = true; sample == nil || sample.member != m {
				sample = n.newMember(owner.group, m, position, value.No)
			}
			samples = append(samples, sample.Node)
		}
	}
	return samples
}

func (n *placedNode) Property(name string) value.Value {
	local := n.member.view.Unresolved(name)
	if t := n.member.target; (t.typ == nil || t.acceptsAnything()) && n.member.given.Is(value.Map|value.Null) && !n.External {
		local = n.member.given.Field(name)
	}
	if local.Known() {
		return local
	}
	return n.properties.Get(name, func() value.Value { return n.Identify(local) })
}

func (n *placedNode) Has(name string) bool {
	if t := n.member.target; t.typ == nil || t.acceptsAnything() {
		return !n.Property(name).Is(value.Null)
	}
	return n.member.view.Given(name)
}

func (n *placedNode) AsWritten() value.Value { return n.Identify(n.member.given) }

// part evaluates one key of a resource's definition. A member's stands in its group's properties.
func (n *placedNode) part(key string, expr *functions.Expr) value.Value {
	if n.Position < 0 {
		return n.in.Eval(expr)
	}
	if definition := template.NestingOf(n.parent.Type).Definition; definition != "" {
		return n.Identify(n.parent.member.view.Get(definition).Part(key))
	}
	return value.Value{}
}

func (n *placedNode) Metadata() value.Value { return n.part("metadata", n.Definition.Metadata) }

func (n *placedNode) UpdatePolicy() value.Value {
	return n.part("update_policy", n.Definition.UpdatePolicy)
}

func (n *placedNode) DeletionPolicy() value.Value {
	return n.part("deletion_policy", n.Definition.DeletionPolicy)
}

func (n *placedNode) ExternalID() value.Value { return n.part("external_id", n.Definition.ExternalID) }

func (n *placedNode) Reference() value.Value { return n.valueOf(n.leadToReference()) }

func (n *placedNode) Attribute(path ...value.Value) value.Value {
	local, _ := attributeReading{builder: n.in.builder()}.of(n.member, path)
	var read func(local value.Value, below []value.Value) value.Value
	read = func(local value.Value, below []value.Value) value.Value {
		if local.IsUnknown() {
			return adopt(local.Anonymous(), n.valueOf(n.leadToAttribute(path, below)))
		} else if local.Known() {
			return local
		}
		return local.MapIndexed(func(position int, item value.Value) value.Value {
			if local.Is(value.Map) {
				return read(item, append(slices.Clip(below), value.NewString(local.Keys()[position])))
			}
			return read(item, append(slices.Clip(below), value.NewInt(int64(position))))
		})
	}
	return read(local, nil)
}

func (n *placedNode) Needs() []stack.Need {
	var needs []stack.Need
	if n.Position < 0 {
		for _, need := range n.in.use.instance.needsOf(n.Name) {
			if other := n.in.node(need.to); other != nil {
				needs = append(needs, stack.Need{Node: other.Node, Place: need.place, Reason: need.reason, Undecided: need.guard != 0})
			}
		}
	}
	return needs
}

func (n *placedNode) Nested() *stack.Stack {
	if nested := n.stack(); nested != nil {
		return nested.Stack
	}
	return nil
}

func (n *placedNode) Member(position int) *stack.Node { return n.memberAt(position).public() }

func (n *placedNode) MemberNamed(name string) *stack.Node { return n.memberNamed(name).public() }

func (n *placedNode) memberNamed(name string) *placedNode {
	if n.Group == nil {
		return nil
	}
	numbers := *n.member.group
	numbers.size = n.Group.Size.Max
	if position, ok := numbers.position(name); ok {
		return n.memberAt(position)
	}
	return nil
}
