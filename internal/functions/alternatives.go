package functions

import (
	"slices"

	"heat-ls/internal/value"
)

const (
	// maxCases is how many alternatives of one unknown are followed one by one.
	maxCases = 16
	// operandDepth is how far below its argument a function finds its operands.
	operandDepth = 2
)

// isOpen reports whether the expression itself offers alternatives for v.
// Those behind a parameter or an attribute do not count: a condition that tests
// the value may keep some of them from ever reaching the call.
func isOpen(v value.Value) bool { return v.HasAlternatives() && !v.Origin().IsRead() }

// mapAlternatives applies f to each alternative of v. It gives false if v has
// none, or too many.
func mapAlternatives(v value.Value, f func(value.Value) value.Value) (value.Value, bool) {
	if !v.HasAlternatives() || len(v.Alternatives()) > maxCases {
		return v, false
	}
	return value.NewEither(v.MapAlternatives(f)...), true
}

// takesEachAlternative is false for the functions that would tell the scope of a
// reference as if no condition stood above it.
func (r Role) takesEachAlternative() bool {
	return r == Computes || r == Substitutes || r == ReadsParameter || r == ReadsMapping
}

// applyToAlternatives improves on an unknown result by applying the function once
// for each alternative of an operand. With two such operands it does not: their
// conditions may rule a combination out.
func (c *call) applyToAlternatives(arg, unknown value.Value) value.Value {
	open := openOperands(nil, arg, operandDepth)
	if len(open) != 1 || c.gaveUp {
		return unknown
	}
	c.again = true
	result, ok := mapAlternatives(open[0], func(alternative value.Value) value.Value {
		if c.failed || c.gaveUp {
			return unknown
		}
		settled := settle(arg, operandDepth, alternative)
		result := c.Function.apply(c, settled)
		if result.Origin() == nil {
			result = result.From(c.computedFrom(settled))
		}
		return result
	})
	if !ok {
		return unknown
	}
	return result
}

// openOperands appends the parts of v that have alternatives, and stops at two.
func openOperands(open []value.Value, v value.Value, depth int) []value.Value {
	if isOpen(v) {
		return append(open, v)
	}
	for i := 0; depth > 0 && !v.Known() && i < v.Len() && len(open) < 2; i++ {
		open = openOperands(open, v.Index(i), depth-1)
	}
	return open
}

// settle puts an alternative in the place of v's one open operand.
func settle(v value.Value, depth int, alternative value.Value) value.Value {
	switch {
	case isOpen(v):
		return alternative
	case depth == 0 || v.Known() || v.IsUnknown():
		return v
	default:
		return v.MapItems(func(item value.Value) value.Value { return settle(item, depth-1, alternative) })
	}
}

func mayVanish(v value.Value) bool { return v.IsUnknown() && v.MayBe(value.Absent) }

// orNull turns absence into null, as Heat does where no list or map surrounds a value.
func orNull(v value.Value) value.Value {
	switch {
	case v.Is(value.Absent):
		return value.Value{}.Like(v)
	case mayVanish(v):
		return value.NewEither(whenPresent(v), value.Value{}.Like(v)).Like(v)
	default:
		return v
	}
}

// whenPresent returns what a value that may vanish is when it does not.
func whenPresent(v value.Value) value.Value {
	all := v.Alternatives()
	complete := len(all) > 0 && len(all) <= maxCases
	present := slices.DeleteFunc(all, func(alternative value.Value) bool { return alternative.MayBe(value.Absent) })
	if !complete {
		present = append(present, value.NewUnknown(v.Possible()&^value.Absent))
	}
	if len(present) == 1 {
		return present[0]
	}
	return value.NewEither(present...).Like(v)
}

// assemble makes e's list or map of the values of its parts, which may be absent.
func (e *Expr) assemble(items []value.Value) value.Value {
	if !slices.ContainsFunc(items, mayVanish) {
		return e.collect(items)
	}
	with := func(f func(value.Value) value.Value) value.Value {
		changed := slices.Clone(items)
		for i, item := range changed {
			if mayVanish(item) {
				changed[i] = f(item)
			}
		}
		return e.collect(changed)
	}
	var result value.Value
	switch {
	case e.vanishTogether(items):
		result = value.NewEither(with(whenPresent), with(func(value.Value) value.Value { return value.NewAbsent() }))
	case e.isList():
		result = value.NewUnknown(value.List)
	default:
		// Any mix of the entries may occur. The other entries can still be checked.
		blurred := with(func(v value.Value) value.Value { return value.NewUnknown(value.Any).Like(v) })
		result = value.NewEither(blurred, value.NewUnknown(value.Map))
	}
	return result.From(e.assembled()).Marked(value.NewList(items...).DeepMarks() & value.Hidden)
}

// vanishTogether reports whether the parts that may vanish are all there or all
// gone: there is only one, or each is a two-argument "if" of the same condition.
func (e *Expr) vanishTogether(items []value.Value) bool {
	var parts []*Expr
	for i, item := range items {
		if mayVanish(item) {
			parts = append(parts, e.Parts[i])
		}
	}
	return len(parts) == 1 || !slices.ContainsFunc(parts, func(part *Expr) bool {
		if !part.chooses() {
			return true
		}
		arg := part.Parts[0]
		return len(arg.Parts) != 2 || arg.Parts[1].chooses() || arg.Parts[0].Node.Hash != parts[0].Parts[0].Parts[0].Node.Hash
	})
}
