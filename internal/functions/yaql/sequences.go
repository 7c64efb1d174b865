package yaql

import (
	"math"
	"slices"

	"heat-ls/internal/lists"
)

// addSequences adds the functions that make one sequence from others, most of them lazily.
func (t *tables) addSequences() {
	receiver, collection := on(iterable), param("collection", iterable)
	predicate, selector := lazy("predicate"), lazy("selector")
	position, item, count := param("position", integer), param("value", anything), param("count", integer)
	method := func(names string, body func(*call) object, parameters ...parameter) {
		t.methods.add(names, iteratorType, body, append([]parameter{receiver}, parameters...)...)
	}

	t.functions.add("list", listType, func(c *call) object { return c.newTuple(c.collect(c.limited(c.unpacked()))...) }, repeated(item))
	t.methods.add("toList", listType, func(c *call) object { return c.newTuple(c.collect(c.args[0])...) }, receiver)
	t.functions.add("range", iteratorType, func(c *call) object { return c.between(0, c.int(0), 1) }, param("stop", integer))
	t.functions.add("range", iteratorType, func(c *call) object { return c.between(c.int(0), c.int(1), c.intOr(2, 1)) },
		param("start", integer), param("stop", integer), optional(param("step", integer)))
	t.functions.add("sequence", iteratorType, sequence, optional(param("start", integer)), optional(param("step", integer)))
	t.methods.add("repeat", iteratorType, repeat, on(anything), optional(param("times", integer)))

	method("where filter", func(c *call) object { return c.filtered(c.args[0], c.predicate()) }, predicate)
	method("select map", func(c *call) object { return c.mapped(c.args[0], c.lambda(1)) }, selector)
	method("selectMany", func(c *call) object { return c.spliced(c.mapped(c.args[0], c.lambda(1)), iterable, 1) }, selector)
	method("flatten", func(c *call) object { return c.spliced(c.args[0], iterable, MaxDepth) })
	method("limit take", func(c *call) object { return c.limit(c.args[0], c.count(1)) }, count)
	method("skip", skip, count)
	method("takeWhile", takeWhile, predicate)
	method("skipWhile", skipWhile, predicate)
	method("reverse", reverse)
	method("slice", slice, param("length", integer))
	method("zip", zip, repeated(collection))
	method("concat", func(c *call) object { return c.chained(c.args...) }, repeated(collection))
	t.functions.add("concat", iteratorType, func(c *call) object { return c.chained(c.args...) },
		param("first list", iterable), repeated(collection))
	method("groupBy", groupBy, lazy("keySelector"), optional(lazy("valueSelector")), optional(lazy("aggregator")))
	method("accumulate", accumulate, selector, optional(param("seed", anything)))
	method("join", joinSequences, param("collection2", iterable), predicate, selector)
	method("delete", func(c *call) object { return c.replaceRange(c.position(2, 1)) }, position, optional(count))
	method("replace", func(c *call) object { return c.replaceRange(c.position(3, 1), c.args[2]) }, position, item, optional(count))
	t.methods.add("insert", listType, insertInList, on(listType), position, item)
	t.methods.add("insert", iteratorType, func(*call) object { panic(unsupported{}) }, on(iterable&^(listType|setType)), position, item)
	t.methods.add("splitAt", listType, splitAt, receiver, param("index", integer))
	t.methods.add("defaultIfEmpty", iterable, defaultIfEmpty, receiver, param("default", iterable))

	t.both("append", iteratorType, func(c *call) object { return c.chained(c.args[0], c.newTuple(c.args[1:]...)) }, collection, repeated(item))
	t.both("distinct", iteratorType, func(c *call) object { return c.distinct(c.args[0], c.lambda(1)) },
		collection, optional(lazy("keySelector")))
	t.both("enumerate", iteratorType, enumerate, collection, optional(param("start", integer|nullType)))
}

// unpacked is the arguments, with each lazy sequence among them replaced by its items.
func (c *call) unpacked() *iterator { return c.spliced(&list{items: c.args}, iteratorType, MaxDepth) }

func (c *call) count(i int) int64 {
	if c.int(i) < 0 {
		panic(c.failure("%q cannot count a negative number of items", c.name))
	}
	return c.int(i)
}

func (ev *evaluator) between(start, stop, step int64) *iterator {
	if step == 0 {
		panic(ev.failure("the step of range is zero"))
	}
	return ev.newIterator(func() (object, bool) {
		if step > 0 && start >= stop || step < 0 && start <= stop {
			return nil, false
		}
		current := start
		start = calculateInts("+", start, step)
		return current, true
	})
}

func sequence(c *call) object {
	if (typeOf(c.or(0, nil))|typeOf(c.or(1, nil)))&boolType != 0 {
		panic(unsupported{}) // the first item may stay a boolean
	}
	next, step := c.intOr(0, 0), c.intOr(1, 1)
	return c.newIterator(func() (object, bool) {
		current := next
		next = calculateInts("+", next, step)
		return current, true
	})
}

func repeat(c *call) object {
	c.share(c.args[0])
	endless := c.newIterator(func() (object, bool) { return c.args[0], true })
	if times := c.intOr(1, -1); times >= 0 {
		return c.limit(endless, times)
	}
	return endless
}

func (ev *evaluator) limit(collection object, count int64) *iterator {
	next := ev.iterate(collection)
	return ev.newIterator(func() (object, bool) {
		if count--; count < 0 {
			return nil, false
		}
		return next()
	})
}

