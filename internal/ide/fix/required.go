package fix

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/template"
	"heat-ls/internal/wording"
)

// addRequired adds the keys that a map of properties lacks.
func (s subject) addRequired() []proposal {
	names := s.Repair.Names
	site := s.propertiesSite(names)
	if site == nil {
		return nil
	}
	source := "new parameters"
	if len(names) == 1 {
		source = "a new parameter"
	}
	return []proposal{fillIn(site, names), {title: "Add " + diag.AllOf(wording.Quoted(names)) + " from " + source, make: func(c *change) {
		for _, name := range names {
			parameter := freeName(s.file, name, site.Definition)
			c.declareAndThread(s.file.Path, parameter, definition{typ: parameterType(site.Properties[name]), hidden: site.Properties[name].Secret})
			c.pass(s.file, site.Entry(name).Place(), parameter)
		}
	}}}
}

func fillIn(site *meaning.Site, names []string) proposal {
	return proposal{title: "Add " + diag.AllOf(wording.Quoted(names)), make: func(c *change) {
		for _, name := range names {
			c.Put(site.Entry(name).Place(), placeholder(site.Properties[name], site.Entry(name).SetsSecret()), site.File.Template.Dialect.ResourceKeys.Names()...)
		}
	}}
}

// propertiesSite finds the map that lacks some names. The finding stands on that
// map, on its resource, or on the type of a group's member.
func (s subject) propertiesSite(names []string) *meaning.Site {
	site := s.site()
	if s.file.Template == nil || site.Parent == nil || site.Parent.Parent == nil || len(names) == 0 {
		return nil
	}
	own := site.Entry(s.file.Template.Dialect.ResourceKeys.Name(template.RoleProperties))
	for _, candidate := range []*meaning.Site{site, own, site.Parent.Entry("properties"), site.Parent.Parent.Entry("resource_properties"), own.Entry("parameters")} {
		if candidate.Function == nil && !slices.ContainsFunc(names, func(name string) bool {
			return candidate.Properties[name] == nil || candidate.Node.Entry(name) != nil
		}) {
			return candidate
		}
	}
	return nil
}

// supplyParameters passes a child the parameters that it needs. Each has a finding
// of its own, and all on one resource are mended together.
func (s subject) supplyParameters() []proposal {
	var names []string
	for _, other := range s.all {
		if other.Code == s.Code && other.Span == s.Span && other.Repair.File == s.Repair.File {
			names = append(names, other.Repair.Names...)
		}
	}
	site := s.propertiesSite(names)
	if site == nil {
		return nil
	}
	child := s.file.Snapshot.File(site.PropertiesOf.Target().File)
	if s.Repair.File != "" {
		child = s.file.Snapshot.File(s.Repair.File)
	}
	if child.Outside || child.Unreadable != "" {
		return nil
	}
	return []proposal{{title: "Thread " + diag.AllOf(wording.Quoted(names)) + " up through this template", make: func(c *change) {
		for _, name := range names {
			c.threadInto(s.file, site.Place(), name, c.definitionOf(child.Template(), name))
		}
	}}, fillIn(site, names)}
}
