package discover

import (
	"cmp"
	"math"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/template/environment"
)

// maxTargets is how many targets of one registry name are tried.
const maxTargets = 8

// guessRoot lists the candidates for a root. The n-th takes the n-th of the
// root's environments and the n-th target of each name that this leaves open, so
// each is tried and their combinations are not.
func (p *planner) guessRoot(path string) *Root {
	own := p.candidateStacks(path)
	offers := map[string][]*environment.Entry{}
	var stacks []*Stack
	for n, count := 0, len(own); n < count; n++ {
		stack := own[n%len(own)]
		t := p.newTracer(stack.Environments)
		t.lend = func(typeName string) *environment.Entry {
			offered, ok := offers[typeName]
			if !ok {
				offered = p.offers(typeName, path)
				offers[typeName] = offered
			}
			if len(offered) == 0 {
				return nil
			}
			count = max(count, len(offered))
			entry := offered[n%len(offered)]
			stack.Borrowed = append(stack.Borrowed, analysis.Borrowed{Environment: entry.Place.File, Type: entry.Type})
			return entry
		}
		t.nest(path)
		stacks = append(stacks, &stack)
	}
	root := p.newRoot(path, stacks...)
	root.Open, root.paired = p.isOpen(path), p.paired[path]
	return root
}

func (p *planner) isOpen(path string) bool {
	return !p.Loaded() || p.nested[path] && len(p.paired[path]) == 0
}

// candidateStacks gives a stack for each of a root's environments. To replace a
// built-in type is an option, so there is then a candidate with none.
func (p *planner) candidateStacks(root string) []Stack {
	var candidates []Stack
	optional := true
	for _, paired := range p.paired[root] {
		candidates = append(candidates, Stack{Root: root, Environments: []string{paired.environment}, Guessed: true, Paired: paired.byStem, Sample: paired.sample})
		optional = optional && slices.ContainsFunc(p.environment(paired.environment).entries, func(e environment.Entry) bool { return p.Catalog(root).Has(e.Type) })
	}
	if optional {
		candidates = append(candidates, Stack{Root: root, Guessed: true})
	}
	return candidates
}

// offers lists the distinct targets that registries have for a type, nearest first.
// Those in the root's own line of folders shut out all others, and beyond that
// line an environment that has a template of its own lends nothing. As with scopes,
// a folder that maps the name to a file hides the folders above it, and the nearest
// branch that has the name hides those of other projects.
func (p *planner) offers(typeName, root string) []*environment.Entry {
	all := slices.DeleteFunc(p.entries.For(typeName), func(e *environment.Entry) bool { return !e.IsGeneral() })
	if len(all) == 0 || p.Catalog(root).Has(typeName) {
		return nil
	}
	folder := files.Parent(root)
	highest := math.MaxInt
	for _, entry := range all {
		if up, down := route(folder, files.Parent(entry.Place.File)); down == 0 && up < highest && p.target(entry) != "" && p.fact(p.target(entry)).readable {
			highest = up
		}
	}
	var near, far []*environment.Entry
	farUp := math.MaxInt
	for _, entry := range all {
		switch up, down := route(folder, files.Parent(entry.Place.File)); {
		case up > highest:
		case up == 0 || down == 0:
			near = append(near, entry)
		case len(p.pairings[entry.Place.File]) > 0:
		case up < farUp:
			far, farUp = []*environment.Entry{entry}, up
		case up == farUp:
			far = append(far, entry)
		}
	}
	if len(near) == 0 {
		near = far
	}
	slices.SortStableFunc(near, func(a, b *environment.Entry) int {
		return cmp.Compare(distance(root, a.Place.File), distance(root, b.Place.File))
	})
	near = lists.DistinctBy(near, func(entry *environment.Entry) string { return cmp.Or(p.target(entry), entry.Target) })
	return near[:min(len(near), maxTargets)]
}
