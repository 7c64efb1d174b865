package scaffold

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/discover"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// switchedOff tells of the root's resources that no variant creates. A mistake in them is
// only a warning and plan does not see them, which is wrong if a deployment switches them on.
type switchedOff struct {
	resources int
	// parameters are those that their conditions read.
	parameters []string
}

func findSwitchedOff(ctx context.Context, snapshot *workspace.Snapshot, root *discover.Root) (switchedOff, error) {
	t := snapshot.File(root.Path).Template()
	if len(t.Conditions.All) == 0 {
		return switchedOff{}, nil
	}
	offIn := map[string]int{}
	for _, model := range snapshot.Models(ctx, root.Stacks) {
		for _, node := range model.Nodes() {
			if node.Exists == value.No {
				offIn[node.Name]++
			}
		}
	}
	var off switchedOff
	parameters, seen := map[string]bool{}, map[string]bool{}
	for _, resource := range t.Resources.All {
		if offIn[resource.Name] == len(root.Stacks) {
			off.resources++
			addParameters(t, resource.Condition, parameters, seen)
		}
	}
	off.parameters = slices.Sorted(maps.Keys(parameters))
	return off, ctx.Err()
}

// addParameters follows a condition through the named ones that are not seen yet.
func addParameters(t *template.Template, condition *functions.Expr, parameters, seen map[string]bool) {
	for _, reference := range functions.References(condition) {
		if reference.Role == functions.ReadsParameter {
			parameters[reference.Name] = true
		} else if named := t.Conditions.Get(reference.Name); named != nil && reference.Role == functions.Chooses && !seen[reference.Name] {
			seen[reference.Name] = true
			addParameters(t, named.Expr, parameters, seen)
		}
	}
}
