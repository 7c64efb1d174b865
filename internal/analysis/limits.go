package analysis

import (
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

// Spend keeps many calls that are each within the limits from adding up without bound.
func (e *evaluation) Spend(work float64, at syntax.Place) bool {
	if e.run.work < MaxWork {
		e.run.work += work
		e.unit.work += work
		return true
	}
	e.unit.starved = true
	e.add(finding{oncePerFile: true, Diagnostic: diag.New(diag.CheckerLimit, at,
		"this stack has used up the limit of %d very large or slow evaluations, so large values, yaql and patterns are not checked from here on", MaxWork)})
	return false
}
