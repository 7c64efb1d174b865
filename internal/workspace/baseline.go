package workspace

import (
	"slices"

	"heat-ls/internal/baseline"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/report"
)

// parsedBaseline's error completes the sentence "the baseline ...".
type parsedBaseline struct {
	*baseline.Baseline
	err error
}

var parseBaseline = files.Derive(func(file *files.File) parsedBaseline {
	b, err := baseline.Parse(file.Path, []byte(file.Text))
	return parsedBaseline{b, err}
})

// Faded turns those of a file's findings that the settings' baseline accepts into hints.
func (s *Snapshot) Faded(path string, findings []report.Finding) []report.Finding {
	findings = slices.Clone(findings)
	if named := s.For(path).Baseline.Path; named != "" && len(findings) > 0 {
		matcher := parseBaseline(s.Unscoped(named)).Matcher()
		for i, f := range findings {
			if matcher.Covers(f) {
				findings[i].Message += " (the baseline accepts this " + f.Severity.String() + ")"
				findings[i].Severity, findings[i].Accepted = diag.Hint, true
			}
		}
	}
	return findings
}

// baselineProblems says why the baseline of a settings file accepts nothing.
func (s *Snapshot) baselineProblems(path string) []diag.Diagnostic {
	named := s.For(path).Baseline
	if named.Path == "" {
		return nil
	}
	problem := func(why string, severity diag.Severity) []diag.Diagnostic {
		return []diag.Diagnostic{diag.New(diag.BadSettings, named.Place, "the baseline %q %s", named.Text, why).AtMost(severity)}
	}
	switch file := s.Unscoped(named.Path); {
	case file.Unreadable == files.Missing || file.Unreadable == "" && file.Text == "":
		return problem("is not written yet; heat-ls check --write-baseline does that", diag.Hint)
	case file.Unreadable != "":
		return problem(file.Unreadable, diag.Hint) // the command line reads a larger one than the editor does
	case parseBaseline(file).err != nil:
		return problem("is not one that this heat-ls can read", diag.Error)
	}
	return nil
}
