package fix

import (
	"fmt"
	"sync"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// emptyDefaults let a new parameter's other callers stay as they are.
var emptyDefaults = map[value.ParameterType]edit.Value{
	value.StringParameter:  edit.String(""),
	value.NumberParameter:  edit.Literal("0"),
	value.BooleanParameter: edit.Literal("false"),
	value.ListParameter:    edit.List(),
	value.JSONParameter:    edit.Map(),
}

func (s subject) declareParameter() []proposal {
	name, path, snapshot := s.Repair.Text, s.Repair.File, s.file.Snapshot
	if snapshot.Kind(path) != workspace.Template {
		return nil
	}
	unserved := len(lacking(snapshot, path, name)) > 0
	wanted := sync.OnceValue(func() definition {
		def := s.wantedParameter()
		if unserved && path != s.file.Path {
			def.fallback = new(emptyDefaults[def.typ])
		}
		return def
	})
	plain := proposal{title: fmt.Sprintf("Declare the parameter %q%s", name, whereIn(path, s.file)), make: func(c *change) { c.declare(path, name, wanted()) }}
	if !unserved || path != s.file.Path {
		return []proposal{plain}
	}
	threaded := proposal{title: plain.title + " and thread it up through the callers", make: func(c *change) { c.declareAndThread(path, name, wanted()) }}
	plain.caveat = "the callers have yet to pass it"
	return []proposal{threaded, plain}
}

// wantedParameter works out a type from the value that is given, or from the place of the read.
func (s subject) wantedParameter() definition {
	site := s.site()
	def := definition{typ: value.StringParameter}
	switch {
	case s.Place.Part == syntax.OnKey && site.Key().Kind != meaning.Function && site.Node != nil:
		given := value.FromNode(site.Node)
		if expr := site.Expr(); expr != nil && s.file.Use() != nil {
			given, _ = s.file.Use().Eval(expr)
		}
		def.typ, def.hidden = typeOfValue(given), given.DeepMarks()&value.Hidden != 0
	case site.Call == nil:
	case len(site.Call.Node.Entries()[0].Value.Items()) > 1: // a path leads into it
		def.typ = value.JSONParameter
	case site.Call.Schema != nil:
		def.typ, def.hidden = parameterType(site.Call.Schema), site.Call.Schema.Secret
	default:
		def.typ = s.typeByTrial()
	}
	return def
}

// typeByTrial returns the first type with which the functions around a read do not fail.
func (s subject) typeByTrial() value.ParameterType {
	word := edit.String(todo)
	samples := []definition{ // not empty, which most functions let pass
		{typ: value.StringParameter, fallback: &word},
		{typ: value.ListParameter, fallback: new(edit.List(word))},
		{typ: value.BooleanParameter, fallback: new(edit.Literal("true"))},
		{typ: value.NumberParameter, fallback: new(edit.Literal("1"))},
		{typ: value.JSONParameter, fallback: new(edit.Map(edit.Field{Name: todo, Value: word}))},
	}
	return firstToFit(s, samples, func(c *change, sample definition) { c.declare(s.Repair.File, s.Repair.Text, sample) }).typ
}
