package hover_test

import (
	"slices"
	"testing"

	"heat-ls/internal/ide/hints"
	"heat-ls/internal/ide/hover"
	"heat-ls/internal/markertest"
	"heat-ls/internal/syntax"
)

// TestMarkers knows these markers:
//
//	hover(location, wanted...)   the plain text has all of wanted
//	lacks(location, unwanted...) there is a hover, and it has none of unwanted
//	golden(location, name)       the Markdown is the archive's file "@name"
//	silent(location)             there is no hover
//	nowhere(unwanted)            no hover or hint at any offset of any file has it
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/hover", markertest.Markers{
		"hover":  func(m *markertest.Marker) { expect(m, true) },
		"lacks":  func(m *markertest.Marker) { expect(m, false) },
		"golden": func(m *markertest.Marker) { m.Test.Golden(m.Text(1), at(m).Description.Markdown()+"\n") },
		"silent": func(m *markertest.Marker) {
			if text := at(m).Description.Plain(); text != "" {
				m.Errorf("unexpected hover:\n%s", text)
			}
		},
		"nowhere": nowhere,
	})
}

func at(m *markertest.Marker) hover.Hover {
	l := m.Location(0)
	found, ok := hover.At(m.Test.Context(), m.Test.Snapshot, l.File, l.Span.Start)
	if ok && found.Span != l.Span {
		m.Errorf("the hover is for %s", m.Test.Show(markertest.Location{File: l.File, Span: found.Span}))
	}
	return found
}

func expect(m *markertest.Marker, wanted bool) {
	text := at(m).Description.Plain()
	for i := 1; i < len(m.Args); i++ {
		if text == "" || m.Matches(i, text) != wanted {
			m.Errorf("want a hover in which finding %q is %v, got:\n%s", m.Args[i], wanted, text)
		}
	}
}

func nowhere(m *markertest.Marker) {
	ctx, snapshot := m.Test.Context(), m.Test.Snapshot
	for _, path := range slices.Concat(snapshot.Discovery().Templates(), snapshot.Discovery().Environments()) {
		text := snapshot.File(path).Text
		for offset := range len(text) + 1 {
			if found, _ := hover.At(ctx, snapshot, path, offset); m.Matches(0, found.Description.Plain()) {
				m.Fatalf("at %s:\n%s", m.Test.Show(markertest.Location{File: path, Span: found.Span}), found.Description.Plain())
			}
		}
		for _, hint := range hints.In(ctx, snapshot, path, syntax.Span{End: len(text)}) {
			if m.Matches(0, hint.Label) {
				m.Fatalf("%s has the hint %s", path, hint.Label)
			}
		}
	}
}
