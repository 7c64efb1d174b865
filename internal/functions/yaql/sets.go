package yaql

import (
	"slices"
	"strings"
)

func (t *tables) addSets() {
	receiver, right, values := on(setType), param("right", setType), repeated(param("value", anything))
	t.functions.add("set", setType, func(c *call) object { return c.toSet(c.limited(c.unpacked())) }, values)
	t.methods.add("toSet", setType, func(c *call) object { return c.toSet(c.args[0]) }, on(iterable))
	t.methods.add("union", setType, union, receiver, right)
	t.methods.add("intersect", setType, intersect, receiver, right)
	t.methods.add("difference", setType, difference, receiver, right)
	t.methods.add("symmetricDifference", setType, symmetricDifference, receiver, right)
	t.methods.add("add", setType, func(c *call) object { return c.newSet(c.receiverSet().items(), c.args[1:]) }, receiver, values)
	t.methods.add("remove", setType, func(c *call) object { return c.newSet(c.members(c.receiverSet(), c.newSet(c.args[1:]), false)) },
		receiver, values)
}

// addMember reports whether the member is new.
func (ev *evaluator) addMember(members *dict, member object) bool {
	before := len(members.keys)
	ev.put(members, member, nil)
	return len(members.keys) > before
}

func (ev *evaluator) hasMember(s *set, member object) bool {
	if s.members == nil {
		panic(unsupported{}) // an items view takes what it is asked for apart
	}
	_, ok := ev.get(s.members, member)
	return ok
}

func (ev *evaluator) newSet(groups ...[]object) *set {
	s := &set{members: &dict{}}
	for _, member := range slices.Concat(groups...) {
		ev.addMember(s.members, member)
	}
	return s
}

func (ev *evaluator) toSet(collection object) *set {
	if s, ok := collection.(*set); ok {
		return ev.newSet(s.items())
	}
	return ev.newSet(ev.collect(collection))
}

// members returns those of s that are, or are not, in other.
func (ev *evaluator) members(s, other *set, shared bool) []object {
	return slices.DeleteFunc(slices.Clone(s.items()), func(member object) bool { return ev.hasMember(other, member) != shared })
}

func (ev *evaluator) subset(s, other *set) bool {
	if s.members == nil {
		panic(unsupported{})
	}
	return len(ev.members(s, other, false)) == 0
}

func compareSets(c *call) object {
	small, large := c.args[0].(*set), c.args[1].(*set)
	if strings.HasPrefix(c.name, ">") {
		small, large = large, small
	}
	return c.subset(small, large) && (strings.HasSuffix(c.name, "=") || len(small.items()) < len(large.items()))
}

func (c *call) receiverSet() *set {
	s := c.args[0].(*set)
	if s.view {
		panic(c.failure("%q does not work on a map's keys or items; add toSet()", c.name))
	}
	return s
}

func union(c *call) object { return c.newSet(c.receiverSet().items(), c.args[1].(*set).items()) }

// intersect takes its members from the set that Python does, since 1, 1.0 and true are one member.
func intersect(c *call) object {
	from, other := c.args[1].(*set), c.receiverSet()
	switch {
	case from.members == nil:
		panic(unsupported{})
	case !from.view && len(from.items()) > len(other.items()):
		from, other = other, from
	}
	return c.newSet(c.members(from, other, true))
}

func difference(c *call) object {
	return c.newSet(c.members(c.receiverSet(), c.toSet(c.args[1]), false))
}

func symmetricDifference(c *call) object {
	left, right := c.receiverSet(), c.toSet(c.args[1])
	return c.newSet(c.members(left, right, false), c.members(right, left, false))
}
