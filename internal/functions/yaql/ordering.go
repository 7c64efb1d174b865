package yaql

import (
	"slices"
	"strings"
)

// ordering is the result of orderBy. It sorts when first read, and can be read again.
type ordering struct {
	collection object
	// fields are the calls of orderBy and thenBy, each with its selector.
	fields []*call
	items  []object
	done   bool
	sharing
}

func (t *tables) addOrdering() {
	t.methods.add("orderBy orderByDescending", orderingType,
		func(c *call) object { return &ordering{collection: c.args[0], fields: []*call{c}} }, on(iterable), lazy("selector"))
	t.methods.add("thenBy thenByDescending", orderingType, thenBy, on(orderingType), lazy("selector"))
}

func thenBy(c *call) object {
	o := c.args[0].(*ordering)
	o.fields = append(o.fields, c)
	return o
}

// sorted need not compare the pairs that Python does. Any sort compares the items
// that end up side by side, and so meets a failure if there is one.
func (ev *evaluator) sorted(o *ordering) []object {
	if ev.touch(o.sharing); o.done {
		return o.items
	}
	ev.enter()
	defer ev.leave()
	s, isSet := o.collection.(*set)
	if isSet {
		o.items = slices.Clone(s.items())
	} else {
		o.items = ev.collect(o.collection)
	}
	for _, item := range o.items {
		ev.share(item)
	}
	reader := ev.at
	slices.SortStableFunc(o.items, func(a, b object) int {
		order := ev.compareByFields(o.fields, a, b)
		if order == 0 && isSet && !s.view {
			panic(unsupported{}) // the result depends on the set's order
		}
		return order
	})
	ev.at, o.done = reader, true
	return o.items
}

func (ev *evaluator) compareByFields(fields []*call, a, b object) int {
	for _, field := range fields {
		ev.at = field.args[1].(*node).span
		left, right := field.sortKey(a), field.sortKey(b)
		direction := 1
		if strings.HasSuffix(field.name, "Descending") {
			direction = -1
		}
		if truth(ev.apply("<", left, right)) {
			return -direction
		}
		if truth(ev.apply(">", left, right)) {
			return direction
		}
	}
	return 0
}

// sortKey runs the selector. It stops where the pairs compared would matter after
// all: sets are only partly ordered, and an iterator changes when it is read.
func (c *call) sortKey(item object) object {
	c.sorting++
	defer func() { c.sorting-- }()
	key := c.run(1, item)
	if typeOf(key) == setType {
		panic(unsupported{})
	}
	return key
}
