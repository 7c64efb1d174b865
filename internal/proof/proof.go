// Package proof checks that an edit keeps what a set of files means, and says what
// an update to the edited files would do to a deployed stack.
package proof

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/plan"
	"heat-ls/internal/workspace"
)

// Claim says how the stacks may differ after an edit. The zero Claim allows no difference.
type Claim struct {
	// Successors are built-in types that take the place of others. What reads such a resource may differ too.
	Successors []Succession
	// Attributes give what others of the same resource gave. A New of "" is the resource's reference.
	Attributes []Succession
	Merges     []Merge
	Move       *Move
	// Rebuilds says that Heat replaces some resource wherever it is deployed, even if no stack here shows it.
	Rebuilds bool
}

// Succession is an old name and the one that follows it.
type Succession struct{ Old, New string }

// Move says that some resources of a template are now nested in its resource Into.
type Move struct {
	File      string
	Resources []string
	Into      string
}

// Merge says that a resource of a template has become the property of another, Into.
type Merge struct{ File, Resource, Into, Property string }

// And allows what either claim does.
func (c Claim) And(other Claim) Claim {
	return Claim{slices.Concat(c.Successors, other.Successors), slices.Concat(c.Attributes, other.Attributes), slices.Concat(c.Merges, other.Merges), cmp.Or(c.Move, other.Move), c.Rebuilds || other.Rebuilds}
}

// Verdict is the outcome of a proof. Its text is safe to show.
type Verdict struct {
	// Objection is the first difference that the claim does not cover, or "".
	Objection string
	Impact    Impact
}

// Check compares two snapshots that differ in some files. It evaluates every stack that
// they are part of, and each template alone with all its parameters unknown, which
// covers the values and the conditions that no stack has. The edit may add no error.
func Check(ctx context.Context, before, after *workspace.Snapshot, changed []string, claim Claim) (Verdict, error) {
	if objection, err := newMistake(ctx, before, after, changed); objection != "" || err != nil {
		return Verdict{Objection: objection}, err
	}
	stacks, blind := stacksOf(before, changed), blindStacks(before, changed)
	all := slices.Concat(stacks, blind)
	objections := make([]string, len(all))
	err := parallel.Each(ctx, len(all), nil, func(i int) error {
		old, err := before.Analyze(ctx, all[i].Stack)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(old.Diagnostics, diag.Diagnostic.IsPastLimit) {
			objections[i] = "its stack passes a limit of heat-ls, so the result cannot be compared"
			return nil
		}
		edited, err := after.Analyze(ctx, all[i].Stack)
		if err == nil {
			objections[i] = compare(old.Stack(), edited.Stack(), claim)
		}
		return err
	})
	if objection := cmp.Or(objections...); objection != "" || err != nil {
		return Verdict{Objection: objection}, err
	}
	impact, err := impactOf(ctx, after, stacks, blind, claim)
	return Verdict{Impact: impact}, err
}

// Foresee gives only the impact of Check, for an edit that is part of one that has passed.
func Foresee(ctx context.Context, before, after *workspace.Snapshot, changed []string, claim Claim) (Impact, error) {
	return impactOf(ctx, after, stacksOf(before, changed), blindStacks(before, changed), claim)
}

func stacksOf(snapshot *workspace.Snapshot, paths []string) (all []plan.Deployment) {
	for _, root := range lists.Distinct(slices.Concat(lists.Map(paths, snapshot.Discovery().Reaching)...)) {
		for _, stack := range slices.Concat(root.Stacks, root.Unlisted) {
			all = append(all, plan.Deployment{Snapshot: snapshot, Root: root, Stack: stack})
		}
	}
	return all
}

func blindStacks(snapshot *workspace.Snapshot, paths []string) (all []plan.Deployment) {
	for _, path := range paths {
		if snapshot.Kind(path) == files.Template {
			alone, names := snapshot.Discovery().Alone(path), snapshot.File(path).Template().Parameters.Names
			blind := &discover.Stack{Root: path, Guessed: true, Deferred: names}
			all = append(all, plan.Deployment{Snapshot: snapshot, Root: alone, Stack: blind})
		}
	}
	return all
}

// newMistake describes an error, sure or not, that the stacks have only afterwards. An edit
// may move and reword the errors that they had, so only their number for each rule counts.
func newMistake(ctx context.Context, before, after *workspace.Snapshot, changed []string) (string, error) {
	old, err := before.Check(ctx, changed, nil)
	if err != nil {
		return "", err
	}
	edited, err := after.Check(ctx, changed, nil)
	if err != nil {
		return "", err
	}
	type kind struct {
		code     diag.Code
		severity diag.Severity
	}
	surplus, said := map[kind]int{}, map[string]bool{}
	for _, f := range old.Findings {
		surplus[kind{f.Code, f.Severity}]--
		said[f.Message] = true
	}
	for _, f := range edited.Findings {
		surplus[kind{f.Code, f.Severity}]++
	}
	objection := ""
	for _, f := range edited.Findings {
		isMistake := f.Severity == diag.Error || f.Severity == diag.Warning && f.Code.Rule().Severity == diag.Error
		if isMistake && surplus[kind{f.Code, f.Severity}] > 0 && (objection == "" || !said[f.Message]) {
			objection = fmt.Sprintf("it would bring a new %s: %s", f.Severity, f.Message)
		}
	}
	return objection, nil
}
