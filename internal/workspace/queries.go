package workspace

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/template/environment"
)

// maxUseStacks is how many stacks Uses analyses, so that a hover in a file with a
// hundred callers stays quick.
const maxUseStacks = 12

// Templates lists the workspace's templates, sorted.
func (s *Snapshot) Templates() []string { return s.plan().templates }

// Environments lists the workspace's environment files, sorted.
func (s *Snapshot) Environments() []string { return s.plan().environments }

// HeatFiles lists the workspace's templates, environments, Jinja sources and
// settings files, sorted.
func (s *Snapshot) HeatFiles() []string {
	paths := slices.DeleteFunc(slices.Clone(s.known()), func(path string) bool { return s.discoveredKind(path) == Foreign })
	for _, file := range s.allSettings() {
		paths = append(paths, file.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Stacks lists the stacks that a template, an environment or a get_file target may
// be part of, with those that it is the root of first. It analyses nothing.
func (s *Snapshot) Stacks(path string) []*Stack {
	var stacks []*Stack
	for _, g := range s.plan().groupsOf(path) {
		stacks = append(stacks, g.stacks...)
	}
	if len(stacks) == 0 && s.isTemplate(path) {
		return s.spareGroup(path).stacks
	}
	return stacks
}

func (s *Snapshot) isTemplate(path string) bool { return s.Kind(path) == Template }

func (s *Snapshot) spareGroup(path string) *group {
	return s.plan().spareGroup(path, s.options.Isolated)
}

// EnvironmentsOf lists the environments of a template's stacks, followed by those
// that only lend them a registry entry.
func (s *Snapshot) EnvironmentsOf(path string) []string {
	var own, lenders []string
	for _, stack := range s.Stacks(path) {
		own, lenders = append(own, stack.Environments...), append(lenders, stack.Lenders()...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(append(own, lenders...), func(path string) bool {
		defer func() { seen[path] = true }()
		return seen[path]
	})
}

// Uses lists the places of a template in its stacks, live ones first. A template
// that no stack uses stands alone, so there is one at least unless ctx has ended or
// the file is no template. Of very many stacks only the first are looked at; use
// Callers to find them all.
func (s *Snapshot) Uses(ctx context.Context, path string) []*analysis.Use {
	return s.uses(ctx, path, maxUseStacks)
}

// UsesAreAll reports whether Uses looks at every stack that a template is part of.
func (s *Snapshot) UsesAreAll(path string) bool { return len(s.Stacks(path)) <= maxUseStacks }

// Use is the first of Uses, or nil, at the cost of one stack where it can be.
func (s *Snapshot) Use(ctx context.Context, path string) *analysis.Use {
	if uses := s.uses(ctx, path, 1); len(uses) > 0 {
		return uses[0]
	}
	return nil
}

func (s *Snapshot) uses(ctx context.Context, path string, limit int) []*analysis.Use {
	var live, dormant []*analysis.Use
	add := func(stack *Stack) {
		result, err := s.Analyze(ctx, stack)
		if err != nil {
			return
		}
		for _, use := range result.Uses(path) {
			if use.Dormant {
				dormant = append(dormant, use)
			} else {
				live = append(live, use)
			}
		}
	}
	for i, stack := range s.Stacks(path) {
		if i >= limit && len(live) > 0 || i >= maxUseStacks {
			break
		}
		add(stack)
	}
	if len(live)+len(dormant) == 0 && s.Kind(path) != Environment && s.Kind(path) != Settings && s.File(path).Unreadable == "" {
		add(s.spareGroup(path).stacks[0])
	}
	return append(live, dormant...)
}

// Calls lists every type that a template's resources and their members are written to have.
func (s *Snapshot) Calls(path string) []Call { return s.outline(view{path: path}).calls }

// Callers lists where a template is nested, in any stack or variant: directly, as a
// member of a group, or by a registry name. It is sorted by file, and analyses nothing.
func (s *Snapshot) Callers(path string) []Call {
	edges := s.plan().callers[path]
	files := map[string]bool{}
	for e := range edges {
		files[e.caller] = true
	}
	var calls []Call
	for _, file := range slices.Sorted(maps.Keys(files)) {
		for _, call := range s.Calls(file) {
			if edges[edge{file, call.Type.Text}] {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// Callees lists the templates that a call may nest, sorted. A file may be missing.
func (s *Snapshot) Callees(call Call) []string {
	if call.isFile {
		if path, ok := s.Locate(call.File, "", call.Type.Text); ok {
			return []string{path}
		}
		return nil
	}
	return slices.Sorted(maps.Keys(s.plan().callees[edge{call.File, call.Type.Text}]))
}

// RegistryNames lists the type names that any environment's registry defines, sorted.
func (s *Snapshot) RegistryNames() []string {
	return slices.Sorted(maps.Keys(s.plan().providers))
}

// RegistryEntries lists the entries, general or for one resource, that any
// environment has for a name, by file. See also TargetOf.
func (s *Snapshot) RegistryEntries(name string) []*environment.Entry {
	var entries []*environment.Entry
	for _, path := range s.plan().registries {
		all := s.File(path).Environment().Entries
		for i := range all {
			if all[i].Type == name {
				entries = append(entries, &all[i])
			}
		}
	}
	return entries
}

// NamesOf lists the type names that registries give a file.
func (s *Snapshot) NamesOf(path string) []string { return s.plan().targets[path] }
