package describe

import (
	"cmp"
	"maps"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/lists"
)

// maxNames is how many names a list in a pop-up shows.
const maxNames = 12

// Type describes a built-in type in a few lines.
func Type(cat *catalog.Catalog, t *catalog.Type) Description {
	required := lists.Filter(offered(t.Properties), func(name string) bool { return t.Properties[name].Required })
	return typeHeading(t).
		Items(Labelled("Required", Names(required, maxNames)), Labelled("Attributes", Names(attributeNames(t), maxNames))).
		Paragraph(reference(cat.ReferenceURL(t.Name)))
}

// Reference describes a built-in type with all its properties and attributes.
func Reference(cat *catalog.Catalog, t *catalog.Type) Description {
	d := typeHeading(t)
	if len(offered(t.Properties)) > 0 {
		d = d.Paragraph(Strong("Properties")).Items(propertyLines(t, t.Properties, nil)...)
	}
	if names := attributeNames(t); len(names) > 0 {
		d = d.Paragraph(Strong("Attributes"))
		for _, name := range names {
			a := t.Attributes[name]
			d = d.Items(entryLine(name, t.AttributeAt([]string{name}), words(attributeSummary(t, name)), support(a.Support)))
		}
	}
	return d.Paragraph(reference(cat.ReferenceURL(t.Name)))
}

func propertyLines(t *catalog.Type, schemas catalog.Schemas, above []string) []Line {
	var lines []Line
	for _, name := range offered(schemas) {
		schema, path := schemas[name], append(slices.Clip(above), name)
		facts := append([]Line{words(propertySummary(t, path))}, schemaFacts(schema)...)
		if above == nil {
			facts = append(facts, change(t, path))
		}
		lines = append(lines, entryLine(propertyPath(t.Properties, path), schema, facts...))
		lines = append(lines, propertyLines(t, innermost(schema).Keys, path)...)
	}
	return lines
}

func entryLine(name string, schema *catalog.Schema, facts ...Line) Line {
	return Join(": ", Join(" ", Code(name), words("("+Detail(schema)+")")), Join(" ", facts...))
}

func typeHeading(t *catalog.Type) Description {
	d := Heading(t.Name, words("resource type")).Prose(cmp.Or(catalog.Summary(t.Name), t.Description))
	if t.IsRetired() {
		d = d.Paragraph(Join(" ", Sentence(Strong("Retired"), words("and creates nothing")), useInstead(t.Support.Substitute)))
	} else {
		d = d.Paragraph(support(t.Support))
	}
	if t.Unavailable {
		d = d.Paragraph(Strong("Your cloud does not offer this type."))
	}
	return d
}

// offered lists the properties that a new template would use.
func offered(schemas catalog.Schemas) []string {
	return slices.DeleteFunc(schemas.Names(), func(name string) bool {
		return schemas[name].Support.Status == catalog.Hidden || schemas[name].NotImplemented
	})
}

func attributeNames(t *catalog.Type) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.Attributes)), func(name string) bool {
		return t.Attributes[name].Support.Status == catalog.Hidden
	})
}

func support(s catalog.Support) Line {
	status := map[catalog.Status]string{catalog.Deprecated: "Deprecated", catalog.Hidden: "Deprecated", catalog.Unsupported: "Unsupported"}[s.Status]
	if status == "" {
		return nil
	}
	var since Line
	if s.Version != "" && s.Status == catalog.Hidden {
		since = Text("and left out of Heat's documentation since Heat %s", s.Version)
	} else if s.Version != "" {
		since = Text("since Heat %s", s.Version)
	}
	return Join(" ", Sentence(Strong(status), since), useInstead(s.Substitute))
}

func useInstead(name string) Line {
	if name == "" {
		return nil
	}
	return Sentence(words("Use"), Code(name))
}

// Labelled puts a label before a line, and is empty if the line is.
func Labelled(label string, content Line) Line {
	if len(content) == 0 {
		return nil
	}
	return Join(": ", words(label), content)
}

func reference(url string) Line { return Link("Heat's reference", url) }
