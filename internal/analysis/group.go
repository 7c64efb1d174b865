package analysis

import (
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// group is the members of a resource that Heat turns into a nested stack.
type group struct {
	// members has one for each position, unless the group is uniform or there are too many.
	members []*member
	// uniform says that the first member stands for all.
	uniform bool
	// size is -1 where it is unknown.
	size int64
	// keys are the members' names. Without them they are the numbers from 0 on that are not removed.
	keys []string
	// removed is sorted.
	removed []int
	// unnamed says that the names are random, or not known.
	unnamed bool
	// variable is the placeholder for a member's name, if there is one. Numbered says that it is replaced by a known text.
	variable string
	numbered bool
}

func (g *group) name(index int) string {
	switch {
	case g.unnamed:
		return "#" + strconv.Itoa(index)
	case g.keys != nil:
		return g.keys[index]
	}
	for _, gap := range g.removed {
		if gap <= index {
			index++
		}
	}
	return strconv.Itoa(index)
}

// position finds a member by its name, in a group whose size is known.
func (g *group) position(name string) (index int, ok bool) {
	if g.keys != nil {
		index = slices.Index(g.keys, name)
		return index, index >= 0
	}
	number, err := strconv.Atoi(strings.TrimPrefix(name, "#"))
	gaps, _ := slices.BinarySearch(g.removed, number)
	index = number - gaps
	return index, err == nil && index >= 0 && int64(index) < g.size && g.name(index) == name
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

// memberList is a group's account of its members, before they are checked.
type memberList struct {
	group
	member func(index int) (typeName, properties value.Value)
	// dropsNulls says that a null property counts as not given.
	dropsNulls bool
}

// listMembers is all that differs between the kinds of group.
func (e *evaluation) listMembers(nesting *template.Nesting, owner definition, view properties.View) memberList {
	switch {
	case nesting.MemberType != "" && nesting.Scaling != nil:
		list := scaledMembers(nesting.Scaling, view)
		list.member = func(int) (value.Value, value.Value) { // the launch configuration is checked by itself
			return value.NewString(nesting.MemberType), value.NewUnknown(value.Map)
		}
		return list
	case nesting.MemberType != "":
		return listDeployments(nesting.MemberType, owner, view)
	case nesting.Types != "":
		return listResourceChain(view.Get(nesting.Types), view.Get(nesting.Properties))
	case nesting.Scaling != nil:
		return e.listScalingGroup(view.Get(nesting.Definition), owner, scaledMembers(nesting.Scaling, view))
	default:
		return listResourceGroup(view.Get(nesting.Definition), owner, view)
	}
}

func (e *evaluation) realizeGroup(owner definition, t *target, list memberList) *group {
	registry := owner.registry.ForChild(owner.name, t.resolution)
	// The registry may have an entry for one member.
	singling := registry.SinglesOutAny() && list.size > 0 && list.size <= MaxMembers && !list.unnamed
	g := new(list.group)
	g.uniform = g.uniform && !singling
	count := list.size
	switch {
	case list.member == nil:
		return g
	case count == 0 && !e.blind:
		e.unit.skips = true
		return g
	case owner.levels >= MaxNesting:
		e.report(diag.New(diag.CheckerLimit, owner.owner, "heat-ls follows at most %d levels of groups", MaxNesting))
		return g
	case g.uniform || count <= 0 || owner.mode != properties.Strict && t.typ.Name != template.ResourceChain:
		count = 1
	}
	realized := map[uint64]*member{}
	for index := range int(min(count, MaxMembers+1)) {
		if e.unit.members >= MaxMembers || index == MaxMembers || e.budget.ctx.Err() != nil {
			e.report(diag.New(diag.CheckerLimit, owner.resource,
				"heat-ls checks at most %d differing members of a group, so the rest are not checked", MaxMembers))
			break
		}
		if index > 0 && !e.Spend(memberWork, owner.resource) {
			break
		}
		name := list.name(index)
		typeName, given := list.member(index)
		key := value.Mix(typeName.Hash(), given.Hash())
		if singling && registry.SinglesOut(name) {
			key = value.HashTexts(key, name)
		}
		if realized[key] == nil {
			e.unit.members++
			def := definition{
				name: name, typeName: typeName, properties: given,
				place: given.Place(owner.place), owner: typeName.Place(owner.owner), resource: owner.resource, partial: owner.partial,
				registry: registry, levels: owner.levels + 1, sure: owner.sure && list.size > 0,
			}
			first := len(e.unit.findings)
			realized[key] = e.realizeMember(def, owner.mode, list.dropsNulls)
			for i := first; i < len(e.unit.findings); i++ {
				e.unit.findings[i].inMember = true
			}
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
		def.properties = def.properties.Without(func(name string, v value.Value) bool { return v.Is(value.Null) && t.typ.Properties[name] != nil })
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

func listResourceGroup(def value.Value, owner definition, view properties.View) memberList {
	variable := view.Get("index_var")
	typeName, given := def.Part("type"), reparsed(def.Part("properties"))
	list := memberList{group: group{size: sizeOf(view.Get("count"))}, dropsNulls: true}
	if survival, policies := owner.registry.SurvivalOf(owner.name), view.Get("removal_policies"); survival != nil {
		list.removed = survival.Removed
	} else if list.unnamed = !policies.Known(); !list.unnamed {
		list.removed = template.RemovedMembers(policies)
	}
	if typeName.Is(value.Null) {
		return list
	}
	numbered := list.size > 0 && !list.unnamed && variable.Is(value.String)
	list.variable, list.numbered = variable.Str(), numbered
	list.uniform = !numbered || !mentions(given, variable.Str())
	list.member = func(index int) (value.Value, value.Value) {
		return typeName, mapStrings(given, variable.Str(), func(text value.Value) value.Value {
			if !numbered {
				return value.NewUnknown(value.String).Like(text)
			}
			return value.NewString(strings.ReplaceAll(text.Str(), variable.Str(), list.name(index))).Like(text)
		})
	}
	return list
}

func listResourceChain(types, given value.Value) memberList {
	if !types.Is(value.List) {
		return memberList{group: group{size: -1}}
	}
	list, given := memberList{group: group{size: int64(types.Len())}}, reparsed(given)
	if types.Len() > 0 {
		list.member = func(index int) (value.Value, value.Value) { return types.Index(index), given }
	}
	return list
}

func scaledMembers(s *template.Scaling, view properties.View) memberList {
	return memberList{group: group{size: sizeOf(firstGiven(view.Get(s.Desired), view.Get(s.Min))), unnamed: true, uniform: true}}
}

func (e *evaluation) listScalingGroup(def value.Value, owner definition, list memberList) memberList {
	if survival := owner.registry.SurvivalOf(owner.name); survival != nil {
		list.size = survival.Size
	}
	typeName := def.Part("type")
	if !typeName.Is(value.Null) {
		list.member = func(int) (value.Value, value.Value) {
			return typeName, reparsed(def.Part("properties"))
		}
	} else if def.Is(value.Map) && list.size != 0 && !owner.partial {
		e.report(diag.New(diag.MissingKey, def.Place(owner.place), `the group's resource needs a "type"`).BlamingKey(def))
	}
	return list
}

func listDeployments(memberType string, owner definition, view properties.View) memberList {
	servers := view.Get("servers")
	list := memberList{group: group{size: -1, unnamed: true, uniform: true}}
	if servers.Is(value.Map) {
		list = memberList{group: group{size: int64(servers.Len()), keys: servers.Keys()}}
	}
	if list.size == 0 || !owner.properties.Is(value.Map) {
		return list
	}
	list.member = func(index int) (value.Value, value.Value) {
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
		return value.NewString(memberType), given.Map()
	}
	return list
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
	case v.HasAlternatives():
		return value.NewEither(v.MapAlternatives(recurse)...).Like(v)
	case v.IsUnknown():
		return v.WithoutSample()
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
