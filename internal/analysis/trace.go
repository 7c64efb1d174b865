package analysis

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

const (
	// maxHops bounds the way back through a long chain of values, and maxTraceHops that of a finding
	// through all its stacks, in which values may also refer to each other.
	maxHops, maxTraceHops = 64, 256
	// maxSources and maxInspected bound the search for what a computed value is made from.
	maxSources, maxInspected = 6, 256
)

// inputPart is a part of the value that an instance is given for a parameter.
type inputPart struct {
	name  string
	steps *syntax.Path
}

// trace moves a finding to where its culprit is written, as far as this template
// shows. If the culprit is an input, the caller goes on with lift.
func (in *instance) trace(f finding) finding {
	origin := f.Blame.Origin
	f.Blame.Origin = nil
	for origin != nil && f.hops < maxTraceHops {
		f.hops++
		f.moveTo(origin.Place)
		switch origin.Source {
		case value.Parameter:
			origin = in.traceParameter(&f, origin)
		case value.Attribute:
			origin = in.traceAttribute(&f, origin)
		case value.Computed:
			in.relateSources(&f, origin)
			return f
		default:
			if f.Blame.Key && f.Place.Path.Equal(origin.Place.Path) {
				f.Place = f.Place.AsKey()
			}
			f.AtSource = origin.Source == value.Literal
			return f
		}
	}
	return f
}

// moveTo makes the finding's place one more hop on the culprit's way.
func (f *finding) moveTo(place syntax.Place) {
	old, sameFile := f.Place, place.File == f.Place.File
	f.traced = true
	if sameFile && old.Path.Within(place.Path) {
		return
	}
	f.Place = place
	if sameFile && place.Path.Within(old.Path) {
		return
	}
	message := "passed on here"
	if !f.moved {
		message = "refused here"
	}
	f.moved, f.Related = true, slices.Concat([]diag.Related{{Place: old, Message: diag.Textf("%s", message), Refuses: !f.moved}}, f.Related)
}

// descend returns the origin of a part of v. Text that is parsed later has no parts yet.
func (f *finding) descend(v value.Value, steps []syntax.Step) *value.Origin {
	for _, step := range steps {
		inner, ok := v.At(step)
		if !ok {
			f.Blame.Key = false
			if f.Repair.NearMiss != "" {
				f.Repair = diag.Repair{} // it would replace the whole text
			}
			break
		}
		v = inner
	}
	return v.Origin()
}

func (in *instance) traceParameter(f *finding, origin *value.Origin) *value.Origin {
	p := in.template.Parameters.Get(origin.Name)
	if p == nil {
		return nil
	}
	given := in.inputs.Field(p.Name)
	fallback := in.defaultOf(p)
	typeAtFault := f.Blame.Kind && origin.Steps == nil && p.Type != value.JSONParameter
	if f.Blame.Kind || f.Code == diag.WrongType {
		f.relate(p.TypePlace, diag.Textf("%q is declared as %s", p.Name, in.template.Dialect.TypeName(p.Type)))
	}
	switch {
	case typeAtFault:
		f.Repair = diag.Repair{}
		return nil
	case !given.Is(value.Null):
		f.input = &inputPart{p.Name, origin.Steps}
		return nil
	default:
		return f.descend(fallback, origin.Steps.Steps())
	}
}

func (f *finding) relate(place syntax.Place, message diag.Text) {
	f.Diagnostic = f.RelatingAll(diag.Related{Place: place, Message: message})
}

func (in *instance) traceAttribute(f *finding, origin *value.Origin) *value.Origin {
	u, steps := in.units[unitID{resourceUnit, origin.Name}], origin.Steps.Steps()
	if u == nil || u.member == nil || len(steps) == 0 {
		return nil
	}
	m := u.member
	if m.target.builtIn() == valueType {
		return f.descend(m.view.Get("value"), steps[1:])
	}
	nested := in.childOf[m.call]
	if nested == nil || m.target.file == "" || m.target.outside {
		return nil
	}
	f.Blame.Origin = f.descend(nested.outputValue(steps[0].Key), steps[1:])
	// The child's inputs are this template's values, not its own inputs.
	own := f.sources
	f.sources = nil
	*f = in.lift(m.call, nested.trace(*f))
	f.sources = slices.Concat(own, f.sources)
	return nil
}

// lift continues the trace of a child's finding in its caller.
func (in *instance) lift(c *call, f finding) finding {
	input, sources := f.input, f.sources
	f.input, f.sources = nil, nil
	for _, part := range sources {
		given := c.inputs.Field(part.name)
		in.relateSource(&f, part.name, new(finding).descend(given, part.steps.Steps()))
	}
	if input != nil {
		given := c.inputs.Field(input.name)
		f.Blame.Origin = f.descend(given, input.steps.Steps())
	}
	return in.trace(f)
}

// liftToEnvironment finishes the trace of a root's finding. An argument from the
// command line is written in no file, so its parameter stands for it.
func (in *instance) liftToEnvironment(top *call, f finding) finding {
	if f.input != nil {
		if top.inputs.Field(f.input.name).Origin() == nil {
			f.moveTo(in.template.Parameters.Get(f.input.name).Place.AsKey())
			f.Note, f.Repair = "the value is from -P", diag.Repair{}
		}
	}
	return in.lift(top, f)
}

// relateSources shows where the parameters behind a computed culprit get their values.
func (in *instance) relateSources(f *finding, computed *value.Origin) {
	if computed.Arguments == nil {
		return
	}
	for _, origin := range parameterOrigins(*computed.Arguments) {
		in.relateSource(f, origin.Name, origin)
	}
}

func (in *instance) relateSource(f *finding, name string, origin *value.Origin) {
	if origin == nil {
		return
	}
	if origin.Source == value.Parameter {
		source := finding{}
		if origin = in.traceParameter(&source, origin); source.input != nil {
			f.sources = append(slices.Clip(f.sources), *source.input)
		}
	}
	if origin != nil {
		f.relate(origin.Place, diag.Textf("computed from %q, which is set here", name))
	}
}

// parameterOrigins finds the first few reads of parameters that v is made from.
func parameterOrigins(v value.Value) []*value.Origin {
	var found []*value.Origin
	queue := []value.Value{v}
	for i := 0; i < len(queue) && len(found) < maxSources; i++ {
		next := queue[i]
		switch origin := next.Origin(); {
		case origin.Is(value.Parameter):
			if !slices.ContainsFunc(found, func(o *value.Origin) bool { return o.Name == origin.Name }) {
				found = append(found, origin)
			}
		case len(queue) >= maxInspected || origin.Is(value.Literal):
		case origin != nil && origin.Arguments != nil:
			queue = append(queue, *origin.Arguments)
		default:
			for j := range min(next.Len(), maxInspected) {
				queue = append(queue, next.Index(j))
			}
			queue = append(queue, next.Alternatives()...)
		}
	}
	return found
}
