package fix_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/fix"
	"heat-ls/internal/markertest"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// TestMarkers runs testdata/marker/fix, with these markers:
//
//	fix(location, golden)       the fixes at a cursor, each as its title and a diff
//	silence, extract, thread    the same for the other kinds; rewrite is thread
//	nofix(location)             no fix at a cursor; likewise noextract and nothread
//	fixall(golden)              the safe fixes of the marker's file
//
// Every fix that is offered must also pass checkFix, and give the same text in a
// file that is saved with CRLF and a byte order mark.
func TestMarkers(t *testing.T) {
	markers := markertest.Markers{"fixall": fixAllMarker}
	for name, kind := range map[string]fix.Kind{"fix": fix.Mend, "silence": fix.Silence, "extract": fix.Extract, "thread": fix.Rewrite, "rewrite": fix.Rewrite} {
		markers[name] = func(m *markertest.Marker) {
			got := describeFixes(m, kind)
			if got == "" {
				m.Errorf("no fix")
			}
			m.Test.Golden(m.Text(1), got)
		}
		markers["no"+name] = func(m *markertest.Marker) {
			if got := describeFixes(m, kind); got != "" {
				m.Errorf("got %s", got)
			}
		}
	}
	markertest.Run(t, "../../../testdata/marker/fix", markers)
}

func describeFixes(m *markertest.Marker, kind fix.Kind) string {
	at, snapshot := m.Location(0), m.Test.Snapshot
	fixes := fixesAt(m.Test.T, snapshot, at.File, at.Span.Start, kind)

	windows := markertest.OnWindows(snapshot)
	offset := at.Span.Start
	if text := snapshot.File(at.File).Text; text != windows.File(at.File).Text {
		offset = len(markertest.AsOnWindows(text[:offset]))
	}
	twins := fixesAt(m.Test.T, windows, at.File, offset, kind)
	if len(twins) != len(fixes) {
		m.Fatalf("%d fixes, but %d with CRLF", len(fixes), len(twins))
	}

	var out strings.Builder
	for i, f := range fixes {
		after, twin := applied(m.Test.T, snapshot, f), applied(m.Test.T, windows, twins[i])
		for _, problem := range checkFix(m.Test.T, snapshot, after, f) {
			m.Errorf("%s: %s", f.Title, problem)
		}
		fmt.Fprintln(&out, f.Title)
		for _, path := range f.Edits.Files() {
			text := after.File(path).Text
			if got := twin.File(path).Text; !snapshot.Doc(path).JSON && !snapshot.Discovery().IsScript(path) && got != markertest.AsOnWindows(text) {
				m.Errorf("%s: with CRLF got %q", f.Title, got)
			}
			out.WriteString(markertest.Diff(m.Test.Relative(path), snapshot.File(path).Text, text))
		}
	}
	return out.String()
}

func fixAllMarker(m *markertest.Marker) {
	all := func(snapshot *workspace.Snapshot) fix.Outcome {
		outcome, err := fix.All(m.Test.Context(), snapshot, []string{m.File}, func(report.Finding) bool { return true })
		if err != nil {
			m.Fatalf("%v", err)
		}
		return outcome
	}
	outcome := all(m.Test.Snapshot)
	m.Test.Golden(m.Text(0), fmt.Sprintln(outcome.Fixes, "fixes")+markertest.Diff(m.Test.Relative(m.File), m.Test.Snapshot.File(m.File).Text, outcome.Snapshot.File(m.File).Text))
	if again := all(outcome.Snapshot); again.Fixes > 0 {
		m.Errorf("a second run makes %d more fixes", again.Fixes)
	}
}

func fixesAt(t *testing.T, snapshot *workspace.Snapshot, path string, offset int, kinds ...fix.Kind) []fix.Fix {
	t.Helper()
	fixes, err := fix.At(t.Context(), snapshot, path, syntax.Span{Start: offset, End: offset}, kinds...)
	if err != nil {
		t.Fatal(err)
	}
	return fixes
}

func applied(t *testing.T, snapshot *workspace.Snapshot, f fix.Fix) *workspace.Snapshot {
	t.Helper()
	for path, edits := range f.Edits {
		text, err := edit.Apply(snapshot.File(path).Text, edits)
		if err != nil {
			t.Fatal(err)
		}
		snapshot = snapshot.WithText(path, text)
	}
	return snapshot
}

func findingsOf(t *testing.T, snapshot *workspace.Snapshot) []report.Finding {
	t.Helper()
	report, err := snapshot.Check(t.Context(), snapshot.Folders, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report.Findings
}

// checkFix lists what breaks the promise of a fix: its finding is gone, and unless
// its title warns of that, there is no new error.
func checkFix(t *testing.T, before, after *workspace.Snapshot, f fix.Fix) (problems []string) {
	t.Helper()
	old, remaining := findingsOf(t, before), findingsOf(t, after)
	count := func(all []report.Finding, like report.Finding) (n int) {
		for _, other := range all {
			if other.Code == like.Code && other.Place.File == like.Place.File && other.Message == like.Message {
				n++
			}
		}
		return n
	}
	if f.Finding != nil && count(remaining, *f.Finding) >= count(old, *f.Finding) {
		problems = append(problems, "the finding remains: "+f.Finding.Message)
	}
	for _, finding := range remaining {
		isOld := slices.ContainsFunc(old, func(o report.Finding) bool {
			return o.Code == finding.Code && o.Place.Path.Equal(finding.Place.Path)
		})
		// A service or a policy may refuse the stand-in for a required value, which the author has yet to replace.
		isStandIn := (finding.RefusedBy != "" || finding.Code == "policy") && f.Finding != nil &&
			(f.Finding.Repair.Action == diag.AddProperties || f.Finding.Repair.Action == diag.SupplyParameters)
		if finding.Severity == diag.Error && f.Caveat == "" && !isStandIn && !isOld && count(remaining, finding) > count(old, finding) {
			problems = append(problems, "a new error: "+finding.Message)
		}
	}
	return problems
}
