package cli

import (
	"fmt"
	"strings"

	"heat-ls/internal/diag"
)

// writeGitHub writes the workflow commands that GitHub Actions shows as annotations.
// It shows only the first ten of each level, and fifty in all.
func (o *output) writeGitHub() {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	commands := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Hint: "notice"}
	for _, f := range o.gravestFirst() {
		at := o.locate(f.Place.File, f.Span)
		columns := ""
		if at.Line == at.EndLine { // GitHub refuses columns on a range of several lines
			columns = fmt.Sprintf(",col=%d,endColumn=%d", at.Column, max(at.Column, at.EndColumn-1))
		}
		o.printf("::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n", commands[f.Severity],
			visible(property.Replace(at.File)), at.Line, at.EndLine, columns, f.Code, data.Replace(o.explained(f)))
	}
}
