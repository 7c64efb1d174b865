package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/cli"
)

type sarifResult struct {
	Level               string
	PartialFingerprints map[string]string
}

func sarifOf(t *testing.T, text string) []sarifResult {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.yaml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Dir(path))
	var out, notes strings.Builder
	cli.Run(t.Context(), []string{"check", "--isolated", "--format", "sarif", path}, nil, &out, &notes, "v1")
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	if err := json.Unmarshal([]byte(out.String()), &log); err != nil {
		t.Fatal(err, notes.String())
	}
	return log.Runs[0].Results
}

const (
	versionLine = "heat_template_version: wallaby\n"
	twoMistakes = "resources:\n  a: {type: OS::Nova::Servr}\n  b: {type: OS::Nova::Servr}\n"
)

func TestFingerprintsOutliveMovedLines(t *testing.T) {
	fingerprints := func(text string) (all []string) {
		for _, result := range sarifOf(t, text) {
			all = append(all, result.PartialFingerprints["heatLs/v1"])
		}
		return all
	}
	before, after := fingerprints(versionLine+twoMistakes), fingerprints(versionLine+"description: moved\n"+twoMistakes)
	if len(before) != 2 || before[0] == before[1] || !slices.Equal(before, after) {
		t.Errorf("got %v, and then %v", before, after)
	}
}

func TestSARIFDropsHintsPastGitHubsLimit(t *testing.T) {
	const limit = 25_000
	var text strings.Builder
	text.WriteString(versionLine + "parameters:\n")
	for i := range limit {
		fmt.Fprintf(&text, "  p%d: {type: string}\n", i)
	}
	results := sarifOf(t, text.String()+twoMistakes)
	if len(results) != limit || results[0].Level != "error" || results[1].Level != "error" {
		t.Errorf("got %d results, the first %v", len(results), results[:2])
	}
}
