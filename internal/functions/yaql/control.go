package yaql

// addControl adds the functions that choose what to evaluate, bind variables or test types.
func (t *tables) addControl() {
	t.operators.add("and or", anything, shortCircuit, lazy(""), lazy(""))
	t.operators.add("not", boolType, func(c *call) object { return !truth(c.args[0]) }, operand(anything))
	t.operators.add("->", anything, func(c *call) object { return c.eval(c.args[1].(*node), c.args[0].(*scope)) },
		operand(scopeType), lazy(""))

	t.functions.add("let", scopeType, let, repeated(param("value", anything))).pairs = freeNames
	t.functions.add("with", scopeType, let, repeated(param("value", anything)))
	t.methods.add("unpack", scopeType, unpack, on(iterable), repeated(param("name", stringType)))
	t.methods.add("assert", anything, assert, on(anything), lazy("condition"), optional(param("message", stringType)))

	t.functions.add("switch", anything, switchOn).pairs = lazyPairs
	t.functions.add("coalesce", anything, coalesce, repeated(lazy("value")))
	t.functions.add("selectCase", intType, selectCase, repeated(lazy("condition")))
	t.methods.add("switchCase", anything, switchCase, on(integer), repeated(lazy("value")))

	t.functions.add("bool", boolType, func(c *call) object { return truth(c.args[0]) }, param("value", anything))
	for _, test := range []struct {
		name, parameter string
		types           types
	}{
		{"isBoolean", "value", boolType}, {"isInteger", "value", intType}, {"isNumber", "value", number},
		{"isIterable", "value", iterable}, {"isRegex", "value", patternType}, {"isString", "arg", stringType},
		{"isList", "arg", listType}, {"isDict", "arg", mapType}, {"isSet", "arg", setType},
	} {
		t.functions.add(test.name, boolType, func(c *call) object { return is(c.args[0], test.types) },
			param(test.parameter, anything))
	}
}

func shortCircuit(c *call) object {
	if left := c.run(0); truth(left) == (c.name == "or") {
		return left
	}
	return c.run(1)
}

func let(c *call) object {
	s := c.newScope(c.scope, c.args...)
	for _, pair := range c.pairs {
		c.bind(s, pair.keyNode.name, pair.value)
	}
	return s
}

func unpack(c *call) object {
	names := c.args[1:]
	if len(names) == 0 {
		if typeOf(c.args[0]) == iteratorType {
			c.iterate(c.args[0])() // yaql reads one item to count them, and loses it
		}
		return c.newScope(c.scope, c.collect(c.args[0])...)
	}
	items := c.collect(c.limit(c.args[0], int64(len(names)+1)))
	if len(items) != len(names) {
		panic(c.failure("unpack needs as many items as it has names, which is %d", len(names)))
	}
	s := c.newScope(c.scope)
	for i, name := range names {
		c.bind(s, name.(string), items[i])
	}
	return s
}

func assert(c *call) object {
	if is(c.args[0], iteratorType) {
		panic(unsupported{}) // yaql makes it one that can be read again
	}
	const failed = "the assertion fails"
	switch {
	case truth(c.run(1, c.args[0])):
		return c.args[0]
	case c.has(2):
		panic(c.telling(failed, failed+": %s", show(c.args[2])))
	}
	panic(c.failure(failed))
}

func switchOn(c *call) object {
	for _, pair := range c.pairs {
		if truth(c.eval(pair.keyNode, c.scope)) {
			return c.eval(pair.node, c.scope)
		}
	}
	return nil
}

func coalesce(c *call) object {
	for i := range c.args {
		if result := c.run(i); !is(result, nullType) {
			return result
		}
	}
	return nil
}

func selectCase(c *call) object {
	i := 0
	for i < len(c.args) && !truth(c.run(i)) {
		i++
	}
	return int64(i)
}

func switchCase(c *call) object {
	cases, chosen := len(c.args)-1, c.int(0)
	switch {
	case cases == 0:
		return nil
	case chosen < 0 || chosen >= int64(cases):
		return c.run(cases)
	}
	return c.run(int(chosen) + 1)
}
