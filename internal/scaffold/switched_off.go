package scaffold

import (
	"context"

	"heat-ls/internal/discover"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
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
	off := lists.Filter(t.Resources.All, func(r *template.Resource) bool { return offIn[r.Name] == len(root.Stacks) })
	var parameters []string
	lists.Reach(lists.Map(off, func(r *template.Resource) *functions.Expr { return r.Condition }), func(condition *functions.Expr) (next []*functions.Expr) {
		for _, reference := range functions.References(condition) {
			if reference.Role == functions.ReadsParameter {
				parameters = append(parameters, reference.Name)
			} else if named := t.Conditions.Get(reference.Name); named != nil && reference.Role == functions.Chooses {
				next = append(next, named.Expr)
			}
		}
		return next
	})
	return switchedOff{len(off), lists.SortedSet(parameters)}, ctx.Err()
}
