package catalog

import (
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/lists"
	"heat-ls/internal/value"
)

// over lays the cloud's types over a release. The API leaves out translation rules,
// update policies, aliases, the status of a property, and all that is hidden.
func (c *Cloud) over(base *Catalog) *Catalog {
	types := map[string]func() *Type{}
	for _, name := range base.TypeNames() {
		types[name] = sync.OnceValue(func() *Type { return c.undescribed(base.Type(name)) })
	}
	for name, absence := range c.Unlisted {
		if absence == Concealed {
			types[name] = sync.OnceValue(func() *Type { return base.asHidden(name) })
		}
	}
	for name, described := range c.Types {
		types[name] = sync.OnceValue(func() *Type { return described.merge(name, base) })
	}
	merged := newCatalog(sync.OnceValue(func() *facts { return c.factsOver(base.facts()) }), types)
	merged.age = base.age
	merged.correct()
	return merged
}

func (c *Cloud) undescribed(builtIn *Type) *Type {
	t := *builtIn
	absence := c.Unlisted[t.Name]
	// A type that the pull did not ask about would have been listed, unless it is hidden.
	t.Unavailable = absence == Missing || absence == NoService || absence == "" && t.Support.Status != Hidden
	return &t
}

func (c *Catalog) asHidden(name string) *Type {
	if t := c.nearest(name, func(t *Type) bool { return t.Support.Status == Hidden }); t != nil {
		return t
	}
	// It was hidden after the last release known, and may have become a stub.
	return &Type{Name: name, Support: Support{Status: Hidden}, AnyProperties: true, DynamicAttributes: "any"}
}

// nearest returns the built-in type that fits, from c's release or the closest one, or nil.
func (c *Catalog) nearest(name string, fits func(*Type) bool) *Type {
	for distance := range len(releases) {
		for _, age := range []int{c.age - distance, c.age + distance} {
			if age < 0 || age >= len(releases) {
				continue
			}
			if t := builtIn(age).Type(name); t != nil && fits(t) {
				return t
			}
		}
	}
	return nil
}

func (c *Cloud) factsOver(base *facts) *facts {
	merged := facts{Aliases: base.Aliases, Versions: base.Versions, Constraints: slices.Clone(base.Constraints)}
	if len(c.Versions) > 0 {
		merged.Versions = map[string]map[string]string{}
	}
	for key, versions := range c.Versions {
		merged.Versions[key] = map[string]string{}
		for _, version := range versions {
			merged.Versions[key][version] = version
		}
	}
	// The API has no list of custom constraints, but those that properties use exist.
	for _, t := range c.Types {
		merged.Constraints = appendCustom(merged.Constraints, t.Properties)
	}
	merged.Constraints = lists.SortedSet(merged.Constraints)
	return &merged
}

func appendCustom(names []string, schemas map[string]cloudSchema) []string {
	for _, schema := range schemas {
		for _, constraint := range schema.Constraints {
			if constraint.Custom != "" {
				names = append(names, constraint.Custom)
			}
		}
		names = appendCustom(names, schema.Schema)
	}
	return names
}

func (described *CloudType) merge(name string, base *Catalog) *Type {
	known := base.nearest(name, func(t *Type) bool { return !t.AnyProperties || len(described.Properties) == 0 })
	if known == nil {
		known = &Type{Name: name, Vendor: true, SnapshotPolicy: true, DynamicAttributes: "schema_only"}
	}
	t := *known
	t.Description = strings.TrimSpace(described.Description)
	if support := (Support{Status: described.Support.Status, Version: described.Support.Version}).normal(); t.Vendor || support.Status != t.Support.Status {
		t.Support = support
	}
	t.Properties = mergeSchemas(described.Properties, known.Properties)
	if t.Vendor && described.mayBeTemplate() {
		for _, schema := range t.Properties {
			schema.AllowConversion = schema.Type == value.ListProperty || schema.Type == value.MapProperty
		}
	}
	for key, schema := range known.Properties {
		hides := func(other *Type) bool { return other.Properties[key] != nil && other.Properties[key].unlisted() }
		if t.Properties[key] == nil && (schema.Support.Status == Deprecated || base.nearest(name, hides) != nil) {
			t.Properties[key] = schema
		}
	}
	t.Attributes = map[string]*Attribute{}
	for key, attribute := range known.Attributes {
		hides := func(other *Type) bool {
			return other.Attributes[key] != nil && other.Attributes[key].Support.Status == Hidden
		}
		if _, listed := described.Attributes[key]; !listed && (attribute.Support.Status == Deprecated || base.nearest(name, hides) != nil) {
			t.Attributes[key] = attribute
		}
	}
	for key, attribute := range described.Attributes {
		t.Attributes[key] = &Attribute{Type: propertyTypes[attribute.Type], Description: attribute.Description}
		if old := known.Attributes[key]; old != nil {
			t.Attributes[key].Support = old.Support
		}
	}
	return &t
}

// unlisted reports whether the API omits a top-level property.
func (s *Schema) unlisted() bool { return s.Support.Status == Hidden || s.NotImplemented }

// mayBeTemplate reports whether the properties look like the parameters of a
// template that the operator registered, which take more forms of value.
func (described *CloudType) mayBeTemplate() bool {
	for _, schema := range described.Properties {
		if !schema.UpdateAllowed || schema.Schema != nil || !schema.Default.IsZero() {
			return false
		}
	}
	return true
}

var propertyTypes = map[string]value.PropertyType{
	"string": value.StringProperty, "integer": value.IntegerProperty, "number": value.NumberProperty,
	"boolean": value.BooleanProperty, "list": value.ListProperty, "map": value.MapProperty,
}

func mergeSchemas(described map[string]cloudSchema, known Schemas) Schemas {
	schemas := make(Schemas, len(described))
	for name, schema := range described {
		schemas[name] = schema.merge(known[name])
	}
	return schemas
}

func (described cloudSchema) merge(known *Schema) *Schema {
	if known == nil {
		known = &Schema{}
	}
	s := &Schema{
		Type: value.AnyProperty, Description: described.Description, Required: described.Required, Default: described.Default.Value,
		UpdateAllowed: described.UpdateAllowed, Immutable: described.Immutable,
		NotImplemented: known.NotImplemented, AllowConversion: known.AllowConversion, Support: known.Support, ReplacedBy: known.ReplacedBy,
	}
	if t, ok := propertyTypes[described.Type]; ok {
		s.Type = t
	}
	for _, written := range described.Constraints {
		// A kind of constraint that a plug-in made up has none of the keys.
		if constraint := written.decode(written.Custom); constraint.Kind != value.Custom || constraint.Text != "" {
			constraint.Description = written.Description
			s.Constraints = append(s.Constraints, constraint)
		}
	}
	if item, ok := described.Schema["*"]; ok && s.Type == value.ListProperty {
		s.Item = item.merge(known.Item)
	} else if len(described.Schema) > 0 && s.Type == value.MapProperty {
		s.Keys = mergeSchemas(described.Schema, known.Keys)
	}
	return s
}
