package yaql

import (
	"slices"

	"heat-ls/internal/diag"
)

func (t *tables) addMaps() {
	receiver, key := on(mapType), param("key", anything)
	t.functions.add("dict", mapType, newMapLiteral).pairs = entries
	t.functions.add("dict", mapType, fromPairs, param("items", iterable)).pairs = noPairs
	t.methods.add("toDict", mapType, toDict, on(iterable), lazy("keySelector"), optional(lazy("valueSelector")))

	t.methods.add("get", anything, readKeyOr, receiver, key, optional(param("default", anything)))
	t.methods.add("keys", setType, func(c *call) object { return &set{members: c.dict(0), view: true} }, receiver)
	t.methods.add("values", valuesType, func(c *call) object { return &valuesView{c.dict(0).items} }, receiver)
	t.methods.add("items", setType, func(c *call) object { return &set{pairs: c.pairsOf(c.dict(0)), view: true} }, receiver)
	t.methods.add("containsKey", boolType, func(c *call) object { return c.hasMember(&set{members: c.dict(0)}, c.args[1]) },
		receiver, key)
	t.methods.add("containsValue", boolType, func(c *call) object { return c.contains(&valuesView{c.dict(0).items}, c.args[1]) },
		receiver, param("value", anything))

	t.methods.add("set", mapType, func(c *call) object { return c.merged(c.dict(0), newMapLiteral(c).(*dict)) },
		receiver).pairs = entries
	t.methods.add("set", mapType, func(c *call) object { return c.merged(c.dict(0), c.dict(1)) },
		receiver, param("replacements", mapType)).pairs = noPairs
	t.methods.add("set", mapType, setEntry, receiver, key, param("value", anything)).pairs = noPairs
	t.methods.add("delete", mapType, func(c *call) object { return c.without(c.dict(0), &list{items: c.args[1:]}) },
		receiver, repeated(key))
	t.methods.add("deleteAll", mapType, func(c *call) object { return c.without(c.dict(0), c.args[1]) },
		receiver, param("keys", iterable))
	t.methods.add("mergeWith", mapType, func(c *call) object { return c.mergeWith(c.dict(0), c.dict(1), c.intOr(4, 0)) },
		receiver, param("another", mapType), optional(lazy("listMerger")), optional(lazy("itemMerger")),
		optional(param("maxLevels", integer)))
}

func newMapLiteral(c *call) object {
	d := &dict{}
	for _, pair := range c.pairs {
		c.put(d, pair.key, pair.value)
	}
	return d
}

func fromPairs(c *call) object {
	d := &dict{}
	for item := range c.each(c.args[0]) {
		if is(item, stringType|mapType) {
			panic(unsupported{}) // Python takes two characters, or two keys
		}
		var pair []object
		if is(item, iterable) {
			pair = c.collect(c.limit(item, 2))
		}
		if len(pair) < 2 {
			panic(c.failure("each item given to dict must be a list of a key and a value"))
		}
		c.put(d, pair[0], pair[1])
	}
	return d
}

func toDict(c *call) object {
	d := &dict{mutable: true}
	for item := range c.each(c.args[0]) {
		c.put(d, c.run(1, item), c.run(2, item))
	}
	return d
}

func readKey(c *call) object {
	d, key := c.dict(0), c.args[1]
	if item, ok := c.get(d, key); ok {
		return item
	}
	var names []string
	for _, name := range d.keys {
		if name, ok := name.(string); ok {
			names = append(names, name)
		}
	}
	advice := "use get to allow for that"
	name, _ := key.(string)
	if near := diag.NearMiss(name, names); near != "" {
		advice = "did you mean " + show(near) + "?"
	} else if slices.Equal(names, []string{"data"}) {
		advice = "the function's data is under $.data"
	}
	panic(c.telling("the map does not have this key", "the map has no key %s; %s", show(key), advice))
}

func readKeyOr(c *call) object {
	if item, ok := c.get(c.dict(0), c.args[1]); ok {
		return item
	}
	return c.or(2, nil)
}

func (ev *evaluator) pairsOf(d *dict) []object {
	pairs := make([]object, len(d.keys))
	for i, key := range d.keys {
		pairs[i] = ev.newTuple(key, d.items[i])
	}
	return pairs
}

func setEntry(c *call) object {
	d := c.merged(c.dict(0))
	c.put(d, c.args[1], c.args[2])
	return d
}

func (ev *evaluator) without(d *dict, keys object) *dict {
	removed, result := &dict{}, &dict{mutable: true}
	left := len(d.keys)
	for key := range ev.each(keys) {
		// An empty Python dict does not look at the key.
		if left > 0 && ev.addMember(removed, key) {
			if _, ok := ev.get(d, key); ok {
				left--
			}
		}
	}
	for i, key := range d.keys {
		if _, ok := ev.get(removed, key); !ok {
			ev.put(result, key, d.items[i])
		}
	}
	return result
}

// mergeWith merges levels deep, or all the way down for 0.
func (c *call) mergeWith(base, other *dict, levels int64) *dict {
	c.enter()
	defer c.leave()
	result := c.merged(base, other)
	result.mutable = true
	for i, key := range base.keys {
		if item, ok := c.get(other, key); ok {
			c.put(result, key, c.mergeItems(key, base.items[i], item, levels))
		}
	}
	return result
}

func (c *call) mergeItems(key, old, item object, levels int64) object {
	const listMerger, itemMerger = 2, 3
	switch {
	case levels == 1 || !is(item, mapType|listType):
		if c.has(itemMerger) {
			return c.run(itemMerger, old, item)
		}
		return item
	case !is(old, typeOf(item)):
		panic(c.telling("mergeWith can merge a map only into a map, and a list only into a list",
			"mergeWith cannot merge %s into %s, under the key %s", typeOf(item).phrase(), typeOf(old).phrase(), show(key)))
	case typeOf(known(item)) == mapType:
		return c.mergeWith(known(old).(*dict), item.(*dict), max(levels-1, 0))
	case c.has(listMerger):
		return c.run(listMerger, old, item)
	}
	first, second := known(old).(*list), item.(*list)
	if first.mutable != second.mutable {
		panic(c.failure("mergeWith cannot merge a list made by a function such as split with any other; add toList()"))
	}
	unique := c.distinct(c.chained(first, second), func(item object) object { return item })
	return c.newTuple(c.collect(c.limited(unique))...)
}
