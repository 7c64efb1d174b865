package plan

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/bmatcuk/doublestar/v4"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/stack"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// maxRounds bounds how often the new version is evaluated for the members that its groups keep.
const maxRounds = 4

// Unreadable is the error for an earlier version that cannot be compared with.
type Unreadable struct{ Reason }

func (e *Unreadable) Error() string {
	return fmt.Sprintf("the earlier version cannot be read: %s:%d: %s", e.At.File, e.At.Line, e.Message)
}

// Between plans the update of one stack. One of the two may lack it.
func Between(ctx context.Context, before, after Deployment, options Options) (*Plan, error) {
	u := &update{ctx: ctx, old: version{Snapshot: before.Snapshot}, new: version{Snapshot: after.Snapshot}, set: options.Set}
	plan, named := &Plan{Presence: Kept, Verdict: Accepted, Certain: true}, after.Stack
	var earlier, later *analysis.Result
	var found []diag.Diagnostic
	var err error
	if before.Stack == nil {
		plan.Presence = New
	} else if earlier, err = u.readEarlier(&before, plan); err != nil {
		return nil, err
	} else if unread := before.explainCodes(earlier, diag.Syntax, diag.Encoding); unread != nil {
		return nil, &Unreadable{unread[0]}
	} else if u.old.root == nil {
		return nil, &Unreadable{Reason{Message: "this is not a template that heat-ls can read", At: Spot{File: before.Stack.Root, Line: 1}}}
	}
	if after.Stack == nil {
		plan.Presence, named = Gone, before.Stack
	} else {
		after = after.with(options.Set)
		if later, err = u.readLater(&after); err != nil {
			return nil, err
		}
		if found, err = after.Diagnostics(ctx, after.Root, after.Stack); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(found, isPastLimit) {
			plan.Incomplete = "the stack passes a limit of heat-ls"
		}
		for _, argument := range options.Set {
			if after.lists(argument.Name, environmentParameters) {
				plan.Unseen = append(plan.Unseen, fmt.Sprintf("An environment's parameters have %q, which Heat lets win over the command line.", argument.Name))
			}
		}
		u.findRefusals(plan, after, errorsOfHeat(later, found))
	}
	plan.Root, plan.Variant, plan.Environments = named.Root, named.Variant, named.Environments
	if plan.Verdict == Refused {
		return plan, ctx.Err()
	}
	if missing := before.explainCodes(earlier, diag.MissingFile); missing != nil {
		return nil, &Unreadable{missing[0]}
	}

	u.identical = plan.Presence == Kept && isIdentical(before, after, earlier, later)
	u.pairAll()
	u.decideAll()
	if err := u.countServices(before, after, found); err != nil {
		return nil, err
	}
	u.findLateFailures(after, errorsOfHeat(later, found))
	u.listChanges(plan)
	if plan.Presence == Kept {
		u.checkRootParameters(plan, after.gives)
		u.checkKeyPairs(plan)
		plan.Errors = append(plan.Errors, brokenOutputs(after, earlier.Diagnostics, errorsOfHeat(later, found))...)
		doubtNewWarnings(plan, earlier.Diagnostics, found)
		u.listUnseen(plan)
		plan.GoneParameters = gone(&u.old.root.Template.Parameters, &u.new.root.Template.Parameters)
		plan.GoneOutputs = gone(&u.old.root.Template.Outputs, &u.new.root.Template.Outputs)
	}
	if plan.Verdict == Refused {
		plan.Resources, plan.RefusedBy = nil, ""
	}
	if u.cut {
		plan.Incomplete = fmt.Sprintf("heat-ls plans at most %d resources of a stack", stack.MaxNodes)
	}
	markDisposable(plan, slices.Concat(options.Disposable, after.For(plan.Root).DisposableIn(plan.Variant)))
	return plan, ctx.Err()
}

// with gives a deployment its own copy of the stack, with more values.
func (d Deployment) with(values []analysis.Argument) Deployment {
	d.Stack = new(*d.Stack)
	for _, argument := range values {
		if d.declares(argument.Name) {
			d.Stack.Arguments = append(slices.Clip(d.Stack.Arguments), argument)
			d.Stack.Deferred = slices.DeleteFunc(slices.Clone(d.Stack.Deferred), func(name string) bool { return name == argument.Name })
		}
	}
	return d
}

// gives reports whether a parameter of the root gets a value other than a default.
func (d Deployment) gives(parameter string) bool {
	return d.Stack.HasArgument(parameter) || d.lists(parameter, environmentParameters)
}

func environmentParameters(f *environment.File) []environment.Setting { return f.Parameters }
func environmentDefaults(f *environment.File) []environment.Setting   { return f.Defaults }

// lists reports whether one section of some environment has a parameter.
func (d Deployment) lists(parameter string, section func(*environment.File) []environment.Setting) bool {
	return slices.ContainsFunc(d.Stack.Environments, func(path string) bool {
		return slices.ContainsFunc(section(d.File(path).Environment()), func(s environment.Setting) bool { return s.Name == parameter })
	})
}

func (u *update) readEarlier(before *Deployment, plan *Plan) (*analysis.Result, error) {
	*before = before.with(nil)
	before.Stack.Environments = slices.DeleteFunc(slices.Clone(before.Stack.Environments), func(path string) bool {
		missing := !before.File(path).Exists()
		if missing {
			plan.Unseen = append(plan.Unseen, fmt.Sprintf("The earlier version lacks the environment %q, and is taken without it.", filepath.Base(path)))
		}
		return missing
	})
	result, err := before.Analyze(u.ctx, before.Stack)
	if err != nil {
		return nil, err
	}
	u.old.root, plan.read = result.Stack(), result.Files
	if slices.ContainsFunc(result.Diagnostics, isPastLimit) {
		plan.Incomplete = "the earlier version passes a limit of heat-ls"
	}
	return result, nil
}

// readLater evaluates the new version with the members that its groups have after the update.
func (u *update) readLater(after *Deployment) (*analysis.Result, error) {
	u.environments = after.Stack.Environments
	for round := 0; ; round++ {
		result, err := after.Analyze(u.ctx, after.Stack)
		if err != nil {
			return nil, err
		}
		if u.new.root = result.Stack(); u.old.root == nil || u.new.root == nil || round == maxRounds {
			return result, nil
		}
		u.pairAll()
		more := slices.DeleteFunc(u.survivals(), func(s environment.Survival) bool {
			return slices.ContainsFunc(after.Stack.Survivals, func(known environment.Survival) bool { return slices.Equal(known.Path, s.Path) })
		})
		if len(more) == 0 {
			return result, nil
		}
		*after = after.with(nil)
		after.Stack.Survivals = slices.Concat(after.Stack.Survivals, more)
	}
}

func isIdentical(before, after Deployment, earlier, later *analysis.Result) bool {
	sameValue := func(a, b analysis.Argument) bool {
		return a.Name == b.Name && value.Equal(a.Value, b.Value) == value.Yes
	}
	return slices.Equal(earlier.Files, later.Files) && slices.EqualFunc(before.Stack.Arguments, after.Stack.Arguments, sameValue) &&
		!slices.ContainsFunc(later.Files, func(path string) bool { return before.File(path).Text != after.File(path).Text })
}

// markDisposable lets a pattern stand for all that lies below what it matches.
func markDisposable(plan *Plan, patterns []string) {
	for _, c := range plan.Resources {
		c.Disposable = slices.ContainsFunc(patterns, func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, c.Address) || doublestar.MatchUnvalidated(pattern+"/**", c.Address)
		})
	}
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return diag.AllOf(quoted)
}
