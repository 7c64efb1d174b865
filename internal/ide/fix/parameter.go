package fix

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// definition is a parameter that can be declared in any dialect.
type definition struct {
	typ    value.ParameterType
	hidden bool
	// fallback is the default, if there is one.
	fallback *edit.Value
	// model, if set, is the declaration in from whose other keys are copied.
	model *syntax.Node
	from  *template.Template
	// hasSecretChoices says that its allowed values would give a secret away.
	hasSecretChoices bool
}

func (def definition) isHidden() bool { return def.hidden }

// definitionOf returns a declared parameter. A secret default is never copied.
func (c *change) definitionOf(t *template.Template, name string) definition {
	p := t.Parameters.Get(name)
	if p == nil {
		return definition{typ: value.StringParameter}
	}
	def := definition{typ: p.Type, hidden: p.Hidden, model: p.Node, from: t}
	def.hasSecretChoices = slices.ContainsFunc(p.Constraints, func(c value.Constraint) bool { return c.Kind == value.AllowedValues }) && c.Base.Secrets().Parameter(t.File, name)
	if !p.Default.Is(value.Null) && !hasSecretDefault(c.Base, t, p) {
		if given := p.Node.Get(t.Dialect.ParameterKeys.Name(template.RoleDefault)); given != nil {
			def.fallback = new(edit.Copy(t.Doc, given))
		}
	}
	return def
}

func hasSecretDefault(snapshot *workspace.Snapshot, t *template.Template, p *template.Parameter) bool {
	return !p.Default.Is(value.Null) && (snapshot.Secrets().Parameter(t.File, p.Name) || snapshot.Secrets().IsSecret(p.Default))
}

// in writes the definition with the keys that a dialect has. A constraint that it
// cannot state is left to the child.
func (def definition) in(d *template.Dialect) edit.Value {
	var fields []edit.Field
	for _, key := range d.ParameterKeys {
		add := func(v edit.Value) { fields = append(fields, edit.Field{Name: key.Name, Value: v}) }
		switch key.Role {
		case template.RoleType:
			add(edit.String(d.TypeName(def.typ)))
		case template.RoleHidden, template.RoleNoEcho:
			if def.hidden {
				add(edit.Literal("true"))
			}
		case template.RoleDefault:
			if def.fallback != nil {
				add(*def.fallback)
			}
		default:
			if def.model == nil || def.hasSecretChoices && (key.Role == template.RoleConstraints || key.Role == template.RoleAllowedValues) {
				continue
			}
			given := def.model.Get(def.from.Dialect.ParameterKeys.Name(key.Role))
			if given != nil && (key.Role != template.RoleConstraints || knowsConstraints(d, given)) {
				add(edit.Copy(def.from.Doc, given))
			}
		}
	}
	return edit.Map(fields...)
}

func knowsConstraints(d *template.Dialect, list *syntax.Node) bool {
	return !slices.ContainsFunc(list.Items(), func(constraint *syntax.Node) bool {
		return slices.ContainsFunc(constraint.Entries(), func(e syntax.Entry) bool { return d.ConstraintKeys.Find(e.Name) == nil })
	})
}

// define adds a definition to a section, and the section in its usual place.
func (c *change) define(t *template.Template, section, name string, v edit.Value) {
	place := syntax.Place{File: t.File}.Key(section)
	switch old := c.Doc(t.File).Node(place.Path); {
	case old.Entry(name) != nil:
		c.Err = errUnfit
	case old == nil:
		c.Put(place, edit.Map(edit.Field{Name: name, Value: v}), t.Dialect.TopKeys.Names()...)
	default:
		c.Put(place.Key(name), v)
	}
}

func (c *change) declare(path, name string, def definition) {
	t := c.Base.File(path).Template()
	if def.typ == "" || t.Resources.Get(name) != nil {
		c.Err = errUnfit
	}
	c.define(t, t.Dialect.Parameters, name, def.in(t.Dialect))
}

func (c *change) declares(path, name string) bool {
	return c.Doc(path).Root.Get(c.Base.File(path).Template().Dialect.Parameters).Entry(name) != nil
}

// pass makes the value at a place a read of a parameter.
func (c *change) pass(file *meaning.File, place syntax.Place, parameter string) {
	d := file.Template.Dialect
	c.Put(place, edit.Call(d.ParameterFunction, edit.String(parameter)), d.ResourceKeys.Names()...)
}

// parameterType returns the type of parameter that can feed a property.
func parameterType(schema *catalog.Schema) value.ParameterType {
	switch schema.Type {
	case value.IntegerProperty, value.NumberProperty:
		return value.NumberParameter
	case value.BooleanProperty:
		return value.BooleanParameter
	case value.ListProperty:
		if schema.Item == nil || schema.Item.Type == value.StringProperty {
			return value.ListParameter
		}
		return value.JSONParameter
	case value.MapProperty:
		return value.JSONParameter
	default:
		return value.StringParameter
	}
}

// typeOfValue returns the type of parameter that takes a value unchanged.
func typeOfValue(v value.Value) value.ParameterType {
	only := func(kinds value.Kind) bool {
		return v.MayBe(kinds) && v.Possible()&^(kinds|value.Null|value.Absent) == 0
	}
	switch {
	case only(value.Bool):
		return value.BooleanParameter
	case only(value.Number):
		return value.NumberParameter
	case only(value.List):
		for _, item := range v.Items() {
			if item.Possible() != value.String || strings.Contains(item.Str(), ",") {
				return value.JSONParameter
			}
		}
		return value.ListParameter
	case only(value.List | value.Map):
		return value.JSONParameter
	}
	return value.StringParameter
}

var notInName = regexp.MustCompile(`[^\pL\pN_-]+`)

// freeName returns a name for a new parameter, from a key and the definition that
// holds it. No caller and no environment gives it a value yet.
func freeName(file *meaning.File, key, holder string) string {
	snapshot := file.Snapshot
	taken := func(name string) bool {
		return name == "" || takenAbove(snapshot, file.Path, name) ||
			slices.ContainsFunc(snapshot.Discovery().Environments(), func(path string) bool {
				return snapshot.Doc(path).Root.Get(environment.DefaultsKey).Entry(name) != nil
			})
	}
	clean := func(text string) string { return strings.Trim(notInName.ReplaceAllString(text, "_"), "_-") }
	name := clean(key)
	if taken(name) && key != holder {
		name = clean(holder + "_" + name)
	}
	return wording.Numbered(name, taken)
}
