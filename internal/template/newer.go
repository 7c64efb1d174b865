package template

import "heat-ls/internal/functions"

// Spell names another version as the template names its own: by date or by release.
func (t *Template) Spell(version *Dialect) string {
	if t.VersionText != t.Version && len(version.Aliases) > 0 {
		return version.Aliases[0]
	}
	return version.Date
}

// WakenedCall finds data that a newer version would call, and that is not meant as a call. It may be nil.
func (t *Template) WakenedCall(newer *Dialect, meant func(*functions.Expr) bool) (call *functions.Expr) {
	old := t.Dialect.Language
	for root := range newer.Read(t.File, t.Doc).Expressions() {
		root.Walk(func(e *functions.Expr) bool {
			isNew := e.Form == functions.Call && old.Lookup(e.Function.Name) == nil
			if call == nil && isNew && !meant(e) {
				call = e
			}
			return call == nil
		})
	}
	return call
}
