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

const (
	// TimeoutWork is what a query or a pattern that runs into its limit counts as; see Scope.Spend.
	TimeoutWork = 8
	// freeWork is what a call may do uncounted, so that ordinary ones always run.
	freeWork = 1.0 / 100
)

type limit struct {
	most int
	unit string
	// work is what reaching the limit counts as.
	work float64
}

var (
	sizeLimit        = limit{MaxValueSize, "bytes in a computed value", 1}
	depthLimit       = limit{MaxValueDepth, "levels in a computed value", 0}
	itemLimit        = limit{MaxItems, "items made by one call", 8}
	combinationLimit = limit{MaxCombinations, "combinations in a repeat", 8}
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
	if work := l.work * float64(amount) / float64(l.most); work > max(c.spent, freeWork) && !c.gaveUp {
		c.gaveUp, c.spent = !c.scope.Spend(work-c.spent, c.namePlace()), work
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
