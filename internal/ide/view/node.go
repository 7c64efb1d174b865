package view

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// This file says what may be shown of the nodes of an evaluated stack.

// IsVisible reports whether a node's address may be shown: it has no name from outside
// the workspace, and none from the keys of a secret.
func IsVisible(snapshot *workspace.Snapshot, n *stack.Node) bool {
	return !slices.ContainsFunc(n.Lineage(), func(n *stack.Node) bool {
		return n.Stack.Outside || snapshot.Secrets().At(n.Definition.Place.AsKey()) || n.Position >= 0 && snapshot.Secrets().HidesMembers(n.Parent)
	})
}

// Visible keeps the nodes that may be shown.
func Visible(snapshot *workspace.Snapshot, nodes []*stack.Node) []*stack.Node {
	return lists.Filter(nodes, func(n *stack.Node) bool { return IsVisible(snapshot, n) })
}

// TypeOf gives a node's built-in type or its template's path, or else the name that is written.
func TypeOf(snapshot *workspace.Snapshot, n *stack.Node) string {
	switch {
	case n.Stack.Outside || n.Written != "" && !mayName(snapshot, n):
		return "<hidden>"
	case n.Schema == nil && snapshot.Secrets().At(n.Definition.Type.Place):
		return "<hidden>"
	default:
		return cmp.Or(n.Type, n.File, n.Written, "<unknown>")
	}
}

// MemberTypes lists the types of a group's members, as far as they may be shown.
func MemberTypes(files analysis.Files, group *stack.Node) (types []string) {
	for _, member := range group.Samples() {
		if member.Written != "" && mayName(files, member) {
			types = append(types, member.Written)
		}
	}
	return lists.Distinct(types)
}

// mayName reports whether a node's type can be shown. A computed one may be any
// text from outside the workspace, unless it names something inside.
func mayName(files analysis.Files, n *stack.Node) bool {
	if n.Position >= 0 && template.NestingOf(n.Parent.Type).MemberType != "" || strings.Contains(files.File(n.Stack.Template.File).Text, n.Written) {
		return true
	}
	isOutside := func(path string) bool { return path != "" && files.File(path).Outside }
	return n.Schema != nil && !isOutside(n.File) && !slices.ContainsFunc(n.Entries, func(entry *environment.Entry) bool { return isOutside(entry.Place.File) })
}

// Properties gives the map of a node's written properties for printing, with {"$ref": ADDRESS} for a reference.
func Properties(snapshot *workspace.Snapshot, n *stack.Node) value.Value {
	properties := n.Properties()
	if properties.Is(value.Null) {
		return value.NewMap(nil, nil)
	}
	return stack.SpellReferences(snapshot.Secrets().Redact(properties, n), visibleIn(snapshot, n))
}

func visibleIn(snapshot *workspace.Snapshot, n *stack.Node) func(address string) bool {
	return func(address string) bool {
		target, _ := n.Stack.Root().Find(address)
		return IsVisible(snapshot, target)
	}
}

// DependsOn is the node's own list, less the addresses that may not be shown.
func DependsOn(snapshot *workspace.Snapshot, n *stack.Node) []string {
	visible := visibleIn(snapshot, n)
	return slices.DeleteFunc(n.DependsOn(), func(address string) bool { return !visible(address) })
}

// Missing says why an address leads nowhere, from what Find gave for it below a stack.
func Missing(top *stack.Stack, reached *stack.Node, rest string) diag.Text {
	name, _, _ := strings.Cut(rest, "/")
	var d diag.Diagnostic
	switch {
	case reached == nil:
		d = d.Adding("there is no resource %q", name).Offering(name, top.Template.Resources.Names)
	case reached.Nested() != nil:
		d = d.Adding("%q has no resource %q", reached.Address, name).Offering(name, reached.Nested().Template.Resources.Names)
	case reached.Group == nil:
		d = d.Adding("%q nests nothing, so it has no %q", reached.Address, name)
	case reached.Member(0) == nil:
		d = d.Adding("%q has no members", reached.Address)
	default:
		d = d.Adding("%q has no member %q", reached.Address, name).Advising("it has %s", reached.Group.Size)
		if first := reached.Member(0).Name; template.NestingOf(reached.Type).MemberType == "" {
			d = d.Advising("the first is %q", first)
		}
	}
	return d.Text()
}
