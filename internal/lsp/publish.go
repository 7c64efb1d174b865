package lsp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
)

// maxDiagnostics is how many findings of one file are shown. Editors slow down with more.
const maxDiagnostics = 500

// ledger records what the client shows.
type ledger struct {
	mu    sync.Mutex // also held while sending, so that an older list never follows a newer one
	shown map[string]publication
	// visited are the files that were diagnosed since a round last got to its end.
	visited map[string]bool
}

type publication struct {
	URI         protocol.DocumentUri  `json:"uri"`
	Version     *protocol.Integer     `json:"version,omitempty"`
	Diagnostics []protocol.Diagnostic `json:"diagnostics"`
}

// unsettled gives the files that were visited, and on request all that show something.
func (l *ledger) unsettled(withShown bool) map[string]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	paths := maps.Clone(l.visited)
	if withShown {
		for path := range l.shown {
			paths[path] = true
		}
	}
	return paths
}

// finish notes the end of a round, unless a newer one has begun.
func (l *ledger) finish(ctx context.Context) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() != nil {
		return false
	}
	clear(l.visited)
	return true
}

// publish sends a file's findings if they differ from those shown, or if one of the
// edits went over a shown one, which makes an editor lose its place. It returns
// false if the round has ended.
func (s *server) publish(ctx context.Context, st state, path string, findings []report.Finding, edits []protocol.Range) bool {
	next := publication{URI: st.uri(path), Version: st.version(path), Diagnostics: s.diagnostics(st, path, findings)}
	l := s.diagnoser.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() != nil {
		return false
	}
	l.visited[path] = true
	last, wasShown := l.shown[path]
	if !wasShown && len(next.Diagnostics) == 0 || reflect.DeepEqual(last.Diagnostics, next.Diagnostics) && !last.touchedBy(edits) {
		return true
	}
	if len(next.Diagnostics) == 0 {
		next.URI = last.URI
		delete(l.shown, path)
	} else {
		l.shown[path] = next
	}
	s.notify("textDocument/publishDiagnostics", next)
	return true
}

func (p publication) touchedBy(edits []protocol.Range) bool {
	return slices.ContainsFunc(p.Diagnostics, func(d protocol.Diagnostic) bool {
		return slices.ContainsFunc(edits, func(edit protocol.Range) bool {
			return edit.Start.Line <= d.Range.End.Line && d.Range.Start.Line <= edit.End.Line
		})
	})
}

// diagnostics converts a file's findings. The result is never nil, which Neovim cannot take.
func (s *server) diagnostics(st state, path string, findings []report.Finding) []protocol.Diagnostic {
	findings = st.snapshot.Faded(path, findings)
	if st.documents[path] == nil { // hints are for the text in front of the user
		findings = slices.DeleteFunc(findings, func(f report.Finding) bool { return f.Severity == diag.Hint })
	}
	var left []report.Finding
	if len(findings) > maxDiagnostics {
		slices.SortStableFunc(findings, func(a, b report.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
		findings, left = findings[:maxDiagnostics], findings[maxDiagnostics:]
	}
	converted := lists.Map(findings, func(finding report.Finding) protocol.Diagnostic { return s.diagnostic(st, finding) })
	if len(left) > 0 {
		converted = append(converted, protocol.Diagnostic{
			Range:    st.rangeOf(path, left[0].Span),
			Severity: new(protocol.DiagnosticSeverityInformation),
			Source:   new(serverName),
			Message:  fmt.Sprintf(`only %d of this file's %d findings are shown; "heat-ls check" lists them all`, len(findings), len(findings)+len(left)),
		})
	}
	return converted
}

var severities = [...]protocol.DiagnosticSeverity{
	diag.Error:   protocol.DiagnosticSeverityError,
	diag.Warning: protocol.DiagnosticSeverityWarning,
	diag.Hint:    protocol.DiagnosticSeverityHint,
}

const diagnosticCapabilities = "textDocument.publishDiagnostics."

func (s *server) diagnostic(st state, finding report.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:           st.rangeOf(finding.Place.File, finding.Span),
		Severity:        &severities[finding.Severity],
		Code:            &protocol.IntegerOrString{Value: string(finding.Code)},
		Source:          new(serverName),
		Message:         finding.Message,
		CodeDescription: s.ruleLink(finding.Code),
	}
	var tag protocol.DiagnosticTag
	switch finding.Code {
	case diag.DeprecatedProperty, diag.DeprecatedAttribute, diag.DeprecatedType, diag.RetiredType:
		tag = protocol.DiagnosticTagDeprecated
	}
	if finding.Code.Rule().Unneeded || finding.Accepted {
		tag = protocol.DiagnosticTagUnnecessary
	}
	if tag != 0 && s.client.lists(diagnosticCapabilities+"tagSupport.valueSet", tag) {
		d.Tags = []protocol.DiagnosticTag{tag}
	}
	for _, note := range finding.Notes {
		related := protocol.DiagnosticRelatedInformation{Location: st.location(note.File, note.Span), Message: note.Message}
		d.RelatedInformation = append(d.RelatedInformation, related)
	}
	return d
}
