package analysis

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

const (
	valueType = "OS::Heat::Value"
	// idSymbol starts the symbol of a resource's reference.
	idSymbol = "id of "
)

// findResource answers whether a resource can be referred to. It returns nil if not.
func (b *builder) findResource(q query) (*template.Resource, answer) {
	resources := &b.template.Resources
	r := resources.Get(q.name)
	if r == nil {
		return nil, undefined(diag.UndefinedResource, "resource", q.name, resources.Names, resources.Partial)
	}
	if q.blind {
		return r, answer{}
	}
	enabled, guard := b.enabled(r)
	if enabled == value.No {
		return nil, failure(newProblem(diag.DisabledResource, "%q is not created, because its condition is false; put this under the same condition", q.name).
			Relating(r.Condition.Place, "the condition"))
	}
	return r, answer{guard: guard}
}

// memberFor evaluates a resource only if its attributes depend on its properties.
func (b *builder) memberFor(r *template.Resource) *member {
	t := b.ownTarget(r)
	if name := t.builtIn(); b.role != asPreview && (t.file != "" || name == valueType || template.NestingOf(name) != nil) {
		if u := b.unit(unitID{resourceUnit, r.Name}); u != nil && u.member != nil && !u.member.external {
			return u.member
		}
	}
	return &member{target: t}
}

func (b *builder) answerReference(q query) answer {
	r, a := b.findResource(q)
	if r == nil {
		return a
	}
	m := &member{target: b.ownTarget(r)}
	if m.target.file != "" && m.target.typ.Attributes[template.ReferenceOutput] != nil && !q.blind {
		m = b.memberFor(r)
	}
	a.value = b.referenceOf(m).Named(idSymbol + q.name)
	return a
}

func (b *builder) referenceOf(m *member) value.Value {
	switch t := m.target; {
	case t.typ == nil || t.partial:
		return value.NewUnknown(value.Any) // it may be a template that sets its own
	case t.file == "" || t.typ.Attributes[template.ReferenceOutput] == nil:
		return value.NewID("")
	}
	if v := b.childOutput(m, template.ReferenceOutput, false); v.DeepMarks()&value.Failed == 0 {
		return v
	}
	return value.NewUnknown(value.Any)
}

// childOutput reads an output of the stack that a member nests.
func (b *builder) childOutput(m *member, name string, needed bool) value.Value {
	if m.call == nil || b.child(m.call) == nil {
		return value.NewUnknown(value.Any)
	}
	if needed {
		b.outputsRead[outputOf{m.call, name}] = true
	}
	v := b.child(m.call).outputValue(name).Anonymous()
	if b.run.files.File(m.call.file).Outside {
		return v.Marked(value.Hidden)
	}
	return v
}

func (b *builder) answerAttribute(q query) answer {
	r, a := b.findResource(q)
	if r == nil {
		return a
	}
	reading := attributeReading{b, !q.blind}
	a.value, a.problem = reading.of(b.memberFor(r), q.path)
	if a.problem != nil && a.problem.IsError() {
		a.value = value.NewFailed()
	} else if q.blind {
		a.value = value.NewUnknown(value.Any)
	}
	return a
}

// attributeReading follows one get_attr, through groups and into nested stacks.
type attributeReading struct {
	*builder
	live bool
}

func (a attributeReading) of(m *member, path []value.Value) (value.Value, *problem) {
	t := m.target
	switch {
	case t.builtIn() == noneType && len(path) > 0:
		return value.Value{}, nil
	case t.typ == nil || t.acceptsAnything():
		return value.NewUnknown(value.Any), nil
	case len(path) == 0:
		return a.all(m), nil
	case !path[0].Known():
		return value.NewUnknown(value.Any), nil
	}
	name, _ := value.Text(path[0])
	switch {
	case t.file != "":
		return a.ofTemplate(m, name, path[1:])
	case name == "value" && t.typ.Name == valueType:
		return functions.Follow(m.view.Get("value"), path[1:]).Anonymous(), nil
	case name == "outputs" && t.typ.Name == template.RemoteStack && m.call != nil && len(path) > 1 && path[1].Is(value.String):
		return functions.Follow(a.childOutput(m, path[1].Str(), false), path[2:]), nil
	case gathers(t, name):
		return a.ofGroup(m, name, path)
	}
	return a.declared(t, name, path[1:])
}

