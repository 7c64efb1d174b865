package analysis

import (
	"context"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

// The limits of heat-ls itself. Past one, the rest of the stack is still checked.
const (
	// MaxMembers is how many differing members of one group are checked.
	MaxMembers = 2000
	// MaxNestedStacks is how many distinct nested stacks are checked under one root.
	MaxNestedStacks = 5000
	// MaxUnits is how many parameters, conditions, resources, members and outputs
	// the nested stacks under one root may have in all.
	MaxUnits = 400_000
	// MaxNesting is how many levels of templates and groups are followed.
	MaxNesting = 32
	// MaxWork bounds the costly values, queries and patterns under one root, in the
	// measure of functions.Scope.Spend.
	MaxWork = 64
)

// The defaults of Heat's limits.
const (
	heatMaxDepth     = 5
	heatMaxResources = 1000
	heatMaxFileSize  = 512 << 10
	heatMaxRequest   = 1 << 20
)

// memberWork is what each further member of a group counts as, if they differ.
const memberWork = 1.0 / 1000

// budget is what is left of one analysis. A unit that it stops is not kept for later.
type budget struct {
	ctx  context.Context
	work float64
}

// Spend keeps many calls that are each within the limits from adding up without bound.
func (e *evaluation) Spend(work float64, at syntax.Place) bool {
	if e.budget.work < MaxWork {
		e.budget.work += work
		e.unit.work += work
		return true
	}
	e.unit.starved = true
	e.report(limitReached(at,
		"this stack has used up the limit of %d units of costly work, so large values, groups, yaql and patterns are not checked from here on", MaxWork))
	return false
}

// limitReached reports a limit that all that follows in the file would pass too.
func limitReached(place syntax.Place, format string, args ...any) diag.Diagnostic {
	d := diag.New(diag.CheckerLimit, place, format, args...)
	d.Scope = diag.PerFile
	return d
}
