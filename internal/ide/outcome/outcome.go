// Package outcome evaluates an expression for people to read: in each use of its
// template, with the source of each parameter, and with every secret marked hidden.
package outcome

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// Outcome is one value that an expression has.
type Outcome struct {
	// Value is for printing only: an unknown string is spelled as far as it is known.
	Value value.Value
	// Known says that no part is unknown or hidden.
	Known bool
	// Uses are those that give the value, and Parameters what the first of them read.
	Uses       []*analysis.Use
	Parameters []string
}

// IsBlank reports whether a value tells nothing but that it comes with deployment.
func IsBlank(v value.Value) bool { return v.IsUnknown() && v.Marks() == 0 && v.Alternatives() == nil }

// Expr gives the distinct values of an expression that is written in a template, in all its uses.
func Expr(f *meaning.File, expr *functions.Expr) []Outcome {
	return collect(f.Snapshot, f.Uses(), func(s *scope) value.Value { return s.secrets.Hide(expr.Eval(s)) })
}

// Value gives an expression's value in one stack of a tree, for printing with value.Render.
func Value(snapshot *workspace.Snapshot, in *stack.Stack, expr *functions.Expr) value.Value {
	s := newScope(snapshot, analysis.UseOf(in))
	return s.secrets.Redact(in.Identify(expr.Eval(s)), in)
}

// Decision gives the distinct answers of a condition: a name, a boolean or a call.
func Decision(f *meaning.File, condition *functions.Expr) []Outcome {
	return collect(f.Snapshot, f.Uses(), func(s *scope) value.Value {
		answer := functions.Decide(condition, s).Value()
		return answer.Marked(s.marks)
	})
}

// Condition gives the distinct values of a named condition.
func Condition(f *meaning.File, name string) []Outcome {
	return collect(f.Snapshot, f.Uses(), func(s *scope) value.Value { return s.Condition(value.NewString(name), syntax.Place{}) })
}

// Parameter gives the distinct values of a parameter.
func Parameter(snapshot *workspace.Snapshot, uses []*analysis.Use, name string) []Outcome {
	return collect(snapshot, uses, func(s *scope) value.Value {
		return s.Parameter(value.NewString(name), syntax.Place{File: s.template.File})
	})
}

// collect leaves out the uses that Heat never creates, unless there are no others.
func collect(snapshot *workspace.Snapshot, uses []*analysis.Use, evaluate func(*scope) value.Value) []Outcome {
	anyLive := slices.ContainsFunc(uses, func(u *analysis.Use) bool { return !u.Dormant })
	var outcomes []Outcome
	byHash := map[uint64]int{}
	for _, use := range uses {
		if use.Dormant && anyLive {
			continue
		}
		s := newScope(snapshot, use)
		v := evaluate(s)
		shown := v
		if !v.Known() || v.DeepMarks() != 0 {
			in := use.Stack()
			shown = present(snapshot, s.secrets.Redact(in.Identify(v), in), in)
		}
		i, seen := byHash[shown.Hash()]
		if !seen {
			i, byHash[shown.Hash()] = len(outcomes), len(outcomes)
			outcomes = append(outcomes, Outcome{Value: shown, Known: v.Known() && v.DeepMarks() == 0, Parameters: s.parameters})
		}
		outcomes[i].Uses = append(outcomes[i].Uses, use)
	}
	return outcomes
}

// present makes a redacted value say as much as is known of it, and nothing of what is
// hidden: not even whether two secrets are equal. Values that read alike come out equal.
func present(snapshot *workspace.Snapshot, v value.Value, in *stack.Stack) value.Value {
	if text, ok := value.Spelled(v); ok {
		return value.NewString(text)
	}
	switch {
	case v.Marks()&value.Hidden != 0:
		return value.NewUnknown(value.Any).Marked(value.Hidden)
	case v.Known() && v.DeepMarks() == 0:
		return v
	case !v.IsUnknown():
		return v.MapItems(func(item value.Value) value.Value { return present(snapshot, item, in) })
	case v.Alternatives() == nil:
		return v.SameAs(value.NewUnknown(value.Any).Named(v.Symbol()))
	}
	distinct := lists.DistinctBy(v.MapAlternatives(func(alternative value.Value) value.Value {
		return present(snapshot, snapshot.Secrets().Redact(alternative, in), in)
	}), value.Value.Hash)
	shown := lists.Map(distinct, func(alternative value.Value) string {
		if alternative.Is(value.Absent) {
			return "nothing"
		}
		return value.Show(alternative)
	})
	return value.NewEither(distinct...).Named(strings.Join(shown, " or "))
}
