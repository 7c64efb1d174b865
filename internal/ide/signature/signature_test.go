package signature

import (
	"testing"

	"heat-ls/internal/functions"
	"heat-ls/internal/markertest"
	"heat-ls/internal/template"
)

// TestMarkers knows the marker signature(location, wanted). Wanted has the active
// part in «», and is "" for no help. The cursor is at the location's end.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/signature", markertest.Markers{"signature": func(m *markertest.Marker) {
		got := ""
		if help, ok := At(m.Test.Context(), m.Test.Snapshot, m.File, m.Location(0).Span.End); ok {
			if got = help.Function.Signature; help.Active >= 0 {
				span := help.Parts[help.Active].Span
				got = got[:span.Start] + "«" + got[span.Start:span.End] + "»" + got[span.End:]
			}
		}
		if got != m.Text(1) {
			m.Errorf("got %q, want %q", got, m.Text(1))
		}
	}})
}

func TestEveryArgumentIsFoundInItsSignature(t *testing.T) {
	for _, d := range template.Dialects() {
		for _, table := range []functions.Table{d.Language.Values, d.Language.Conditions} {
			for name, f := range table {
				found := map[string]bool{}
				for _, part := range partsOf(f) {
					found[part.Name] = true
				}
				if len(found) != len(f.Arguments) {
					t.Errorf("%s in %s: %q has %v of %v", name, d.Date, f.Signature, found, f.Arguments)
				}
			}
		}
	}
}
