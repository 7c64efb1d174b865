package lint

import (
	"cmp"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// UnusedParameter is a code that fixes go by.
var UnusedParameter = diag.Rule{
	Code: "unused-parameter", Severity: diag.Hint, Unneeded: true,
	Summary: "Nothing reads the parameter.",
}.Define()

// UnusedCondition is a code that fixes go by.
var UnusedCondition = diag.Rule{
	Code: "unused-condition", Severity: diag.Hint, Unneeded: true,
	Summary: "Nothing uses the condition.",
}.Define()

func init() { register(rule{template: unused, late: true}) }

// maxUndefined is how many undefined names are compared with the unused ones.
const maxUndefined = 20

// unused finds parameters and conditions that nothing reads. It keeps quiet where
// another mistake, or a computed name, may be hiding a use.
func unused(p *pass) {
	t := p.Template
	if len(p.doc.Errors) > 0 || slices.ContainsFunc(t.Problems, func(problem template.Problem) bool { return problem.IsError() }) {
		return
	}
	parameters, conditions := uses{names: map[string]bool{}}, uses{names: map[string]bool{}}
	for _, r := range p.references {
		switch r.Role {
		case functions.ReadsParameter, functions.ReadsEither:
			parameters.add(r.Name, t.Parameters.Get(r.Name) != nil || t.Resources.Get(r.Name) != nil)
		case functions.Chooses:
			conditions.add(r.Name, t.Conditions.Get(r.Name) != nil)
		case functions.ReadsResource: // perhaps a slip for get_param
			p.mentioned[r.Name] = p.mentioned[r.Name] || t.Resources.Get(r.Name) == nil
		}
	}
	for _, duplicate := range p.doc.Duplicates {
		p.addLostUses(duplicate, &parameters, &conditions)
	}

	if !slices.ContainsFunc(p.calls, readsComputedParameter) {
		for _, parameter := range t.Parameters.All {
			if !parameters.covers(parameter.Name) && !p.mentioned[parameter.Name] {
				p.reportUnused(UnusedParameter, "parameter", parameter.Definition)
			}
		}
	}
	if !p.computesConditionName() {
		for _, condition := range t.Conditions.All {
			if !conditions.covers(condition.Name) && !p.mentioned[condition.Name] {
				p.reportUnused(UnusedCondition, "condition", condition.Definition)
			}
		}
	}
}

// addLostUses counts the uses in a value that a duplicate key has replaced, since that is reported already.
func (p *pass) addLostUses(duplicate syntax.Duplicate, parameters, conditions *uses) {
	d := p.Template.Dialect
	syntax.Walk(duplicate.Lost, p.top(), func(c *syntax.Visit) bool {
		if !c.Node.Is(syntax.String) {
			return true
		}
		var key string // the nearest above the string
		for _, step := range append(duplicate.Path.Steps(), c.Steps...) {
			key = cmp.Or(step.Key, key)
		}
		switch f := d.Language.Lookup(key); {
		case f != nil && f.Role.MayReadParameter():
			parameters.add(c.Node.Text, true)
		case f != nil && (f.Role == functions.Chooses || f.Role == functions.JoinsConditions), key == d.ResourceKeys.Name(template.RoleCondition):
			conditions.add(c.Node.Text, true)
		}
		return true
	})
}

func (p *pass) reportUnused(code diag.Code, noun string, d template.Definition) {
	p.found = append(p.found, diag.New(code, d.Place.AsKey(), "%s %q is never used", noun, d.Name).Repairing(diag.Repair{Action: diag.Remove}))
}

// uses are the names that a template refers to.
type uses struct {
	names     map[string]bool
	undefined []string
}

func (u *uses) add(name string, defined bool) {
	if !defined && !u.names[name] && len(u.undefined) < maxUndefined {
		u.undefined = append(u.undefined, name)
	}
	u.names[name] = true
}

// covers reports whether name is used, or a slip for it is.
func (u *uses) covers(name string) bool {
	return u.names[name] || diag.NearMiss(name, u.undefined) != ""
}

func readsComputedParameter(call *functions.Expr) bool {
	if !call.Function.Role.MayReadParameter() {
		return false
	}
	name := call.Parts[0]
	if name.Form == functions.ListOf {
		name = name.Item(0)
	}
	return name != nil && name.Form == functions.Call
}

// computesConditionName reports whether a call that may give a name stands where a condition's name can.
func (p *pass) computesConditionName() bool {
	mayGiveName := func(e *functions.Expr) bool {
		if e == nil || e.Form != functions.Call || e.Function.Role == functions.Compares || e.Function.Role == functions.JoinsConditions {
			return false
		}
		return !p.isBoolean(e) && e.Function.Name != "contains"
	}
	for _, call := range p.calls {
		argument := call.Parts[0]
		switch call.Function.Role {
		case functions.Chooses:
			if mayGiveName(argument.Item(0)) {
				return true
			}
		case functions.JoinsConditions:
			if mayGiveName(argument) || argument.Form == functions.ListOf && slices.ContainsFunc(argument.Parts, mayGiveName) {
				return true
			}
		}
	}
	return slices.ContainsFunc(p.Template.Resources.All, func(r *template.Resource) bool { return mayGiveName(r.Condition) }) ||
		slices.ContainsFunc(p.Template.Outputs.All, func(o *template.Output) bool { return mayGiveName(o.Condition) })
}
