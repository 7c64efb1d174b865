package analysis

import (
	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// definition is an evaluated resource definition: written in a template, or listed by a group.
type definition struct {
	name       string
	typeName   value.Value
	properties value.Value
	// place is that of the properties; owner takes findings with no single culprit.
	place, owner syntax.Place
	// resource is the name of the template's resource that is, or holds, the definition.
	resource syntax.Place
	partial  bool
	registry *environment.Registry
	mode     properties.Mode
	context  *properties.Context
	// levels counts the groups around the definition.
	levels int
	// sure says that the known values create the resource.
	sure bool
	// premature says that Heat applies the type's own rules to placeholders, not to these values.
	premature bool
}

// member is a resource as Heat creates it.
type member struct {
	target   *target
	typeName *value.Origin
	// given is the properties as they are evaluated, and view as the resource reads them.
	given    value.Value
	view     properties.View
	external bool
	// call is set for a nested template, and group for a type that has members.
	call  *call
	group *group
	hash  uint64
}

// realize checks a definition and lists what it nests. Resources and the members
// of every kind of group take this one path.
func (e *evaluation) realize(def definition, t *target) *member {
	m := &member{target: t, typeName: def.typeName.Origin(), given: def.properties, hash: value.Mix(t.hash, def.properties.Hash())}
	if def.mode == properties.Strict {
		e.reportTarget(t, def)
	}
	if t.typ == nil || t.acceptsAnything() {
		return m
	}
	given := def.properties
	if t.partial && given.Is(value.Map) {
		given = given.Without(func(name string, _ value.Value) bool { return t.typ.Properties[name] == nil })
	}
	var found []diag.Diagnostic
	input := properties.Input{
		Catalog: e.catalog, TypeName: t.label, Type: t.typ, Nested: t.file != "",
		Given: given, Place: def.place, Owner: def.owner, Partial: def.partial, Mode: def.mode, Context: def.context, Spend: e.Spend,
	}
	m.view, found = properties.Check(input)
	early := (e.role == asNested || def.levels > 0) && failsOwnValidation(input, found)
	for _, d := range found {
		f := finding{Diagnostic: d, premature: def.premature && d.Code == diag.PropertyRule, early: early}
		if d.Code == diag.MissingParameter && !e.chosen {
			f = f.doubting(fromDefaults)
		}
		e.add(f)
	}
	if t.file != "" {
		m.call = e.callTemplate(def, t, m.view)
	} else if nesting := template.NestingOf(t.typ.Name); nesting != nil && nesting.Template != "" {
		m.call = e.callRemoteStack(def, m.view.Get(nesting.Template), m.view.Get(nesting.Properties))
	} else if nesting != nil {
		m.group = e.realizeGroup(def, t, e.listMembers(nesting, def, m.view))
	}
	return m
}
