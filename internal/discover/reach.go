package discover

import (
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/template/environment"
)

// tracer follows the calls of one stack, without evaluating anything.
type tracer struct {
	*planner
	// tables are the registries in force, the last first.
	tables   []*environment.Table
	borrowed environment.Table
	nests    map[string]bool
	edges    map[edge]bool
	// lend, when set, is asked for a type that the registries lack. It may give nil.
	lend func(typeName string) *environment.Entry
}

func (p *planner) newTracer(environments []string) *tracer {
	t := &tracer{planner: p, nests: map[string]bool{}, edges: map[edge]bool{}}
	for _, path := range slices.Backward(environments) {
		t.tables = append(t.tables, &p.environment(path).table)
	}
	t.tables = append(t.tables, &t.borrowed)
	return t
}

// entriesFor leaves out the general entries that a later environment replaces.
func (t *tracer) entriesFor(typeName string) []*environment.Entry {
	var found []*environment.Entry
	for _, table := range t.tables {
		for _, entry := range table.For(typeName) {
			if !entry.IsGeneral() || !slices.ContainsFunc(found, func(later *environment.Entry) bool { return later.IsGeneral() && later.Type == entry.Type }) {
				found = append(found, entry)
			}
		}
	}
	if found == nil && t.lend != nil {
		if entry := t.lend(typeName); entry != nil {
			t.borrowed.Add(entry)
			return []*environment.Entry{entry}
		}
	}
	return found
}

func (t *tracer) nest(path string) {
	if t.nests[path] {
		return
	}
	if t.nests[path] = true; t.fact(path).kind == files.Jinja {
		return
	}
	outline, done := t.template(path), map[string]bool{}
	for _, call := range outline.calls {
		name := call.Type.Text
		if done[name] || !t.isCall(call) {
			continue
		}
		if done[name] = true; call.isFile {
			if callee := outline.callees[name]; callee != "" {
				t.nest(callee)
			}
			continue
		}
		entries, _ := environment.MayResolve(name, t.entriesFor)
		for _, entry := range entries {
			if callee := t.target(entry); callee != "" {
				t.edges[edge{path, name, callee}] = true
				t.nest(callee)
			}
		}
	}
}

// trace adds to a root what one of its stacks may nest and read.
func (p *planner) trace(root *Root, stack *Stack) {
	t := p.newTracer(stack.Environments)
	for _, b := range stack.Borrowed {
		root.Reach[b.Environment] = true
		for _, entry := range p.environment(b.Environment).table.Named(b.Type) {
			if entry.IsGeneral() {
				t.borrowed.Add(entry)
			}
		}
	}
	t.nest(stack.Root)
	for path := range t.nests {
		if !root.nests[path] && t.IsOutside(path) {
			root.Outside = append(root.Outside, path)
		}
		root.nests[path] = true
		p.addUploads(root.Reach, upload{path, true})
	}
	for e := range t.edges {
		root.byName[e] = true
	}
	for _, path := range stack.Environments {
		root.Reach[path] = true
		for _, target := range p.environment(path).targets {
			p.addUploads(root.Reach, upload{target, true})
		}
	}
}

// addUploads adds a file to a set, with all that the client sends along with it.
func (p *planner) addUploads(set map[string]bool, u upload) {
	if set[u.path] && p.templateOutlines[u.path] != nil {
		return
	}
	// A script is not read. If it turns into a template, it becomes a candidate.
	if set[u.path] = true; u.asType || p.facts[u.path].candidate && p.facts[u.path].kind == files.Template {
		for _, inner := range p.template(u.path).reads {
			p.addUploads(set, inner)
		}
	}
}
