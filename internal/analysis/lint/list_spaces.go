package lint

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var codeListSpaces = diag.Rule{
	Code: "list-spaces", Severity: diag.Warning, Explains: true,
	Summary: "A comma-delimited list has spaces around its commas, which stay in the items.",
}.Define()

func init() { register(rule{template: listSpaces}) }

// listSpaces finds defaults such as "a, b", whose second item is " b".
func listSpaces(p *pass) {
	for _, parameter := range p.Template.Parameters.All {
		node, place := p.defaultOf(parameter)
		if parameter.Type != value.ListParameter || !node.Is(syntax.String) || !strings.Contains(node.Text, ",") {
			continue
		}
		items := strings.Split(node.Text, ",")
		trimmed := lists.Map(items, strings.TrimSpace)
		if slices.Equal(items, trimmed) {
			continue
		}
		p.report(node, diag.New(codeListSpaces, place, "Heat splits this at each comma and keeps the spaces in the items").
			Advising("remove them, or write a list").Repairing(diag.Repair{Action: diag.Replace, Text: strings.Join(trimmed, ",")}))
	}
}
