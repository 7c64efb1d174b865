package analysis

import (
	"fmt"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// ofGroup reads an attribute of a group, which mostly means one of its members'.
func (a attributeReading) ofGroup(m *member, name string, path []value.Value) (value.Value, *problem) {
	g, typ, steps := m.group, m.target.typ, path[1:]
	if g == nil {
		g = &group{numbering: numbering{size: -1}}
	}
	scales := typ.Name == template.AutoScalingGroup
	if scales {
		// Its size changes, and its members' names are random.
		g = &group{numbering: numbering{size: -1, unnamed: true}, members: g.members, uniform: true}
	}
	switch own := typ.Attributes[name] != nil; {
	case strings.HasPrefix(name, memberPrefix):
		return a.ofOneMember(g, name, steps)
	case !own && !scales:
		return a.overMembers(g, path, 0, value.List)
	case name == "refs":
		references, _ := a.overMembers(g, nil, 0, value.List)
		return functions.Follow(references, steps), nil
	case name == "refs_map" && len(steps) == 0:
		return a.overMembers(g, nil, 0, value.Map)
	case name != "attributes" && name != "outputs" && name != "outputs_list" || !own:
		return a.declared(m.target, name, len(steps) > 0)
	case len(steps) == 0:
		return value.NewFailed(), &problem{Diagnostic: newProblem(diag.UnknownAttribute, "%q needs the name of a member's attribute after it", name)}
	case name == "outputs_list":
		return a.overMembers(g, steps, 1, value.List)
	default:
		return a.overMembers(g, steps, 1, value.Map)
	}
}

// ofOneMember reads resource.N or resource.N.ATTRIBUTE.
func (a attributeReading) ofOneMember(g *group, name string, steps []value.Value) (value.Value, *problem) {
	position, attribute, named := strings.Cut(strings.TrimPrefix(name, memberPrefix), ".")
	index, found := g.position(position)
	if !found {
		if index = 0; g.size >= 0 && !g.unnamed {
			return value.NewFailed(), &problem{Diagnostic: newProblem(diag.UnknownAttribute, "the group has no member %q: %s", position, g.describe())}
		}
	}
	m := g.at(index)
	offset := 1
	if named {
		steps, offset = append([]value.Value{value.NewString(attribute)}, steps...), 0
	}
	if m == nil {
		return value.NewUnknown(value.Any), nil
	}
	v, p := a.ofMember(m, steps, offset)
	if p != nil && named && p.step == 0 && p.Repair.NearMiss != "" {
		p.Repair.NearMiss = memberPrefix + position + "." + p.Repair.NearMiss
	}
	return v, p
}

func (n numbering) describe() string {
	if n.removed == nil || n.size == 0 {
		return fmt.Sprintf("it has %d, numbered from 0", n.size)
	}
	names := make([]string, min(n.size, MaxMembers))
	for i := range names {
		names[i] = n.name(i)
	}
	return "after its removal_policies it has " + diag.AllOf(names)
}

// ofMember reads a member's attribute, or its reference if path is empty. Offset
// is how far into the group's own path the member's begins.
func (a attributeReading) ofMember(m *member, path []value.Value, offset int) (value.Value, *problem) {
	if len(path) == 0 {
		return a.referenceOf(m), nil
	}
	v, p := a.of(m, path)
	if p != nil {
		p.step += offset
	}
	return v.Anonymous(), p
}

// overMembers gathers an attribute of all members into a list, or a map by position.
func (a attributeReading) overMembers(g *group, path []value.Value, offset int, shape value.Kind) (value.Value, *problem) {
	values := map[*member]value.Value{}
	var first *problem
	for _, m := range g.members {
		if _, done := values[m]; !done {
			v, p := a.ofMember(m, path, offset)
			if values[m] = v; p != nil && (first == nil || p.IsError() && !first.IsError() || p.Severity < first.Severity) {
				first = p
			}
		}
	}
	if g.size < 0 || g.size > MaxMembers || g.size > 0 && g.at(int(g.size)-1) == nil || g.unnamed && shape == value.Map {
		return value.NewUnknown(shape), first
	}
	items := make([]value.Value, g.size)
	for i := range items {
		items[i] = values[g.at(i)]
	}
	if shape == value.List {
		return value.NewList(items...), first
	}
	keys := make([]string, g.size)
	for i := range keys {
		keys[i] = g.name(i)
	}
	return value.NewMap(keys, items), first
}
