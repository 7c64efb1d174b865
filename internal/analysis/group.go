package analysis

import (
	"strconv"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

const (
	resourceGroupType = "OS::Heat::ResourceGroup"
	resourceChainType = "OS::Heat::ResourceChain"
	scalingGroupType  = "OS::Heat::AutoScalingGroup"
)

// group is the members of a resource that Heat turns into a nested stack.
type group struct {
	// size is -1 where it is unknown.
	size int64
	// members has one for each position, unless one stands for all or there are too many.
	members []*member
	uniform bool
}

// at returns the member at a position, or nil if it was not checked.
func (g *group) at(index int) *member {
	if g.uniform {
		index = 0
	}
	if index >= len(g.members) {
		return nil
	}
	return g.members[index]
}

// roster is a group's account of its members.
type roster struct {
	// size is -1 where it is unknown.
	size int64
	// uniform says that the first member stands for all.
	uniform bool
	member  func(index int) listed
}

// listed is one member of a roster.
type listed struct {
	typeName, properties value.Value
	// dropsNulls says that a null property counts as not given.
	dropsNulls bool
}

type lister func(*evaluation, definition, properties.View) roster

// memberListers is all that differs between the kinds of group.
var memberListers = map[string]lister{
	resourceGroupType:                     listResourceGroup,
	resourceChainType:                     listResourceChain,
	scalingGroupType:                      listScalingGroup,
	"OS::Heat::SoftwareDeploymentGroup":   listDeployments("OS::Heat::SoftwareDeployment"),
	"OS::Heat::SoftwareDeployments":       listDeployments("OS::Heat::SoftwareDeployment"),
	"OS::Heat::StructuredDeploymentGroup": listDeployments("OS::Heat::StructuredDeployment"),
	"OS::Heat::StructuredDeployments":     listDeployments("OS::Heat::StructuredDeployment"),
}

func (e *evaluation) realizeGroup(owner definition, t *target, list roster) *group {
	g := &group{size: list.size, uniform: list.uniform}
	count := list.size
	switch {
	case list.member == nil:
		return g
	case count == 0 && !e.blind:
		e.unit.skips = true
		return g
	case owner.levels >= MaxNesting:
		e.add(finding{Diagnostic: diag.New(diag.CheckerLimit, owner.owner, "heat-ls follows at most %d levels of groups", MaxNesting)})
		return g
	case list.uniform || count <= 0 || owner.mode != properties.Strict && t.typ.Name != resourceChainType:
		count = 1
	}

	registry := owner.registry.ForChild(owner.name, t.resolution)
	realized := map[uint64]*member{}
	for index := range int(min(count, MaxMembers+1)) {
		if e.unit.members >= MaxMembers || e.run.ctx.Err() != nil {
			e.add(finding{Diagnostic: diag.New(diag.CheckerLimit, e.template.Resources.Get(e.unit.id.name).Place.AsKey(),
				"heat-ls checks at most %d differing members of a group, so the rest are not checked", MaxMembers)})
			break
		}
		entry := list.member(index)
		key := value.Mix(entry.typeName.Hash(), entry.properties.Hash())
		if realized[key] == nil {
			e.unit.members++
			def := definition{
				name: strconv.Itoa(index), typeName: entry.typeName, properties: entry.properties,
				place: entry.properties.Place(owner.place), owner: entry.typeName.Place(owner.owner), partial: owner.partial,
				registry: registry, levels: owner.levels + 1, sure: owner.sure && list.size > 0,
			}
			realized[key] = e.realizeMember(def, owner.mode, entry.dropsNulls)
		}
		g.members = append(g.members, realized[key])
	}
	return g
}

func (e *evaluation) realizeMember(def definition, ownerMode properties.Mode, dropsNulls bool) *member {
	t := e.targetOf(def)
	if ownerMode != properties.Strict {
		def.mode = properties.Preview
	} else if dropsNulls && t.typ != nil && def.properties.Is(value.Map) {
		def.properties = without(def.properties, func(name string, v value.Value) bool { return v.Is(value.Null) && t.typ.Properties[name] != nil })
	}
	return e.realize(def, t)
}

// sizeOf reads a count, which is -1 if it is unknown.
func sizeOf(count value.Value) int64 {
	if size, ok := count.Int(); ok {
		return max(size, 0)
	}
	return -1
}

// field reads one key of a member's definition, which may itself be unknown.
func field(definition value.Value, key string) value.Value {
	if definition.IsUnknown() {
		return value.NewUnknown(value.Any).Marked(definition.Marks()).From(definition.Origin())
	}
	v, _ := definition.Get(key)
	return v
}

func listResourceGroup(_ *evaluation, _ definition, view properties.View) roster {
	def, variable := view.Get("resource_def"), view.Get("index_var")
	typeName, given := field(def, "type"), reparsed(field(def, "properties"))
	list := roster{size: sizeOf(view.Get("count"))}
	if typeName.Is(value.Null) {
		return list
	}
	// Removed members leave gaps in the numbering.
	numbered := list.size > 0 && view.Get("removal_policies").Truth() == value.No
	list.uniform = !numbered || !variable.Is(value.String) || !mentions(given, variable.Str())
	if list.size > 0 && !numbered {
		list.size = -1
	}
	list.member = func(index int) listed {
		return listed{typeName, mapStrings(given, variable.Str(), func(text value.Value) value.Value {
			if !numbered || !variable.Is(value.String) {
				return value.NewUnknown(value.String).Like(text)
			}
			return value.NewString(strings.ReplaceAll(text.Str(), variable.Str(), strconv.Itoa(index))).Like(text)
		}), true}
	}
	return list
}

func listResourceChain(_ *evaluation, _ definition, view properties.View) roster {
	types, given := view.Get("resources"), reparsed(view.Get("resource_properties"))
	if !types.Is(value.List) {
		return roster{size: -1}
	}
	list := roster{size: int64(types.Len())}
	if types.Len() > 0 {
		list.member = func(index int) listed { return listed{typeName: types.Index(index), properties: given} }
	}
	return list
}

func listScalingGroup(e *evaluation, owner definition, view properties.View) roster {
	def := view.Get("resource")
	list := roster{size: sizeOf(firstGiven(view.Get("desired_capacity"), view.Get("min_size"))), uniform: true}
	typeName := field(def, "type")
	if !typeName.Is(value.Null) {
		list.member = func(int) listed { return listed{typeName: typeName, properties: reparsed(field(def, "properties"))} }
	} else if def.Is(value.Map) && list.size != 0 && !owner.partial {
		e.add(finding{Diagnostic: diag.New(diag.MissingKey, def.Place(owner.place), `the group's resource needs a "type"`).BlamingKey(def)})
	}
	return list
}

func listDeployments(memberType string) lister {
	return func(_ *evaluation, owner definition, view properties.View) roster {
		servers := view.Get("servers")
		list := roster{size: -1, uniform: true}
		if servers.Is(value.Map) {
			list.size, list.uniform = int64(servers.Len()), false
		}
		if list.size == 0 || !owner.properties.Is(value.Map) {
			return list
		}
		list.member = func(index int) listed {
			var given value.MapBuilder
			for _, name := range owner.properties.Keys() {
				if name != "servers" && view.Given(name) {
					given.Set(name, view.Get(name))
				}
			}
			given.Set("server", value.NewUnknown(value.String))
			if list.size > 0 {
				given.Set("server", servers.Index(index))
			}
			return listed{typeName: value.NewString(memberType), properties: given.Map()}
		}
		return list
	}
}

// mentions reports whether some string value in v holds part.
func mentions(v value.Value, part string) bool {
	for _, item := range v.Items() {
		if mentions(item, part) {
			return true
		}
	}
	for _, alternative := range v.Alternatives() {
		if mentions(alternative, part) {
			return true
		}
	}
	if sample, ok := v.Sample(); ok {
		return mentions(sample, part)
	}
	return v.Is(value.String) && strings.Contains(v.Str(), part)
}

// mapStrings applies f to each string value in v that holds part.
func mapStrings(v value.Value, part string, f func(value.Value) value.Value) value.Value {
	recurse := func(item value.Value) value.Value { return mapStrings(item, part, f) }
	switch {
	case !mentions(v, part):
		return v
	case v.Is(value.String):
		return f(v)
	case v.IsUnknown() && v.Alternatives() == nil:
		return v.WithoutSample()
	case v.IsUnknown():
		offered := v.Alternatives()
		for i := range offered {
			offered[i] = recurse(offered[i])
		}
		return value.NewEither(offered...).Like(v)
	default:
		return v.MapItems(recurse)
	}
}

// reparsed gives up on data that looks like a call, because Heat writes a member
// into a generated template and parses that again.
func reparsed(v value.Value) value.Value {
	if sample, ok := v.Sample(); ok {
		return value.NewListOf(reparsed(sample)).Like(v)
	}
	if !v.Is(value.List | value.Map) {
		return v
	}
	if keys := v.Keys(); len(keys) == 1 && functions.HOT("2015-04-30").Values.Lookup(keys[0]) != nil {
		return value.NewUnknown(value.Any).Like(v)
	}
	return v.MapItems(reparsed)
}
