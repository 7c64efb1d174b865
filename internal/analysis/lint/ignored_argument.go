package lint

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
)

func init() { register(rule{template: ignoredArguments}) }

// ignoredArguments finds keys that str_replace and repeat accept and never read.
func ignoredArguments(p *pass) {
	for _, call := range p.calls {
		f, argument := call.Function, call.Parts[0]
		if !f.Replaces() || len(f.Keys) == 0 || argument.Form == functions.Call {
			continue
		}
		for _, entry := range argument.Node.Entries() {
			if slices.Contains(f.Keys, entry.Name) {
				continue
			}
			finding := diag.New(diag.IgnoredKey, argument.Place.Key(entry.Name).AsKey(), "%s ignores the key %q", f.Name, entry.Name)
			newer := p.Template.Dialect.Since(func(d *template.Dialect) bool {
				later := d.Language.Values.Lookup(f.Name)
				return later != nil && slices.Contains(later.Keys, entry.Name)
			})
			if newer != nil {
				finding = finding.Adding(" before template version %s", newer.Date)
				finding.Repair = diag.Repair{Action: diag.RaiseVersion, Text: newer.Date}
			} else {
				finding = finding.Offering(entry.Name, f.Keys)
			}
			p.report(entry.Key, finding)
		}
	}
}
