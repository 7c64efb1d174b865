package analysis

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// input returns what the instance is given for a parameter, or null.
func (in *instance) input(name string) value.Value {
	v := in.inputs.Field(name)
	if (v.Is(value.Null) || in.role == asRoot) && slices.Contains(in.setting.deferred, name) {
		return value.NewUnknown(value.Any)
	}
	return v
}

// defaultOf returns the value that a parameter has when it is given none, or null.
func (in *instance) defaultOf(p *template.Parameter) value.Value {
	return firstGiven(in.setting.defaults[p.Name].Value, p.Default)
}

func firstGiven(preferred, fallback value.Value) value.Value {
	if preferred.Is(value.Null) {
		return fallback
	}
	return preferred
}

func (e *evaluation) parameter(p *template.Parameter) {
	marks := secrecy(p)
	given := e.ask(query{kind: askInput, name: p.Name}).value
	given = given.From(&value.Origin{Source: value.Parameter, Place: p.Place.AsKey(), Name: p.Name})
	fallback := firstGiven(e.ask(query{kind: askEnvironmentDefault, name: p.Name}).value, p.Default)
	raw := firstGiven(given, fallback).Marked(marks)

	switch {
	case p.Type == "":
		e.unit.value = value.NewFailed().Marked(marks)
		return
	case raw.Is(value.Null) && p.Type == value.StringParameter && e.role != asPreview && properties.RefusesEmpty(p.Constraints):
		e.unit.value = value.NewID("").Marked(marks)
	case raw.Is(value.Null):
		e.unit.value = p.Type.Unknown().Marked(marks)
	default:
		e.unit.value = e.parameterValue(p, raw)
	}
	// In a nested template parameter_defaults takes the default's place; a root's are both checked.
	defaults := []value.Value{p.Default, fallback}
	switch {
	case e.role == asPreview, e.role == asNested && e.ask(query{kind: askDeferred, name: p.Name}).value.Bool():
		defaults = nil
	case e.role == asNested:
		defaults = defaults[1:]
	}
	for _, declared := range defaults {
		if len(e.unit.findings) == 0 {
			e.checkDefault(p, declared.Marked(marks))
		}
	}
	e.unit.value = e.unit.value.Named("parameter " + p.Name)
}

func secrecy(p *template.Parameter) value.Mark {
	if p.Hidden {
		return value.Hidden
	}
	return 0
}

// parameterValue converts and checks the value that a parameter ends up with.
func (e *evaluation) parameterValue(p *template.Parameter, raw value.Value) value.Value {
	converted, refusal := p.Type.Convert(raw)
	switch {
	case e.role == asPreview && refusal != nil:
		return p.Type.Unknown()
	case e.role == asPreview:
		return converted
	case refusal != nil && !e.refuse(p, refusal, nil):
		return p.Type.Unknown().Marked(raw.Marks())
	case refusal != nil:
		return value.NewFailed().Marked(raw.Marks())
	}
	// Only lists and JSON are parsed before their constraints see them.
	subject := raw
	if p.Type == value.ListParameter || p.Type == value.JSONParameter {
		subject = converted
	}
	for _, constraint := range p.Constraints {
		if refusal := properties.Constrain(constraint, subject, p.Type.Property(), e.Spend); refusal != nil && e.refuse(p, refusal, &constraint) {
			return value.NewFailed().Marked(raw.Marks())
		}
	}
	return converted
}

// checkDefault holds a default to its constraints, as Heat does even when it is overridden.
func (e *evaluation) checkDefault(p *template.Parameter, raw value.Value) {
	if raw.Is(value.Null | value.Unknown) {
		return
	}
	if p.Type == value.ListParameter && !raw.Is(value.List) {
		if _, refusal := p.Type.Convert(raw); refusal != nil {
			e.refuse(p, refusal, nil)
			return
		}
		items := lists.Map(strings.Split(raw.Str(), ","), func(item string) value.Value { return value.NewString(item).Like(raw) })
		raw = value.NewList(items...).Like(raw)
	}
	for _, constraint := range p.Constraints {
		if constraint.Kind == value.Custom {
			continue
		}
		if refusal := properties.Constrain(constraint, raw, p.Type.Property(), e.Spend); refusal != nil && e.refuse(p, refusal, &constraint) {
			return
		}
	}
}

// refuse reports a parameter's value, and says whether Heat surely refuses it too.
func (e *evaluation) refuse(p *template.Parameter, refusal *value.Refusal, constraint *value.Constraint) bool {
	subject := fmt.Sprintf("parameter %q", p.Name)
	if constraint != nil && constraint.Kind == value.AllowedValues && p.Type == value.ListParameter {
		subject = "an item of " + subject
	}
	d := properties.Refused(subject, refusal, constraint, p.Place.AsKey())
	if constraint == nil || refusal.ByKind {
		d = d.Relating(p.TypePlace, "the parameter's type")
	}
	if constraint != nil {
		d = d.Relating(constraint.Place, "the constraint")
	}
	d.Blame.Kind = false
	if !refusal.Unsure || refusal.Culprit.Known() {
		e.report(d)
	}
	return d.IsError()
}

func (b *builder) answerParameter(q query) answer {
	t := b.template
	p := t.Parameters.Get(q.name)
	switch {
	case p == nil && slices.Contains(t.Dialect.PseudoParameters, q.name):
		return answer{value: firstGiven(b.input(q.name), pseudoParameter(q.name))}
	case p == nil:
		a := undefined(diag.UndefinedParameter, "parameter", q.name, slices.Concat(t.Parameters.Names, t.Dialect.PseudoParameters), t.Parameters.Partial)
		if a.problem != nil {
			a.problem.Diagnostic = a.problem.Repairing(diag.Repair{Action: diag.DeclareParameter, Text: q.name, File: t.File})
		}
		return a
	case !q.blind:
		if u := b.unit(unitID{parameterUnit, q.name}); u != nil {
			return answer{value: u.value}
		}
	}
	return answer{value: p.Type.Unknown().Marked(secrecy(p))}
}

func pseudoParameter(name string) value.Value {
	if name == "AWS::Region" {
		return value.NewString("ap-southeast-1") // Heat has no other
	}
	return value.NewID(name)
}
