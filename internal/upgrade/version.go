package upgrade

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/template"
)

// versions lists those that the release has, from the newest down to the template's own.
func (f *file) versions() []*template.Dialect {
	own := f.Template.Dialect
	all := []*template.Dialect{own}
	for d := own.Newer; d != nil; d = d.Newer {
		if d.VersionKey == own.VersionKey && f.Catalog().HasVersion(d.VersionKey, d.Date) {
			all = append(all, d)
		}
	}
	slices.Reverse(all)
	return all
}

// findVersion raises the version as far as it goes: each older one is the fallback of the next.
func findVersion(f *file) []*Rewrite {
	t := f.Template
	if t == nil || !t.Dialect.IsNamed(t.VersionText) {
		return nil
	}
	if f.focus != nil && f.focus[0].Role != template.RoleVersion {
		return nil
	}
	var best *Rewrite
	versions := f.versions()
	for _, d := range slices.Backward(versions) {
		if d != t.Dialect {
			r := raiseVersion(f, d)
			best, r.fallback, r.isFallback = r, best, d != versions[0]
		}
	}
	if best == nil {
		return nil
	}
	return []*Rewrite{best}
}

// raiseVersion takes along the calls that the newer version refuses.
func raiseVersion(f *file, newer *template.Dialect) *Rewrite {
	t := f.Template
	name := t.Spell(newer)
	r := newRewrite(t.VersionPlace, "Raise the template version to %s", name).reword(t.VersionPlace, name)
	for _, site := range f.sites() {
		if !isRemovedIn(newer, site) || isRemovedIn(t.Dialect, site) {
			continue
		}
		call := rewriteCall(site)
		if call.Obstacle != "" || splitsText(site) != nil && !offers(newer, "str_split") {
			return r.blocked("that version lacks %s", site.Function.Name)
		}
		r.steps = append(r.steps, call.steps...)
	}
	if call := t.WakenedCall(newer, func(*functions.Expr) bool { return false }); call != nil {
		return r.blocked("the data under %q would become a call of that function", call.Function.Name)
	}
	return r
}
