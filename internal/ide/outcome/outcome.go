// Package outcome evaluates an expression for people to read: in each use of its
// template, with the source of each parameter, and with every secret marked hidden.
package outcome

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/secret"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// Outcome is one value that an expression has.
type Outcome struct {
	// Value is for printing only: an unknown string may be a sketch of its text.
	Value value.Value
	// Known says that no part is unknown or hidden.
	Known bool
	// Uses are those that give the value, and Parameters what the first of them read.
	Uses       []*analysis.Use
	Parameters []string
}

// IsBlank reports whether a value tells nothing but that it comes with deployment.
func IsBlank(v value.Value) bool { return v.IsUnknown() && v.Marks() == 0 && v.Alternatives() == nil }

// Evaluator serves one request. It is not safe for concurrent use.
type Evaluator struct {
	snapshot *workspace.Snapshot
	Secrets  *secret.Keeper
	// veiled holds the answers of isVeiled, and takers those of takesVeiled.
	veiled, takers map[input]bool
}

// input is a parameter or a resource in one use.
type input struct {
	use  *analysis.Use
	name string
}

// NewEvaluator returns an evaluator for the templates of a snapshot.
func NewEvaluator(snapshot *workspace.Snapshot) *Evaluator {
	return &Evaluator{snapshot, secret.NewKeeper(snapshot), map[input]bool{}, map[input]bool{}}
}

// Expr gives the distinct values of an expression that is written in the uses' template.
func (e *Evaluator) Expr(uses []*analysis.Use, expr *functions.Expr) []Outcome {
	return e.collect(uses, func(s *scope) value.Value { return e.guard(s.template, expr, expr.Eval(s)) })
}

// Veiled gives an expression's value in one use as analysis has it, but with every secret marked.
func (e *Evaluator) Veiled(use *analysis.Use, expr *functions.Expr) value.Value {
	s := e.newScope(use)
	return e.guard(s.template, expr, expr.Eval(s))
}

// Decision gives the distinct answers of a condition: a name, a boolean or a call.
func (e *Evaluator) Decision(uses []*analysis.Use, condition *functions.Expr) []Outcome {
	return e.collect(uses, func(s *scope) value.Value {
		answer := functions.Decide(condition, s).Value()
		return answer.Marked(s.marks)
	})
}

// Condition gives the distinct values of a named condition.
func (e *Evaluator) Condition(uses []*analysis.Use, name string) []Outcome {
	return e.collect(uses, func(s *scope) value.Value { return s.Condition(value.NewString(name), syntax.Place{}) })
}

// Parameter gives the distinct values of a parameter.
func (e *Evaluator) Parameter(uses []*analysis.Use, name string) []Outcome {
	return e.collect(uses, func(s *scope) value.Value { return s.Parameter(value.NewString(name), syntax.Place{}) })
}

// collect leaves out the uses that Heat never creates, unless there are no others.
func (e *Evaluator) collect(uses []*analysis.Use, evaluate func(*scope) value.Value) []Outcome {
	anyLive := slices.ContainsFunc(uses, func(u *analysis.Use) bool { return !u.Dormant })
	var outcomes []Outcome
	byHash := map[uint64]int{}
	for _, use := range uses {
		if use.Dormant && anyLive {
			continue
		}
		s := e.newScope(use)
		v := evaluate(s)
		shown := s.present(v)
		i, seen := byHash[shown.Hash()]
		if !seen {
			i, byHash[shown.Hash()] = len(outcomes), len(outcomes)
			outcomes = append(outcomes, Outcome{Value: shown, Known: v.Known() && v.DeepMarks() == 0, Parameters: s.parameters})
		}
		outcomes[i].Uses = append(outcomes[i].Uses, use)
	}
	return outcomes
}

func (e *Evaluator) template(use *analysis.Use) *template.Template {
	return e.snapshot.File(use.File).Template()
}
