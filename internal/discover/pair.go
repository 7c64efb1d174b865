package discover

import (
	"maps"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

const (
	// maxDistance is how many steps may lie between the folders of an environment and
	// its template: enough for envs/prod/ beside templates/.
	maxDistance = 3
	// maxOwners is with how many roots an environment is tried, if it fits them alike.
	maxOwners = 8
)

// pairing says that an environment is written for a template.
type pairing struct {
	environment, template string
	// byStem says that their names leave no doubt.
	byStem, sample bool
}

// tree is what a template that nothing nests takes from an environment.
type tree struct {
	nests map[string]bool
	// parameters are the root's own. Defaults and types are those of all that it nests by file name.
	parameters, defaults, types map[string]bool
}

// matcher finds the templates that an environment is written for.
type matcher struct {
	*planner
	byStem map[string][]string
	// byFolder lists the templates that nothing nests, and near those within reach of a folder.
	byFolder, near memo.Map[string, []string]
}

func (p *planner) pairEnvironments() {
	if len(p.environments) == 0 {
		return
	}
	m := &matcher{p, map[string][]string{}, map[string][]string{}, map[string][]string{}}
	stirred := m.indexTemplates()
	for _, path := range p.environments {
		pairings, known := p.previous.pairings[path]
		if p.chosen[path] {
			continue
		}
		if !known || p.changed[path] || slices.ContainsFunc(stirred, func(folder string) bool { return steps(files.Parent(path), folder) <= maxDistance }) {
			pairings = m.pair(path)
		}
		p.pairings[path] = pairings
		for _, paired := range pairings {
			p.paired[paired.template] = append(p.paired[paired.template], paired)
		}
	}
	for _, path := range slices.Concat(p.environments, p.sources) {
		e := p.environment(path)
		for i := range e.entries {
			entry := &e.entries[i]
			p.registriesHash = value.Mix(p.registriesHash, entry.Hash(), value.Bit(len(p.pairings[path]) > 0), value.Bit(p.facts[e.targets[entry]].readable))
		}
	}
}

// indexTemplates returns the folders in which a template may now take other environments.
func (m *matcher) indexTemplates() []string {
	changed := map[string]bool{}
	for path := range m.changed {
		changed[files.Parent(path)] = true
	}
	for _, path := range m.templates {
		stem, folder := files.NameOf(path).Stem, files.Parent(path)
		m.byStem[stem] = append(m.byStem[stem], path)
		old := m.previous.trees[path]
		if !m.nested[path] {
			m.byFolder[folder] = append(m.byFolder[folder], path)
			if m.trees[path] = old; old == nil || m.touches(old.nests) || m.environmentsHash != m.previous.environmentsHash {
				m.trees[path] = m.treeOf(path, old)
			}
		}
		if m.trees[path] != old {
			changed[folder] = true
		}
	}
	return slices.Collect(maps.Keys(changed))
}

// treeOf returns old if that is still right.
func (m *matcher) treeOf(path string, old *tree) *tree {
	t := m.newTracer(nil)
	found := &tree{t.nests, files.NewPathSet(m.template(path).parameters...), map[string]bool{}, map[string]bool{}}
	t.lend = func(typeName string) *environment.Entry {
		found.types[typeName] = true
		return nil
	}
	t.nest(path)
	if old != nil && !m.touches(old.nests) && maps.Equal(old.nests, found.nests) && maps.Equal(old.types, found.types) {
		return old
	}
	for nested := range t.nests {
		for _, name := range m.template(nested).parameters {
			found.defaults[name] = true
		}
	}
	return found
}

func (m *matcher) pair(path string) []pairing {
	name := files.NameOf(path)
	stem, sample := name.Stem, m.environment(path).unfilled
	owners := m.sharingStem(path, stem)
	if len(owners) == 0 && name.SampleOf != stem {
		stem, sample = name.SampleOf, true
		owners = m.sharingStem(path, stem)
	}
	byStem := len(owners) == 1 && stem != ""
	if len(owners) == 0 {
		owners = m.bestFitting(path)
	}
	if beside := m.byFolder[files.Parent(path)]; len(owners) == 0 && len(beside) == 1 && name.IsEnvironment {
		owners = beside
	}
	var pairings []pairing
	for _, owner := range owners[:min(len(owners), maxOwners)] {
		pairings = append(pairings, pairing{path, owner, byStem && !sample, sample})
	}
	return pairings
}

// sharingStem finds web.yaml for web.env, web-env.yaml or env/web.yaml. Unless it
// lies beside the environment and nothing nests it, the parameters must fit too.
func (m *matcher) sharingStem(path, stem string) []string {
	e := m.environment(path)
	targets := slices.Collect(maps.Values(e.targets))
	return nearest(path, slices.DeleteFunc(slices.Clone(m.byStem[stem]), func(root string) bool {
		switch {
		case distance(path, root) > maxDistance || slices.Contains(targets, root):
			return true
		case distance(path, root) == 0 && !m.nested[root]:
			return false
		}
		return 2*countIn(files.NewPathSet(m.template(root).parameters...), e.parameters) <= len(e.parameters)
	}))
}

// bestFitting finds the nearest roots that know most of what an environment sets.
func (m *matcher) bestFitting(path string) []string {
	e := m.environment(path)
	var types, roots []string
	for _, entry := range e.entries {
		types = append(types, entry.Type)
	}
	evidence, usesTypes := map[string]int{}, map[string]bool{}
	for _, root := range m.rootsNear(files.Parent(path)) {
		t := m.trees[root]
		declared, typed := countIn(t.parameters, e.parameters), countIn(t.types, types)
		all := declared + typed + countIn(t.defaults, e.defaults)
		// A root must declare all of "parameters", so they say the most.
		known, total := declared, len(e.parameters)
		if total == 0 {
			known, total = all, len(e.defaults)+len(types)
		}
		if all > 0 && fits(known, total, all, distance(path, root)) {
			roots, evidence[root] = append(roots, root), all
			if typed > 0 {
				usesTypes[root] = true
			}
		}
	}
	if len(usesTypes) > 0 {
		roots = slices.DeleteFunc(roots, func(root string) bool { return !usesTypes[root] })
	}
	roots = nearest(path, roots)
	best := 0
	for _, root := range roots {
		best = max(best, evidence[root])
	}
	return slices.DeleteFunc(roots, func(root string) bool { return evidence[root] < best })
}

func (m *matcher) rootsNear(folder string) []string {
	return m.near.Get(folder, func() (roots []string) {
		for other, inside := range m.byFolder {
			if steps(folder, other) <= maxDistance {
				roots = append(roots, inside...)
			}
		}
		return lists.SortedSet(roots)
	})
}

// fits asks more of a template the farther it lies from the environment, since
// unrelated stacks share names such as "image".
func fits(known, total, evidence, steps int) bool {
	switch steps {
	case 0:
		return 2*known >= total
	case 1:
		return 2*known > total
	default:
		return 5*known >= 4*total && evidence >= 2
	}
}

func nearest(path string, others []string) []string {
	least := maxDistance
	for _, other := range others {
		least = min(least, distance(path, other))
	}
	return slices.DeleteFunc(others, func(other string) bool { return distance(path, other) > least })
}

// route counts the steps up and then down from one folder to another.
func route(from, to string) (up, down int) {
	for from != to {
		if len(from) > len(to) {
			from, up = files.Parent(from), up+1
		} else {
			to, down = files.Parent(to), down+1
		}
	}
	return up, down
}

func steps(from, to string) int {
	up, down := route(from, to)
	return up + down
}

// distance counts the steps between the folders of two files.
func distance(a, b string) int { return steps(files.Parent(a), files.Parent(b)) }
