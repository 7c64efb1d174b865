package meaning

import (
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// policyField describes the keys of a policy in the settings.
func policyField(s *Site) {
	switch s.name() {
	case "type":
		s.expectOneOrMore(func(name *Site) { name.expectScalar(Type) })
	case "variants":
		s.expectOneOrMore(func(name *Site) { name.expectChoice(s.File.variantNames()...) })
	case "count":
		s.expectFields(settings.CountKeys, func(bound *Site) { bound.Shape = ScalarShape })
		s.Shape = AnyShape
	case "property":
		var paths []string
		for _, t := range s.policyTypes() {
			paths = appendPaths(paths, "", t.Properties)
		}
		s.expectChoice(lists.SortedSet(paths)...)
	case "constraints":
		constraintField(s, template.ForConstraints())
	case "severity":
		s.expectChoice(settings.SeverityNames[1:]...)
	default:
		s.Shape = ScalarShape
	}
}

func (f *File) variantNames() []string {
	return lists.Map(f.Snapshot.For(f.Path).Variants(), func(variant settings.Variant) string { return variant.Name })
}

// policyTypes lists the built-in types that the policy around one of its keys names.
func (s *Site) policyTypes() []*catalog.Type {
	var patterns []settings.Pattern
	syntax.Walk(s.Parent.Node.Get("type"), syntax.Place{}, func(v *syntax.Visit) bool {
		if v.Node.Is(syntax.String) {
			patterns = append(patterns, settings.Pattern{Text: v.Node.Text})
		}
		return true
	})
	if patterns == nil {
		return nil
	}
	return settings.BuiltInTypes(s.File.Catalog(), patterns)
}

func appendPaths(paths []string, above string, schemas catalog.Schemas) []string {
	for name, schema := range schemas {
		if schema.Support.Status == catalog.Hidden || schema.ReplacedBy != nil {
			continue
		}
		paths = appendPaths(append(paths, above+name), above+name+".", schema.Keys)
		if schema.Item != nil {
			paths = appendPaths(paths, above+name+"."+settings.EachItem+".", schema.Item.Keys)
		}
	}
	return paths
}

// PolicyProperty returns the type and the keys of the property that a word of a policy names, or nil.
func (w Word) PolicyProperty() (*catalog.Type, []string) {
	if s := w.Site; s.File.Kind == files.Settings && s.Path.Len() == 3 && s.name() == "property" {
		keys := slices.DeleteFunc(strings.Split(w.Name, "."), func(step string) bool { return strings.Trim(step, "0123456789"+settings.EachItem) == "" })
		for _, t := range s.policyTypes() {
			if t.Properties.At(keys...) != nil {
				return t, keys
			}
		}
	}
	return nil, nil
}
