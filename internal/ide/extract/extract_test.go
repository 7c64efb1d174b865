package extract_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/extract"
	"heat-ls/internal/markertest"
	"heat-ls/internal/workspace"
)

// TestMarkers runs testdata/marker/extract. The marker extract(golden, resource...) gives the impact,
// the diff and the new file, or else the obstacle. A file that is saved on Windows must give the same.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/extract", markertest.Markers{"extract": func(m *markertest.Marker) {
		before := m.Test.Snapshot
		x, err := extract.Resources(m.Test.Context(), before, m.File, m.Texts(1))
		if obstacle, ok := errors.AsType[extract.Obstacle](err); ok {
			m.Test.Golden(m.Text(0), obstacle.Error())
			return
		} else if err != nil {
			m.Fatalf("%v", err)
		}
		text := applied(m.Test.T, before, m.File, x).File(m.File).Text
		m.Test.Golden(m.Text(0), fmt.Sprintf("an update %s\n%s@@ %s\n%s",
			x.Impact.Whole(), markertest.Diff(m.Test.Relative(m.File), before.File(m.File).Text, text), m.Test.Relative(x.File), x.Text))

		if windows := markertest.OnWindows(before); !before.Doc(m.File).JSON {
			twin, err := extract.Resources(m.Test.Context(), windows, m.File, m.Texts(1))
			if err != nil {
				m.Fatalf("with CRLF: %v", err)
			}
			if applied(m.Test.T, windows, m.File, twin).File(m.File).Text != markertest.AsOnWindows(text) || twin.Text != strings.ReplaceAll(x.Text, "\n", "\r\n") {
				m.Errorf("with CRLF the result differs: %q", twin.Text)
			}
		}
	}})
}

func applied(t *testing.T, before *workspace.Snapshot, path string, x *extract.Extraction) *workspace.Snapshot {
	t.Helper()
	text, err := edit.Apply(before.File(path).Text, x.Edits)
	if err != nil {
		t.Fatal(err)
	}
	return before.WithTexts(map[string]string{path: text, x.File: x.Text})
}
