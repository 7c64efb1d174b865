package analysis

import (
	"slices"
	"sync"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// role is the capacity in which a template is looked at.
type role uint8

const (
	asNested role = iota
	asRoot
	// asRemote is the template of an OS::Heat::Stack, which is a root to Heat.
	asRemote
	// asPreview is Heat's look at a nested stack before any resource exists.
	asPreview
)

// request selects an instance.
type request struct {
	file     string
	role     role
	registry *environment.Registry
	// inputs map parameters to values. Their origins mean something to the caller only.
	inputs value.Value
}

// instance is a template with one set of inputs. It is immutable once built.
type instance struct {
	request
	lineage  lineage
	version  uint64
	template *template.Template
	setting  *setting
	units    map[unitID]*unit
	// sources are the files that the instance read itself, its own included.
	sources  map[source]uint64
	children []child
	childOf  map[*call]*instance
	// findings are settled; open ones need the caller to place or weigh them.
	findings, open []finding
	// implicit are the dependencies that resource types add.
	implicit graph
	// height counts the levels of stacks below; size counts the resources of the tree.
	height, size int
	// work is that of the instance's own units.
	work float64
	// cut says that some call or work was left out, which depends on who called this instance.
	cut bool
}

// source is a file, read as a tree or as text.
type source struct {
	path   string
	parsed bool
}

type child struct {
	*call
	instance *instance
}

// builder evaluates an instance's units, each when it is first needed.
type builder struct {
	*instance
	run *run
	// previous is an earlier instance of the file, whose units may still hold.
	previous *instance
	// finished says that the instance is shared, and is only being asked questions.
	finished bool

	active  []unitID
	waiting map[unitID]bool
	answers map[uint64]answer
	// outputsRead are the outputs of each child that something here reads.
	outputsRead map[outputOf]bool
}

type outputOf struct {
	call *call
	name string
}

func (r *run) newBuilder(in *instance) *builder {
	return &builder{instance: in, run: r, waiting: map[unitID]bool{}, answers: map[uint64]answer{}, outputsRead: map[outputOf]bool{}}
}

// build runs the strict pass, or a preview.
func (r *run) build(req request, l lineage, previous *instance) *instance {
	t := r.files.File(req.file).Template()
	count := len(t.Parameters.All) + len(t.Conditions.All) + len(t.Resources.All) + len(t.Outputs.All)
	b := r.newBuilder(&instance{
		request: req, lineage: l, version: r.cache.versions.Add(1), template: t, setting: r.setting,
		units: make(map[unitID]*unit, count), sources: map[source]uint64{}, childOf: map[*call]*instance{},
	})
	b.answers = make(map[uint64]answer, 2*count)
	if previous != nil && previous.template.Dialect == t.Dialect && previous.template.Misspelt == t.Misspelt {
		b.previous = previous
	}
	b.readFile(source{req.file, true})
	r.units += count

	order := b.evaluateAll()
	if r.ctx.Err() != nil {
		return nil
	}
	for _, u := range order {
		r.units += u.members
		for _, c := range u.calls {
			b.child(c)
		}
	}
	used := sync.OnceValue(func() []*unit { return b.usedUnits(order) })
	for _, u := range order {
		for _, f := range u.findings {
			if u.id.kind == conditionUnit && f.stage == functions.Evaluating && !slices.Contains(used(), u) {
				f = f.doubting(diag.Because("nothing evaluates this condition yet"))
			}
			b.keep(b.trace(b.timed(f, u.id)))
		}
	}
	b.checkGraph()
	b.liftChildren()
	b.measure()
	return b.instance
}

// evaluateAll returns the instance's units in a fixed order.
func (b *builder) evaluateAll() []*unit {
	var order []*unit
	add := func(kind unitKind, names ...string) {
		for _, name := range names {
			if u := b.unit(unitID{kind, name}); u != nil {
				order = append(order, u)
			}
		}
	}
	t := b.template
	if b.role != asPreview {
		add(parameterUnit, t.Parameters.Names...)
		add(conditionUnit, t.Conditions.Names...)
	}
	for _, resource := range t.Resources.All {
		if resource.Condition != nil {
			add(switchUnit, resource.Name)
		}
		add(resourceUnit, resource.Name)
	}
	if b.role == asPreview {
		for _, name := range t.Conditions.Names {
			if b.units[unitID{conditionUnit, name}] != nil {
				add(conditionUnit, name)
			}
		}
		return order
	}
	add(outputUnit, t.Outputs.Names...)
	for _, u := range order {
		switch {
		case u.skips && u.id.kind == resourceUnit:
			add(blindResourceUnit, u.id.name)
		case u.skips && u.id.kind == outputUnit:
			add(blindOutputUnit, u.id.name)
		}
	}
	return order
}

func (b *builder) readFile(s source) *files.File {
	file := b.run.files.File(s.path)
	if !b.finished {
		b.sources[s] = file.Fingerprint(s.parsed)
	}
	return file
}

// keep files a traced finding.
func (b *builder) keep(f finding) {
	if f.input != nil || f.sources != nil || f.output != "" || b.role == asPreview {
		b.open = append(b.open, f)
	} else {
		b.findings = append(b.findings, f)
	}
}
