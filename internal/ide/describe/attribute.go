package describe

import (
	"cmp"
	"maps"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/value"
)

// Attribute describes a built-in type's attribute, or what a path of keys and
// indexes leads to below one. It is empty if the type declares no such attribute.
func Attribute(cat *catalog.Catalog, t *catalog.Type, path []string) Description {
	attribute := t.Attributes[path[0]]
	if attribute == nil {
		return nil
	}
	var kind, keys Line
	if shape := t.AttributeAt(path); isTyped(shape) {
		inner := innermost(shape)
		kind = words(Detail(shape))
		keys = Join("", Labelled("Keys", Names(inner.Keys.Names(), maxNames)), Labelled("Usual keys", Names(inner.CommonKeys.Names(), 2*maxNames)))
	}
	summary := words(strings.Join(strings.Fields(attributeSummary(t, path[0])), " "))
	if len(path) > 1 && summary != nil {
		summary = Join(": ", Code(path[0]), summary)
	}
	return Heading(strings.Join(path, "."), kind, Join(" ", words("attribute of"), Code(t.Name))).
		Paragraph(summary).Items(support(attribute.Support), keys).Paragraph(reference(cat.ReferenceURL(t.Name)))
}

func attributeSummary(t *catalog.Type, name string) string {
	return cmp.Or(catalog.AttributeSummary(t.Name, name), t.Attributes[name].Description)
}

// AttributeKeys returns the steps that are known to lead on from a path into an
// attribute. The one step into a list is "0".
func AttributeKeys(t *catalog.Type, path []string) catalog.Schemas {
	if t.Attributes[path[0]] == nil {
		return nil
	}
	keys := catalog.Schemas{}
	switch shape := t.AttributeAt(path); {
	case shape == nil:
	case shape.Type == value.ListProperty:
		keys["0"] = shape.Item
	default:
		maps.Copy(keys, shape.CommonKeys)
		maps.Copy(keys, shape.Keys)
	}
	return keys
}
