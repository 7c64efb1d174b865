package workspace

import (
	"cmp"
	"slices"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace/settings"
)

// Finding is a diagnostic as it is shown, with its places turned into ranges.
// Place.File is its file.
type Finding struct {
	diag.Diagnostic
	Span syntax.Span
	// Notes are the related places.
	Notes []Note
}

// Note is a related place of a finding.
type Note struct {
	File    string
	Span    syntax.Span
	Message string
}

// distinct joins batches that each come from one source. Of several that report
// one mistake, the first of the gravest counts.
func distinct(doc *syntax.Document, batches [][]diag.Diagnostic) []diag.Diagnostic {
	if len(batches) == 1 {
		return batches[0]
	}
	type spot struct {
		code diag.Code
		span syntax.Span
	}
	type claim struct {
		batch    int
		severity diag.Severity
	}
	claims := map[spot]claim{}
	for i, batch := range batches {
		for _, d := range batch {
			at := spot{d.Code, doc.Range(d.Place)}
			if earlier, ok := claims[at]; !ok || d.Severity < earlier.severity {
				claims[at] = claim{i, d.Severity}
			}
		}
	}
	var kept []diag.Diagnostic
	for i, batch := range batches {
		for _, d := range batch {
			if claims[spot{d.Code, doc.Range(d.Place)}].batch == i {
				kept = append(kept, d)
			}
		}
	}
	return kept
}

// publish turns the diagnostics of one file into findings.
func (s *Snapshot) publish(path string, batches [][]diag.Diagnostic, linted []diag.Diagnostic) []Finding {
	if len(linted) == 0 && !slices.ContainsFunc(batches, func(batch []diag.Diagnostic) bool { return len(batch) > 0 }) {
		return nil
	}
	doc := s.Doc(path)
	ignored := lint.Ignored(doc)
	severities := s.settingsFor(path).Severities
	var findings []Finding
	for _, d := range lint.Fold(distinct(doc, batches), linted) {
		d = s.allowForAbsence(d, doc)
		if severity, set := severities[d.Code]; set {
			d.Severity = severity
		}
		if d.Severity != settings.Off && !ignored(d) {
			span := doc.Range(d.Place)
			if character := doc.Invisible(span); character != "" && d.Severity == diag.Error {
				d.Message += "; note that this line has " + character
			}
			findings = append(findings, s.withNotes(Finding{Diagnostic: d, Span: span}))
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Severity, b.Severity),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Span.End, b.Span.End))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool {
		return a.Span == b.Span && a.Code == b.Code && a.Message == b.Message
	})
}

// allowForAbsence softens a missing file that may be there when the stack is created.
func (s *Snapshot) allowForAbsence(d diag.Diagnostic, doc *syntax.Document) diag.Diagnostic {
	if d.Code != diag.MissingFile || d.Severity != diag.Error || s.options.Isolated {
		return d
	}
	node := doc.Node(d.Place.Path)
	if node == nil {
		return d
	}
	switch path, ok := s.Locate(d.Place.File, "", node.Text); {
	case !ok || s.File(path).Unreadable != missing:
	case slices.ContainsFunc(s.plan().rendered, func(p filePattern) bool { return p.matches(path) }):
		return noting(d.AtMost(diag.Hint), "unless it is rendered along with the Jinja sources that name files like it")
	case isAbsolute(node.Text) && !s.inside().holds(path) && !s.mapped().holds(path):
		return noting(d.AtMost(diag.Warning), "if it is on another machine, add it to the mappings in "+settings.FileName)
	}
	return d
}
