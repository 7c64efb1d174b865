package outcome

import (
	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
)

// Trail says who sets a parameter, and goes on up for as long as a caller only
// hands over a parameter of its own. It is empty if that is not known.
func (e *Evaluator) Trail(use *analysis.Use, parameter string) []analysis.Source {
	sources := use.Sources(use.Parameter(parameter))
	if len(sources) == 0 {
		return nil
	}
	trail := sources[:1]
	if passed := e.passed(use, trail[0]); passed != nil && passed.Form == functions.Call {
		if names := parametersIn(passed); len(names) > 0 && passed.Function.Role.MayReadParameter() {
			return append(trail, e.Trail(use.Caller, names[0])...)
		}
	}
	return trail
}

// passed returns what the caller wrote for a parameter, or nil.
func (e *Evaluator) passed(use *analysis.Use, source analysis.Source) *functions.Expr {
	if source.Kind != analysis.FromCaller || source.Place.File != use.Caller.File {
		return nil
	}
	caller := e.template(use.Caller)
	return caller.Dialect.Language.Parse(caller.Doc.Node(source.Place.Path), source.Place)
}

func parametersIn(expr *functions.Expr) []string {
	var names []string
	for _, reference := range functions.References(expr) {
		if reference.Role.MayReadParameter() {
			names = append(names, reference.Name)
		}
	}
	return names
}
