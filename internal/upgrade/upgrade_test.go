package upgrade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/markertest"
	"heat-ls/internal/upgrade"
	"heat-ls/internal/workspace"
)

// TestMarkers runs testdata/marker/upgrade. The marker upgrade(golden) upgrades all files, also
// where that replaces resources, and gives what became of each rewrite and a diff.
//
// A second run must change nothing, and files that are saved on Windows must give the same text.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../testdata/marker/upgrade", markertest.Markers{"upgrade": func(m *markertest.Marker) {
		before := m.Test.Snapshot
		outcome := upgradeAll(m.Test.T, before)
		if again := upgradeAll(m.Test.T, outcome.Snapshot); again.Files != nil {
			m.Errorf("a second run changes %v", again.Files)
		}
		twin := upgradeAll(m.Test.T, markertest.OnWindows(before))
		var lines []string
		for _, r := range outcome.Results {
			text := fmt.Sprintf("%s:%02d: %s: %s: %s%s", m.Test.Relative(r.Places[0].File), r.Line(before.File(r.Places[0].File).Text), r.Status, r.Title, r.Obstacle, r.Impact)
			lines = append(lines, strings.TrimSuffix(text, ": ")+"\n")
		}
		slices.Sort(lines)
		for _, path := range outcome.Files {
			if got, want := twin.Snapshot.File(path).Text, markertest.OnWindows(outcome.Snapshot).File(path).Text; got != want {
				m.Errorf("with CRLF got %q", got)
			}
			lines = append(lines, markertest.Diff(m.Test.Relative(path), before.File(path).Text, outcome.Snapshot.File(path).Text))
		}
		m.Test.Golden(m.Text(0), strings.Join(lines, ""))
	}})
}

func upgradeAll(t *testing.T, snapshot *workspace.Snapshot) upgrade.Outcome {
	t.Helper()
	outcome, err := upgrade.Run(t.Context(), snapshot, snapshot.Discovery().HeatFiles(), upgrade.Options{Replace: true, Locked: snapshot.Protected})
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}
