package rename

import (
	"fmt"
	"slices"

	"heat-ls/internal/plan"
	"heat-ls/internal/plan/show"
	"heat-ls/internal/workspace"
)

// maxCostStacks is how many stacks a rename is planned in.
const maxCostStacks = 4

// cost says what the update to a renamed resource does in the stack that it harms most. It is "" if no more than the resource goes.
func (r *renaming) cost(after *workspace.Snapshot) string {
	var worst []*plan.Change
	gravest := show.Counted
	stacks := plan.Deployments(after, []string{r.Symbols[0].File})
	for _, renamed := range stacks[:min(len(stacks), maxCostStacks)] {
		update, err := plan.Between(r.ctx, plan.Counterpart(r.index.Snapshot, renamed), renamed, plan.Options{})
		if err != nil {
			continue
		}
		harms := slices.DeleteFunc(update.Resources, func(c *plan.Change) bool {
			return show.SectionOf(c) >= show.Additions || c.MovedTo != "" && c.Harm() == plan.Harmless
		})
		if entries := show.Fold(harms); len(entries) > 0 && show.SectionOf(entries[0].Change) < gravest {
			worst, gravest = harms, show.SectionOf(entries[0].Change)
		}
	}
	if summary := show.Summary(worst); summary != "" {
		return fmt.Sprintf(" That update %s.", summary)
	}
	return ""
}
