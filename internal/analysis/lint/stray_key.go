package lint

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

// strayKeys finds calls that a second key has turned into plain data.
func strayKeys(p *pass) {
	language := p.Template.Dialect.Language
	check := func(table functions.Table) func(*cursor) bool {
		return func(c *cursor) bool {
			if len(c.node.Entries()) < 2 || c.node.Partial {
				return true
			}
			for i, entry := range c.node.Entries() {
				if f := table.Lookup(entry.Name); f != nil && (distinctive(f.Name) || p.fits(language, f.Name, entry) || holdsArguments(c.node, f)) {
					p.reportStray(c, f, i)
					break
				}
			}
			return true
		}
	}
	p.walkValues(check(language.Values))
	for _, condition := range p.Template.Conditions.All {
		if condition.Expr.Form == functions.Call {
			walk(condition.Node, condition.Place, check(language.Conditions))
		}
	}
}

// holdsArguments reports whether every other key of a map is one of the function's own.
func holdsArguments(node *syntax.Node, f *functions.Function) bool {
	return !slices.ContainsFunc(node.Entries(), func(e syntax.Entry) bool { return e.Name != f.Name && !slices.Contains(f.Keys, e.Name) })
}

func (p *pass) reportStray(c *cursor, f *functions.Function, at int) {
	entries, place := c.node.Entries(), c.place()
	other := entries[0]
	if at == 0 {
		other = entries[1]
	}
	finding := diag.New(diag.StrayKey, place.Key(f.Name).AsKey(), "%s is not called, because %q stands beside it", f.Name, other.Name).
		Relating(place.Key(other.Name).AsKey(), "a call must be the only key of its map")
	switch {
	case at == 0 && c.node.Style == syntax.Flow && !slices.ContainsFunc(entries[1:], func(e syntax.Entry) bool { return !e.Value.Is(syntax.Null) }):
		finding.Message += "; put all the arguments in one pair of brackets"
		finding.Repair.Action = diag.AddBrackets
	case holdsArguments(c.node, f):
		finding.Message += "; indent it below " + f.Name
	case len(c.steps) > 0 && c.steps[len(c.steps)-1].IsIndex():
		finding.Message += `; a "-" may be missing`
	}
	p.report(entries[at].Key, finding)
	p.mention(c.node)
}
