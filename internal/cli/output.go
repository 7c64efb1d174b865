package cli

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// output writes a report in one of the formats.
type output struct {
	*session
	checked *workspace.Report
	// failing is the mildest severity that fails the check.
	failing diag.Severity
}

func (o *output) write(format, color string) error {
	switch {
	case format == "json":
		return o.writeJSON()
	case format == "sarif":
		return o.writeSARIF()
	case format == "gitlab":
		return o.writeGitLab()
	case format == "junit":
		return o.writeJUnit()
	case format == "github":
		o.writeGitHub()
	case color == "always" || isTerminal(o.stdout):
		o.writeExcerpts(o.palette(color))
	default:
		for _, f := range o.checked.Findings {
			o.printf("%s\n", o.line(f))
		}
	}
	return nil
}

// gravestFirst keeps the order of the files within each severity.
func (o *output) gravestFirst() []report.Finding {
	return slices.SortedStableFunc(slices.Values(o.checked.Findings), func(a, b report.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
}

// fingerprints identify each finding from one run to the next, whatever its line and wording.
func (o *output) fingerprints() []string {
	var all []string
	seen := map[string]int{}
	for _, f := range o.checked.Findings {
		key := fmt.Sprintf("%q %q %q", o.relative(f.Place.File), f.Code, f.Path)
		seen[key]++
		sum := sha256.Sum256(fmt.Append(nil, key, seen[key]))
		all = append(all, hex.EncodeToString(sum[:16]))
	}
	return all
}

// location counts from 1, columns in code points. Its end is exclusive.
type location struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

func (s *session) locate(path string, span syntax.Span) location {
	lines := s.Doc(path).Lines()
	line, column := lines.Position(span.Start)
	endLine, endColumn := lines.Position(span.End)
	return location{s.relative(path), line + 1, column + 1, endLine + 1, endColumn + 1}
}

func (l location) String() string { return fmt.Sprintf("%s:%d:%d", visible(l.File), l.Line, l.Column) }

func (s *session) line(f report.Finding) string {
	return fmt.Sprintf("%s: %s: %s [%s]", s.locate(f.Place.File, f.Span), f.Severity, visible(f.Message), f.Code)
}

// explained is a finding's message, with a line for each related place.
func (s *session) explained(f report.Finding) string {
	lines := []string{visible(f.Message)}
	for _, note := range f.Notes {
		lines = append(lines, fmt.Sprintf("%s: %s", s.locate(note.File, note.Span), visible(note.Message)))
	}
	return strings.Join(lines, "\n")
}

func (o *output) writeJSON() error {
	type related struct {
		location
		Message string `json:"message"`
	}
	type finding struct {
		location
		Severity  string    `json:"severity"`
		Code      diag.Code `json:"code"`
		Message   string    `json:"message"`
		Path      string    `json:"path"`
		Related   []related `json:"related"`
		RefusedBy string    `json:"refused_by,omitempty"`
	}
	findings := []finding{}
	for _, f := range o.checked.Findings {
		notes := []related{}
		for _, note := range f.Notes {
			notes = append(notes, related{o.locate(note.File, note.Span), note.Message})
		}
		findings = append(findings, finding{o.locate(f.Place.File, f.Span), f.Severity.String(), f.Code, f.Message, f.Path, notes, f.RefusedBy})
	}
	return o.printJSON(findings)
}
