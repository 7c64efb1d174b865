package outcome

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
)

// Hop is one step of a parameter's value on its way to a use.
type Hop struct {
	analysis.Source
	// Use is where the parameter is declared.
	Use *analysis.Use
}

// Trail says who sets a parameter, and goes on up for as long as a caller only
// hands over a parameter of its own. It is empty if that is not known.
func (e *Evaluator) Trail(use *analysis.Use, parameter string) []Hop {
	source, ok := sourceOf(use, parameter)
	if !ok {
		return nil
	}
	trail := []Hop{{source, use}}
	if passed := e.passed(use, source); passed != nil && passed.Form == functions.Call {
		if names := parametersIn(passed); len(names) > 0 && slices.Contains(reads, passed.Function.Role) {
			return append(trail, e.Trail(use.Caller, names[0])...)
		}
	}
	return trail
}

var reads = []functions.Role{functions.ReadsParameter, functions.ReadsEither}

func sourceOf(use *analysis.Use, parameter string) (analysis.Source, bool) {
	if sources := use.Sources(use.Parameter(parameter)); len(sources) > 0 {
		return sources[0], true
	}
	return analysis.Source{}, false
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
		if slices.Contains(reads, reference.Role) {
			names = append(names, reference.Name)
		}
	}
	return names
}
