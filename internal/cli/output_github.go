package cli

import (
	"fmt"
	"strings"

	"heat-ls/internal/diag"
)

// How a workflow command escapes its message and its properties.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes the workflow commands that GitHub Actions shows as annotations.
// It shows only the first ten of each level, and fifty in all.
func (o *output) writeGitHub() {
	commands := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Hint: "notice"}
	for _, f := range o.gravestFirst() {
		at := o.locate(f.Place.File, f.Span)
		columns := ""
		if at.Line == at.EndLine { // GitHub refuses columns on a range of several lines
			columns = fmt.Sprintf(",col=%d,endColumn=%d", at.Column, max(at.Column, at.EndColumn-1))
		}
		o.printf("::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n", commands[f.Severity],
			visible(githubProperty.Replace(at.File)), at.Line, at.EndLine, columns, f.Code, githubData.Replace(o.explained(f)))
	}
}
