package outcome

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// scope watches the reads of one evaluation, and hides more than analysis does.
type scope struct {
	functions.Scope
	*reading
}

type reading struct {
	evaluator  *Evaluator
	use        *analysis.Use
	template   *template.Template
	parameters []string
	// conditions holds, for each that was read, the marks of the parameters behind it.
	conditions map[string]value.Mark
	// marks says whether any parameter that was read is hidden.
	marks value.Mark
}

func (e *Evaluator) newScope(use *analysis.Use) *scope {
	return &scope{use.Scope(), &reading{evaluator: e, use: use, template: e.template(use), conditions: map[string]value.Mark{}}}
}

func (s *scope) Parameter(name value.Value, at syntax.Place) value.Value {
	v := s.Scope.Parameter(name, at)
	if s.template.Parameters.Get(name.Str()) == nil {
		return v
	}
	if name.Marks()&value.Hidden == 0 && !slices.Contains(s.parameters, name.Str()) {
		s.parameters = append(s.parameters, name.Str())
	}
	if s.evaluator.isVeiled(s.use, name.Str()) {
		v = v.Marked(value.Hidden)
	}
	s.marks |= v.DeepMarks() & value.Hidden
	return v
}

func (s *scope) Either(name value.Value, at syntax.Place) value.Value {
	if s.template.Resources.Get(name.Str()) != nil {
		return s.Scope.Either(name, at)
	}
	return s.Parameter(name, at)
}

func (s *scope) Attribute(resource value.Value, path []value.Value, at syntax.Place) value.Value {
	v := s.Scope.Attribute(resource, path, at)
	if !IsBlank(v) && s.evaluator.takesVeiled(s.use, resource.Str()) {
		return v.Marked(value.Hidden)
	}
	// Analysis hides the values of outputs from outside the workspace, but a map of all of them has their names.
	if v.DeepMarks()&value.Hidden != 0 && s.evaluator.nestsPrivate(s.use, resource.Str()) {
		return v.Marked(value.Hidden)
	}
	return v
}

// Condition evaluates the definition too, to learn which parameters decide it.
func (s *scope) Condition(name value.Value, at syntax.Place) value.Value {
	marks, seen := s.conditions[name.Str()]
	if c := s.template.Conditions.Get(name.Str()); c != nil && !seen {
		s.conditions[c.Name] = 0 // conditions may refer to each other
		marks = functions.Define(c.Expr, s).Marks() & value.Hidden
		s.conditions[c.Name] = marks
	}
	return s.Scope.Condition(name, at).Marked(marks)
}

// File hides the text of the files that give parameters their values.
func (s *scope) File(name value.Value, literal bool, at syntax.Place) value.Value {
	v, snapshot := s.Scope.File(name, literal, at), s.evaluator.snapshot
	path, ok := snapshot.Locate(s.use.File, "", name.Str())
	if ok && (snapshot.Kind(path) == workspace.Environment || snapshot.Kind(path) == workspace.Settings) {
		return v.Marked(value.Hidden)
	}
	return v
}

func (s *scope) Assume(condition *functions.Expr, holds bool) functions.Scope {
	return &scope{s.Scope.Assume(condition, holds), s.reading}
}
