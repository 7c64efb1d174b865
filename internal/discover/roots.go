package discover

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
)

func (p *planner) run() *layout {
	defer p.hashChoices()
	p.index()
	for _, path := range p.templates {
		if p.Isolated || p.IsNamed(path) && len(p.Environments)+len(p.Arguments) > 0 {
			p.pinned[path] = true
		}
	}
	if p.Isolated {
		for _, path := range p.templates {
			p.add(p.newRoot(path, &Stack{Root: path, Environments: p.Environments, Arguments: p.Arguments}))
		}
		return p.layout
	}
	configured := p.configuredStacks()
	p.pairEnvironments()
	receivers := p.receivers(configured)
	plan := func(path string) { p.add(p.rootFor(path, configured[path], receivers[path])) }

	// Callers come before their callees, which then need no stack of their own.
	for _, path := range slices.Sorted(maps.Keys(configured)) {
		plan(path)
	}
	settled := maps.Clone(p.covered)
	for _, path := range p.templates {
		if configured[path] == nil && (receivers[path] || !settled[path] && (!p.nested[path] || len(p.paired[path]) > 0)) {
			plan(path)
		}
	}
	called := p.calledTemplates()
	for _, mayBeCalled := range []bool{false, true} {
		for _, path := range p.templates {
			if !p.covered[path] && called[path] == mayBeCalled {
				plan(path)
			}
		}
	}
	return p.layout
}

// rootFor makes the root of a template. A receiver gets the options' environments and arguments.
func (p *planner) rootFor(path string, configured []*Stack, receiver bool) *Root {
	var root *Root
	switch {
	case receiver && len(p.Environments) > 0:
		root = p.newRoot(path, &Stack{Root: path, Environments: p.Environments, Release: sharedRelease(configured)})
	case configured != nil:
		root = p.configuredRoot(path, configured)
		for _, file := range p.settings {
			if slices.ContainsFunc(file.Stacks, func(stack settings.Stack) bool { return stack.Template.Path == path }) {
				root.Reach[file.Path] = true
			}
		}
	case receiver:
		root = p.guessRoot(path)
	default:
		return p.reusedRoot(path)
	}
	for _, stack := range root.Stacks {
		if receiver {
			root.Open, stack.Arguments = false, slices.Concat(stack.Arguments, p.Arguments)
			stack.Deferred = slices.DeleteFunc(slices.Clone(stack.Deferred), stack.HasArgument)
		}
	}
	if old := p.previous.RootAt(path); old != nil && old.equal(root) {
		return old
	}
	return root
}

// reusedRoot guesses a root anew only if something that it was guessed from has changed.
func (p *planner) reusedRoot(path string) *Root {
	old := p.previous.RootAt(path)
	if old == nil {
		return p.guessRoot(path)
	}
	same := p.registriesHash == p.previous.registriesHash && old.Stacks[0].Guessed && old.Stacks[0].Arguments == nil &&
		old.Open == p.isOpen(path) && slices.Equal(old.paired, p.paired[path]) && !p.touches(old.Reach)
	if !same {
		if root := p.guessRoot(path); !old.equal(root) {
			return root
		}
	}
	return old
}

// touches reports whether a set holds a changed file.
func (p *planner) touches(set map[string]bool) bool {
	small, large := set, p.changed
	if len(large) < len(small) {
		small, large = large, small
	}
	for path := range small {
		if large[path] {
			return true
		}
	}
	return false
}

// RootAt returns the root that a template is, or nil.
func (l *layout) RootAt(path string) *Root {
	if roots := l.reaching[path]; len(roots) > 0 && roots[0].Path == path {
		return roots[0]
	}
	return nil
}

func (r *Root) equal(other *Root) bool {
	same := func(a, b *Stack) bool { return a.Key() == b.Key() }
	return r.Open == other.Open && slices.EqualFunc(r.Stacks, other.Stacks, same) && slices.EqualFunc(r.Unlisted, other.Unlisted, same) &&
		slices.Equal(r.paired, other.paired) && maps.Equal(r.Reach, other.Reach) && maps.Equal(r.nests, other.nests) && maps.Equal(r.byName, other.byName)
}

func (p *planner) newRoot(path string, stacks ...*Stack) *Root {
	root := &Root{Path: path, Stacks: stacks, Reach: map[string]bool{}, nests: map[string]bool{}, byName: map[edge]bool{}}
	for _, stack := range stacks {
		stack.Deferred = slices.DeleteFunc(slices.Concat(p.For(path).Deferred, stack.Deferred), stack.HasArgument)
		if stack.Inventory.Path == "" {
			stack.Inventory = p.For(path).Inventory
		}
		p.trace(root, stack)
	}
	return root
}

