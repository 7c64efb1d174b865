package workspace

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
)

// maxTargets is how many targets of one registry name are tried.
const maxTargets = 8

// guessGroup lists the candidates for a root. The n-th takes the n-th of the
// root's environments and the n-th target of each name that this leaves open, so
// each is tried and their combinations are not.
func (p *planner) guessGroup(root string) *group {
	g := &group{root: root, open: !p.basis.loaded || p.nested[root] && len(p.guessed[root]) == 0}
	own := p.candidateEnvironments(root)
	offers := map[string][]mapping{}
	for n, count := 0, len(own); n < count; n++ {
		stack := &Stack{Root: root, Environments: own[n%len(own)], Guessed: true}
		t := p.newTracer(stack.Environments)
		t.lend = func(typeName string) []mapping {
			offered, ok := offers[typeName]
			if !ok {
				offered = p.offers(typeName, root)
				offers[typeName] = offered
			}
			if len(offered) == 0 {
				return nil
			}
			count = max(count, len(offered))
			m := offered[n%len(offered)]
			t.register(m)
			stack.loans = append(stack.loans, loan{m.environment, m.name})
			return []mapping{m}
		}
		t.nest(root)
		g.stacks = append(g.stacks, stack)
	}
	return g
}

// candidateEnvironments gives the environments of each candidate for a root. To
// replace a built-in type is an option, so there is then a candidate with none.
func (p *planner) candidateEnvironments(root string) [][]string {
	var candidates [][]string
	optional := true
	for _, path := range p.guessed[root] {
		candidates = append(candidates, []string{path})
		optional = optional && slices.ContainsFunc(p.mappingsOf(path), func(m mapping) bool { return p.s.Catalog(root).Has(m.name) })
	}
	if optional {
		candidates = append(candidates, nil)
	}
	return candidates
}

// offers lists the distinct targets that registries have for a type, nearest first.
// Those in the root's own line of folders shut out all others, and beyond that
// line an environment that has a template of its own lends nothing. As with scopes,
// a folder that maps the name to a file hides the folders above it.
func (p *planner) offers(typeName, root string) []mapping {
	all := lookUp(p.providers, p.wildcards, typeName)
	if len(all) == 0 || p.s.Catalog(root).Type(typeName) != nil {
		return nil
	}
	folder := filepath.Dir(root)
	highest := math.MaxInt
	for _, m := range all {
		if up, down := route(folder, filepath.Dir(m.environment)); down == 0 && up < highest && m.path != "" && p.readable(m.path) {
			highest = up
		}
	}
	var near, far []mapping
	for _, m := range all {
		switch up, down := route(folder, filepath.Dir(m.environment)); {
		case up > highest:
		case up == 0 || down == 0:
			near = append(near, m)
		case !p.owned[m.environment]:
			far = append(far, m)
		}
	}
	if len(near) == 0 {
		near = far
	}
	slices.SortStableFunc(near, func(a, b mapping) int {
		return cmp.Compare(distance(root, a.environment), distance(root, b.environment))
	})
	var distinct []mapping
	for _, m := range near {
		if len(distinct) < maxTargets && !slices.ContainsFunc(distinct, func(other mapping) bool { return other.path == m.path && other.alias == m.alias }) {
			distinct = append(distinct, m)
		}
	}
	return distinct
}

// route counts the steps up and then down from one folder to another.
func route(from, to string) (up, down int) {
	for from != to {
		if len(from) > len(to) {
			from, up = parentOf(from), up+1
		} else {
			to, down = parentOf(to), down+1
		}
	}
	return up, down
}

// distance counts the steps between the folders of two files.
func distance(a, b string) int {
	up, down := route(parentOf(a), parentOf(b))
	return up + down
}
