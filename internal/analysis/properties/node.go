package properties

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// site is where a value stands among the properties, and in the template.
type site struct {
	// name is the path by the names that the author wrote, for messages.
	name *syntax.Path
	// route is the path by which translation rules know the value: without list indexes.
	route string
	// place is where the value is written or read, and key where its name is.
	place, key syntax.Place
	// here says that the value's parts are written below place, and keyHere that
	// key is the name itself and not the call that brings it.
	here, keyHere bool
	// order counts the entries before this one in its map.
	order int
	// unchecked values are converted, but held to no constraint.
	unchecked bool
}

// holding returns s for the value v, which may know better where it is.
func (s site) holding(v value.Value) site {
	if origin := v.Origin(); origin != nil {
		s.place = origin.Place
		s.here = origin.IsWritten()
	}
	return s
}

// below returns the site of a part v of the value at s.
func (s site) below(step syntax.Step, v value.Value) site {
	inner := site{name: s.name.Child(step), route: s.route, place: s.place, key: s.place, unchecked: s.unchecked}
	if !step.IsIndex() {
		inner.route = joinRoute(s.route, step.Key)
	}
	origin := v.Origin()
	switch {
	case s.here:
		inner.place = s.place.Child(step)
		inner.key, inner.here, inner.keyHere = inner.place.AsKey(), true, true
		if step.IsIndex() {
			// Items that a condition drops shift the indexes of those after them.
			inner.key = v.Place(inner.place).AsKey()
		}
	case origin != nil && origin.Place.Path != nil && origin.Place.Path.Step == step && !origin.Place.Equal(s.place):
		// A function such as map_merge has moved an entry of this template.
		inner.key, inner.keyHere = origin.Place.AsKey(), true
	}
	return inner.holding(v)
}

func keyStep(name string) syntax.Step { return syntax.Step{Key: name, Index: -1} }

func joinRoute(route, name string) string {
	if route == "" {
		return name
	}
	return route + "." + name
}

// label is the quoted path for a message.
func (s site) label() string { return strconv.Quote(s.name.String()) }

// node is a value as the resource reads it, with what a finding about it needs.
type node struct {
	site
	value value.Value
	// written is false for a default and for what is omitted.
	written bool
	// nonEmpty marks an unknown whose constraints refuse the empty value.
	nonEmpty bool
	// A map or list that has a schema, and a value with alternatives, keep their parts as nodes.
	keys    memo.Map[string, *node]
	items   []*node
	options []*node
}

// refuse takes n out of all further checks, so that one mistake gives one finding.
func (n *node) refuse() *node {
	n.value = value.NewFailed().Like(n.value)
	n.keys, n.items, n.options, n.nonEmpty = nil, nil, nil, false
	return n
}

// mayBeOmitted widens the unknown n, which is not sure to be written at all.
func (n *node) mayBeOmitted() {
	n.value = value.NewUnknown(n.value.Possible() | value.Null).Named(n.value.Symbol()).From(n.value.Origin()).Marked(n.value.Marks())
	n.nonEmpty = false
}

func (n *node) refused() bool { return n.value.Marks()&value.Failed != 0 }

// variants yields each value that the template offers for n.
func (n *node) variants() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n.options == nil {
			yield(n)
		}
		for _, option := range n.options {
			if !option.value.Is(value.Absent) && !yield(option) {
				return
			}
		}
	}
}

// entry returns the value under a key, which is null if there is none.
func (n *node) entry(name string) *node {
	return n.keys.Get(name, func() *node {
		v := n.value.Part(name)
		return &node{site: n.below(keyStep(name), v), value: v, written: !v.Is(value.Null | value.Unknown)}
	})
}

// list returns the items of a list. One unknown stands for those of an unknown list.
func (n *node) list() []*node {
	switch {
	case n.items != nil:
	case n.value.IsUnknown():
		return []*node{{site: n.site, value: value.NewUnknown(value.Any).Marked(n.value.Marks())}}
	case n.value.Is(value.List):
		for i, item := range n.value.Items() {
			n.items = append(n.items, &node{site: n.below(syntax.Step{Index: i}, item), value: item, written: n.written})
		}
	}
	return n.items
}

// find returns the nodes at a rule's path: one, unless the path goes through lists.
func (n *node) find(path string) []*node { return n.walk(path, false) }

// offered returns every value that the template offers at a rule's path.
func (n *node) offered(path string) []*node { return n.walk(path, true) }

func (n *node) walk(path string, intoVariants bool) []*node {
	nodes := []*node{n}
	descend := func(parts func(*node) []*node) {
		var next []*node
		for _, outer := range nodes {
			for _, inner := range parts(outer) {
				if intoVariants {
					next = slices.AppendSeq(next, inner.variants())
				} else {
					next = append(next, inner)
				}
			}
		}
		nodes = next
	}
	for step := range strings.SplitSeq(path, ".") {
		name, isList := strings.CutSuffix(step, "[]")
		descend(func(outer *node) []*node { return []*node{outer.entry(name)} })
		if isList {
			descend((*node).list)
		}
	}
	return nodes
}

// isSet is Python's "is not None".
func (n *node) isSet() value.Answer { return isSet(n.value) }

func isSet(v value.Value) value.Answer {
	switch {
	case !v.MayBe(value.Any &^ value.Null):
		return value.No
	case v.MayBe(value.Null | value.Absent):
		return value.Maybe
	default:
		return value.Yes
	}
}

func (n *node) truth() value.Answer {
	if n.nonEmpty {
		return value.Yes
	}
	return truth(n.value)
}

// truth is Value.Truth, allowing for items that a condition may drop.
func truth(v value.Value) value.Answer {
	if v.Len() > 0 && sureLen(v) == 0 {
		return value.Maybe
	}
	return v.Truth()
}

// sureLen counts the items that no condition can drop.
func sureLen(v value.Value) int {
	if v.Known() {
		return v.Len()
	}
	count := 0
	for _, item := range v.Items() {
		if !item.MayBe(value.Absent) {
			count++
		}
	}
	return count
}

// atKey returns a finding on the name that the value v stands under.
func (s site) atKey(v value.Value, code diag.Code, format string, args ...any) diag.Diagnostic {
	d := diag.New(code, s.key, format, args...)
	if !s.keyHere {
		d = d.BlamingKey(v)
	}
	return d
}

// atValue returns a finding on n's value.
func (n *node) atValue(code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.New(code, n.place, format, args...).Blaming(n.value)
}

// atMap returns a finding about what the map n lacks.
func (n *node) atMap(code diag.Code, format string, args ...any) diag.Diagnostic {
	switch {
	case n.name == nil:
		return diag.New(code, n.key, format, args...)
	case n.here:
		return diag.New(code, n.place.AsKey(), format, args...)
	default:
		return n.atValue(code, format, args...)
	}
}
