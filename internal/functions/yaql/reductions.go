package yaql

import "unicode/utf8"

// addReductions adds the functions that make one value from a sequence.
func (t *tables) addReductions() {
	receiver, collection := on(iterable), param("collection", iterable)
	initial, fallback := optional(param("initial", anything)), optional(param("default", anything))
	for _, sized := range []parameter{
		param("sequence", listType), param("dict", mapType), param("string", stringType),
		param("set", setType), param("collection", iteratorType),
	} {
		t.both("len", intType, length, sized)
	}
	t.methods.add("count", intType, length, receiver)
	t.both("any", boolType, anyHolds, collection, optional(lazy("predicate")))
	t.both("all", boolType, allHold, collection, optional(lazy("predicate")))
	t.methods.add("contains", boolType, func(c *call) object { return c.contains(c.args[0], c.args[1]) },
		receiver, param("value", anything))
	t.methods.add("first last", anything, firstOrLast, receiver, fallback)
	t.methods.add("single", anything, single, receiver)
	t.methods.add("indexOf lastIndexOf", intType, indexOf, receiver, param("item", anything))
	t.methods.add("indexWhere lastIndexWhere", intType, func(c *call) object { return c.indexWhere(c.predicate()) },
		receiver, lazy("predicate"))
	t.methods.add("sum", anything, sum, receiver, initial)
	t.methods.add("max min", anything, func(c *call) object { return c.fold(1, c.extreme) }, receiver, initial)
	t.methods.add("aggregate reduce", anything, aggregate, receiver, lazy("selector"), optional(param("seed", anything)))
}

func length(c *call) object {
	switch o := c.args[0].(type) {
	case string:
		return int64(utf8.RuneCountInString(o))
	case *list:
		return int64(len(o.items))
	case *dict:
		return int64(len(o.items))
	case *set:
		return int64(len(o.items()))
	}
	return int64(len(c.collect(c.args[0])))
}

// anyHolds without a predicate asks only whether there is an item.
func anyHolds(c *call) object {
	for item := range c.each(c.args[0]) {
		if !c.has(1) || truth(c.run(1, item)) {
			return true
		}
	}
	return false
}

func allHold(c *call) object {
	for item := range c.each(c.args[0]) {
		if !truth(c.run(1, item)) {
			return false
		}
	}
	return true
}

func (c *call) mustHave(result object) object {
	if result == (omitted{}) {
		panic(c.failure("%q is called on an empty collection, and is given nothing to return for that", c.name))
	}
	return result
}

func firstOrLast(c *call) object {
	result := c.args[1]
	for item := range c.each(c.args[0]) {
		if result = item; c.name == "first" {
			break
		}
	}
	return c.mustHave(result)
}

func single(c *call) object {
	items := c.collect(c.limit(c.args[0], 2))
	if len(items) != 1 {
		panic(c.failure(`"single" needs a collection of exactly one item`))
	}
	return items[0]
}

func indexOf(c *call) object {
	return c.indexWhere(func(item object) bool { return c.equal(item, c.args[1]) })
}

func (c *call) indexWhere(matches func(object) bool) int64 {
	found, i := int64(-1), int64(0)
	for item := range c.each(c.args[0]) {
		if matches(item) {
			if found = i; c.name == "indexOf" || c.name == "indexWhere" {
				break
			}
		}
		i++
	}
	return found
}

// fold combines the items, starting from the optional argument seed.
func (c *call) fold(seed int, combine func(total, item object) object) object {
	total := c.args[seed]
	for item := range c.each(c.args[0]) {
		if total != (omitted{}) {
			item = combine(total, item)
			c.checkMemory(item)
		}
		total = item
	}
	return c.mustHave(total)
}

func sum(c *call) object {
	return c.fold(1, func(total, item object) object { return c.apply("+", total, item) })
}

func aggregate(c *call) object {
	return c.fold(2, func(total, item object) object { return c.run(1, total, item) })
}
