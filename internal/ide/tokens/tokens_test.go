package tokens_test

import (
	"slices"
	"testing"

	"heat-ls/internal/ide/tokens"
	"heat-ls/internal/markertest"
	"heat-ls/internal/syntax"
)

// TestMarkers knows the marker tokens(name): the file with each token written as
// «text|class traits» is the archive's "@name".
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/tokens", markertest.Markers{"tokens": func(m *markertest.Marker) {
		text := m.Test.Snapshot.File(m.File).Text
		for _, token := range slices.Backward(tokens.In(m.Test.Context(), m.Test.Snapshot, m.File, syntax.Span{End: len(text)})) {
			label := tokens.Classes[token.Class]
			for bit, name := range tokens.TraitNames {
				if token.Traits&(1<<bit) != 0 {
					label += " " + name
				}
			}
			span := token.Span
			text = text[:span.Start] + "«" + text[span.Start:span.End] + "|" + label + "»" + text[span.End:]
		}
		m.Test.Golden(m.Text(0), text)
	}})
}
