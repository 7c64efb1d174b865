package functions

import (
	"strings"

	"heat-ls/internal/value"
)

func choice(date string) *Function {
	f := &Function{
		Name: "if", Role: Chooses, Signature: "if: [condition, then, else]", Snippet: "[${1:condition}, ${2:then}, ${3:else}]",
		Summary: "Gives one of two values, as a condition decides; the other is never looked at.",
		Arguments: []Argument{
			{"condition", operandSummary},
			{"then", "The value when the condition holds."},
			{"else", "The value when it does not."},
		},
		shape: widenedList(3, 3, 2, 3), widened: wallaby,
	}
	if date >= wallaby {
		f.Signature, f.shape, f.widened = "if: [condition, then, else?]", listOf(2, 3), ""
		f.Arguments[2].Summary += " Without it, the entry or item around the call is left out."
	}
	return f
}

// chooses reports whether e is an "if" that has a condition to decide.
func (e *Expr) chooses() bool {
	return e.Form == Call && e.Function.Role == Chooses && len(e.Parts[0].Parts) > 0 && e.Parts[0].Parts[0].condition
}

func choose(e *Expr, s Scope) value.Value {
	arg := e.Parts[0]
	condition, taken, other := arg.Item(0), arg.Item(1), arg.Item(2)
	branch := func(branch *Expr, s Scope) value.Value {
		if branch == nil {
			return value.NewAbsent().Written(e.Place)
		}
		return branch.Eval(s)
	}
	holds := decide(condition, s)
	if holds.IsUnknown() {
		then, otherwise := branch(taken, s.Assume(condition, true)), branch(other, s.Assume(condition, false))
		switch {
		case holds.Marks()&value.Failed != 0:
			return e.failure()
		case then.Is(value.Absent) && otherwise.Is(value.Absent):
			return then
		}
		either := value.NewEither(then, otherwise).From(e.computedFrom(value.NewList(holds, then, otherwise)))
		return bounded(either, e.Place, s).Marked(holds.Marks())
	}
	if !holds.Bool() {
		taken, other = other, taken
	}
	if other != nil {
		s.Skip(other)
	}
	v := branch(taken, s)
	if isHidden(holds) && v.Origin() != nil {
		origin := *v.Origin()
		origin.Secret = true
		v = v.From(&origin)
	}
	return v.Marked(holds.Marks())
}

var equals = &Function{
	Name: "equals", Role: Compares, Signature: "equals: [a, b]", Snippet: "[${1:a}, ${2:b}]",
	Summary:   "Holds if two values are equal. Nothing is converted, so 1 differs from \"1\".",
	Arguments: []Argument{{"a", "One value."}, {"b", "The other value."}},
	shape:     listOf(2, 2), gather: gatherSlots,
	apply: func(_ *call, arg value.Value) value.Value { return value.Equal(arg.Index(0), arg.Index(1)).Value() },
}

const operandSummary = "A condition's name, a boolean, or a call of a condition function."

var not = &Function{
	Name: "not", Role: JoinsConditions, Signature: "not: condition", Snippet: "${1:condition}",
	Summary:   "Holds if a condition does not.",
	Arguments: []Argument{{"condition", operandSummary}},
	shape:     func(c *call, arg *Expr) { c.need(sketch(arg), value.Any&^value.Null, "a condition") },
	apply: func(c *call, arg value.Value) value.Value {
		if !c.need(arg, value.Any&^value.List, "one condition without brackets") {
			return arg
		}
		return negate(c, arg)
	},
}

func cfnNot() *Function {
	f := not.Renamed("Fn::Not")
	f.Signature, f.Snippet, f.shape = "Fn::Not: [condition]", "[${1:condition}]", listOf(1, 1)
	f.apply = func(c *call, arg value.Value) value.Value { return negate(c, arg.Index(0)) }
	return f
}

func negate(c *call, operand value.Value) value.Value {
	holds := c.holds(operand, c.scope)
	return holds.Truth().Not().Value().Marked(holds.Marks())
}

var and = junction("and", "Holds if all of two or more conditions do.", value.No)

var or = junction("or", "Holds if any of two or more conditions does.", value.Yes)

// junction returns a function that looks its operands up until one gives the decisive answer.
func junction(name, summary string, decisive value.Answer) *Function {
	return &Function{
		Name: name, Role: JoinsConditions, Summary: summary,
		Signature: name + ": [condition, condition, ...]", Snippet: "[${1:condition}, ${2:condition}]",
		Arguments: []Argument{{"condition", operandSummary}},
		shape:     listOf(2, unlimited),
		apply: func(c *call, arg value.Value) value.Value {
			answer, marks := decisive.Not(), value.Mark(0)
			for _, operand := range arg.Items() {
				holds := c.holds(operand, c.scope)
				marks |= holds.Marks()
				switch holds.Truth() {
				case decisive:
					return decisive.Value().Marked(marks & value.Hidden)
				case value.Maybe:
					answer = value.Maybe
				}
			}
			return answer.Value().Marked(marks)
		},
	}
}

var contains = &Function{
	Name: "contains", Signature: "contains: [value, list]", Snippet: "[${1:value}, ${2:list}]",
	Summary:   "Tells whether a list has a value, or a string has a substring.",
	Arguments: []Argument{{"value", "What to look for."}, {"list", "The list or string to look in."}},
	shape:     listOf(2, 2), gather: gatherSlots, apply: applyContains,
}

func applyContains(c *call, arg value.Value) value.Value {
	sought, within := arg.Index(0), arg.Index(1)
	if !c.need(within, value.List|value.String, "a list or a string to look in") ||
		!within.MayBe(value.List) && !c.need(sought, value.String, "a string to look for in a string") {
		return arg
	}
	switch {
	case within.Is(value.List):
		return value.Among(sought, within.Values()).Value()
	case arg.Known():
		return value.NewBool(strings.Contains(within.Str(), sought.Str()))
	default:
		return value.Maybe.Value()
	}
}
