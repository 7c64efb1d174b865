package plan

import (
	"cmp"
	"context"
	"path"
	"strconv"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// version is one side of an update.
type version struct {
	Deployment
	// result and root are nil if this side lacks the stack.
	result *analysis.Result
	root   *stack.Stack
	pairs  map[string]*pair
}

// update is the work on one stack.
type update struct {
	ctx      context.Context
	old, new version
	// found is what analysis and the rules find in the new version.
	found []diag.Diagnostic
	// set are the values that the command line changes.
	set []environment.Setting
	// identical says that both versions read the same files and values.
	identical bool

	// all has parents before their children.
	all []*pair
	// cut says that there are more resources than stack.MaxNodes.
	cut         bool
	differences map[[2]*value.Term]difference
	edits       map[editKey]Spot
}

// pair is a resource in the earlier version, the new one, or both.
type pair struct {
	old, new *stack.Node
	step     Step
	address  string
	parent   *pair
	children []*pair
	// launched marks a member of an instance group, whose nodes are its launch configuration's.
	launched bool
	// sealed says that what it nests is not listed: a remote stack, a template outside the workspace, or members with secret names.
	sealed bool

	decided bool
	// changed holds the properties that may differ.
	changed  map[string]difference
	outcomes []outcome
	effects  []Effect
	movedTo  *pair
	story    *story
}

// node is the new version if there is one.
func (p *pair) node() *stack.Node { return cmp.Or(p.new, p.old) }

func (p *pair) inBoth() bool { return p.old != nil && p.new != nil }

// typeName is the built-in type, or for a nested template the name as written.
func (p *pair) typeName() string {
	if p.launched {
		return awsInstance
	}
	if written := p.node().Written; strings.HasPrefix(written, "file://") { // as in a deployed stack
		return path.Base(written)
	}
	return cmp.Or(p.node().Type, p.node().Written)
}

func nests(n *stack.Node) bool {
	return n != nil && (n.File != "" || template.NestingOf(n.Type) != nil)
}

// pathOf lists the names that lead to a node.
func pathOf(n *stack.Node) []string {
	return lists.Map(n.Lineage(), func(n *stack.Node) string { return n.Name })
}

func existing(n *stack.Node) *stack.Node {
	if n == nil || n.Exists == value.No {
		return nil
	}
	return n
}

func (u *update) pairAll() {
	u.all, u.cut, u.old.pairs, u.new.pairs = nil, false, map[string]*pair{}, map[string]*pair{}
	u.differences, u.edits = map[[2]*value.Term]difference{}, map[editKey]Spot{}
	u.pairStacks(nil, u.old.root, u.new.root)
}

// pairStacks matches resources by name. Either stack may be nil.
func (u *update) pairStacks(parent *pair, old, new *stack.Stack) {
	named := func(s *stack.Stack, name string) *stack.Node {
		if s == nil {
			return nil
		}
		return existing(s.Node(name))
	}
	if new != nil {
		for _, n := range new.Nodes() {
			u.add(&pair{old: named(old, n.Name), new: existing(n), step: Step{Name: n.Name}, parent: parent})
		}
	}
	if old != nil {
		for _, n := range old.Nodes() {
			if new == nil || new.Node(n.Name) == nil {
				u.add(&pair{old: existing(n), step: Step{Name: n.Name}, parent: parent})
			}
		}
	}
}

// add takes a pair in, and all that it nests.
func (u *update) add(p *pair) {
	if u.cut = u.cut || len(u.all) >= stack.MaxNodes; u.cut || p.node() == nil || u.ctx.Err() != nil {
		return
	}
	if p.address = p.step.Name; p.parent != nil {
		p.address, p.parent.children = p.parent.address+"/"+p.step.Name, append(p.parent.children, p)
	}
	if u.all = append(u.all, p); p.launched {
		return
	}
	var nested [2]*stack.Stack
	for i, n := range []*stack.Node{p.old, p.new} {
		if n != nil {
			[]version{u.old, u.new}[i].pairs[n.Address], nested[i] = p, n.Nested()
			p.sealed = p.sealed || n.Type == template.RemoteStack || nested[i] != nil && nested[i].Outside ||
				[]version{u.old, u.new}[i].Secrets().HidesMembers(n)
		}
	}
	u.pairStacks(p, nested[0], nested[1])
	u.pairMembers(p)
}

// pairMembers matches a group's members by name, or if their names are random, by age.
func (u *update) pairMembers(group *pair) {
	old, new := membersOf(group.old), membersOf(group.new)
	if group.inBoth() && group.old.Group != nil && group.new.Group != nil {
		old, new = extended(old, group.old, len(new)), extended(new, group.new, len(old))
	}
	launched := isInstanceGroup(group.old) || isInstanceGroup(group.new)
	if launched {
		old, new = launchedBy(group)
	}
	if !launched && (!group.inBoth() || group.old.Type != template.AutoScalingGroup || group.new.Type != template.AutoScalingGroup) {
		unmatched := map[string]*stack.Node{}
		for _, n := range old {
			unmatched[n.Name] = n
		}
		for _, n := range new {
			u.add(&pair{old: unmatched[n.Name], new: n, step: Step{n.Name, true}, parent: group})
			delete(unmatched, n.Name)
		}
		for _, n := range old {
			u.add(&pair{old: unmatched[n.Name], step: Step{n.Name, true}, parent: group})
		}
		return
	}
	dropped := max(len(old)-len(new), 0) // the oldest go first
	for age := range max(len(old), len(new)) {
		p := &pair{step: Step{"#" + strconv.Itoa(age), true}, parent: group, launched: launched}
		if age < len(old) {
			p.old = old[age]
		}
		if age >= dropped {
			p.new = new[age-dropped]
		}
		u.add(p)
	}
}

// membersOf lists one more than a plan takes, at most. The group may be nil.
func membersOf(group *stack.Node) []*stack.Node {
	if group == nil {
		return nil
	}
	members := make([]*stack.Node, min(group.Listed(), stack.MaxNodes+1))
	for position := range members {
		members[position] = group.Member(position)
	}
	return members
}

// extended takes a group of unknown size to have as many members as its other version, if it can.
func extended(members []*stack.Node, group *stack.Node, size int) []*stack.Node {
	for len(members) < size && group.Member(len(members)) != nil {
		members = append(members, group.Member(len(members)))
	}
	return members
}

// referent returns the pair of the resource that a value is the reference of, or nil.
func (v version) referent(reference value.Value) *pair {
	if address, ok := reference.Reference(); ok {
		return v.pairs[address]
	}
	return nil
}
