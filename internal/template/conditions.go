package template

import (
	"fmt"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

func (r *reader) readConditions(top *fields) {
	section := top.byRole[RoleConditions]
	r.Conditions.Partial = section.unread() || top.partial || top.tooNew[RoleConditions]
	if section.node == nil {
		return
	}
	if !section.node.Is(syntax.Map) {
		if !top.tooNew[RoleConditions] {
			r.wrongForm(Instantiated, diag.BadDefinition, section, fmt.Sprintf("%q", section.name), "a map from names to conditions")
		}
		r.Conditions.Partial = r.Conditions.Partial || section.given()
		return
	}
	for i := range section.node.Entries() {
		f := section.below(&section.node.Entries()[i])
		c := &Condition{Definition: Definition{Name: f.name, Place: f.place, Node: f.node}, Expr: failed(f)}
		if !top.tooNew[RoleConditions] {
			c.Expr = r.condition(f, false)
		}
		r.Conditions.Add(f.name, c)
	}
}

// condition reads a boolean or a call, or else a condition's name where that is allowed.
func (r *reader) condition(f field, mayBeName bool) *functions.Expr {
	e := r.Dialect.Language.ParseCondition(f.node, f.place)
	if e.Form == functions.Call || f.node.Is(syntax.Bool) || f.node.Is(syntax.String) && mayBeName {
		return e
	}
	wanted := "true, false or a call of a condition function"
	if mayBeName {
		wanted = "a condition's name, " + wanted
	}
	switch {
	case f.unread():
	case len(f.node.Entries()) == 1:
		name := f.node.Entries()[0].Name
		r.report(Instantiated, r.unknownConditionFunction(name, f.place.Key(name).AsKey()))
	default:
		r.wrongForm(Instantiated, diag.BadCondition, f, "a condition", wanted)
	}
	return failed(f)
}

func (r *reader) unknownConditionFunction(name string, place syntax.Place) diag.Diagnostic {
	if newer := r.Dialect.Since(func(d *Dialect) bool { return d.Language.Conditions.Lookup(name) != nil }); newer != nil {
		problem := r.tooNew(field{name: name, place: place}, newer)
		problem.Code = diag.BadCondition
		return problem
	}
	return diag.New(diag.BadCondition, place, "%q is not a condition function", name).Offering(name, r.Dialect.Language.Conditions.Names())
}
