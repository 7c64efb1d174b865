package analysis

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// ifMendedIn is the first release whose Heat can copy an "if" that gives nothing.
const ifMendedIn = "2024.2"

var twoArgumentIf = diag.Define("two-argument-if", diag.Warning,
	"Heat before release "+ifMendedIn+" crashes on a false \"if\" that has no third argument, anywhere in a resource.")

// checkOptionalValues looks at a disabled resource too, since Heat copies every definition.
func (e *evaluation) checkOptionalValues(r *template.Resource) {
	if e.blind || e.role == asPreview || e.catalog.AtLeast(ifMendedIn) {
		return
	}
	s := e.newScope()
	s.quiet = true
	for _, expr := range r.Values() {
		functions.WalkParsed(expr, s, func(parsed *functions.Expr, holds value.Answer, _ functions.Scope) {
			if holds != value.Yes && len(parsed.Problems) == 0 && len(parsed.Parts[0].Parts) == 2 {
				e.report(diag.New(twoArgumentIf, parsed.Parts[0].Place.AsKey(),
					`the Heat of release %s crashes on an "if" with two arguments when its condition is false`, e.catalog.Release()).
					Advising("give it a third, or use release %s or later", ifMendedIn))
			}
		})
	}
}
