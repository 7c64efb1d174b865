package functions

import "heat-ls/internal/value"

// Eval gives e's value, and reports its mistakes to s. The value may be absent,
// but no part of it is. A nil expression is null.
func (e *Expr) Eval(s Scope) value.Value {
	switch {
	case e == nil:
		return value.Value{}
	case e.Form == Constant:
		return e.Value
	case e.Form == Call:
		return e.evalCall(s)
	}
	items := make([]value.Value, len(e.Parts))
	for i, part := range e.Parts {
		items[i] = part.Eval(s)
	}
	if e.unreadable() {
		return e.failure()
	}
	return bounded(e.assemble(items), e.Place, s)
}

func (e *Expr) evalCall(s Scope) value.Value {
	for _, problem := range e.Problems {
		s.Report(problem)
	}
	f, arg := e.Function, e.Parts[0]
	broken := len(e.Problems) > 0 || e.unreadable() || arg.unreadable()
	var result value.Value
	switch {
	case e.chooses():
		result = choose(e, s)
	case broken && f.Role == Chooses:
		// Without a condition, nothing says which parts count.
	case broken:
		arg.Eval(s)
	case f.gather != nil && arg.Form != Constant:
		result = invoke(e, f.gather(arg, s), s)
	default:
		result = invoke(e, orNull(arg.Eval(s)), s)
	}
	if broken {
		return e.failure()
	}
	return result
}

// invoke applies a function to its evaluated argument. It does what is the same
// for all functions: alternatives, marks, origins and limits.
func invoke(e *Expr, arg value.Value, s Scope) value.Value {
	c := &call{Expr: e, scope: s, stage: Evaluating}
	f := e.Function
	result := f.apply(c, arg)
	if result.Origin() != nil {
		result = result.WithoutSample() // an argument that is handed on may stand for a changed copy
	}
	if result.IsUnknown() && !c.failed && f.Role.takesEachAlternative() {
		result = c.applyToAlternatives(arg, result)
	}
	marks := arg.DeepMarks()
	if c.failed || result.IsUnknown() && marks&value.Failed != 0 {
		return e.failure()
	}
	if f.reads != nil && !result.IsUnknown() {
		marks = f.reads(arg)
	}
	if result.Origin() == nil {
		result = bounded(result, e.Place, s).From(e.computedFrom(arg))
	}
	return result.Marked(marks & value.Hidden)
}

func (e *Expr) computedFrom(arg value.Value) *value.Origin {
	return &value.Origin{Source: value.Computed, Place: e.Place, Name: e.Function.Name, Arguments: &arg}
}

func (e *Expr) assembled() *value.Origin {
	return &value.Origin{Source: value.Assembled, Place: e.Place}
}

// failure is e's value once its mistake has been reported.
func (e *Expr) failure() value.Value { return value.NewFailed().Written(e.Place) }

// collect makes e's list or map of the values of its parts, and leaves out the
// absent ones. It takes the slice over.
func (e *Expr) collect(items []value.Value) value.Value {
	var keys []string
	if !e.isList() {
		keys = make([]string, 0, len(items))
	}
	kept := items[:0]
	for i, item := range items {
		if item.Is(value.Absent) {
			continue
		}
		kept = append(kept, item)
		if keys != nil {
			keys = append(keys, e.Node.Entries()[i].Name)
		}
	}
	if keys == nil {
		return value.NewList(kept...).From(e.assembled())
	}
	return value.NewMap(keys, kept).From(e.assembled())
}

// ParseProblems reports only what Heat meets while it parses e, which is all
// that it does to a disabled resource. That includes deciding each "if".
func ParseProblems(e *Expr, s Scope) {
	WalkParsed(e, s, func(e *Expr, _ value.Answer, s Scope) {
		for _, problem := range e.Problems {
			if problem.Stage == Parsing {
				s.Report(problem)
			}
		}
	})
}

// WalkParsed visits the parts of e that Heat may parse: all but the branches that are not taken.
// For an "if", holds is its condition's answer, and for all else it is Yes.
func WalkParsed(e *Expr, s Scope, visit func(e *Expr, holds value.Answer, s Scope)) {
	e.Walk(func(e *Expr) bool {
		if !e.chooses() {
			visit(e, value.Yes, s)
			return e.Form != Call || e.Function.Role != Chooses
		}
		arg := e.Parts[0]
		condition, then, otherwise := arg.Item(0), arg.Item(1), arg.Item(2)
		holds := Decide(condition, s)
		switch visit(e, holds, s); holds {
		case value.Yes:
			WalkParsed(then, s, visit)
		case value.No:
			WalkParsed(otherwise, s, visit)
		case value.Maybe:
			WalkParsed(then, s.Assume(condition, true), visit)
			WalkParsed(otherwise, s.Assume(condition, false), visit)
		}
		return false
	})
}
