package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// output writes a report in one of the formats. Its Writer keeps the first error.
type output struct {
	io.Writer
	*session
	report  *workspace.Report
	version string
	// failing is the mildest severity that fails the check.
	failing diag.Severity
}

func (o *output) fails(f workspace.Finding) bool { return f.Severity <= o.failing }

func (o *output) printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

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

func (s *session) line(f workspace.Finding) string {
	return fmt.Sprintf("%s: %s: %s [%s]", s.locate(f.Place.File, f.Span), f.Severity, visible(f.Message), f.Code)
}

// explained is a finding's message, with a line for each related place.
func (s *session) explained(f workspace.Finding) string {
	lines := []string{visible(f.Message)}
	for _, note := range f.Notes {
		lines = append(lines, fmt.Sprintf("%s: %s", s.locate(note.File, note.Span), visible(note.Message)))
	}
	return strings.Join(lines, "\n")
}

func (o *output) writeLines() {
	for _, f := range o.report.Findings {
		o.printf("%s\n", o.line(f))
	}
}

func (o *output) writeJSON() error {
	type related struct {
		location
		Message string `json:"message"`
	}
	type finding struct {
		location
		Severity string    `json:"severity"`
		Code     diag.Code `json:"code"`
		Message  string    `json:"message"`
		Path     string    `json:"path"`
		Related  []related `json:"related"`
	}
	findings := []finding{}
	for _, f := range o.report.Findings {
		notes := []related{}
		for _, note := range f.Notes {
			notes = append(notes, related{o.locate(note.File, note.Span), note.Message})
		}
		findings = append(findings, finding{o.locate(f.Place.File, f.Span), f.Severity.String(), f.Code, f.Message, f.Place.Path.String(), notes})
	}
	return writeJSON(o, findings)
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}
