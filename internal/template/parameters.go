package template

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func (r *reader) readParameters(top *fields) {
	form := form{
		noun: "a parameter", keys: func(d *Dialect) Keys { return d.ParameterKeys },
		required: RoleType, when: Uploaded, unknownWhen: Uploaded,
	}
	readSection(r, &r.Parameters, top, RoleParameters, form, r.readParameter)
}

func (r *reader) readParameter(definition Definition, found *fields) *Parameter {
	keys := &found.byRole
	p := &Parameter{
		Definition: definition,
		Type:       r.parameterType(keys[RoleType]),
		TypePlace:  definition.Place,
		Default:    keys[RoleDefault].value(),
		Label:      keys[RoleLabel].text(),
		Hidden:     !keys[RoleHidden].empty() || keys[RoleNoEcho].unread() || strings.EqualFold(keys[RoleNoEcho].text(), "true"),
		Immutable:  !keys[RoleImmutable].empty(),
	}
	if keys[RoleType].node != nil {
		p.TypePlace = keys[RoleType].place
	}
	if keys[RoleDefault].node == nil && found.partial {
		p.Default = value.NewFailed()
	}
	if p.Hidden {
		p.Default = p.Default.Marked(value.Hidden)
	}
	if tags := keys[RoleTags]; tags.node != nil && !tags.node.Is(syntax.List) && !found.tooNew[RoleTags] {
		r.wrongForm(Uploaded, diag.BadDefinition, tags, tags.name, "a list")
	}
	r.readConstraintList(p, keys[RoleConstraints])
	r.readInlineConstraints(p, found)
	return p
}

// typesMeant are what authors bring from other languages and from property schemas.
var typesMeant = map[string]value.ParameterType{
	"str": value.StringParameter, "text": value.StringParameter,
	"int": value.NumberParameter, "integer": value.NumberParameter, "float": value.NumberParameter,
	"bool": value.BooleanParameter,
	"list": value.ListParameter, "array": value.ListParameter, "list<number>": value.ListParameter, "list<string>": value.ListParameter,
	"map": value.JSONParameter, "dict": value.JSONParameter, "object": value.JSONParameter,
}

func (r *reader) parameterType(f field) value.ParameterType {
	if f.node == nil {
		return ""
	}
	if t, ok := r.Dialect.ParameterTypes[f.node.Text]; ok {
		return t
	}
	names := slices.Sorted(maps.Keys(r.Dialect.ParameterTypes))
	if !f.node.Is(syntax.String) {
		r.wrongForm(Uploaded, diag.BadDefinition, f, "a parameter's type", diag.OneOf(names))
		return ""
	}
	problem := diag.New(diag.BadDefinition, f.place, "%q is not a parameter type", f.node.Text)
	if meant := r.Dialect.TypeName(typesMeant[strings.ToLower(f.node.Text)]); meant != "" {
		r.report(Uploaded, problem.Meaning(meant))
	} else {
		r.report(Uploaded, problem.Offering(f.node.Text, names))
	}
	return ""
}
