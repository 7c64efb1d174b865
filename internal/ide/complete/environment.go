package complete

import (
	"slices"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// settings suggests the parameters of the templates that a file serves, with those
// that have no default first in each.
func settings(site *meaning.Site, suggest func(string, Kind) suggestion) []suggestion {
	var all []suggestion
	seen := map[string]bool{}
	for _, t := range site.Templates() {
		for _, required := range []bool{true, false} {
			for _, p := range t.Parameters.All {
				if seen[p.Name] || p.Default.Is(value.Null) != required {
					continue
				}
				seen[p.Name] = true
				g := suggest(p.Name, Parameter)
				g.detail = t.Dialect.TypeName(p.Type) + " in " + site.File.NameOf(t.File)
				if required {
					g.detail += ", no default"
				}
				g.continues = len(allowedValues(parameterSchema(p))) > 0 &&
					(p.Type == value.BooleanParameter || !site.File.IsSecret(meaning.Declaration{Parameter: p, Template: t}))
				all = append(all, g)
			}
		}
	}
	return all
}

// registryNames suggests first the names that templates use and Heat does not have.
func registryNames(site *meaning.Site) []suggestion {
	file := site.File
	var used []suggestion
	for _, t := range site.Templates() {
		for _, call := range file.Snapshot.Discovery().Calls(t.File) {
			if name := call.Type.Text; name != "" && !template.IsFileType(name) && !file.Catalog().Has(name) {
				g := asKey(site)(name, Type)
				g.detail = "used in " + file.NameOf(t.File)
				used = append(used, g)
			}
		}
	}
	return distinct(slices.Concat(used, typeNames(file, asKey(site))))
}

func registryResources(site *meaning.Site) []suggestion {
	var all []suggestion
	for _, t := range site.File.Templates(true) {
		for _, r := range t.Resources.All {
			g := asKey(site)(r.Name, Reference)
			g.detail = r.Type.Text
			all = append(all, g)
		}
	}
	return distinct(all)
}
