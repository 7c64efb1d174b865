package analysis

import (
	"fmt"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// gathers reports whether an attribute of a type may be one of its members'.
func gathers(t *target, name string) bool {
	nesting := template.NestingOf(t.builtIn())
	return name != "show" && nesting != nil && nesting.Template == "" && nesting.Gathers != nil
}

// gathering is how a group's attribute is made of its members'.
type gathering struct {
	// path is read from each member, or if it is empty, the member's reference. Offset is how far into the group's path it begins.
	path   []value.Value
	offset int
	// shape is that of the result, and after are the steps into it.
	shape value.Kind
	after []value.Value
}

// gatheringOf gives false for an attribute that is the group's own.
func gatheringOf(typ *catalog.Type, path []value.Value) (gathering, bool) {
	name, steps := path[0].Str(), path[1:]
	switch own := typ.Attributes[name] != nil; {
	case !own && typ.Name != template.AutoScalingGroup:
		return gathering{path: path, shape: value.List}, true
	case name == "refs":
		return gathering{shape: value.List, after: steps}, true
	case name == "refs_map":
		return gathering{shape: value.Map}, len(steps) == 0
	case name == "outputs_list":
		return gathering{path: steps, offset: 1, shape: value.List}, own
	default:
		return gathering{path: steps, offset: 1, shape: value.Map}, own && (name == "attributes" || name == "outputs")
	}
}

// ofGroup reads an attribute of a group, which mostly means one of its members'.
func (a attributeReading) ofGroup(m *member, name string, path []value.Value) (value.Value, *problem) {
	g := m.group
	if g == nil {
		g = &group{size: -1}
	}
	if m.target.typ.Name == template.AutoScalingGroup {
		// Its size changes, and its members' names are random.
		g = &group{size: -1, unnamed: true, members: g.members, uniform: true}
	}
	if strings.HasPrefix(name, template.MemberPrefix) {
		return a.ofOneMember(g, path)
	}
	switch how, ok := gatheringOf(m.target.typ, path); {
	case !ok:
		return a.declared(m.target, name, path[1:])
	case how.offset > 0 && len(how.path) == 0:
		return value.NewFailed(), &problem{Diagnostic: newProblem(diag.UnknownAttribute, "%q needs the name of a member's attribute after it", name).Later()}
	default:
		v, p := a.overMembers(g, how.path, how.offset, how.shape)
		return functions.Follow(v, how.after), p
	}
}

// splitMemberPath takes apart a path that starts with resource.NAME or resource.NAME.ATTRIBUTE. Named is for the latter.
func splitMemberPath(path []value.Value) (name string, inner []value.Value, named bool) {
	name, attribute, named := strings.Cut(strings.TrimPrefix(path[0].Str(), template.MemberPrefix), ".")
	if named {
		return name, append([]value.Value{value.NewString(attribute)}, path[1:]...), true
	}
	return name, path[1:], false
}

// ofOneMember reads resource.N or resource.N.ATTRIBUTE.
func (a attributeReading) ofOneMember(g *group, path []value.Value) (value.Value, *problem) {
	position, steps, named := splitMemberPath(path)
	index, found := g.position(position)
	if !found {
		if index = 0; g.size >= 0 && !g.unnamed {
			return value.NewFailed(), &problem{Diagnostic: newProblem(diag.UnknownAttribute, "the group has no member %q: %s", position, g.describe()).Later()}
		}
	}
	m := g.at(index)
	offset := 1
	if named {
		offset = 0
	}
	if m == nil {
		return value.NewUnknown(value.Any), nil
	}
	v, p := a.ofMember(m, steps, offset)
	if p != nil && named && p.step == 0 && p.Repair.NearMiss != "" {
		p.Repair.NearMiss = template.MemberPrefix + position + "." + p.Repair.NearMiss
	}
	return v, p
}

func (g *group) describe() string {
	if g.removed == nil || g.size == 0 {
		return fmt.Sprintf("it has %d, numbered from 0", g.size)
	}
	names := make([]string, min(g.size, MaxMembers))
	for i := range names {
		names[i] = g.name(i)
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
