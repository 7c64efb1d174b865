package markertest

import (
	"fmt"
	"regexp"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
)

// checkFindings pairs the diag markers with what check finds.
func (t *Test) checkFindings(expected []*Marker, s settings) {
	paths := s.options.Named
	if len(paths) == 0 {
		paths = []string{t.Root}
	}
	report, err := t.Snapshot.Check(t.Context(), paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	left, missed := slices.Clone(report.Findings), false
	for _, m := range expected {
		if i := slices.IndexFunc(left, m.expects); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			missed = true
			m.Errorf("no such finding on %s", t.Show(m.Location(0)))
		}
	}
	for _, f := range left {
		if s.hints || f.Severity != diag.Hint {
			t.Errorf("unexpected: %s", t.describe(f))
		} else if missed {
			t.Logf("also found: %s", t.describe(f))
		}
	}
}

func (m *Marker) expects(f report.Finding) bool {
	firstLine := f.Span
	firstLine.End = min(firstLine.End, max(m.Line.End, firstLine.Start))
	matches := m.Location(0) == Location{f.Place.File, firstLine}
	for i := 1; matches && i < len(m.Args); i++ {
		switch wanted := m.Args[i]; wanted {
		case Name("error"), Name("warning"), Name("hint"):
			matches = m.Text(i) == f.Severity.String()
		default:
			matches = m.expectsDetail(i, f)
		}
	}
	return matches
}

func (m *Marker) expectsDetail(i int, f report.Finding) bool {
	switch m.Args[i].(type) {
	case *regexp.Regexp:
		return m.Matches(i, f.Message)
	case Name:
		return slices.ContainsFunc(f.Notes, func(n report.Note) bool { return m.Location(i) == Location{n.File, n.Span} })
	}
	return m.Text(i) == string(f.Code)
}

func (t *Test) describe(f report.Finding) string {
	text := fmt.Sprintf("%s: %s: %s [%s]", t.Show(Location{f.Place.File, f.Span}), f.Severity, f.Message, f.Code)
	for _, note := range f.Notes {
		text += fmt.Sprintf("\n\t%s: %s", t.Show(Location{note.File, note.Span}), note.Message)
	}
	return text
}
