package outcome

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
	"heat-ls/internal/secret"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// scope watches the reads of one evaluation, and marks the secrets among them that analysis does not.
type scope struct {
	functions.Scope
	*reading
}

type reading struct {
	secrets    *secret.Secrets
	template   *template.Template
	parameters []string
	// conditions holds, for each that was read, the marks of the parameters behind it.
	conditions map[string]value.Mark
	// marks says whether any parameter that was read is hidden.
	marks value.Mark
}

func newScope(snapshot *workspace.Snapshot, use *analysis.Use) *scope {
	return &scope{use.Scope(), &reading{secrets: snapshot.Secrets(), template: snapshot.File(use.File).Template(), conditions: map[string]value.Mark{}}}
}

func (s *scope) Parameter(name value.Value, at syntax.Place) value.Value {
	v := s.Scope.Parameter(name, at)
	if s.template.Parameters.Get(name.Str()) == nil {
		return v
	}
	if name.Marks()&value.Hidden == 0 && !slices.Contains(s.parameters, name.Str()) {
		s.parameters = append(s.parameters, name.Str())
	}
	v = s.secrets.Hide(v)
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
	return s.secrets.Hide(s.Scope.Attribute(resource, path, at))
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

func (s *scope) Assume(condition *functions.Expr, holds bool) functions.Scope {
	return &scope{s.Scope.Assume(condition, holds), s.reading}
}
