package functions

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// The limits on what evaluation builds. Past one, the value is unknown and a
// diag.CheckerLimit finding names the limit.
const (
	// MaxValueSize bounds the bytes of a computed value, as value.Value.Size counts them.
	MaxValueSize = 4 << 20
	// MaxValueDepth bounds how deep the lists and maps of a computed value nest.
	MaxValueDepth = 1000
	// MaxItems bounds the items and entries that one call makes.
	MaxItems = 250_000
	// MaxCombinations bounds the rounds of one repeat.
	MaxCombinations = 50_000
)

type limit struct {
	most int
	unit string
}

var (
	sizeLimit        = limit{MaxValueSize, "bytes in a computed value"}
	depthLimit       = limit{MaxValueDepth, "levels in a computed value"}
	itemLimit        = limit{MaxItems, "items made by one call"}
	combinationLimit = limit{MaxCombinations, "combinations in a repeat"}
)

func (l limit) passed(place syntax.Place) diag.Diagnostic {
	return diag.New(diag.CheckerLimit, place, "this value is not checked, because it passes the limit of %d %s", l.most, l.unit)
}

// within reports whether the call may go on to build something of that amount.
func (c *call) within(l limit, amount int) bool {
	if amount > l.most && !c.gaveUp {
		c.gaveUp = true
		c.report(l.passed(c.namePlace()))
	}
	return !c.gaveUp
}

// bounded returns v, or an unknown if v is too large. Values share their parts,
// so a chain of references can double one at no cost until something reads it.
func bounded(v value.Value, place syntax.Place, s Scope) value.Value {
	passed := sizeLimit
	if v.Size() <= MaxValueSize {
		if v.Depth() <= MaxValueDepth {
			return v
		}
		passed = depthLimit
	}
	s.Report(Problem{Evaluating, passed.passed(place)})
	return value.NewUnknown(v.Possible()).Like(v)
}
