package capacity_test

import (
	"testing"

	"heat-ls/internal/markertest"
)

func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/capacity", nil)
}