func (p *planner) add(root *Root) {
	p.roots = append(p.roots, root)
	maps.Copy(p.covered, root.nests)
	for e := range root.byName {
		p.addEdge(e)
	}
	for path := range root.Reach {
		if path == root.Path {
			p.reaching[path] = slices.Insert(p.reaching[path], 0, root)
		} else {
			p.reaching[path] = append(p.reaching[path], root)
		}
	}
}

// calledTemplates are those that some template names, directly or through any registry.
func (p *planner) calledTemplates() map[string]bool {
	called, seen := map[string]bool{}, map[string]bool{}
	for _, callees := range p.callees {
		for _, callee := range callees {
			called[callee] = true
		}
	}
	for _, path := range slices.Concat(p.templates, p.sources) {
		for _, name := range p.template(path).types {
			for _, entry := range p.entries.Named(name) {
				if !seen[name] && entry.IsGeneral() {
					called[p.target(entry)] = true
				}
			}
			seen[name] = true
		}
	}
	return called
}

// configuredStacks lists the variants that the settings name, by root.
func (p *planner) configuredStacks() map[string][]*Stack {
	stacks := map[string][]*Stack{}
	for _, file := range p.settings {
		for _, named := range file.Stacks {
			root := named.Template.Path
			if f := p.fact(root); !f.readable || f.kind == files.Environment {
				continue
			}
			for _, variant := range named.Variants {
				stack := &Stack{Root: root, Variant: variant.Name, Release: variant.Release, Arguments: variant.Parameters, Deferred: variant.Deferred, Inventory: variant.Inventory}
				for _, ref := range variant.Environments {
					if p.chosen[ref.Path] = true; p.fact(ref.Path).readable {
						stack.Environments = append(stack.Environments, ref.Path)
					} else {
						stack.Guessed = true // what it lacks is reported once, in the settings
					}
				}
				stacks[root] = append(stacks[root], stack)
			}
		}
	}
	return stacks
}

func (p *planner) configuredRoot(path string, all []*Stack) *Root {
	selected := lists.Filter(all, func(st *Stack) bool { return selects(p.Variant, st.Variant) })
	if len(selected) > 0 {
		root := p.newRoot(path, selected...)
		others := &Root{Reach: map[string]bool{}, nests: map[string]bool{}, byName: root.byName}
		for _, stack := range all {
			p.trace(others, stack) // a rename must reach the other variants too
		}
		return root
	}
	root := p.newRoot(path, all...)
	for _, paired := range p.paired[path] {
		stack := &Stack{Root: path, Environments: []string{paired.environment}, Guessed: true, Sample: paired.sample, Deferred: all[0].Deferred, Release: sharedRelease(all)}
		root.Unlisted = append(root.Unlisted, stack)
		p.trace(root, stack)
	}
	return root
}

// sharedRelease is the release that all of a root's variants have, or "".
func sharedRelease(stacks []*Stack) string {
	if len(stacks) == 0 || slices.ContainsFunc(stacks, func(st *Stack) bool { return st.Release != stacks[0].Release }) {
		return ""
	}
	return stacks[0].Release
}

// selects reports whether a user's choice of variant means the one with this name.
func selects(choice, name string) bool {
	return choice == name || strings.HasSuffix(name, "/"+choice)
}

// receivers picks the roots that get the environments and arguments of the options.
func (p *planner) receivers(configured map[string][]*Stack) map[string]bool {
	if len(p.Environments)+len(p.Arguments) == 0 || len(p.pinned) > 0 {
		return p.pinned
	}
	var names []string
	for _, path := range p.Environments {
		names = append(names, p.environment(path).parameters...)
	}
	for _, argument := range p.Arguments {
		names = append(names, argument.Name)
	}
	best, receivers, named := 0, map[string]bool{}, files.NewPathSet(p.Named...)
	for _, root := range p.templates {
		if p.nested[root] && configured[root] == nil || len(named) > 0 && !named.Holds(root) {
			continue
		}
		if hits := countIn(files.NewPathSet(p.template(root).parameters...), names); hits >= best {
			if hits > best {
				best = hits
				clear(receivers)
			}
			receivers[root] = true
		}
	}
	return receivers
}

func countIn(set map[string]bool, names []string) int {
	count := 0
	for _, name := range names {
		if set[name] {
			count++
		}
	}
	return count
}
