package complete

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// definition suggests one of the template's own names.
func definition(site *meaning.Site, kind meaning.Kind, name, detail string) suggestion {
	g := suggestion{label: name, detail: detail, kind: Reference, about: about(meaning.Word{Kind: kind, Site: site}, name), text: scalar(word, name)}
	if kind == meaning.Parameter {
		g.kind = Parameter
	}
	return g
}

func parameters(site *meaning.Site) []suggestion {
	t := site.File.Template
	n, inProperty := needAt(site.Call)
	var all []suggestion
	for _, p := range t.Parameters.All {
		isGrouped := func(n template.Name) bool { return n.Text == p.Name && !n.Place.Path.Equal(site.Path) }
		if site.Section == template.RoleGroups && slices.ContainsFunc(t.Grouped, isGrouped) {
			continue
		}
		g := definition(site, meaning.Parameter, p.Name, t.Dialect.TypeName(p.Type))
		if inProperty {
			g.fit = n.ofParameter(p)
		}
		all = append(all, g)
	}
	if site.Section != template.RoleGroups {
		for _, name := range t.Dialect.PseudoParameters {
			g := definition(site, meaning.Parameter, name, "set by Heat")
			g.fit = unrelated
			all = append(all, g)
		}
	}
	return bestFirst(all)
}

// otherResources leaves out the one that the site is in, which cannot wait for itself.
func otherResources(site *meaning.Site) []*template.Resource {
	return lists.Filter(site.File.Template.Resources.All, func(r *template.Resource) bool {
		return site.Section != template.RoleResources || r.Name != site.Definition
	})
}

func resources(site *meaning.Site, s *slot) []suggestion {
	readsAttribute := site.Call != nil && site.Call.Function.Role == functions.ReadsAttribute
	n, inProperty := needAt(site.Call)
	var all []suggestion
	for _, r := range otherResources(site) {
		g := definition(site, meaning.Resource, r.Name, r.Type.Text)
		if inProperty && !readsAttribute {
			g.fit = n.ofResource(r)
		}
		if readsAttribute && s.Flow && len(site.Parent.Node.Items()) == 1 {
			g.siblings, g.continues = []fragment{scalar(blank, "")}, true
		}
		all = append(all, g)
	}
	return bestFirst(all)
}

func conditions(site *meaning.Site) []suggestion {
	var all []suggestion
	for _, name := range site.File.Template.Conditions.Names {
		if site.Section != template.RoleConditions || name != site.Definition {
			all = append(all, definition(site, meaning.Condition, name, "condition"))
		}
	}
	return all
}

// mappingKeys takes a key that is computed to be any of those that it may be.
func mappingKeys(site *meaning.Site) []suggestion {
	tables := []value.Value{site.File.Template.Mappings}
	if site.Value().Kind == meaning.MappingKey {
		for _, step := range append([]string{site.Subject}, site.Steps...) {
			var inner []value.Value
			for _, table := range tables {
				for key, v := range table.Entries() {
					if step == "" || step == key {
						inner = append(inner, v)
					}
				}
			}
			tables = inner
		}
	}
	var all []suggestion
	for _, table := range tables {
		all = append(all, choices(site, table.Keys())...)
	}
	return distinct(all)
}

// fitting lists the resources and parameters that are likely to be meant for a property.
func fitting(site *meaning.Site) []suggestion {
	n, ok := needAt(site)
	if !ok {
		return nil
	}
	t := site.File.Template
	var all []suggestion
	for _, r := range otherResources(site) {
		if n.ofResource(r) == meant {
			all = append(all, definition(site, meaning.Resource, r.Name, r.Type.Text))
		}
	}
	for _, p := range t.Parameters.All {
		if f := n.ofParameter(p); f <= related {
			g := definition(site, meaning.Parameter, p.Name, t.Dialect.TypeName(p.Type))
			g.fit = f
			all = append(all, g)
		}
	}
	return bestFirst(all)
}

// likelyCalls suggests whole calls of those that are fitting.
func likelyCalls(site *meaning.Site, s *slot) []suggestion {
	if s.hasValue {
		return nil
	}
	all := fitting(site)
	for i, g := range all {
		function := site.File.Template.Dialect.ResourceFunction
		if g.kind == Parameter {
			function = site.File.Template.Dialect.ParameterFunction
		}
		all[i].text, all[i].label, all[i].intrusive = mapOf(g.text.under(function)), function+": "+g.label, !s.OnKey
	}
	return all
}
