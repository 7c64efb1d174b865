package fix

import (
	"fmt"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// extractions offers to make a constant the default of a new parameter. A list or a
// map is chosen by its key.
func extractions(site *meaning.Site, onKey bool) []proposal {
	if !mayExtract(site) || !onKey && site.Node.Kind >= syntax.List {
		return nil
	}
	file, expr := site.File, site.Expr()
	if expr == nil || expr.Form != functions.Constant || !expr.Value.Known() {
		return nil
	}
	named := site
	for named.Path.IsIndex() || named.Key().Kind == meaning.Function || named.Key().Kind == meaning.Argument || named.Role == template.RoleValue {
		named = named.Parent
	}
	name := freeName(file, named.Key().Name, site.Definition)
	def := definition{typ: typeOfValue(expr.Value), hidden: site.Schema != nil && site.Schema.Secret, fallback: new(edit.Copy(file.Doc, site.Node))}
	return []proposal{{title: fmt.Sprintf("Extract to the parameter %q", name), kind: Extract, make: func(c *change) {
		c.pass(file, site.Place(), name)
		c.declare(file.Path, name, def)
	}}}
}

// mayExtract reports whether a site holds data, as opposed to a name or to a form
// that Heat needs written out.
func mayExtract(site *meaning.Site) bool {
	switch {
	case site.Node == nil || site.Node.Is(syntax.Null) || site.Functions == nil || site.InCondition:
		return false
	case site.Value().Kind != meaning.Data || site.Keys != nil || site.Role != template.RoleNone && site.Role != template.RoleValue:
		return false
	case site.Parent.Function != nil:
		return false
	}
	// A list or a map among a function's arguments may be part of its form.
	return site.Call == nil || site.Node.Kind < syntax.List
}
