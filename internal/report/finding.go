// Package report turns what the rules find into what is shown. It is the one place
// that removes duplicates, settles severity from the reasons for doubt, and leaves secrets out.
package report

import (
	"cmp"
	"slices"
	"time"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/secret"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
)

// Finding is a diagnostic as it is shown. All its text is safe to show, but for Place's path.
type Finding struct {
	Code     diag.Code
	Severity diag.Severity
	Message  string
	// Place.File is its file, and Span the text that Place means.
	Place syntax.Place
	Span  syntax.Span
	// Path is Place's, in the dotted form and down to the first secret key.
	Path string
	// Notes are the related places.
	Notes  []Note
	Repair diag.Repair
	// Subjects are the names and values that the message is about, whatever its wording.
	Subjects []string
	// RefusedBy is the service behind Heat that refuses the request, or "".
	RefusedBy string
	// Variants are those of the settings that have the finding.
	Variants []string
	// Accepted marks an error or a warning that is shown as a hint, since a baseline lists it.
	Accepted bool
}

// Note is a related place of a finding.
type Note struct {
	File    string
	Span    syntax.Span
	Message string
}

// Run is what one stack finds in one file.
type Run struct {
	// Root and Stack are nil for what holds of the file in any stack.
	Root        *discover.Root
	Stack       *discover.Stack
	Diagnostics []diag.Diagnostic
	// Nests says that the file is one of the stack's templates.
	Nests bool
}

// Reporter serves one state of the files. It is safe for concurrent use.
type Reporter struct {
	*discover.Result
	Secrets *secret.Secrets
	// NoPaths and NoHints spare the work on what an editor does not show.
	NoPaths, NoHints bool
}

// Findings gives what is shown in one file, in the order of the text.
func (r *Reporter) Findings(path string, runs []Run) []Finding {
	doc := r.Doc(path)
	if kind := r.Kind(path); kind == files.Template || kind == files.Environment || doc.IsPlainText() {
		runs = append(slices.Clip(runs), Run{Diagnostics: badIgnores(path, doc)})
	}
	merged := Merge(doc, runs)
	merged = append(merged, r.unusedIgnores(path, runs, merged)...)
	if len(merged) == 0 {
		return nil
	}
	ignored, severities := Ignored(doc), r.For(path).Severities
	var findings []Finding
	for _, m := range merged {
		m.Diagnostic = r.doubtAbsence(m.Diagnostic, doc)
		severity, set := severities[m.Code]
		if !set {
			severity = Severity(m.Diagnostic)
		}
		if severity != settings.Off && (severity != diag.Hint || !r.NoHints) && !ignored(m.Diagnostic) && r.holds(m.Diagnostic) {
			findings = append(findings, r.show(m, severity, doc))
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Severity, b.Severity),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Span.End, b.Span.End))
	})
	return findings
}

// holds is false for a finding that the clock, or a file outside its stack, refutes.
func (r *Reporter) holds(d diag.Diagnostic) bool {
	switch d.Code {
	case analysis.MisspeltDefault: // it may be for another stack
		return !r.IsDeclared(d.Place.Path.Step.Key)
	case lint.UnusedParameter:
		return !r.IsInterface(d.Place.File, d.Place.Path.Step.Key)
	}
	return !time.Now().Before(d.NotBefore)
}

// Severity is how grave a finding is once its doubt is allowed for.
func Severity(d diag.Diagnostic) diag.Severity {
	switch {
	case d.Doubt == nil:
		return d.Severity
	case d.Doubt.Slight:
		return diag.Hint
	default:
		return max(d.Severity, diag.Warning)
	}
}

// Lookalike gives what is shown in place of the findings of a file that is not taken for Heat's.
func (r *Reporter) Lookalike(path string) []Finding {
	var found []diag.Diagnostic
	switch doc := r.Doc(path); {
	case doc.Jinja:
		d := r.File(path).Unrendered()
		d.Severity, d.Message = diag.Warning, diag.Textf("this file has Jinja markup, so it is not checked")
		d.Advice = diag.Textf("put the markup in quotes, or if the file is to be rendered, put .j2 in its name")
		found = append(found, d)
	case r.Kind(path) == files.Template:
		found = append(found, diag.New(diag.NotChecked, r.File(path).Template().VersionPlace,
			"this template seems written for Amazon's CloudFormation, so it is not checked").Advising("to check it, name it as a stack in the settings"))
	}
	return r.Findings(path, []Run{{Diagnostics: found}})
}
