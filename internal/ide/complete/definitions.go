package complete

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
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
	var all []suggestion
	for _, p := range t.Parameters.All {
		isGrouped := func(n template.Name) bool { return n.Text == p.Name && !n.Place.Path.Equal(site.Path) }
		if site.Section != template.RoleGroups || !slices.ContainsFunc(t.Grouped, isGrouped) {
			all = append(all, definition(site, meaning.Parameter, p.Name, t.Dialect.TypeName(p.Type)))
		}
	}
	if site.Section != template.RoleGroups {
		for _, name := range t.Dialect.PseudoParameters {
			all = append(all, definition(site, meaning.Parameter, name, "set by Heat"))
		}
	}
	return all
}

// otherResources leaves out the one that the site is in, which cannot wait for itself.
func otherResources(site *meaning.Site) []*template.Resource {
	return slices.DeleteFunc(slices.Clone(site.File.Template.Resources.All), func(r *template.Resource) bool {
		return site.Section == template.RoleResources && r.Name == site.Definition
	})
}

func resources(site *meaning.Site, s *slot) []suggestion {
	lacksAttribute := s.Flow && site.Call != nil && site.Call.Function.Role == functions.ReadsAttribute && len(site.Parent.Node.Items()) == 1
	var all []suggestion
	for _, r := range otherResources(site) {
		g := definition(site, meaning.Resource, r.Name, r.Type.Text)
		if lacksAttribute {
			g.siblings, g.continues = []fragment{scalar(blank, "")}, true
		}
		all = append(all, g)
	}
	return all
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

// likelyCalls suggests whole calls for a property: of the parameters and the
// resources that have its name, or are of the kind that its constraint names.
func likelyCalls(site *meaning.Site) []suggestion {
	if len(site.PropertyPath) == 0 {
		return nil
	}
	schema := cmp.Or(site.Schema, &catalog.Schema{Type: value.StringProperty})
	t := site.File.Template
	name, kind := nounOf(site.PropertyPath[len(site.PropertyPath)-1]), constrainedNoun(schema.Constraints)
	var all []suggestion
	add := func(function string, g suggestion) {
		g.text, g.label = mapOf(g.text.under(function)), function+": "+g.label
		all = append(all, g)
	}
	fits := func(noun string) bool { return noun != "" && (noun == name || noun == kind) }
	if schema.Type == value.StringProperty {
		for _, r := range otherResources(site) {
			if fits(nounOf(r.Type.Text[strings.LastIndex(r.Type.Text, ":")+1:])) {
				add(t.Dialect.ResourceFunction, definition(site, meaning.Resource, r.Name, r.Type.Text))
			}
		}
	}
	for _, p := range t.Parameters.All {
		if !site.Path.IsIndex() && fits(nounOf(p.Name)) || fits(constrainedNoun(p.Constraints)) {
			add(t.Dialect.ParameterFunction, definition(site, meaning.Parameter, p.Name, t.Dialect.TypeName(p.Type)))
		}
	}
	return all
}

// nounOf reduces security_groups and SecurityGroup, or network_id and Net, to one word.
func nounOf(name string) string {
	noun := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	for _, suffix := range []string{"s", "id", "work"} {
		noun = strings.TrimSuffix(noun, suffix)
	}
	return noun
}

// constrainedNoun gives the noun of a custom constraint such as neutron.network, or "".
func constrainedNoun(constraints []value.Constraint) string {
	for _, c := range constraints {
		if c.Kind == value.Custom {
			_, kind, _ := strings.Cut(c.Text, ".")
			return nounOf(kind)
		}
	}
	return ""
}
