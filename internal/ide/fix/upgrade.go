package fix

import (
	"context"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/report"
	"heat-ls/internal/upgrade"
)

// aboutAge are the findings that an upgrade mends.
var aboutAge = []diag.Code{diag.RemovedFunction, diag.DeprecatedProperty, diag.DeprecatedAttribute, diag.DeprecatedType, diag.RetiredType}

// withUpgrades adds the rewrites of heat-ls upgrade for the word at an offset. One that
// mends no finding, as a newer version does not, is offered as a refactoring.
func withUpgrades(ctx context.Context, file *meaning.File, offset int, findings []report.Finding, fixes []Fix, kinds []Kind) ([]Fix, error) {
	kind, finding := Rewrite, (*report.Finding)(nil)
	if i := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Span.Touches(offset) && slices.Contains(aboutAge, f.Code) }); i >= 0 {
		kind, finding = Mend, &findings[i]
	}
	isMended := func(f Fix) bool { return f.Kind == Mend && f.Finding == finding }
	if !slices.Contains(kinds, kind) || slices.ContainsFunc(fixes, isMended) {
		return fixes, nil
	}
	offers, err := upgrade.At(ctx, file.Snapshot, file.Path, offset)
	for _, offer := range offers {
		fix := Fix{Title: offer.Title, Kind: kind, Finding: finding, Preferred: kind == Mend && offer.Impact.IsNone(), Edits: offer.Edits}
		if !offer.Impact.IsNone() {
			fix.Caveat = "an update " + offer.Impact.String()
			if offer.Caution != "" {
				fix.Caveat += "; " + offer.Caution
			}
		}
		fixes = append(fixes, fix)
	}
	return fixes, err
}
