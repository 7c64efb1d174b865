package discover

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/parallel"
	"heat-ls/internal/settings"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// layout is how the files hang together. Results share it for as long as it holds.
type layout struct {
	version uint64

	// These are all that it was made from, by path.
	facts               memo.Map[string, fact]
	templateOutlines    memo.Map[string, *locatedTemplate]
	environmentOutlines memo.Map[string, *locatedEnvironment]

	// The candidates, each sorted. Sources are Jinja's.
	templates, environments, sources []string
	settings                         []*settings.File
	roots                            []*Root
	// reaching lists the roots that reach a file, its own first.
	reaching map[string][]*Root
	// pinned are the templates that the command line makes roots.
	pinned map[string]bool
	// nested are the templates that a type or a registry entry names.
	nested map[string]bool
	// callers holds the edges to a template's real path, and callees their ends by caller and type.
	callers map[string]map[edge]bool
	callees map[edge][]string

	// entries are those of all registries, and targets the names that they give a file.
	entries environment.Table
	targets map[string][]string
	// namedBy lists the environments whose registry makes the client read a file.
	namedBy map[string][]string
	// defaulted are the names in any environment's parameter_defaults, and given all that get a value.
	defaulted, given map[string]bool
	// hidden are the names of all hidden parameters.
	hidden   map[string]bool
	rendered []files.Pattern
	// environmentsHash covers the outlines of all environments and Jinja sources, and
	// registriesHash what a root may borrow from them.
	environmentsHash, registriesHash uint64
	mappingsHash                     uint64

	trees    map[string]*tree
	pairings map[string][]pairing

	// declaring lists the templates by their parameters. It and the lists of faulty files are made when first needed.
	declaring                   map[string][]string
	damaged, broken, misnamed   []string
	declaringOnce, misnamedOnce sync.Once
}

// locatedTemplate is an outline with its references turned into paths.
type locatedTemplate struct {
	*templateOutline
	// callees holds the path for each type that is a file.
	callees map[string]string
	reads   []upload
	choices choices
}

type upload struct {
	path   string
	asType bool
}

type locatedEnvironment struct {
	*environmentOutline
	// targets holds the path for each entry that names a file.
	targets map[*environment.Entry]string
	choices choices
}

// planner makes a layout, from an earlier one where it can.
type planner struct {
	*layout
	Input
	previous *layout
	// changed are the paths that may read differently than for previous.
	changed map[string]bool

	// covered are the templates that a planned stack nests, or has as its root.
	covered map[string]bool
	// chosen are the environments that the options or the settings name.
	chosen map[string]bool
	// paired lists a template's environments.
	paired map[string][]pairing
}

// layouts counts all that were made.
var layouts atomic.Uint64

func newPlanner(in Input, previous *layout, changed map[string]bool) *planner {
	return &planner{
		Input: in, previous: previous, changed: changed,
		covered: map[string]bool{}, chosen: files.NewPathSet(in.Environments...), paired: map[string][]pairing{},
		layout: &layout{
			version: layouts.Add(1),
			facts:   unchanged(previous.facts, changed), templateOutlines: unchanged(previous.templateOutlines, changed), environmentOutlines: unchanged(previous.environmentOutlines, changed),
			reaching: make(map[string][]*Root, len(previous.reaching)), pinned: map[string]bool{}, nested: map[string]bool{},
			callers: map[string]map[edge]bool{}, callees: map[edge][]string{},
			targets: map[string][]string{}, namedBy: map[string][]string{},
			defaulted: map[string]bool{}, given: map[string]bool{}, hidden: map[string]bool{},
			trees: map[string]*tree{}, pairings: map[string][]pairing{},
		},
	}
}

func unchanged[V any](all map[string]V, changed map[string]bool) map[string]V {
	if all == nil {
		return map[string]V{}
	}
	kept := maps.Clone(all)
	for path := range changed {
		delete(kept, path)
	}
	return kept
}

func (p *planner) fact(path string) fact {
	return p.facts.Get(path, func() fact { return factOf(p.Input, path) })
}

func (p *planner) template(path string) *locatedTemplate {
	return p.templateOutlines.Get(path, func() *locatedTemplate {
		p.fact(path)
		t := &locatedTemplate{templateOutline: outlineTemplate(p.File(path)), callees: map[string]string{}}
		for _, call := range t.calls {
			if _, done := t.callees[call.Type.Text]; call.isFile && !done {
				if callee, ok := p.locate(path, "", call.Type.Text, &t.choices); ok {
					t.callees[call.Type.Text] = callee
				}
			}
		}
		for _, u := range t.uploads {
			if file, ok := p.locate(path, "", u.Text, &t.choices); ok {
				t.reads = append(t.reads, upload{file, u.AsType})
			}
		}
		return t
	})
}

