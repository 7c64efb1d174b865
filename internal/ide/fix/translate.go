package fix

import (
	"fmt"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
)

// translate writes a deprecated property as Heat's translation rules read it.
func (s subject) translate() []proposal {
	site := s.site()
	if site.Owner == nil || site.Owner.Type() == nil || len(site.PropertyPath) == 0 || site.Node == nil {
		return nil
	}
	name, above := site.Key().Name, site.PropertyPath[:len(site.PropertyPath)-1]
	var unpacking []catalog.Translation
	for _, rule := range site.Owner.Type().Translations {
		if rule.Dangling || !slices.Equal(rule.Target[:len(rule.Target)-1], above) {
			continue
		}
		target := site.Parent.Entry(rule.Target[len(above)])
		title := fmt.Sprintf("Replace %q with %q", name, target.Key().Name)
		safe := func() bool { return s.mayRename(site, target.Schema) }
		switch replaces := rule.Rule == "Replace" && (rule.ValueName == name || slices.Equal(rule.ValuePath, site.PropertyPath)); {
		case replaces && len(rule.CustomValuePath) > 0:
			unpacking = append(unpacking, rule)
		case target.Node != nil:
		case replaces:
			return []proposal{{title: title, caveat: s.caveatIfShared(), safe: safe, make: func(c *change) {
				c.reword(s.Place, target.Key().Name)
			}}}
		case rule.Rule == "Add" && rule.WhenTruthy == name && !isEmpty(site.Node):
			p := proposal{title: title, safe: safe, make: func(c *change) {
				c.put(site.Place(), written(rule.Value, edit.Copy(s.file.Doc, site.Node)))
				c.reword(s.Place, target.Key().Name)
			}}
			if !s.neverEmpty(site.Expr()) {
				p.caveat = "an empty value is then no longer ignored"
			}
			return []proposal{p}
		}
	}
	if unpacking == nil || site.Function != nil {
		return nil
	}
	return []proposal{{title: fmt.Sprintf("Move the keys of %q up a level", name), make: func(c *change) { unpack(c, site, unpacking) }}}
}

func isEmpty(n *syntax.Node) bool { return n.Is(syntax.Null) || n.Is(syntax.String) && n.Text == "" }

// unpack moves the parts of a map to the keys beside it that rules name.
func unpack(c *change, site *meaning.Site, rules []catalog.Translation) {
	for _, entry := range site.Node.Entries() {
		i := slices.IndexFunc(rules, func(rule catalog.Translation) bool { return slices.Equal(rule.CustomValuePath, []string{entry.Name}) })
		if i < 0 {
			c.err = errUnfit
			return
		}
		target := site.Parent.Entry(rules[i].Target[len(rules[i].Target)-1])
		if target.Node != nil {
			c.err = errUnfit
		}
		c.put(target.Place(), edit.Copy(site.File.Doc, entry.Value))
	}
	c.remove(site.Place())
}

// mayRename reports whether Heat reads the same properties under the new name, on
// creation and on update, whatever the parameters are.
func (s subject) mayRename(site *meaning.Site, target *catalog.Schema) bool {
	owner := site.Owner
	switch {
	case owner.Group != nil: // a changed definition starts a rolling update
		return false
	case site.Call != nil || s.caveatIfShared() != "": // the map may be used for more than this
		return false
	case len(s.file.Snapshot.Discovery().Registry().Named(owner.TypeName)) > 0: // a template in its place may know only the old name
		return false
	case slices.ContainsFunc(s.file.Uses(), func(use *analysis.Use) bool { return len(use.Resolve(owner.TypeName, owner.Resource).Entries) > 0 }):
		return false
	}
	// Under the old name an empty value is ignored. Under the new it is looked up, and counts as a change.
	return target != nil && (target.Required || s.neverEmpty(site.Expr()))
}

func (s subject) neverEmpty(e *functions.Expr) bool {
	if e == nil || e.Form != functions.Call {
		return e != nil && !isEmpty(e.Node)
	}
	t, name := s.file.Template, e.Parts[0].Node.Text
	switch e.Function.Role {
	case functions.ReadsResource, functions.ReadsParameter, functions.ReadsEither:
		if p := t.Parameters.Get(name); p != nil {
			return properties.RefusesEmpty(p.Constraints)
		}
		r := t.Resources.Get(name)
		return r != nil && r.Condition == nil
	default:
		return false
	}
}
