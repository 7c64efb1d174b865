package lint

import (
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

// walkValues visits the nodes of resources and outputs that Heat reads as values,
// which leaves out conditions.
func (p *pass) walkValues(visit func(*syntax.Visit) bool) {
	values := p.Template.Dialect.Language.Values
	from := func(e *functions.Expr) {
		if e == nil || e.Form == functions.Constant && !e.Value.Known() {
			return
		}
		syntax.Walk(e.Node, e.Place, func(c *syntax.Visit) bool {
			if depth := len(c.Steps); depth >= 2 && c.Steps[depth-1].Index == 0 {
				if f := values.Called(c.Above[depth-2]); f != nil && f.Role == functions.Chooses {
					return false
				}
			}
			return visit(c)
		})
	}
	for _, r := range p.Template.Resources.All {
		from(r.Properties)
		from(r.Metadata)
		from(r.UpdatePolicy)
	}
	for _, o := range p.Template.Outputs.All {
		from(o.Value)
	}
}