// all gives the map of a member's attributes.
func (a attributeReading) all(m *member) value.Value {
	switch {
	case m.target.file == "" || m.target.partial:
		return value.NewUnknown(value.Map)
	case m.target.outside: // its outputs' names are not shown either
		return value.NewUnknown(value.Map).Marked(value.Hidden)
	}
	var outputs value.MapBuilder
	for _, name := range outputNames(m.target) {
		outputs.Set(name, a.childOutput(m, name, false))
	}
	return outputs.Map()
}

// declared reads an attribute that only the cloud can fill.
func (a attributeReading) declared(t *target, name string, steps []value.Value) (value.Value, *problem) {
	attribute := t.typ.Attributes[name]
	if attribute == nil {
		return value.NewUnknown(value.Any), a.undeclared(t, name)
	}
	v, shape := value.NewUnknown(value.Any), catalog.AttributeShape(t.typ.Name, name)
	for _, step := range steps {
		shape = shape.Below(step.Str())
	}
	if attribute.Type != "" && len(steps) == 0 {
		v = value.NewDeclared(attribute.Type.Kinds())
	} else if shape != nil && shape.Type.Kinds() != value.Any {
		v = value.NewDeclared(shape.Type.Kinds())
	}
	if attribute.Support.IsOld() {
		return v, &problem{Diagnostic: newProblem(diag.DeprecatedAttribute, "the attribute %q of %s is deprecated", name, t.label)}
	}
	return v, nil
}

func (a attributeReading) undeclared(t *target, name string) *problem {
	d := newProblem(diag.UnknownAttribute, "%s has no attribute %q", t.label, name)
	unchecked := diag.Because("Heat checks the attributes of this type only when they are read")
	switch t.typ.DynamicAttributes {
	case "":
	case "group", "member_index":
		d = d.Later()
	case "schema_only":
		d = d.Doubting(unchecked)
	case "stack_outputs":
		if strings.HasPrefix(name, "Outputs.") {
			return nil
		}
		d = d.Doubting(unchecked)
	default:
		return nil
	}
	cat := a.setting.catalog
	if others := cat.Elsewhere(func(c *catalog.Catalog) bool { return c.Has(t.typ.Name) && c.Type(t.typ.Name).Attributes[name] != nil }); others != "" {
		return &problem{Diagnostic: d.Adding(" in release %s; it is in %s", cat.Release(), others)}
	}
	return &problem{Diagnostic: d.Offering(name, attributeNames(t.typ))}
}

func (a attributeReading) ofTemplate(m *member, name string, steps []value.Value) (value.Value, *problem) {
	t := m.target
	if rest, ok := strings.CutPrefix(name, template.MemberPrefix); ok {
		inner, _, _ := strings.Cut(rest, ".")
		resources := &a.readFile(source{t.file, true}).Template().Resources
		if resources.Get(inner) == nil && !resources.Partial {
			return value.NewFailed(), &problem{Diagnostic: newProblem(diag.UnknownAttribute, "%s has no resource %q", t.label, inner).Later()}
		}
		return value.NewUnknown(value.Any), nil
	}
	switch {
	case t.typ.Attributes[name] != nil:
		return functions.Follow(a.childOutput(m, name, a.live), steps), nil
	case t.partial:
		return value.NewFailed(), nil
	}
	return value.NewFailed(), &problem{Diagnostic: newProblem(diag.UnknownAttribute, "%s has no output %q", t.label, name).Later().
		Offering(name, outputNames(t)).Repairing(diag.Repair{Action: diag.DeclareOutput, Text: name, File: t.file})}
}

func attributeNames(typ *catalog.Type) []string { return slices.Sorted(maps.Keys(typ.Attributes)) }

func outputNames(t *target) []string {
	return slices.DeleteFunc(attributeNames(t.typ), func(name string) bool { return name == "show" })
}
