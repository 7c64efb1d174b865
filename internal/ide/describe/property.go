package describe

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/lists"
	"heat-ls/internal/value"
)

// Property describes a built-in type's property, by a path that leaves out list
// indexes. It is empty if there is none.
func Property(cat *catalog.Catalog, t *catalog.Type, path []string) Description {
	schema := t.Properties.At(path...)
	if schema == nil {
		return nil
	}
	return schemaDescription(propertyPath(t.Properties, path), schema, propertySummary(t, path), words("property of"), t).
		Items(translations(t, path)...).Items(change(t, path)).
		Paragraph(reference(cat.ReferenceURL(t.Name, path...)))
}

// updatePolicy describes a key of a group's update policy.
func updatePolicy(t *catalog.Type, path []string) Description {
	schema := t.UpdatePolicy.At(path...)
	if schema == nil {
		return nil
	}
	return schemaDescription(propertyPath(t.UpdatePolicy, path), schema, schema.Description, words("update policy of"), t)
}

func schemaDescription(name string, schema *catalog.Schema, summary string, relation Line, t *catalog.Type) Description {
	return Heading(name, words(Detail(schema)), Join(" ", relation, Code(t.Name))).Prose(summary).
		Items(schemaFacts(schema)...).Items(Labelled("Keys", Names(offered(innermost(schema).Keys), maxNames)))
}

func propertySummary(t *catalog.Type, path []string) string {
	return cmp.Or(catalog.PropertySummary(t.Name, path), t.Properties.At(path...).Description)
}

// Detail is a schema in a few words: "list of maps, required".
func Detail(schema *catalog.Schema) string {
	detail := "any type"
	if isTyped(schema) {
		detail = strings.ToLower(string(schema.Type))
		for inner := schema.Item; isTyped(inner); inner = inner.Item {
			detail += " of " + strings.ToLower(string(inner.Type)) + "s"
		}
	}
	if schema != nil && schema.Required {
		detail += ", required"
	}
	return detail
}

func isTyped(schema *catalog.Schema) bool {
	return schema != nil && schema.Type != "" && schema.Type != value.AnyProperty
}

func innermost(schema *catalog.Schema) *catalog.Schema {
	for schema.Item != nil {
		schema = schema.Item
	}
	return schema
}

// propertyPath marks the lists on the way to a property: fixed_ips[].subnet.
func propertyPath(schemas catalog.Schemas, path []string) string {
	steps := slices.Clone(path)
	for i := range len(path) - 1 {
		for schema := schemas.At(path[:i+1]...); schema != nil && schema.Item != nil; schema = schema.Item {
			steps[i] += "[]"
		}
	}
	return strings.Join(steps, ".")
}

func schemaFacts(schema *catalog.Schema) []Line {
	facts := []Line{Join(" ", support(schema.Support), useInstead(strings.Join(schema.ReplacedBy, ".")))}
	if schema.NotImplemented {
		facts = append(facts, Sentence(Strong("Not implemented"), words("by Heat")))
	}
	if !schema.Default.Is(value.Null) {
		facts = append(facts, Sentence(words("Defaults to"), Code(value.Show(schema.Default))))
	}
	for _, c := range schema.Constraints {
		facts = append(facts, constraint("Must", c))
	}
	if schema.Item != nil {
		for _, c := range schema.Item.Constraints {
			facts = append(facts, constraint("Each item must", c))
		}
	}
	return facts
}

// constraint says what c demands, with must in place of that word.
func constraint(must string, c value.Constraint) Line {
	demand := words(strings.TrimPrefix(c.Describe(), "must "))
	switch {
	case c.Kind == value.AllowedPattern && c.Text != "":
		demand = Join(" ", words("match"), Code(c.Text))
	case c.Kind == value.AllowedValues && len(c.Allowed) > 0:
		demand = Join(" ", words("be one of"), Names(lists.Map(c.Allowed, Brief), 2*maxNames))
	}
	return Join(" ", Sentence(words(must), demand), words(Shorten(strings.Join(strings.Fields(c.Description), " "), maxCode)))
}

// translations says what Heat makes of a property as it reads it.
func translations(t *catalog.Type, path []string) []Line {
	var lines []Line
	for _, rule := range t.Translations {
		target := Code(propertyPath(t.Properties, rule.Target))
		isSource, isTarget := slices.Equal(sourceOf(rule), path), slices.Equal(rule.Target, path)
		switch {
		case rule.Dangling:
		case isSource && rule.Rule == "Replace":
			lines = append(lines, Sentence(words("Translated to"), target))
		case isSource && rule.Rule == "Add":
			lines = append(lines, Sentence(words("Translated to an item of"), target))
		case isTarget && rule.Rule == "Resolve":
			lines = append(lines, words("A name is translated to its ID."))
		case isTarget && rule.Rule == "Delete" && slices.Equal(translated(t, path), path):
			lines = append(lines, words("Dropped in translation: it has no effect."))
		}
	}
	return slices.CompactFunc(lines, slices.Equal)
}

// sourceOf returns the path of the property that a rule reads, if any.
func sourceOf(rule catalog.Translation) []string {
	if rule.ValueName != "" {
		return append(slices.Clone(rule.Target[:len(rule.Target)-1]), rule.ValueName)
	}
	return rule.ValuePath
}

// translated returns the property that the value at path ends up in.
func translated(t *catalog.Type, path []string) []string {
	for _, rule := range t.Translations {
		if !rule.Dangling && slices.Equal(sourceOf(rule), path) {
			return rule.Target
		}
	}
	return path
}

// replacedByPolicy lists the properties whose change another property rules on.
var replacedByPolicy = map[[2]string]string{
	{"OS::Nova::Server", "flavor"}:    "flavor_update_policy",
	{"OS::Nova::Server", "image"}:     "image_update_policy",
	{"OS::Nova::Server", "user_data"}: "user_data_update_policy",
}

// change says what a stack update does about a new value. Heat compares whole
// properties, after translation, so the keys inside one have no say; a remote
// stack's region is the exception.
func change(t *catalog.Type, path []string) Line {
	name := translated(t, path)[0]
	schema := t.Properties[name]
	switch policy := replacedByPolicy[[2]string{t.Name, name}]; {
	case schema == nil:
		return nil
	case schema.Immutable:
		return changeRefused
	case !schema.UpdateAllowed || t.Name == "OS::Heat::Stack" && slices.Equal(path, []string{"context", "region_name"}):
		return Sentence(words("A change"), Strong("replaces"), words("the resource"))
	case t.Properties[policy] != nil:
		setting := Join(" ", Code(policy), words("is"), Code("REPLACE"))
		usual := Join(" ", words("its default is"), Code(Brief(t.Properties[policy].Default)))
		return Sentence(words("A change"), Strong("replaces"), words("the resource if"), Join("; ", setting, usual))
	}
	return words("A change updates the resource in place.")
}

var changeRefused = Sentence(words("A change is"), Strong("refused"), words("in a stack update"))
