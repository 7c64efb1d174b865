package outcome

import (
	"context"

	"heat-ls/internal/analysis"
	"heat-ls/internal/discover"
	"heat-ls/internal/functions"
	"heat-ls/internal/workspace"
)

// Trail says who sets a parameter, and goes on up for as long as a caller only
// hands over a parameter of its own. It is empty if that is not known.
func Trail(snapshot *workspace.Snapshot, use *analysis.Use, parameter string) []analysis.Source {
	sources := use.Sources(use.Parameter(parameter))
	if len(sources) == 0 {
		return nil
	}
	trail := sources[:1]
	if passed := passed(snapshot, use, trail[0]); passed != nil && passed.Form == functions.Call && passed.Function.Role.MayReadParameter() {
		for _, read := range functions.References(passed) {
			if read.Role.MayReadParameter() {
				return append(trail, Trail(snapshot, use.Caller, read.Name)...)
			}
		}
	}
	return trail
}

// passed returns what the caller wrote for a parameter, or nil.
func passed(snapshot *workspace.Snapshot, use *analysis.Use, source analysis.Source) *functions.Expr {
	if source.Kind != analysis.FromCaller || source.Place.File != use.Caller.File {
		return nil
	}
	caller := snapshot.File(use.Caller.File).Template()
	return caller.Dialect.Language.Parse(caller.Doc.Node(source.Place.Path), source.Place)
}

// maxRootStacks is how many of a root's stacks are analysed to find the one that a use is of.
const maxRootStacks = 12

// StackOf returns the stack that a root's use is of, or nil.
func StackOf(ctx context.Context, snapshot *workspace.Snapshot, root *analysis.Use) *discover.Stack {
	stacks := snapshot.Discovery().Stacks(root.File)
	for _, stack := range stacks[:min(len(stacks), maxRootStacks)] {
		if stack.Root != root.File { // its own come first
			break
		}
		if result, err := snapshot.Analyze(ctx, stack); err == nil && result.Root == root {
			return stack
		}
	}
	return nil
}