func skip(c *call) object {
	left := c.count(1)
	return c.filtered(c.args[0], func(object) bool {
		left--
		return left < 0
	})
}

func takeWhile(c *call) object {
	next, holds := c.iterate(c.args[0]), c.predicate()
	return c.newIterator(func() (object, bool) {
		item, ok := next()
		return item, ok && holds(item)
	})
}

func skipWhile(c *call) object {
	skipping, holds := true, c.predicate()
	return c.filtered(c.args[0], func(item object) bool {
		skipping = skipping && holds(item)
		return !skipping
	})
}

func reverse(c *call) object {
	items := c.newTuple(c.collect(c.args[0])...).items
	slices.Reverse(items)
	return c.newIterator(c.fromSlice(items))
}

func slice(c *call) object {
	rest := c.newIterator(c.iterate(c.args[0]))
	return c.newIterator(func() (object, bool) {
		items := c.collect(c.limit(rest, c.count(1)))
		return c.newTuple(items...), len(items) > 0
	})
}

// zip is not fused as other iterators are: each time it is asked, it reads its sources again.
func zip(c *call) object {
	sources := lists.Map(c.args, c.iterate)
	return &iterator{next: func() (object, bool) {
		row := make([]object, len(sources))
		for i, next := range sources {
			var ok bool
			if row[i], ok = next(); !ok {
				return nil, false
			}
		}
		return c.newTuple(row...), true
	}}
}

func (ev *evaluator) distinct(collection object, key func(object) object) *iterator {
	seen := &dict{}
	return ev.filtered(collection, func(item object) bool { return ev.addMember(seen, key(item)) })
}

func enumerate(c *call) object {
	next := c.or(1, int64(0))
	return c.newIterator(deferred(func() source {
		if next == nil {
			panic(c.failure("enumerate cannot start from null"))
		}
		return c.mapped(c.args[0], func(item object) object {
			index := asInt(next)
			next = calculateInts("+", index, 1)
			return c.newMutableList(index, item)
		}).next
	}))
}

func groupBy(c *call) object {
	groups := &dict{}
	for item := range c.each(c.args[0]) {
		member, key := c.run(2, item), c.run(1, item)
		group, ok := c.get(groups, key)
		if !ok {
			group = c.newMutableList()
			c.put(groups, key, group)
		}
		c.share(member)
		group.(*list).items = append(group.(*list).items, member)
	}
	return c.mapped(&list{items: c.pairsOf(groups)}, func(pair object) object {
		key, group := pair.(*list).items[0], pair.(*list).items[1]
		if c.has(3) {
			group = c.aggregateGroup(group)
		}
		return c.newTuple(key, group)
	})
}

// aggregateGroup runs groupBy's aggregator. If that fails, or may, yaql tries it
// again in the way of an older version, which is not implemented.
func (c *call) aggregateGroup(group object) object {
	defer func() {
		if stop := recover(); stop != nil {
			if err, ok := stop.(*Error); ok && err.Kind == Failed {
				stop = unsupported{}
			}
			panic(stop)
		}
	}()
	before := c.givenUp
	result := c.run(3, group)
	if c.givenUp != before {
		panic(undecided{})
	}
	return result
}

func accumulate(c *call) object {
	next, total, started := c.iterate(c.args[0]), c.args[2], false
	return c.newIterator(func() (object, bool) {
		if started || !c.has(2) {
			item, ok := next()
			switch {
			case !ok && !started:
				panic(c.failure("accumulate needs a seed for an empty collection"))
			case !ok:
				return nil, false
			case started:
				item = c.run(1, total, item)
			}
			total = item
		}
		started = true
		c.share(total)
		return total, true
	})
}

func joinSequences(c *call) object {
	if typeOf(c.args[1]) == iteratorType {
		panic(unsupported{}) // yaql remembers its items as it goes
	}
	rows := c.mapped(c.args[0], func(left object) object {
		matches := c.filtered(c.args[1], func(right object) bool { return truth(c.run(2, left, right)) })
		return c.mapped(matches, func(right object) object { return c.run(3, left, right) })
	})
	return c.spliced(rows, iterable, 1)
}

// replaceRange drops count items from the position in argument 1, or all for a
// negative count, and puts the replacement, if any, where the first of them was.
func (c *call) replaceRange(count int, replacement ...object) *iterator {
	next, start, i := c.iterate(c.args[0]), c.position(1, 0), -1
	end := start + count
	if count < 0 {
		end = math.MaxInt
	}
	return c.newIterator(func() (object, bool) {
		for {
			item, ok := next()
			if i++; !ok || i < start || i >= end {
				return item, ok
			}
			if len(replacement) > 0 {
				item, replacement = replacement[0], nil
				return item, true
			}
		}
	})
}

func insertInList(c *call) object {
	items := c.collect(c.args[0])
	return c.newMutableList(slices.Insert(items, sliceBound(c.position(1, 0), len(items)), c.args[2])...)
}

func splitAt(c *call) object {
	items := c.collect(c.args[0])
	i := sliceBound(c.position(1, 0), len(items))
	return c.newMutableList(c.newTuple(items[:i]...), c.newTuple(items[i:]...))
}

func defaultIfEmpty(c *call) object {
	switch {
	case typeOf(c.args[0]) != iteratorType && truth(c.args[0]):
		return c.args[0]
	case typeOf(c.args[0]) == iteratorType && len(c.collect(c.limit(c.args[0], 1))) > 0:
		panic(unsupported{}) // yaql makes it one that can be read again
	}
	return c.args[1]
}
