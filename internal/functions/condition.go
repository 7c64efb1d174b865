package functions

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Decide answers the condition of a resource, an output or an "if": a name, a
// boolean or a call. A nil condition holds, and one that fails gives Maybe.
// Heat decides while it parses, so that is the stage of every problem.
func Decide(condition *Expr, s Scope) value.Answer { return decide(condition, s).Truth() }

func decide(condition *Expr, s Scope) value.Value {
	if condition == nil {
		return value.NewBool(true)
	}
	if ignoring, ok := s.(ignoringScope); ok {
		s = ignoring.Scope
	}
	s = decidingScope{s, condition}
	return condition.holds(condition.Eval(s), s)
}

type decidingScope struct {
	Scope
	condition *Expr
}

func (s decidingScope) Report(problem Problem) {
	// Only named conditions are checked. In any other a removed function is
	// data, which a function around it can compare.
	if problem.Code == diag.RemovedFunction && s.condition.Form == Call && !s.condition.Function.Removed {
		problem.Diagnostic = problem.Doubting(diag.Because("here Heat takes the call for plain data"))
	}
	problem.Stage = Parsing
	s.Scope.Report(problem)
}

// holds turns the value of a condition that is a part of e into a boolean.
func (e *Expr) holds(v value.Value, s Scope) value.Value {
	switch {
	case v.Is(value.Null):
		return value.NewBool(true).Like(v)
	case v.Is(value.String):
		return s.Condition(v, e.Place).Marked(v.Marks())
	case v.MayBe(value.Null | value.Bool | value.String):
		return asBoolean(v)
	}
	return e.refuseCondition(v, "true, false, a condition's name or a call of a condition function", Evaluating, s)
}

// Define gives the value of a named condition from its definition: a boolean,
// which may be unknown or failed.
func Define(condition *Expr, s Scope) value.Value {
	v := condition.Eval(s)
	switch {
	case condition == nil:
		return value.NewFailed()
	case v.MayBe(value.Bool):
		return asBoolean(v)
	case condition.Form == Call:
		return condition.refuseCondition(v, "true or false", Evaluating, s)
	default:
		return condition.refuseCondition(v, "true, false or a call of a condition function", Checking, s)
	}
}

func asBoolean(v value.Value) value.Value {
	if v.Possible() == value.Bool {
		return v
	}
	return value.NewUnknown(value.Bool).From(v.Origin()).Marked(v.Marks())
}

func (e *Expr) refuseCondition(v value.Value, wanted string, stage Stage, s Scope) value.Value {
	d := diag.New(diag.BadCondition, v.Place(e.Place), "a condition must be %s, not %s", wanted, describe(v)).BlamingKind(v)
	if len(v.Keys()) == 1 && v.Origin().IsWritten() {
		d = e.language.unknownConditionFunction(v.Keys()[0], v.Place(e.Place))
	}
	s.Report(Problem{stage, d})
	return asBoolean(e.failure())
}

// unknownConditionFunction explains a map that looks like a call and is not one.
func (l *Language) unknownConditionFunction(name string, place syntax.Place) diag.Diagnostic {
	d := diag.New(diag.BadCondition, place.Key(name).AsKey(), "%s is not a condition function", value.NewString(name))
	if later := l.laterInConditions(name); later != "" {
		d = d.Adding(" in this version")
		return raising(d, later)
	}
	if name == "Condition" {
		return d.Advising("Heat takes the name of another condition by itself")
	}
	return d.Offering(name, l.Conditions.Names())
}
