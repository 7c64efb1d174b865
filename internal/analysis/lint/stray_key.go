package lint

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

var codeStrayKey = diag.Rule{
	Code: "stray-key", Severity: diag.Warning, Explains: true,
	Summary: "A function's name has another key beside it, so the map is passed on as data.",
}.Define()

func init() { register(rule{template: strayKeys}) }

// strayKeys finds calls that a second key has turned into plain data.
func strayKeys(p *pass) {
	language := p.Template.Dialect.Language
	check := func(table functions.Table) func(*syntax.Visit) bool {
		return func(c *syntax.Visit) bool {
			if len(c.Node.Entries()) < 2 || c.Node.Partial {
				return true
			}
			for i, entry := range c.Node.Entries() {
				if f := table.Lookup(entry.Name); f != nil && (distinctive(f.Name) || p.fits(language, f.Name, entry) || holdsArguments(c.Node, f)) {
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
			syntax.Walk(condition.Node, condition.Place, check(language.Conditions))
		}
	}
}

// holdsArguments reports whether every other key of a map is one of the function's own.
func holdsArguments(node *syntax.Node, f *functions.Function) bool {
	return !slices.ContainsFunc(node.Entries(), func(e syntax.Entry) bool { return e.Name != f.Name && !slices.Contains(f.Keys, e.Name) })
}

func (p *pass) reportStray(c *syntax.Visit, f *functions.Function, at int) {
	entries, place := c.Node.Entries(), c.Place()
	other := entries[0]
	if at == 0 {
		other = entries[1]
	}
	finding := diag.New(codeStrayKey, place.Key(f.Name).AsKey(), "%s is not called, because %q stands beside it", f.Name, other.Name).
		Relating(place.Key(other.Name).AsKey(), "a call must be the only key of its map")
	switch {
	case at == 0 && c.Node.Style == syntax.Flow && !slices.ContainsFunc(entries[1:], func(e syntax.Entry) bool { return !e.Value.Is(syntax.Null) }):
		finding = finding.Advising("put all the arguments in one pair of brackets")
		finding.Repair.Action = diag.AddBrackets
	case holdsArguments(c.Node, f):
		finding = finding.Advising("indent it below %s", f.Name)
	case len(c.Steps) > 0 && c.Steps[len(c.Steps)-1].IsIndex():
		finding = finding.Advising(`a "-" may be missing`)
	}
	p.report(entries[at].Key, finding)
	p.mention(c.Node)
}
