package yaql

import (
	"slices"
	"strings"
)

func (t *tables) addOperators() {
	binary := func(symbols string, left, right, returns types, body func(*call) object) {
		t.operators.add(symbols, returns, body, operand(left), operand(right))
	}
	t.operators.add(listOperator, listType, newListLiteral, repeated(operand(anything)))
	t.operators.add(mapOperator, mapType, newMapLiteral).pairs = entries

	binary(".", mapType, stringType, anything, readKey)
	binary(".", iterable, stringType, iteratorType, readKeyOfEach)
	binary(".", timeType, stringType, anything, nil)

	binary("=", anything, anything, boolType, func(c *call) object { return c.equal(c.args[0], c.args[1]) })
	binary("!=", anything, anything, boolType, func(c *call) object { return !c.equal(c.args[0], c.args[1]) })
	const comparisons = "< <= > >="
	binary(comparisons, number, number, boolType, compare)
	binary(comparisons, stringType, stringType, boolType, compare)
	binary(comparisons, nullType, anything, boolType, compare)
	binary(comparisons, anything, nullType, boolType, compare)
	binary(comparisons, setType, setType, boolType, compareSets)
	binary(comparisons, timeType, timeType, boolType, nil)

	binary("in", stringType, stringType, boolType, func(c *call) object { return strings.Contains(c.string(1), c.string(0)) })
	binary("in", anything, iterable, boolType, func(c *call) object { return c.contains(c.args[1], c.args[0]) })

	binary("+ - * / mod", number, number, number, calculate)
	t.operators.add("+", number, func(c *call) object { return c.args[0] }, operand(number))
	t.operators.add("-", number, func(c *call) object { return negate(c.args[0]) }, operand(number))
	binary("+", stringType, stringType, stringType, concatenate)
	binary("+", iterable, iterable, listType|setType|iteratorType, addCollections)
	binary("+", mapType, mapType, mapType, func(c *call) object { return c.merged(c.dict(0), c.dict(1)) })
	binary("-", setType, setType, setType, difference)
	for _, repeatable := range []types{stringType, listType} {
		binary("*", repeatable, integer, repeatable, func(c *call) object { return c.multiply(c.args[0], c.int(1)) })
		binary("*", integer, repeatable, repeatable, func(c *call) object { return c.multiply(c.args[1], c.int(0)) })
	}
	binary("+ - /", timeType, timeType, timeType|floatType, nil)
	binary("* /", timeType, number, timeType, nil)
	binary("*", number, timeType, timeType, nil)
	t.operators.add("+ -", timeType, nil, operand(timeType))

	t.operators.add(indexOperator, anything, readKey, operand(mapType), operand(anything))
	t.operators.add(indexOperator, anything, readKeyOr, operand(mapType), operand(anything), operand(anything))
	t.operators.add(indexOperator, anything, readItem, operand(listType), operand(integer))
}

func newListLiteral(c *call) object {
	bytes := 0
	for _, item := range c.args {
		bytes += leastSize(item)
	}
	c.checkBytes(bytes)
	return c.newTuple(c.args...)
}

func readKeyOfEach(c *call) object {
	return c.mapped(c.args[0], func(item object) object {
		c.enter()
		defer c.leave()
		result := c.apply(".", item, c.args[1])
		c.checkMemory(result)
		return result
	})
}

func readItem(c *call) object {
	items, i := c.args[0].(*list).items, c.int(1)
	if i < 0 {
		i += int64(len(items))
	}
	if i < 0 || i >= int64(len(items)) {
		panic(c.telling("the list has no item at this index",
			"a list of length %d has no item at index %s", len(items), show(c.args[1])))
	}
	return items[i]
}

// compare orders numbers or strings. Null comes before everything else.
func compare(c *call) object {
	var order int
	switch left, right := c.args[0], c.args[1]; {
	case left == nil || right == nil:
		order = int(asInt(is(right, nullType)) - asInt(is(left, nullType)))
	case typeOf(left) == stringType:
		order = strings.Compare(c.string(0), c.string(1))
	default:
		order = compareNumbers(left, right)
	}
	if order == 0 {
		return strings.HasSuffix(c.name, "=")
	}
	return order < 0 == strings.HasPrefix(c.name, "<")
}

func addCollections(c *call) object {
	switch left := c.args[0].(type) {
	case *list:
		if right, ok := c.args[1].(*list); ok && !left.mutable && !right.mutable {
			return c.newTuple(slices.Concat(left.items, right.items)...)
		}
	case *set:
		if right, ok := c.args[1].(*set); ok && !left.view && !right.view {
			return union(c)
		}
	}
	return c.chained(c.args...)
}

func (ev *evaluator) multiply(o object, times int64) object {
	if times < 0 {
		// yaql's estimate of the size grows with a negative count too.
		ev.checkBytes(int(1-max(times, -MaxSize)) * emptyASCIIBytes)
		times = 0
	}
	if s, ok := o.(string); ok {
		ev.reserve(times, len(s))
		times = min(times, MaxSize)
		// yaql estimates the size beforehand, and counts too much for text that is not ASCII.
		ev.checkBytes(emptyASCIIBytes + int(times)*(stringSize(s)-emptyASCIIBytes))
		return strings.Repeat(s, int(times))
	}
	l := o.(*list)
	ev.reserve(times, len(l.items))
	result := ev.newTuple(slices.Repeat(l.items, int(min(times, MaxSize)))...)
	result.mutable = l.mutable
	return result
}

func (ev *evaluator) contains(collection, wanted object) bool {
	if s, ok := collection.(*set); ok {
		return ev.hasMember(s, wanted)
	}
	for item := range ev.each(collection) {
		if ev.equal(item, wanted) {
			return true
		}
	}
	return false
}
