package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/analysis"
)

// Stack is one way to deploy a root template.
type Stack struct {
	Root         string
	Environments []string
	// Variant is "stack" or "stack/variant" for a stack that the settings name.
	Variant string
	// Guessed says that neither -e nor the settings chose the environments.
	Guessed bool

	arguments []analysis.Argument
	deferred  []string
	loans     []loan
}

// loan is one registry entry of an environment that is not part of the stack.
type loan struct{ environment, name string }

// Lenders lists the environments that only lend the stack a registry entry, sorted.
func (st *Stack) Lenders() []string {
	var lenders []string
	for _, l := range st.loans {
		lenders = append(lenders, l.environment)
	}
	slices.Sort(lenders)
	return slices.Compact(lenders)
}

// key identifies the stack's result. Arguments are left out, since a change of
// options or settings drops all results.
func (st *Stack) key() string {
	return fmt.Sprintf("%q %q %q %q %t %d", st.Root, st.Variant, st.Environments, st.loans, st.Guessed, len(st.arguments))
}

// group holds the stacks of one root: the variants that are chosen for it, or the
// candidates that are guessed.
type group struct {
	root   string
	stacks []*Stack
	// open marks a root that is likely to be nested by a caller which is not seen,
	// so that its defaults may never be used.
	open bool
	// reach holds every file that one of the stacks may read.
	reach map[string]bool
}

// plan is the outcome of discovery. Snapshots share it for as long as it holds.
type plan struct {
	basis basis

	templates, environments []string
	groups                  []*group
	// reaching lists the groups that reach a file, its own first.
	reaching map[string][]*group
	// pinned are the templates that the command line makes roots.
	pinned map[string]bool
	// callers holds, for a template, who may nest it and by which type.
	callers map[string]map[edge]bool
	callees map[edge]map[string]bool
	// registries are the environments that have one, Jinja sources included.
	registries []string
	// providers are the general entries of all registries, by type name.
	providers map[string][]mapping
	// targets holds the names that registries give a file.
	targets map[string][]string
	// defaulted are the names in any environment's parameter_defaults.
	defaulted map[string]bool
	// rendered are the files that Jinja sources name by a pattern.
	rendered []filePattern

	// mu guards what comes after planning: groups for templates that their callers
	// turn out not to use.
	mu    sync.Mutex
	spare map[string]*group
}

type edge struct{ caller, typeName string }

// discoveredKind leaves out files that a link brings in from outside.
func (s *Snapshot) discoveredKind(path string) Kind {
	kind := s.Kind(path)
	if kind != Settings && s.File(path).Private {
		return Foreign
	}
	return kind
}

func (s *Snapshot) makePlan() *plan {
	if last := s.lastPlan.Load(); last != nil && last.holdsFor(s) {
		s.lastPlan.Store(&checkedPlan{last.plan, s.state})
		return last.plan
	}
	// An error can only be a panic, which planning will meet again.
	_ = s.parse(context.Background(), s.known(), nil)
	p := newPlanner(s).run()
	s.lastPlan.Store(&checkedPlan{p, s.state})
	s.engine.keepOnly(p)
	return p
}

func (p *plan) add(g *group) {
	p.groups = append(p.groups, g)
	for path := range g.reach {
		if path == g.root {
			p.reaching[path] = slices.Insert(p.reaching[path], 0, g)
		} else {
			p.reaching[path] = append(p.reaching[path], g)
		}
	}
}

// groupsOf lists the groups that a file is judged by.
func (p *plan) groupsOf(path string) []*group {
	if !p.pinned[path] {
		return p.reaching[path]
	}
	return slices.DeleteFunc(slices.Clone(p.reaching[path]), func(g *group) bool { return g.root != path })
}

// spareGroup returns the group in which a template stands alone.
func (p *plan) spareGroup(path string, isolated bool) *group {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.spare[path] == nil {
		p.spare[path] = &group{root: path, stacks: []*Stack{{Root: path, Guessed: !isolated}}, open: true, reach: map[string]bool{path: true}}
	}
	return p.spare[path]
}

// selects reports whether a user's choice of variant means the one with this name.
func selects(choice, name string) bool {
	return choice == name || strings.HasSuffix(name, "/"+choice)
}