func (p *planner) environment(path string) *locatedEnvironment {
	return p.environmentOutlines.Get(path, func() *locatedEnvironment {
		p.fact(path)
		e := &locatedEnvironment{environmentOutline: outlineEnvironment(p.File(path)), targets: map[*environment.Entry]string{}}
		for i := range e.entries {
			entry := &e.entries[i]
			if _, ok := p.TargetOf(entry); ok {
				e.targets[entry], _ = p.locate(path, entry.Base, entry.Target, &e.choices)
			}
		}
		return e
	})
}

// target returns the file that an entry names, or "".
func (p *planner) target(entry *environment.Entry) string {
	return p.environment(entry.Place.File).targets[entry]
}

// candidates lists the Heat files that were found, named or opened, sorted.
func (p *planner) candidates() []string {
	paths := slices.Concat(p.Buffers(), lists.Filter(p.Named, p.MayBeHeat))
	if p.Listing != nil {
		paths = slices.AppendSeq(paths, maps.Keys(p.Listing.Files))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		f, known := p.facts[path]
		return known && !f.candidate || !known && p.Excluded(path)
	})
	paths = lists.SortedSet(paths)
	if p.previous.facts == nil {
		// An error can only be a panic, which comes again below.
		_ = parallel.Each(context.Background(), len(paths), nil, func(i int) error { Prepare(p.View, paths[i]); return nil })
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !p.fact(path).candidate })
}

func (p *planner) index() {
	governing := map[string]*settings.File{}
	for _, folder := range p.Folders {
		governing[p.In(folder).Path] = p.In(folder)
	}
	for _, path := range p.candidates() {
		governing[p.For(path).Path] = p.For(path)
		switch p.fact(path).kind {
		case files.Template:
			p.templates = append(p.templates, path)
		case files.Environment:
			p.environments = append(p.environments, path)
			p.indexEnvironment(path)
		case files.Jinja:
			p.sources = append(p.sources, path)
			p.rendered = append(p.rendered, p.template(path).rendered...)
			p.environmentsHash = value.Mix(p.environmentsHash, p.template(path).references)
			p.indexEnvironment(path)
		case files.Foreign, files.Settings:
		}
	}
	for _, path := range slices.Concat(p.templates, p.sources) {
		p.indexTemplate(path)
	}
	for _, path := range p.Environments {
		maps.Copy(p.given, files.NewPathSet(p.environment(path).parameters...))
	}
	for _, argument := range p.Arguments {
		p.given[argument.Name] = true
	}
	delete(governing, "")
	for _, path := range slices.Sorted(maps.Keys(governing)) {
		p.settings = append(p.settings, governing[path])
		for _, m := range governing[path].Mappings {
			p.mappingsHash = value.HashTexts(p.mappingsHash, path, m.Prefix, m.Folder)
		}
		p.mappingsHash = value.HashTexts(p.mappingsHash, path)
	}
}

func (p *planner) indexTemplate(path string) {
	t := p.template(path)
	for _, name := range t.hidden {
		p.hidden[name] = true
	}
	for _, call := range t.calls {
		if callee := t.callees[call.Type.Text]; callee != "" && p.isCall(call) {
			p.noteNested(path, callee)
			if p.fact(path).kind == files.Template {
				p.addEdge(edge{path, call.Type.Text, callee})
			}
		}
	}
	for _, u := range t.reads {
		if u.asType {
			p.noteNested(path, u.path)
		}
	}
}

func (p *planner) noteNested(caller, callee string) {
	if callee != caller {
		p.nested[callee] = true
	}
}

func (p *planner) addEdge(e edge) {
	real := p.fact(e.callee).real
	if p.callers[real] == nil {
		p.callers[real] = map[edge]bool{}
	}
	if !p.callers[real][e] {
		from := edge{caller: e.caller, typeName: e.typeName}
		p.callers[real][e], p.callees[from] = true, append(p.callees[from], e.callee)
	}
}

func (p *planner) indexEnvironment(path string) {
	e := p.environment(path)
	p.environmentsHash = value.Mix(p.environmentsHash, value.HashText(path), e.hash)
	for _, name := range e.defaults {
		p.defaulted[name], p.given[name] = true, true
	}
	for _, name := range e.parameters {
		p.given[name] = true
	}
	sent := map[string]bool{}
	for i := range e.entries {
		entry := &e.entries[i]
		p.entries.Add(entry)
		if target := e.targets[entry]; target != "" {
			p.nested[target] = true
			p.addUploads(sent, upload{target, true})
			if !slices.Contains(p.targets[target], entry.Type) {
				p.targets[target] = append(p.targets[target], entry.Type)
			}
		}
	}
	for file := range sent {
		p.namedBy[file] = append(p.namedBy[file], path)
	}
}

// isCall rules out what only looks like a group's member.
func (l *layout) isCall(call Call) bool {
	return !slices.ContainsFunc(call.aliases, func(a alias) bool {
		_, names := environment.MayResolve(a.name, l.entries.For)
		return !slices.Contains(names, a.builtIn)
	})
}
