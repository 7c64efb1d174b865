package fix

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/upgrade"
)

// translate writes a deprecated property as Heat's translation rules read it.
func (s subject) translate() []proposal {
	site := s.site()
	t := upgrade.Translate(site)
	if t == nil {
		return nil
	}
	p := proposal{title: t.Title, caveat: s.caveatIfShared(), make: func(c *change) { t.Make(&c.Draft) }}
	p.safe = func() bool { return s.mayRename(site, t.Target) }
	if t.Wraps && !s.neverEmpty(site.Expr()) {
		p.caveat = "an empty value is then no longer ignored"
	}
	return []proposal{p}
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
		return e != nil && !upgrade.IsEmpty(e.Node)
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
