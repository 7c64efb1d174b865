package proof

import (
	"context"
	"errors"
	"slices"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/plan"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// Impact is the harm that an update does to deployed stacks, by the addresses of their resources.
type Impact struct {
	// Replaced are made anew, and Doubted are if a value that only the cloud knows differs.
	Replaced, Doubted []string
	// LosesData says that one of Replaced holds data, and Fails that the update does not succeed.
	LosesData, Fails bool
	// Unplanned says that resources are replaced, but in no stack that can be planned.
	Unplanned bool
}

// IsNone reports whether an update replaces nothing.
func (i Impact) IsNone() bool { return len(i.Replaced)+len(i.Doubted) == 0 && !i.Fails && !i.Unplanned }

// maxNamed is how many resources a short account names.
const maxNamed = 4

// String ends a sentence that begins "an update".
func (i Impact) String() string { return i.account(maxNamed) }

// Whole is String with every address.
func (i Impact) Whole() string { return i.account(len(i.Replaced) + len(i.Doubted)) }

func (i Impact) account(most int) string {
	var parts []string
	if len(i.Replaced) > 0 {
		parts = append(parts, "replaces "+wording.ShortList(i.Replaced, most, "and"))
	}
	if i.LosesData {
		parts = append(parts, "loses data")
	}
	if len(i.Doubted) > 0 {
		parts = append(parts, "may replace "+wording.ShortList(i.Doubted, most, "and"))
	}
	if i.Fails {
		parts = append(parts, "fails")
	}
	if i.Unplanned {
		return "replaces these resources wherever they are deployed"
	}
	return strings.Join(parts, ", and ")
}

// impactOf plans the update of each stack. If that touches nothing though resources have changed
// their type or place, they are switched off or their stack has errors, and the templates alone may show what others may deploy.
func impactOf(ctx context.Context, after *workspace.Snapshot, stacks, blind []plan.Deployment, claim Claim) (Impact, error) {
	impact, err := planAll(ctx, after, stacks, claim)
	if err == nil && impact.IsNone() && claim.Rebuilds {
		impact, err = planAll(ctx, after, blind, claim)
		impact.Unplanned = impact.IsNone()
	}
	return impact, err
}

func planAll(ctx context.Context, after *workspace.Snapshot, stacks []plan.Deployment, claim Claim) (Impact, error) {
	each := make([]Impact, len(stacks))
	err := parallel.Each(ctx, len(stacks), nil, func(i int) (err error) {
		each[i], err = planOne(ctx, stacks[i], plan.Deployment{Snapshot: after, Root: stacks[i].Root, Stack: stacks[i].Stack}, claim)
		return err
	})
	var whole Impact
	for _, i := range each {
		whole = Impact{slices.Concat(whole.Replaced, i.Replaced), slices.Concat(whole.Doubted, i.Doubted), whole.LosesData || i.LosesData, whole.Fails || i.Fails, false}
	}
	whole.Replaced = lists.Distinct(whole.Replaced)
	whole.Doubted = lists.Distinct(slices.Concat(whole.Replaced, whole.Doubted))[len(whole.Replaced):]
	return whole, err
}

func planOne(ctx context.Context, before, after plan.Deployment, claim Claim) (impact Impact, err error) {
	update, err := plan.Between(ctx, before, after, plan.Options{})
	if errors.As(err, new(*plan.Unreadable)) || err == nil && (update.Verdict == plan.Refused || update.Incomplete != "") {
		return impact, nil
	} else if err != nil {
		return impact, err
	}
	// Where the values are proved the same, only what is certain counts.
	proved := !claim.Rebuilds && claim.Attributes == nil
	harms := slices.DeleteFunc(update.Resources, func(c *plan.Change) bool {
		return c.AtWorst < plan.Replace || c.Action == plan.Add || c.Nests && c.Action != plan.Fail || proved && !c.Certain
	})
	if len(harms) == 0 {
		return impact, nil
	}
	// Some resources are replaced by any update.
	idle, err := plan.Between(ctx, before, before, plan.Options{})
	if err != nil {
		return impact, err
	}
	anyway := map[string]plan.Action{}
	for _, c := range idle.Resources {
		anyway[c.Address] = c.AtWorst
	}
	for _, c := range harms {
		switch {
		case anyway[c.Address] >= c.AtWorst:
		case c.Action == plan.Fail && (c.Certain || claim.Rebuilds):
			impact.Fails = true
		case c.Action < plan.Replace || !c.Certain && !claim.Rebuilds:
			impact.Doubted = append(impact.Doubted, c.Address)
		default:
			impact.Replaced, impact.LosesData = append(impact.Replaced, c.Address), impact.LosesData || c.Harm() == plan.LosesData
		}
	}
	return impact, nil
}
