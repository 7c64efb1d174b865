package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// maxDistance is how many steps may lie between the folders of an environment and
// its template: enough for envs/prod/ beside templates/.
const maxDistance = 3

// matcher finds the templates that an environment is written for.
type matcher struct {
	*planner
	byStem map[string][]string
	// The other maps list only templates that nothing nests: by folder, by their
	// own parameters, and by the parameters and types of their whole tree.
	byFolder, byParameter, byDefault, byType map[string][]string
}

func (p *planner) guessEnvironments() {
	if len(p.environments) == 0 {
		return
	}
	m := &matcher{p, map[string][]string{}, map[string][]string{}, map[string][]string{}, map[string][]string{}, map[string][]string{}}
	for _, path := range p.templates {
		m.indexTemplate(path)
	}
	for _, path := range p.environments {
		if p.chosen[path] {
			continue
		}
		owners := m.sharingStem(path)
		if len(owners) == 0 {
			owners = m.bestFitting(path)
		}
		if beside := m.byFolder[filepath.Dir(path)]; len(owners) == 0 && len(beside) == 1 && isNamedAsEnvironment(path) {
			owners = beside
		}
		for _, root := range owners {
			p.guessed[root], p.owned[path] = append(p.guessed[root], path), true
		}
	}
}

func (m *matcher) indexTemplate(path string) {
	add := func(index map[string][]string, keys ...string) {
		for _, key := range keys {
			if list := index[key]; len(list) == 0 || list[len(list)-1] != path {
				index[key] = append(list, path)
			}
		}
	}
	add(m.byStem, stemOf(path))
	if m.nested[path] {
		return
	}
	add(m.byFolder, filepath.Dir(path))
	add(m.byParameter, m.outline(path, false).parameters...)
	t := m.newTracer(nil)
	t.lend = func(typeName string) []mapping {
		add(m.byType, typeName)
		return nil
	}
	t.nest(path)
	for nested := range t.nests {
		add(m.byDefault, m.outline(nested, false).parameters...)
	}
}

// sharingStem finds web.yaml for web.env, web-env.yaml or env/web.yaml. Unless it
// lies beside the environment and nothing nests it, the parameters must fit too.
func (m *matcher) sharingStem(path string) []string {
	names := m.outline(path, true).parameters
	return nearest(path, slices.DeleteFunc(slices.Clone(m.byStem[stemOf(path)]), func(root string) bool {
		if slices.ContainsFunc(m.mappingsOf(path), func(entry mapping) bool { return entry.path == root }) {
			return true
		}
		if distance(path, root) == 0 && !m.nested[root] {
			return false
		}
		return 2*countIn(setOf(m.outline(root, false).parameters), names) <= len(names)
	}))
}

// bestFitting finds the nearest roots that know most of what an environment sets.
func (m *matcher) bestFitting(path string) []string {
	o := m.outline(path, true)
	var types []string
	for _, entry := range o.entries {
		types = append(types, entry.Type)
	}
	declared, defaulted, typed := countHits(m.byParameter, o.parameters), countHits(m.byDefault, o.defaults), countHits(m.byType, types)
	evidence := func(root string) int { return declared[root] + defaulted[root] + typed[root] }

	var roots []string
	for _, hits := range []map[string]int{declared, defaulted, typed} {
		roots = slices.AppendSeq(roots, maps.Keys(hits))
	}
	slices.Sort(roots)
	roots = slices.DeleteFunc(slices.Compact(roots), func(root string) bool {
		// A root must declare all of "parameters", so they say the most.
		known, total := declared[root], len(o.parameters)
		if total == 0 {
			known, total = evidence(root), len(o.defaults)+len(types)
		}
		return !fits(known, total, evidence(root), distance(path, root))
	})
	if slices.ContainsFunc(roots, func(root string) bool { return typed[root] > 0 }) {
		roots = slices.DeleteFunc(roots, func(root string) bool { return typed[root] == 0 })
	}
	roots = nearest(path, roots)
	best := 0
	for _, root := range roots {
		best = max(best, evidence(root))
	}
	return slices.DeleteFunc(roots, func(root string) bool { return evidence(root) < best })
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

// countHits tells, for each template, how many of the names an index lists it under.
func countHits(index map[string][]string, names []string) map[string]int {
	hits := map[string]int{}
	for _, name := range names {
		for _, root := range index[name] {
			hits[root]++
		}
	}
	return hits
}

func nearest(path string, others []string) []string {
	least := maxDistance
	for _, other := range others {
		least = min(least, distance(path, other))
	}
	return slices.DeleteFunc(others, func(other string) bool { return distance(path, other) > least })
}

var (
	environmentWords = []string{"env", "environment", "params", "parameters"}
	formatWords      = []string{"yaml", "yml", "json", "template", "hot"}
)

// wordsOf splits a file's name, without an extension that only names a format.
func wordsOf(path string) []string {
	name := strings.ToLower(strings.ReplaceAll(filepath.Base(path), "Env.", "-env."))
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(formatWords, word) })
}

func stemOf(path string) string {
	return strings.Join(slices.DeleteFunc(wordsOf(path), func(word string) bool { return slices.Contains(environmentWords, word) }), "-")
}

func isNamedAsEnvironment(path string) bool {
	return slices.ContainsFunc(wordsOf(path), func(word string) bool { return slices.Contains(environmentWords, word) })
}
