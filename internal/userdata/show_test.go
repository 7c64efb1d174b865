package userdata_test

import (
	"testing"

	"heat-ls/internal/markertest"
	"heat-ls/internal/userdata"
)

// TestMarkers runs testdata/marker/userdata, where show(server, golden) is a server's final text.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../testdata/marker/userdata", markertest.Markers{"show": func(m *markertest.Marker) {
		s := m.Test.Snapshot
		result, err := s.Analyze(m.Test.Context(), s.Discovery().Stacks(m.File)[0])
		if err != nil {
			m.Fatalf("%v", err)
		}
		server, _ := result.Stack().Find(m.Text(0))
		m.Test.Golden(m.Text(1), new(userdata.Assembler).Of(server).Show(s.Secrets()))
	}})
}
