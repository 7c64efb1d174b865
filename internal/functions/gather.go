package functions

import (
	"slices"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// gatherSlots evaluates an argument whose parts Heat picks out while parsing.
// Each keeps its position, so one that is absent becomes null.
func gatherSlots(arg *Expr, s Scope) value.Value {
	items := make([]value.Value, len(arg.Parts))
	for i, part := range arg.Parts {
		items[i] = orNull(part.Eval(s))
	}
	return arg.collect(items)
}

// gatherKeys is gatherSlots for a map in which Heat ignores all but these keys.
func gatherKeys(keys ...string) func(*Expr, Scope) value.Value {
	return func(arg *Expr, s Scope) value.Value {
		items := make([]value.Value, len(arg.Parts))
		for i, part := range arg.Parts {
			if slices.Contains(keys, arg.Node.Entries()[i].Name) {
				items[i] = orNull(part.Eval(s))
			} else {
				items[i] = ignore(part, s)
			}
		}
		return arg.collect(items)
	}
}

// ignore goes through an expression that Heat parses, checks and takes
// dependencies from, but never evaluates. It gives null.
func ignore(e *Expr, s Scope) value.Value {
	if _, ignoring := s.(ignoringScope); !ignoring {
		s = ignoringScope{s}
	}
	e.Eval(s)
	return value.Value{}
}

type ignoringScope struct{ Scope }

func (ignoringScope) Parameter(value.Value, syntax.Place) value.Value {
	return value.NewUnknown(value.Any)
}

func (ignoringScope) Facade(string, syntax.Place) value.Value { return value.NewUnknown(value.Any) }

func (s ignoringScope) Assume(condition *Expr, holds bool) Scope {
	return ignoringScope{s.Scope.Assume(condition, holds)}
}

func (s ignoringScope) Report(problem Problem) {
	if problem.Stage != Evaluating {
		s.Scope.Report(problem)
	}
}
