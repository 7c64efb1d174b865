package hints_test

import (
	"slices"
	"testing"

	"heat-ls/internal/ide/hints"
	"heat-ls/internal/markertest"
	"heat-ls/internal/syntax"
)

// TestMarkers knows the marker hints(name): the file with its hints in «» is the
// archive's "@name". It also checks that asking line by line gives the same hints.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/hints", markertest.Markers{"hints": func(m *markertest.Marker) {
		ctx, snapshot := m.Test.Context(), m.Test.Snapshot
		doc := snapshot.Doc(m.File)
		all := hints.In(ctx, snapshot, m.File, syntax.Span{End: len(doc.Text)})
		text := doc.Text
		for _, hint := range slices.Backward(all) {
			text = text[:hint.Offset] + "«" + hint.Label + "»" + text[hint.Offset:]
		}
		m.Test.Golden(m.Text(0), text)

		var byLine []hints.Hint
		for line := range doc.Lines().Count() {
			byLine = append(byLine, hints.In(ctx, snapshot, m.File, doc.Lines().Line(line))...)
		}
		if !slices.Equal(byLine, all) {
			m.Errorf("line by line the hints are %v, not %v", byLine, all)
		}
	}})
}
