package cli

import "heat-ls/internal/diag"

// writeGitLab writes a Code Quality report, which GitLab shows in a merge request.
func (o *output) writeGitLab() error {
	severities := map[diag.Severity]string{diag.Error: "critical", diag.Warning: "minor", diag.Hint: "info"}
	issues, fingerprints := []object{}, o.fingerprints()
	for i, f := range o.checked.Findings {
		at := o.locate(f.Place.File, f.Span)
		issues = append(issues, object{
			"check_name":  f.Code,
			"description": visible(f.Message),
			"fingerprint": fingerprints[i],
			"severity":    severities[f.Severity],
			"location":    object{"path": at.File, "lines": object{"begin": at.Line, "end": at.EndLine}},
		})
	}
	return o.printJSON(issues)
}
