package plan

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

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
	u := &update{ctx: ctx, old: version{Deployment: before}, new: version{Deployment: after}, set: options.Set}
	named := cmp.Or(after.Stack, before.Stack)
	plan := &Plan{Root: named.Root, Variant: named.Variant, Environments: named.Environments, Presence: Kept, Verdict: Accepted, Certain: true}
	for _, read := range []func(*Plan) error{u.readEarlier, u.readLater} {
		if err := read(plan); err != nil {
			return nil, err
		}
	}
	if u.findRefusals(plan); plan.Verdict == Refused {
		return plan, ctx.Err()
	}
	if missing := u.old.explainCodes(diag.MissingFile); missing != nil {
		return nil, &Unreadable{missing[0]}
	}

	u.identical = plan.Presence == Kept && isIdentical(u.old, u.new)
	if err := u.decideAll(); err != nil {
		return nil, err
	}
	u.listChanges(plan)
	if plan.Presence == Kept {
		u.compareRoots(plan)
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

// compareRoots adds what belongs to no one resource.
func (u *update) compareRoots(plan *Plan) {
	u.checkRootParameters(plan)
	u.checkKeyPairs(plan)
	u.findBrokenOutputs(plan)
	u.doubtNewWarnings(plan)
	u.listUnseen(plan)
	old, new := u.old.root.Template, u.new.root.Template
	plan.GoneParameters, plan.GoneOutputs = gone(&old.Parameters, &new.Parameters), gone(&old.Outputs, &new.Outputs)
}

// with gives a deployment its own copy of the stack, with more values.
func (d Deployment) with(values []environment.Setting) Deployment {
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

func (v *version) evaluate(ctx context.Context) (err error) {
	if v.result, err = v.Analyze(ctx, v.Stack); err == nil {
		v.root = v.result.Stack()
	}
	return err
}

func (u *update) readEarlier(plan *Plan) error {
	old := &u.old
	if old.Stack == nil {
		plan.Presence = New
		return nil
	}
	old.Deployment = old.with(nil)
	old.Stack.Environments = slices.DeleteFunc(slices.Clone(old.Stack.Environments), func(path string) bool {
		missing := !old.File(path).Exists()
		if missing {
			plan.Unseen = append(plan.Unseen, fmt.Sprintf("The earlier version lacks the environment %q, and is taken without it.", filepath.Base(path)))
		}
		return missing
	})
	if err := old.evaluate(u.ctx); err != nil {
		return err
	}
	if plan.read = old.result.Files; slices.ContainsFunc(old.result.Diagnostics, diag.Diagnostic.IsPastLimit) {
		plan.Incomplete = "the earlier version passes a limit of heat-ls"
	}
	if unread := old.explainCodes(diag.Syntax, diag.Encoding); unread != nil {
		return &Unreadable{unread[0]}
	}
	if old.root == nil {
		return &Unreadable{Reason{Message: "this is not a template that heat-ls can read", At: Spot{File: old.Stack.Root, Line: 1}}}
	}
	return nil
}

func (u *update) readLater(plan *Plan) (err error) {
	if u.new.Stack == nil {
		plan.Presence = Gone
		return nil
	}
	u.new.Deployment = u.new.with(u.set)
	if err := u.evaluateWithSurvivors(); err != nil {
		return err
	}
	for _, argument := range u.set {
		if u.new.lists(argument.Name, environmentParameters) {
			plan.Unseen = append(plan.Unseen, fmt.Sprintf("An environment's parameters have %q, which Heat lets win over the command line.", argument.Name))
		}
	}
	u.found, err = u.new.Diagnostics(u.ctx, u.new.Root, u.new.Stack)
	if err == nil && slices.ContainsFunc(u.new.result.Diagnostics, diag.Diagnostic.IsPastLimit) { // those of boot scripts and policies take nothing from a plan
		plan.Incomplete = "the stack passes a limit of heat-ls"
	}
	return err
}

// evaluateWithSurvivors gives the new version the members that its groups have after the update. Those may hold more groups.
func (u *update) evaluateWithSurvivors() error {
	for round := 0; ; round++ {
		if err := u.new.evaluate(u.ctx); err != nil || u.old.root == nil || u.new.root == nil || round == maxRounds {
			return err
		}
		u.pairAll()
		more := slices.DeleteFunc(u.survivals(), func(s environment.Survival) bool {
			return slices.ContainsFunc(u.new.Stack.Survivals, func(known environment.Survival) bool { return slices.Equal(known.Path, s.Path) })
		})
		if len(more) == 0 {
			return nil
		}
		u.new.Deployment = u.new.with(nil)
		u.new.Stack.Survivals = slices.Concat(u.new.Stack.Survivals, more)
	}
}

func isIdentical(old, new version) bool {
	sameValue := func(a, b environment.Setting) bool {
		return a.Name == b.Name && value.Equal(a.Value, b.Value) == value.Yes
	}
	return slices.Equal(old.result.Files, new.result.Files) && slices.EqualFunc(old.Stack.Arguments, new.Stack.Arguments, sameValue) &&
		!slices.ContainsFunc(new.result.Files, func(path string) bool { return old.File(path).Text != new.File(path).Text })
}

// markDisposable lets a pattern stand for all that lies below what it matches.
func markDisposable(plan *Plan, patterns []string) {
	for _, c := range plan.Resources {
		c.Disposable = slices.ContainsFunc(patterns, func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, c.Address) || doublestar.MatchUnvalidated(pattern+"/**", c.Address)
		})
	}
}
