// Package references finds the ID of one kind of thing where another kind is wanted.
package references

import (
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/memo"
	"heat-ls/internal/rules"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var (
	wrongReference = diag.Define("wrong-reference", diag.Error,
		"A property is given the ID of the wrong kind of resource.")
	nameForReference = diag.Define("name-for-reference", diag.Warning,
		"A property is given a resource's name in the template, which the cloud does not know.")
)

func init() { rules.Register(run) }

func run(p *rules.Pass) {
	for _, n := range p.All {
		if n.Schema == nil || n.Schema.AnyProperties || n.External {
			continue
		}
		for _, s := range slotsOf(n) {
			visit(n.Property(s.path[0]), s.path[1:], (*syntax.Path)(nil).Key(s.path[0]), func(v value.Value, at *syntax.Path) {
				if d, wrong := judge(n, s, v, at.String()); wrong {
					p.Report(n, d.Blaming(v))
				}
			})
		}
	}
}

// visit calls f with each value that the template offers at a path. A list at its end stands for its items.
func visit(v value.Value, path []string, at *syntax.Path, f func(value.Value, *syntax.Path)) {
	for _, alternative := range v.Alternatives() {
		visit(alternative, path, at, f)
	}
	switch {
	case v.Is(value.List):
		if len(path) > 0 && path[0] == "*" {
			path = path[1:]
		}
		for i, item := range v.Items() {
			visit(item, path, at.Item(i), f)
		}
	case len(path) == 0:
		f(v, at)
	default:
		if inner, ok := v.Get(path[0]); ok {
			visit(inner, path[1:], at.Key(path[0]), f)
		}
	}
}

func judge(n *stack.Node, s slot, v value.Value, label string) (diag.Diagnostic, bool) {
	wanted, target := kinds[s.kind], n.Referent(v)
	if target == nil {
		return judgeName(n, s, v, label)
	}
	var d diag.Diagnostic
	switch actual := kindOf[target.Type]; {
	case target.Exists == value.No || target.Schema == nil || target.Schema.AnyProperties || target.Stack.Outside:
		return d, false
	case s.kind == handle && actual == handle && target.Stack != n.Stack && n.File == "":
		d = diag.New(wrongReference, v.Place(n.Place), "%q is the handle %q of another stack", label, target.Address).
			Advising("Heat looks for it in the wait condition's own template")
	case target.Nested() != nil && target.File != "" && s.kind == handle && n.File == "":
		d = diag.New(wrongReference, v.Place(n.Place), "%q needs %s, but %q is a nested stack", label, wanted.noun, target.Address)
	case target.Nested() != nil && target.File != "" && s.kind != "heat.scaling_group" && !target.Nested().Template.Outputs.Partial:
		d = diag.New(wrongReference, v.Place(n.Place), "%q needs %s, but gets the ID of the nested stack %q", label, wanted.noun, target.Address).
			Advising("read an output with get_attr, or give that template an output OS::stack_id")
	case actual != "" && actual != s.kind:
		d = diag.New(wrongReference, v.Place(n.Place), "%q needs %s, but %q is %s", label, wanted.noun, target.Address, kinds[actual].noun)
		if wanted.types == nil {
			d = d.Advising("get_resource gives an ID; read an attribute with get_attr")
		}
	case actual == "" && s.kind == handle && n.File == "" && !target.Schema.Vendor: // Heat tests the resource, and not its ID
		d = diag.New(wrongReference, v.Place(n.Place), "%q needs %s, but %q is an %s", label, wanted.noun, target.Address, target.Type)
	default:
		return d, false
	}
	if s.later != "" {
		d = d.AtMost(diag.Warning).Adding(", so %s", s.later)
	}
	return d.Relating(target.Place, "%q is defined here", target.Address), true
}

// judgeName finds a sibling's name, written out where its reference is meant.
func judgeName(n *stack.Node, s slot, v value.Value, label string) (diag.Diagnostic, bool) {
	if !v.Is(value.String) || !v.Origin().Is(value.Literal) || s.kind == handle {
		return diag.Diagnostic{}, false
	}
	sibling := n.Stack.Node(v.Str())
	if sibling == nil || sibling == n || sibling.Exists == value.No || sibling.External || !slices.Contains(kinds[s.kind].types, sibling.Type) ||
		value.Equal(sibling.Property("name"), v) != value.No {
		return diag.Diagnostic{}, false
	}
	return diag.New(nameForReference, v.Place(n.Place), "%q is %s, which is a resource of this template and not its name in the cloud", label, v).
		Advising("refer to it with get_resource").Relating(sibling.Place, "the resource"), true
}

var builtInSlots memo.Shared[*catalog.Type, []slot]

func slotsOf(n *stack.Node) []slot {
	if n.File != "" {
		return constrained(n.Schema.Properties, nil)
	}
	return builtInSlots.Get(n.Schema, func() []slot { return append(constrained(n.Schema.Properties, nil), unconstrained[n.Type]...) })
}

// constrained lists the slots that custom constraints make.
func constrained(schemas catalog.Schemas, above []string) (slots []slot) {
	for name, schema := range schemas {
		if len(schema.Constraints) > 0 || schema.Keys != nil || schema.Item != nil {
			slots = append(slots, slotsIn(schema, append(slices.Clip(above), name))...)
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return strings.Compare(a.path[len(above)], b.path[len(above)]) })
	return slots
}

func slotsIn(schema *catalog.Schema, path []string) []slot {
	slots := constrained(schema.Keys, path)
	if schema.Item != nil {
		slots = append(slots, slotsIn(schema.Item, append(slices.Clip(path), "*"))...)
	}
	for _, c := range schema.Constraints {
		if c.Kind == value.Custom && kinds[c.Text].noun != "" {
			slots = append(slots, slot{path: path, kind: c.Text})
		}
	}
	return slots
}
