package workspace

import (
	"maps"
	"slices"

	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// planner finds the stacks of a workspace from outlines alone.
type planner struct {
	*plan
	s *Snapshot

	// nested are the templates that a type or a registry entry names.
	nested map[string]bool
	// named are the type names that some template uses.
	named map[string]bool
	// covered are the templates that a planned stack nests, or has as its root.
	covered map[string]bool
	// chosen are the environments that the options or the settings name.
	chosen map[string]bool
	// guessed lists a template's environments, and owned those that have a template.
	guessed map[string][]string
	owned   map[string]bool

	wildcards []string
	links     map[string]*links
	mappings  map[string][]mapping
}

// links are a template's references, located.
type links struct {
	calls   []link
	uploads []link
}

type link struct {
	// path is "" for a type that is not a file.
	written, path string
	isTemplate    bool
}

// mapping is a registry entry, located.
type mapping struct {
	environment, name string
	// Only one of alias and path is set, and neither for a URL.
	alias, path string
	general     bool
}

func newPlanner(s *Snapshot) *planner {
	return &planner{
		s: s,
		plan: &plan{
			basis:     newBasis(s),
			reaching:  map[string][]*group{},
			pinned:    map[string]bool{},
			callers:   map[string]map[edge]bool{},
			callees:   map[edge]map[string]bool{},
			providers: map[string][]mapping{},
			targets:   map[string][]string{},
			defaulted: map[string]bool{},
			spare:     map[string]*group{},
		},
		nested: map[string]bool{}, named: map[string]bool{}, covered: map[string]bool{}, chosen: setOf(s.options.Environments),
		guessed: map[string][]string{}, owned: map[string]bool{}, links: map[string]*links{}, mappings: map[string][]mapping{},
	}
}

func (p *planner) run() *plan {
	p.index()
	options := p.s.options
	for _, path := range p.templates {
		p.pinned[path] = options.Isolated || p.s.named()[path] && len(options.Environments)+len(options.Arguments) > 0
	}
	if options.Isolated {
		for _, path := range p.templates {
			p.addGroup(&group{root: path, stacks: []*Stack{{Root: path, Environments: options.Environments, arguments: options.Arguments}}})
		}
		return p.plan
	}

	configured := p.configuredGroups()
	p.guessEnvironments()
	given := p.receivers(configured)
	planRoot := func(root string) {
		g := configured[root]
		switch {
		case given[root] && len(options.Environments) > 0:
			g = &group{root: root, stacks: []*Stack{{Root: root, Environments: options.Environments}}}
		case g == nil:
			g = p.guessGroup(root)
		}
		if given[root] {
			g.open = false
			for _, stack := range g.stacks {
				stack.arguments = slices.Concat(stack.arguments, options.Arguments)
			}
		}
		p.addGroup(g)
	}

	// Callers come before their callees, which then need no stack of their own.
	for _, root := range slices.Sorted(maps.Keys(configured)) {
		planRoot(root)
	}
	settled := maps.Clone(p.covered)
	for _, root := range p.templates {
		if configured[root] == nil && (given[root] || !settled[root] && (!p.nested[root] || len(p.guessed[root]) > 0)) {
			planRoot(root)
		}
	}
	called := p.calledTemplates()
	for _, mayBeCalled := range []bool{false, true} {
		for _, root := range p.templates {
			if !p.covered[root] && called[root] == mayBeCalled {
				planRoot(root)
			}
		}
	}
	return p.plan
}

func (p *planner) kind(path string) Kind {
	kind, ok := p.basis.kinds[path]
	if !ok {
		kind = p.s.discoveredKind(path)
		p.basis.kinds[path] = kind
	}
	return kind
}

func (p *planner) readable(path string) bool {
	p.basis.readable[path] = p.s.File(path).Unreadable == ""
	return p.basis.readable[path]
}

func (p *planner) outline(path string, asEnvironment bool) *outline {
	v := view{path, asEnvironment}
	o := p.s.outline(v)
	p.basis.outlines[v] = o.hash
	return o
}

func (p *planner) index() {
	for _, path := range p.basis.known {
		switch p.kind(path) {
		case Template:
			p.templates = append(p.templates, path)
			p.indexCalls(path)
		case Environment:
			p.environments = append(p.environments, path)
			p.indexEnvironment(path)
		case Jinja:
			p.basis.jinja[path] = p.s.File(path)
			p.rendered = append(p.rendered, renderedPatterns(p.s.File(path))...)
			p.indexCalls(path)
			p.indexEnvironment(path)
		case Foreign, Settings:
		}
	}
	slices.Sort(p.wildcards)
	p.wildcards = slices.Compact(p.wildcards)
}

func (p *planner) indexCalls(path string) {
	links := p.linksOf(path)
	for _, call := range links.calls {
		if call.path == "" {
			p.named[call.written] = true
		} else if call.path != path {
			p.nested[call.path] = true
		}
		if call.path != "" && p.kind(path) == Template {
			p.noteCaller(call.path, edge{path, call.written})
		}
	}
	for _, upload := range links.uploads {
		if upload.isTemplate && upload.path != path {
			p.nested[upload.path] = true
		}
	}
}

func (p *planner) indexEnvironment(path string) {
	if len(p.mappingsOf(path)) > 0 {
		p.registries = append(p.registries, path)
	}
	for _, name := range p.outline(path, true).defaults {
		p.defaulted[name] = true
	}
	for _, m := range p.mappingsOf(path) {
		if m.path != "" {
			p.nested[m.path] = true
			if !slices.Contains(p.targets[m.path], m.name) {
				p.targets[m.path] = append(p.targets[m.path], m.name)
			}
		}
		if m.general {
			p.providers[m.name] = append(p.providers[m.name], m)
			if isWildcard(m.name) {
				p.wildcards = append(p.wildcards, m.name)
			}
		}
	}
}

// calledTemplates are those that some template names, directly or through any registry.
func (p *planner) calledTemplates() map[string]bool {
	called := map[string]bool{}
	for path := range p.callers {
		called[path] = true
	}
	for name := range p.named {
		for _, m := range p.providers[name] {
			called[m.path] = true
		}
	}
	return called
}

func (p *planner) noteCaller(callee string, e edge) {
	if p.callers[callee] == nil {
		p.callers[callee] = map[edge]bool{}
	}
	if p.callees[e] == nil {
		p.callees[e] = map[string]bool{}
	}
	p.callers[callee][e], p.callees[e][callee] = true, true
}

func (p *planner) linksOf(path string) *links {
	if l := p.links[path]; l != nil {
		return l
	}
	l := &links{}
	p.links[path] = l
	o := p.outline(path, false)
	seen := map[string]bool{}
	for _, call := range o.calls {
		if written := call.Type.Text; !seen[written] {
			seen[written] = true
			if !call.isFile {
				l.calls = append(l.calls, link{written: written})
			} else if callee, ok := p.s.Locate(path, "", written); ok {
				l.calls = append(l.calls, link{written, callee, true})
			}
		}
	}
	for _, upload := range o.uploads {
		if file, ok := p.s.Locate(path, "", upload.Text); ok {
			l.uploads = append(l.uploads, link{upload.Text, file, upload.AsType})
		}
	}
	return l
}

func (p *planner) mappingsOf(path string) []mapping {
	list, ok := p.mappings[path]
	if ok {
		return list
	}
	for _, entry := range p.outline(path, true).entries {
		m := mapping{environment: path, name: entry.Type, general: len(entry.Resources) == 0}
		if file, isFile := p.s.TargetOf(&entry); isFile {
			m.path = file
		} else if !entry.IsFile {
			m.alias = entry.Target
		}
		list = append(list, m)
	}
	p.mappings[path] = list
	return list
}

// TargetOf returns the file that a registry entry names, if it names one.
func (s *Snapshot) TargetOf(entry *environment.Entry) (path string, ok bool) {
	if !entry.IsFile && !template.IsFileType(entry.Target) {
		return "", false
	}
	return s.Locate(entry.Place.File, entry.Base, entry.Target)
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

func (p *planner) addGroup(g *group) {
	if g.reach == nil {
		g.reach = map[string]bool{}
	}
	for _, stack := range g.stacks {
		maps.Copy(p.covered, p.trace(stack, g.reach))
	}
	p.add(g)
}
