package plan

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/parallel"
	"heat-ls/internal/report"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/workspace"
)

// Options are what only the command line gives.
type Options struct {
	// Set holds values for the new version alone. Each goes to the roots that declare it.
	Set []environment.Setting
	// Disposable adds to the settings' patterns.
	Disposable []string
	// PassOver, if set, is told the root of each unchanged stack whose errors the baseline accepts. Such a stack is then not planned.
	PassOver func(root string)
}

// Deployment is one stack of a snapshot.
type Deployment struct {
	*workspace.Snapshot
	Root *discover.Root
	// Stack is nil if the snapshot lacks the stack.
	Stack *discover.Stack
}

// Compare plans the update of every stack that some files and folders are part of, in either
// snapshot. The earlier one has its files at the same paths.
// A stack whose earlier version cannot be read is left out, and the others come with an [*Unreadable].
func Compare(ctx context.Context, old, new *workspace.Snapshot, paths []string, options Options) ([]*Plan, error) {
	matches := match(old, new, paths)
	var later []Deployment
	for _, m := range matches {
		later = append(later, m[1])
	}
	if err := checkDeclared(options.Set, later...); err != nil {
		return nil, err
	}
	matches = slices.DeleteFunc(matches, func(m [2]Deployment) bool {
		passed := options.PassOver != nil && len(options.Set) == 0 && isKnownBroken(ctx, m[0], m[1])
		if passed {
			options.PassOver(m[1].Stack.Root)
		}
		return passed
	})
	plans, failures := make([]*Plan, len(matches)), make([]error, len(matches))
	err := parallel.Each(ctx, len(matches), nil, func(i int) error {
		plans[i], failures[i] = Between(ctx, matches[i][0], matches[i][1], options)
		return nil
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(plans, func(p *Plan) bool { return p == nil }), cmp.Or(failures...)
}

func checkDeclared(set []environment.Setting, stacks ...Deployment) error {
	for _, argument := range set {
		if !slices.ContainsFunc(stacks, func(d Deployment) bool { return d.declares(argument.Name) }) {
			return fmt.Errorf("a new value is set for %q, but no root has such a parameter", argument.Name)
		}
	}
	return nil
}

func (d Deployment) declares(parameter string) bool {
	if d.Stack == nil {
		return false
	}
	root := d.File(d.Stack.Root)
	return root.Template().Parameters.Get(parameter) != nil || len(root.Doc().Errors) > 0
}

// Deployments lists the stacks that some files and folders are part of.
func Deployments(s *workspace.Snapshot, paths []string) []Deployment {
	var found []Deployment
	for _, root := range s.Discovery().RootsIn(paths) {
		if s.Kind(root.Path) == files.Jinja || s.Excluded(root.Path) || s.Discovery().IsLookalike(root.Path, []*discover.Root{root}) {
			continue
		}
		for _, stack := range root.Stacks {
			if stack.Variant != "" || s.File(root.Path).Exists() {
				found = append(found, Deployment{s, root, stack})
			}
		}
	}
	return found
}

// match pairs the earlier and the new version of each stack that some paths are part of.
func match(old, new *workspace.Snapshot, paths []string) [][2]Deployment {
	earlier, later := Deployments(old, paths), Deployments(new, paths)
	for _, before := range earlier { // a path may be part of it no longer
		if !slices.ContainsFunc(later, func(d Deployment) bool { return d.Root.Path == before.Root.Path }) && new.Discovery().RootAt(before.Root.Path) != nil {
			later = append(later, slices.DeleteFunc(Deployments(new, []string{before.Root.Path}), func(d Deployment) bool { return d.Root.Path != before.Root.Path })...)
		}
	}
	var matches [][2]Deployment
	taken := map[*discover.Stack]bool{}
	for _, after := range later {
		before := Counterpart(old, after)
		for _, moved := range earlier {
			if before.Stack == nil && !taken[moved.Stack] && isMoved(moved, after) {
				before = moved
			}
		}
		taken[before.Stack], matches = true, append(matches, [2]Deployment{before, after})
	}
	for _, before := range earlier {
		if !taken[before.Stack] && isGone(before, new) {
			matches = append(matches, [2]Deployment{before, {Snapshot: new}})
		}
	}
	return matches
}

// Counterpart finds a stack's earlier version: by its name in the settings, or else by its root.
func Counterpart(old *workspace.Snapshot, after Deployment) Deployment {
	path, variant := after.Stack.Root, after.Stack.Variant
	if variant != "" {
		for _, root := range old.Discovery().Roots() {
			for _, stack := range root.Stacks {
				if stack.Variant == variant && old.For(root.Path).Path == after.For(path).Path && old.File(root.Path).Exists() {
					return Deployment{old, root, stack}
				}
			}
		}
	}
	root := old.Discovery().RootAt(path)
	if !old.File(path).Exists() || old.File(path).Text == "" {
		return Deployment{Snapshot: old}
	}
	if root != nil {
		same := func(s *discover.Stack) bool {
			return slices.Equal(s.Environments, after.Stack.Environments) && slices.Equal(s.Borrowed, after.Stack.Borrowed) &&
				(s.Variant == "" || !slices.Contains(after.Discovery().Variants(), s.Variant))
		}
		switch i := slices.IndexFunc(root.Stacks, same); {
		case i >= 0 && (variant == "" || root.Stacks[i].Variant != ""):
			return Deployment{old, root, root.Stacks[i]}
		case variant != "" && root.Stacks[0].Variant != "":
			return Deployment{Snapshot: old} // a new variant
		case variant == "" && old.Loaded() && len(root.Stacks) == 1 && len(after.Root.Stacks) == 1:
			return Deployment{old, root, root.Stacks[0]}
		}
	}
	// Nothing says how it was deployed, so it was most likely as it is now.
	stack := *after.Stack
	return Deployment{old, after.Root, &stack}
}

// isMoved recognises a root whose file has only got another name.
func isMoved(before, after Deployment) bool {
	return !after.File(before.Stack.Root).Exists() && before.File(before.Stack.Root).Text == after.File(after.Stack.Root).Text &&
		slices.EqualFunc(before.Stack.Environments, after.Stack.Environments, func(a, b string) bool { return filepath.Ext(a) == filepath.Ext(b) })
}

// isGone is false for a template that is still there, unless the settings named its stack.
func isGone(before Deployment, new *workspace.Snapshot) bool {
	if before.Stack.Variant == "" {
		return !new.File(before.Stack.Root).Exists() && !before.Root.Open
	}
	return !slices.Contains(new.Discovery().Variants(), before.Stack.Variant)
}

// isKnownBroken reports whether a stack is unchanged and has errors, all of which the settings'
// baseline accepts. To plan it would fail every change to the other stacks.
func isKnownBroken(ctx context.Context, before, after Deployment) bool {
	if before.Stack == nil || after.Stack == nil || after.For(after.Stack.Root).Baseline.Path == "" {
		return false
	}
	later, err := after.Analyze(ctx, after.Stack)
	if err != nil || !slices.ContainsFunc(later.Diagnostics, diag.Diagnostic.IsError) {
		return false
	}
	earlier, err := before.Analyze(ctx, before.Stack)
	if err != nil || !isIdentical(version{Deployment: before, result: earlier}, version{Deployment: after, result: later}) {
		return false
	}
	isError := func(f report.Finding) bool { return f.Severity == diag.Error }
	accepted := false
	for _, path := range later.Files {
		findings, err := after.Findings(ctx, path)
		if err != nil || slices.ContainsFunc(after.Faded(path, findings), isError) {
			return false
		}
		accepted = accepted || slices.ContainsFunc(findings, isError)
	}
	return accepted
}
