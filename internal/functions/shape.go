package functions

import (
	"math"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

const unlimited = math.MaxInt

// sketch is what can be said of e's value without a scope.
func sketch(e *Expr) value.Value {
	switch e.Form {
	case Constant:
		return e.Value
	case ListOf:
		return value.NewUnknown(value.List).Written(e.Place)
	case MapOf:
		return value.NewUnknown(value.Map).Written(e.Place)
	default:
		return value.NewUnknown(value.Any).Written(e.Place)
	}
}

// writtenAs reports whether e is written as a value of one of kinds, and not
// produced by a call, and otherwise fails the call.
func (c *call) writtenAs(e *Expr, kinds value.Kind, what string) bool {
	if e.Form == Call && !e.unreadable() {
		c.fail(c.at(e.Place, "needs %s written out, not a call of %s", what, e.Function.Name))
		return false
	}
	return c.need(sketch(e), kinds, what)
}

// writtenList checks that the argument is written as a list of least to most items.
func (c *call) writtenList(arg *Expr, least, most int) bool {
	if !c.writtenAs(arg, value.List, "a list of the form "+c.form()) {
		return false
	}
	if n := len(arg.Node.Items()); n < least || n > most {
		c.fail(c.wrongLength(arg))
	}
	return !c.failed
}

func (c *call) wrongLength(arg *Expr) diag.Diagnostic {
	return c.at(c.namePlace(), "takes %s, not %s", c.form(), wording.Count(len(arg.Node.Items()), "item"))
}

// listOf is the shape of a list with least to most items.
func listOf(least, most int) func(*call, *Expr) {
	return func(c *call, arg *Expr) { c.writtenList(arg, least, most) }
}

// widenedList is the shape of a list with least to most items, which in the
// function's widened version may have from laterLeast to laterMost.
func widenedList(least, most, laterLeast, laterMost int) func(*call, *Expr) {
	return func(c *call, arg *Expr) {
		if n := len(arg.Node.Items()); (n < least || n > most) && laterLeast <= n && n <= laterMost {
			c.fail(raising(c.wrongLength(arg), c.Function.widened))
			return
		}
		c.writtenList(arg, least, most)
	}
}

// unpacked is the shape of n operands that Heat takes from a list, or from the
// keys of a map, so that {a, b} works like [a, b].
func unpacked(n int) func(*call, *Expr) {
	return func(c *call, arg *Expr) {
		if !arg.isMap() || len(arg.Node.Entries()) != n {
			c.writtenList(arg, n, n)
		}
	}
}

// elements returns what Python yields from a list or a map: items or keys.
func elements(v value.Value) value.Value {
	if !v.Is(value.Map) {
		return v
	}
	keys := lists.Map(v.Keys(), func(key string) value.Value { return keyOf(v, key) })
	return value.NewList(keys...).From(v.Origin()).Marked(v.Marks())
}

// writtenMap checks that the argument is written as a map with the required
// keys. A closed map has no key beyond the function's own.
func (c *call) writtenMap(arg *Expr, closed bool, required ...string) bool {
	if !c.writtenAs(arg, value.Map, "a map of the form "+c.form()) {
		return false
	}
	missing := lists.Filter(required, func(key string) bool { return arg.Node.Entry(key) == nil })
	stray := false
	for _, entry := range arg.Node.Entries() {
		if slices.Contains(c.Function.Keys, entry.Name) {
			continue
		}
		meant := slices.Index(missing, diag.NearMiss(entry.Name, missing))
		if meant < 0 && !closed {
			continue
		}
		d := c.at(arg.Place.Key(entry.Name).AsKey(), "has no key %s", value.NewString(entry.Name))
		c.fail(d.Offering(entry.Name, c.Function.Keys))
		if meant >= 0 {
			missing = slices.Delete(missing, meant, meant+1)
		} else {
			stray = true
		}
	}
	// A stray key is most likely the missing one under a wrong name.
	if len(missing) > 0 && !stray {
		c.fail(c.at(c.namePlace(), "lacks %s; it takes %s", diag.AllOf(missing), c.form()))
	}
	return !c.failed
}
