// Package stack is the evaluated stack: every resource that a root template makes,
// through nested templates, groups and the registry. Rules, listings and plans read
// this, never the syntax.
//
// The tree unfolds as it is read, so a large group costs nothing until somebody asks
// for its members. For that reason one tree is for one goroutine.
//
// Each unknown in its values has, where that can be told, a [value.Term]. So a
// reference names its resource by address at any depth, and [value.Equal] and
// [value.Value.Identity] hold across the whole tree. Secrets are not left out:
// pass a value to a message as it is, or through the secret package.
package stack

import (
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// Stack is a template at one address.
type Stack struct {
	StackValues

	// Address is that of Parent. The root has neither.
	Address  string
	Parent   *Node
	Template *template.Template
	Catalog  *catalog.Catalog
	// Outside says that the template lies outside the workspace, so nothing of it may be shown.
	Outside bool
	// Version is equal for stacks that differ only in their addresses and in what their unknowns stand for.
	Version uint64

	// waiters holds, for a node, all its siblings that wait for it.
	waiters map[*Node]map[*Node]bool
	needers map[*Node][]*Node
}

// Values explains the values of one stack or node. Both methods take only values that came from it.
type Values interface {
	// Text gives the pieces of a string, known or not, each with the place where it is written.
	Text(v value.Value) []value.Piece
	// Trace moves a finding that blames a value to where that can be fixed.
	Trace(d diag.Diagnostic) diag.Diagnostic
}

// StackValues is the part of a Stack that is worked out on demand.
type StackValues interface {
	Values
	// Nodes lists the template's resources in written order, those that are switched off too.
	Nodes() []*Node
	// Node returns a resource by its name, or nil.
	Node(name string) *Node
	// Parameter gives the value in force, and Given what the caller, an environment or
	// the default supplies before it is converted.
	Parameter(name string) value.Value
	Given(name string) value.Value
	// Output is null if the output is switched off.
	Output(name string) value.Value
	// Eval evaluates an expression of the template, which may be nil.
	Eval(*functions.Expr) value.Value
	// Identify gives terms to a value that was evaluated in this stack by other means.
	Identify(value.Value) value.Value
}

// Node is a resource, or a member of a group.
type Node struct {
	NodeValues

	// Address joins with "/" the names of the nodes above and its own.
	Address, Name string
	// Stack holds the node's definition. Parent is the group or the resource that nests it, or nil.
	Stack  *Stack
	Parent *Node
	// Definition is the template's resource that is the node, or that is its group.
	Definition *template.Resource
	// Place is a resource's name, or a member's type.
	Place syntax.Place
	Target

	// Enabled is the node's own condition. Exists allows also for the conditions and sizes of all nodes above.
	Enabled, Exists value.Answer
	// Guard identifies the node's own undecided condition. It is 0 if there is none.
	Guard uint64
	// External says that Heat adopts the resource, and does not look at its properties.
	External bool

	// Group is nil unless the type has members. Position is a member's, or else -1.
	Group    *Group
	Position int
}

// Target is what a type name stands for.
type Target struct {
	// Written is the name before the registry. Type is the built-in type after it,
	// and File the nested template; both are "" for a type that is not known.
	Written, Type, File string
	// Schema is nil where nothing is known. A template's is made from its parameters and outputs.
	Schema *catalog.Type
	// Entries are the registry entries that lead to it.
	Entries []*environment.Entry
}

// Group says how many members a node has when it is created.
type Group struct {
	Size Range
	// Uniform says that the members differ only in their addresses and in what their unknowns stand for.
	Uniform bool
	// Checked counts the members that were evaluated, if they differ. Of the rest only the type is known.
	Checked int
}

// NodeValues is the part of a Node that is worked out on demand.
type NodeValues interface {
	Values
	// Property gives a property translated, defaulted and converted, with names not yet
	// turned into IDs. It is null when omitted, and a failed unknown when refused. A map
	// with a schema has all the schema's keys.
	Property(name string) value.Value
	// Has reports whether a property is, or may be, written under this or an older name.
	Has(name string) bool
	// AsWritten gives the map of properties with only its functions evaluated.
	AsWritten() value.Value
	// These are null where the definition lacks them.
	Metadata() value.Value
	UpdatePolicy() value.Value
	DeletionPolicy() value.Value
	ExternalID() value.Value
	// Reference is what get_resource gives for the node, and Attribute what get_attr does.
	Reference() value.Value
	Attribute(path ...value.Value) value.Value

	// Needs lists the siblings that a resource waits for. A member has its group's, and lists none.
	Needs() []Need
	// Nested is the stack of a nested template or an OS::Heat::Stack, or nil.
	Nested() *Stack
	// Member returns a group's member by position, and MemberNamed by name; or nil.
	Member(position int) *Node
	MemberNamed(name string) *Node
	// Samples gives one member for each distinct definition. A group that is empty
	// or switched off has some too, which do not exist.
	Samples() []*Node
}

// Need is a resource that another waits for.
type Need struct {
	*Node
	// Place is where the need is written.
	Place syntax.Place
	// Reason is set where the resource's type adds the need by itself.
	Reason string
	// Undecided says that it rests on a condition that is not known.
	Undecided bool
}

// Root returns the top of the tree.
func (s *Stack) Root() *Stack {
	for s.Parent != nil {
		s = s.Parent.Stack
	}
	return s
}

// Find returns the node at an address below s. If there is none, it returns the
// deepest one on the way, or nil, and what is left of the address.
func (s *Stack) Find(address string) (node *Node, rest string) {
	for rest = address; rest != ""; {
		// A name may itself hold a slash.
		var next *Node
		end := -1
		for next == nil && end < len(rest) {
			step, _, _ := strings.Cut(rest[end+1:], "/")
			if end += 1 + len(step); node == nil {
				next = s.Node(rest[:end])
			} else {
				next = node.Child(rest[:end])
			}
		}
		if next == nil {
			break
		}
		node, rest = next, rest[min(end+1, len(rest)):]
	}
	return node, rest
}

// Child returns a member, or a resource of the nested stack, by its name; or nil.
func (n *Node) Child(name string) *Node {
	if nested := n.Nested(); nested != nil {
		return nested.Node(name)
	}
	return n.MemberNamed(name)
}

// WithSamples lists n, its samples, and those of the groups among them.
func (n *Node) WithSamples() []*Node { return lists.Reach([]*Node{n}, (*Node).Samples) }

// At returns the node at an address of the tree that n is in, or nil.
func (n *Node) At(address string) *Node {
	if found, rest := n.Stack.Root().Find(address); rest == "" {
		return found
	}
	return nil
}

// Referent returns the node that a value is the reference of, or nil.
func (n *Node) Referent(v value.Value) *Node {
	if address, ok := v.Reference(); ok {
		return n.At(address)
	}
	return nil
}

// Source returns the node that a value is an attribute of, or nil. Whole says that it is all of the attribute.
func (n *Node) Source(v value.Value) (source *Node, attribute string, whole bool) {
	if t := v.Term(); t != nil && t.Kind == value.AttributeTerm && t.Arguments.Len() > 0 {
		if source = n.At(t.Address); source != nil {
			return source, t.Attribute(), t.Arguments.Len() == 1
		}
	}
	return nil, "", false
}

// Properties gives the properties that are written, translated and converted.
func (n *Node) Properties() value.Value {
	written := n.AsWritten()
	if n.Schema == nil || n.Schema.AnyProperties || n.External || written.IsUnknown() {
		return written
	}
	var properties value.MapBuilder
	for _, name := range n.Schema.Properties.Names() {
		if n.Has(name) {
			if v := n.Property(name); !v.Is(value.Null | value.Absent) {
				properties.Set(name, withoutOmitted(v, n.Schema.Properties[name]))
			}
		}
	}
	return properties.Map()
}

// withoutOmitted drops the nulls that stand for the keys which a map with a schema lacks.
func withoutOmitted(v value.Value, schema *catalog.Schema) value.Value {
	switch {
	case v.Is(value.List) && schema.Item != nil:
		return v.MapItems(func(item value.Value) value.Value { return withoutOmitted(item, schema.Item) })
	case !v.Is(value.Map) || schema.Keys == nil:
		return v
	}
	v = v.Without(func(key string, item value.Value) bool { return schema.Keys[key] == nil || item.Is(value.Null) })
	return v.MapIndexed(func(i int, item value.Value) value.Value { return withoutOmitted(item, schema.Keys[v.Keys()[i]]) })
}

// Implies reports whether the other node surely exists whenever n does. Two nodes are
// only sure to clash if one implies the other: their conditions may exclude each other.
func (n *Node) Implies(other *Node) bool {
	for ; other != nil && other.Exists != value.Yes; other = other.Parent {
		shared := other.Guard == 0
		for own := n; own != nil && !shared; own = own.Parent {
			shared = own.Guard == other.Guard
		}
		if !shared || other.Exists == value.No {
			return false
		}
	}
	return true
}

// SpellReferences puts {"$ref": ADDRESS} in place of each reference in v that is not hidden, and whose address is wanted.
func SpellReferences(v value.Value, wanted func(address string) bool) value.Value {
	switch address, isReference := v.Reference(); {
	case v.Known() || v.Marks()&value.Hidden != 0:
		return v
	case isReference && wanted(address):
		return value.NewMap([]string{"$ref"}, []value.Value{value.NewString(address)})
	case v.IsUnknown():
		return v
	default:
		return v.MapItems(func(item value.Value) value.Value { return SpellReferences(item, wanted) })
	}
}

// IsOpaque reports whether a node may nest others that are not in the tree, as a template at a URL does.
func (n *Node) IsOpaque() bool {
	switch {
	case n.External || n.Nested() != nil:
		return false
	case n.Group != nil:
		return n.Group.Size.Max > 0 && (n.Member(0) == nil || !n.Group.Uniform && n.Group.Size.Max > int64(n.Group.Checked))
	case n.Schema == nil:
		return n.Written == "" || template.IsFileType(n.Written) || len(n.Entries) > 0
	default:
		return n.File != "" || n.Type == template.RemoteStack || n.Type == "AWS::CloudFormation::Stack"
	}
}
