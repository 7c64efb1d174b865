package workspace_test

import (
	"testing"

	"heat-ls/internal/markertest"
)

func TestMarkers(t *testing.T) { markertest.Run(t, "../../testdata/marker/workspace", nil) }
