package lint

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// deadPaths finds steps below a parameter or a known attribute that lead nowhere.
// Heat checks no step, and gives "" or null.
func deadPaths(p *pass) {
	for _, r := range p.references {
		if len(r.Path) > 0 && len(r.Call.Problems) == 0 && r.Role == functions.ReadsParameter {
			p.checkParameterPath(r)
		}
	}
}

func (p *pass) checkParameterPath(r functions.Reference) {
	parameter, step := p.Template.Parameters.Get(r.Name), r.Path[0]
	if parameter == nil || parameter.Type == "" || parameter.Type == value.JSONParameter || step.Form != functions.Constant {
		return
	}
	_, numeric := value.ParseNumber(step.Node.Text)
	indexable := parameter.Type == value.StringParameter || parameter.Type == value.ListParameter

	if indexable && (numeric || !step.Node.Is(syntax.String) || p.isReported(diag.UnreplacedIndex, step.Node)) {
		return
	}
	p.report(step.Node, diag.New(diag.DeadPath, step.Place, `%q is a %s parameter and has no part %s, so this gives ""`,
		r.Name, p.Template.Dialect.TypeName(parameter.Type), value.Show(step.Value)).Relating(parameter.TypePlace, "%q is declared here", r.Name))
	p.mention(step.Node)
}
