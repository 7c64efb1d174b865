package yaql

import (
	"math"
	"math/big"

	"heat-ls/internal/value"
)

func (t *tables) addNumbers() {
	t.functions.add("int", intType, toInt, param("value", anything))
	t.functions.add("float", floatType, toFloat, param("value", anything))
	t.functions.add("abs", number, absolute, param("op", number))
	t.functions.add("sign", intType, func(c *call) object { return int64(compareNumbers(c.args[0], int64(0))) },
		param("num", number))
	t.functions.add("max min", anything, func(c *call) object { return c.extreme(c.args[0], c.args[1]) },
		param("a", anything), param("b", anything))
	t.functions.add("bitwiseAnd bitwiseOr bitwiseXor", integer, bitwise, param("left", integer), param("right", integer))
	t.functions.add("bitwiseNot", intType, func(c *call) object { return ^c.int(0) }, param("arg", integer))
}

// smallInt ends the evaluation for an integer beyond 64 bits.
func smallInt(i *big.Int) int64 {
	if !i.IsInt64() {
		panic(unsupported{})
	}
	return i.Int64()
}

// finiteFloat ends the evaluation for an infinity or a NaN.
func finiteFloat(f float64) float64 {
	if !finite(f) {
		panic(unsupported{})
	}
	return f
}

func calculate(c *call) object {
	left, right := c.args[0], c.args[1]
	if (c.name == "/" || c.name == "mod") && !truth(right) {
		panic(c.failure("the divisor of %q is zero", c.name))
	}
	if typeOf(left)|typeOf(right) == intType {
		return calculateInts(c.name, c.int(0), c.int(1))
	}
	return finiteFloat(calculateFloats(c.name, asFloat(left), asFloat(right)))
}

// calculateInts rounds quotients down, so that a remainder has the divisor's sign.
func calculateInts(operator string, left, right int64) int64 {
	a, b := big.NewInt(left), big.NewInt(right)
	switch operator {
	case "+":
		return smallInt(a.Add(a, b))
	case "-":
		return smallInt(a.Sub(a, b))
	case "*":
		return smallInt(a.Mul(a, b))
	}
	remainder := left % right
	if remainder != 0 && remainder < 0 != (right < 0) {
		remainder += right
	}
	if operator == "mod" {
		return remainder
	}
	return smallInt(a.Quo(a.Sub(a, big.NewInt(remainder)), b))
}

func calculateFloats(operator string, a, b float64) float64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	}
	remainder := math.Mod(a, b)
	if remainder != 0 && remainder < 0 != (b < 0) {
		return remainder + b
	}
	return math.Copysign(remainder, b)
}

func negate(o object) object {
	if f, ok := o.(float64); ok {
		return -f
	}
	return calculateInts("-", 0, asInt(o))
}

func absolute(c *call) object {
	if math.Signbit(asFloat(c.args[0])) {
		return negate(c.args[0])
	}
	return c.args[0]
}

// parsed returns the argument as a number: null is 0, and a string is read by parse.
func (c *call) parsed(wanted string, parse func(string) (value.Value, bool)) value.Value {
	o := c.args[0]
	if is(o, nullType|boolType|number|stringType) {
		v, _ := scalar(known(o))
		if !v.Is(value.String) {
			return v
		}
		c.spend(len(v.Str()))
		if v, ok := parse(v.Str()); ok {
			return v
		}
	}
	panic(c.telling("the argument cannot be read as "+wanted, "%s cannot be read as %s", show(o), wanted))
}

func toInt(c *call) object {
	v, _ := value.ToInteger(c.parsed("an integer", value.ParseInt))
	return smallInt(v.BigInt())
}

func toFloat(c *call) object { return finiteFloat(c.parsed("a number", value.ParseFloat).Float()) }

// extreme is the larger or the smaller of two, by the name of the call.
func (c *call) extreme(a, b object) object {
	if truth(c.apply(">", b, a)) == (c.name == "max") {
		return b
	}
	return a
}

func bitwise(c *call) object {
	result := c.int(0) ^ c.int(1)
	switch c.name {
	case "bitwiseAnd":
		result = c.int(0) & c.int(1)
	case "bitwiseOr":
		result = c.int(0) | c.int(1)
	}
	if typeOf(c.args[0])|typeOf(c.args[1]) == boolType {
		return result != 0
	}
	return result
}
