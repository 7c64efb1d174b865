package lint

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// listSpaces finds defaults such as "a, b", whose second item is " b".
func listSpaces(p *pass) {
	for _, parameter := range p.Template.Parameters.All {
		node, place := p.defaultOf(parameter)
		if parameter.Type != value.ListParameter || !node.Is(syntax.String) || !strings.Contains(node.Text, ",") {
			continue
		}
		items := strings.Split(node.Text, ",")
		trimmed := make([]string, len(items))
		for i, item := range items {
			trimmed[i] = strings.TrimSpace(item)
		}
		if slices.Equal(items, trimmed) {
			continue
		}
		finding := diag.New(diag.ListSpaces, place, "Heat splits this at each comma and keeps the spaces in the items; remove them, or write a list")
		if !parameter.Hidden {
			finding.Repair = diag.Repair{Action: diag.Replace, Text: strings.Join(trimmed, ",")}
		}
		p.report(node, finding)
	}
}
