package analysis

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

type unitKind uint8

const (
	parameterUnit unitKind = iota
	conditionUnit
	// switchUnit is a resource's condition, which a reference needs without the rest.
	switchUnit
	resourceUnit
	outputUnit
	// The blind units look at what the known values switch off.
	blindResourceUnit
	blindOutputUnit
)

type unitID struct {
	kind unitKind
	name string
}

// unit is the outcome of evaluating one definition. It holds no node or
// expression, so it can outlive the version of the file that it was made from.
type unit struct {
	id      unitID
	content uint64
	reads   []read

	value    value.Value
	findings []finding
	// skips says that the known values left part of the definition out.
	skips bool
	// identity is that of a condition; see evaluation.identify.
	identity uint64
	// work is what it spent, and starved says that it was refused more.
	work    float64
	starved bool

	member  *member
	members int
	calls   []*call
	needs   []need
}

// read is a query and the hash of the answer that it got.
type read struct {
	query
	hash uint64
}

// unit returns a definition's outcome. It is nil while the definition waits on
// itself, and once the analysis is cancelled.
func (b *builder) unit(id unitID) *unit {
	if u := b.units[id]; u != nil || b.finished || b.waiting[id] || b.run.ctx.Err() != nil {
		return u
	}
	b.waiting[id], b.active = true, append(b.active, id)
	content := b.contentOf(id)
	u := b.reusable(id, content)
	if u == nil {
		b.run.cache.evaluations.Add(1)
		u = &unit{id: id, content: content}
		b.evaluate(u)
		u.reads = slices.Clone(u.reads) // units are kept, so drop the spare capacity
	} else {
		b.run.work += u.work
	}
	b.work, b.cut = b.work+u.work, b.cut || u.starved
	delete(b.waiting, id)
	b.active, b.units[id] = b.active[:len(b.active)-1], u
	return u
}

// reusable asks an earlier unit's queries again, in the order that evaluation would.
func (b *builder) reusable(id unitID, content uint64) *unit {
	if b.previous == nil {
		return nil
	}
	u := b.previous.units[id]
	if u == nil || u.content != content || u.starved {
		return nil
	}
	for _, r := range u.reads {
		if b.answer(r.query).hash != r.hash {
			return nil
		}
	}
	return u
}

// contentOf hashes all that a unit depends on and does not get through a query.
func (b *builder) contentOf(id unitID) uint64 {
	t := b.template
	switch id.kind {
	case parameterUnit:
		return t.Parameters.Get(id.name).Node.Hash
	case conditionUnit:
		return t.Conditions.Get(id.name).Node.Hash
	case switchUnit:
		return t.Resources.Get(id.name).Node.Hash
	case resourceUnit:
		return value.Mix(t.Resources.Get(id.name).Node.Hash, b.registry.Hash())
	case blindResourceUnit:
		live := b.units[unitID{resourceUnit, id.name}]
		return value.Mix(live.content, value.Bit(live.calls == nil), live.findingsHash())
	case blindOutputUnit:
		live := b.units[unitID{outputUnit, id.name}]
		return value.Mix(live.content, live.findingsHash())
	default:
		return t.Outputs.Get(id.name).Node.Hash
	}
}

func (u *unit) findingsHash() uint64 {
	var hash uint64
	for _, f := range u.findings {
		hash = value.Mix(hash, value.HashText(string(f.Code)+f.Place.Path.String()))
	}
	return hash
}

// evaluation is one unit being evaluated. It has no way to the instance or the stack
// but ask, which records. All its other fields are covered by the unit's content or
// the instance's lineage, so whatever it reads is checked before the unit is used again.
type evaluation struct {
	lineage
	dialect *template.Dialect
	// registry is set for a resource.
	registry *environment.Registry
	ask      func(query) answer
	budget   *budget

	unit *unit
	// blind makes every parameter unknown, and so every condition undecided.
	blind bool
	// mentionsResource is set by each reference to a resource.
	mentionsResource bool
}

func (b *builder) newEvaluation(u *unit) *evaluation {
	e := &evaluation{lineage: b.lineage, dialect: b.template.Dialect, budget: &b.run.budget, unit: u}
	e.ask = func(q query) answer {
		q.blind = e.blind
		a := b.answer(q)
		u.reads = append(u.reads, read{q, a.hash})
		return a
	}
	return e
}

// evaluate hands a unit what contentOf has hashed.
func (b *builder) evaluate(u *unit) {
	e, t, name := b.newEvaluation(u), b.template, u.id.name
	switch u.id.kind {
	case parameterUnit:
		e.parameter(t.Parameters.Get(name))
	case conditionUnit:
		e.condition(t.Conditions.Get(name))
	case switchUnit:
		e.resourceSwitch(t.Resources.Get(name))
	case resourceUnit:
		e.registry = b.registry
		e.resource(t.Resources.Get(name))
	case outputUnit:
		e.output(t.Outputs.Get(name))
	case blindResourceUnit:
		e.registry = b.registry
		e.blindly(b.units[unitID{resourceUnit, name}], func() { e.resource(t.Resources.Get(name)) })
	case blindOutputUnit:
		e.blindly(b.units[unitID{outputUnit, name}], func() { e.output(t.Outputs.Get(name)) })
	}
}

// blindly evaluates a definition again, and keeps as warnings what its live unit did not find.
func (e *evaluation) blindly(live *unit, evaluate func()) {
	e.blind = true
	evaluate()
	u := e.unit
	u.findings = newFindings(u.findings, live.findings)
	for i, f := range u.findings {
		u.findings[i] = f.switchedOff(true)
		u.findings[i].output = ""
	}
	u.value = value.Value{}
	if live.calls != nil {
		u.calls = nil
	}
}

func (e *evaluation) add(f finding) { e.unit.findings = append(e.unit.findings, f) }

func (e *evaluation) report(d diag.Diagnostic) { e.add(finding{Diagnostic: d}) }
