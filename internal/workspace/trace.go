package workspace

import (
	"slices"
	"strings"
)

// maxAliases ends a chain of aliases that a wildcard makes endless.
const maxAliases = 16

// tracer follows the references of one stack, without evaluating anything.
type tracer struct {
	*planner
	registry  map[string][]mapping
	wildcards []string
	nests     map[string]bool
	// lend, when set, is asked for a type that the registry lacks.
	lend func(typeName string) []mapping
}

func (p *planner) newTracer(environments []string) *tracer {
	t := &tracer{planner: p, registry: map[string][]mapping{}, nests: map[string]bool{}}
	for _, path := range environments {
		for _, m := range p.mappingsOf(path) {
			t.register(m)
		}
	}
	return t
}

func (t *tracer) register(m mapping) {
	earlier := t.registry[m.name]
	if m.general {
		earlier = slices.DeleteFunc(earlier, func(other mapping) bool { return other.general })
	}
	if t.registry[m.name] = append(earlier, m); isWildcard(m.name) && !slices.Contains(t.wildcards, m.name) {
		t.wildcards = append(t.wildcards, m.name)
	}
}

// trace adds to reach every file that a stack may read, and returns the templates
// that it nests.
func (p *planner) trace(stack *Stack, reach map[string]bool) map[string]bool {
	t := p.newTracer(stack.Environments)
	for _, l := range stack.loans {
		reach[l.environment] = true
		for _, m := range p.providers[l.name] {
			if m.environment == l.environment {
				t.register(m)
			}
		}
	}
	t.nest(stack.Root)

	followed := map[string]bool{}
	var upload func(path string, isTemplate bool)
	upload = func(path string, isTemplate bool) {
		reach[path] = true
		if !followed[path] && (isTemplate || p.basis.kinds[path] == Template) {
			followed[path] = true
			for _, l := range p.linksOf(path).uploads {
				upload(l.path, l.isTemplate)
			}
		}
	}
	for path := range t.nests {
		upload(path, true)
	}
	for _, path := range stack.Environments {
		reach[path] = true
		for _, m := range p.mappingsOf(path) {
			if m.path != "" {
				upload(m.path, true)
			}
		}
	}
	return t.nests
}

func (t *tracer) nest(path string) {
	if t.nests[path] {
		return
	}
	t.nests[path] = true
	if t.basis.kinds[path] == Jinja {
		return
	}
	for _, call := range t.linksOf(path).calls {
		if call.path != "" {
			t.nest(call.path)
		} else {
			t.resolve(call.written, edge{path, call.written}, map[string]bool{})
		}
	}
}

func (t *tracer) resolve(typeName string, by edge, seen map[string]bool) {
	if seen[typeName] || len(seen) > maxAliases {
		return
	}
	seen[typeName] = true
	found := lookUp(t.registry, t.wildcards, typeName)
	if len(found) == 0 && t.lend != nil {
		found = t.lend(typeName)
	}
	for _, m := range found {
		switch {
		case m.path != "" && !isWildcard(m.name):
			if t.lend == nil {
				t.noteCaller(m.path, by)
			}
			t.nest(m.path)
		case isWildcard(m.name) && isWildcard(m.alias):
			t.resolve(strings.TrimSuffix(m.alias, "*")+typeName[len(m.name)-1:], by, seen)
		case m.alias != "":
			t.resolve(m.alias, by, seen)
		}
	}
}

func isWildcard(name string) bool { return strings.HasSuffix(name, "*") }

// lookUp lists the entries for a type, by its own name or by a wildcard.
func lookUp(registry map[string][]mapping, wildcards []string, typeName string) []mapping {
	found := slices.Clip(registry[typeName])
	for _, pattern := range wildcards {
		if pattern != typeName && strings.HasPrefix(typeName, pattern[:len(pattern)-1]) {
			found = append(found, registry[pattern]...)
		}
	}
	return found
}
