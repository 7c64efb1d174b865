package functions_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

const latest = "2021-04-16"

// world is a stack with one resource, r, and a record of what was asked of it.
type world struct {
	language   *functions.Language
	parameters map[string]value.Value
	conditions map[string]*functions.Expr

	deciding []string
	problems []functions.Problem
	events   []string
}

// newWorld has the conditions always, never, maybe and perhaps, of which the last
// two cannot be decided, and an unknown parameter of each kind.
func newWorld(version string) *world {
	w := &world{language: functions.HOT(version), conditions: map[string]*functions.Expr{}}
	if version < "2013" {
		w.language = functions.CFN(version)
	}
	w.parameters = map[string]value.Value{
		"any": value.NewUnknown(value.Any), "str": value.NewUnknown(value.String), "num": value.NewUnknown(value.Number),
		"list": value.NewUnknown(value.List), "map": value.NewUnknown(value.Map), "bool": value.NewUnknown(value.Bool),
	}
	for name, text := range map[string]string{"always": "true", "never": "false", "maybe": "{get_param: bool}", "perhaps": "{get_param: any}"} {
		w.conditions[name] = w.language.ParseCondition(read(text), syntax.Place{})
	}
	return w
}

func read(text string) *syntax.Node { return syntax.Parse("it: " + text).Root.Get("it") }

func data(text string) value.Value { return value.FromNode(read(text)) }

func (w *world) parse(text string) *functions.Expr {
	return w.language.Parse(read(text), syntax.Place{File: "main.yaml"})
}

func (w *world) eval(text string) value.Value { return w.parse(text).Eval(w) }

func (w *world) failed() bool {
	return slices.ContainsFunc(w.problems, func(p functions.Problem) bool {
		return p.IsError() || p.Code == diag.HeatLimit
	})
}

// findings prints each problem as "path: message [code]".
func (w *world) findings() string {
	var lines []string
	for _, p := range w.problems {
		lines = append(lines, fmt.Sprintf("%s: %s [%s]", where(p.Place), p.Text().String(), p.Code))
	}
	return strings.Join(lines, "\n")
}

func where(place syntax.Place) string {
	switch place.Part {
	case syntax.OnKey:
		return place.Path.String() + " (key)"
	case syntax.InScalar:
		return fmt.Sprintf("%s (%d-%d)", place.Path, place.Span.Start, place.Span.End)
	default:
		return place.Path.String()
	}
}

func (w *world) wantQuiet(t *testing.T) {
	t.Helper()
	if len(w.problems) > 0 {
		t.Errorf("unexpected findings:\n%s", w.findings())
	}
}

func (w *world) lacks(code diag.Code, name value.Value, at syntax.Place) value.Value {
	w.Report(functions.Problem{Stage: functions.Evaluating, Diagnostic: diag.New(code, name.Place(at), "no %s", value.Show(name))})
	return value.NewFailed()
}

func (w *world) Parameter(name value.Value, at syntax.Place) value.Value {
	v, ok := w.parameters[name.Str()]
	if !ok {
		return w.lacks(diag.UndefinedParameter, name, at)
	}
	return v.From(&value.Origin{Source: value.Parameter, Place: at, Name: name.Str()})
}

func (w *world) Either(name value.Value, at syntax.Place) value.Value {
	if name.Str() == "r" {
		return w.Resource(name, at)
	}
	return w.Parameter(name, at)
}

func (w *world) Resource(name value.Value, at syntax.Place) value.Value {
	if name.Str() != "r" {
		return w.lacks(diag.UndefinedResource, name, at)
	}
	return value.NewID("resource r")
}

func (w *world) Attribute(resource value.Value, path []value.Value, at syntax.Place) value.Value {
	w.events = append(w.events, "attribute "+value.Show(value.NewList(path...)))
	switch {
	case resource.Str() != "r":
		return w.lacks(diag.UndefinedResource, resource, at)
	case len(path) > 0 && !path[0].IsUnknown() && path[0].Str() != "value" && path[0].Str() != "show":
		return w.lacks(diag.UnknownAttribute, path[0], at)
	default:
		return value.NewUnknown(value.Any)
	}
}

func (w *world) Condition(name value.Value, at syntax.Place) value.Value {
	definition := w.conditions[name.Str()]
	if definition == nil || slices.Contains(w.deciding, name.Str()) {
		return w.lacks(diag.UndefinedCondition, name, at)
	}
	w.deciding = append(w.deciding, name.Str())
	defer func() { w.deciding = w.deciding[:len(w.deciding)-1] }()
	return functions.Define(definition, w)
}

func (w *world) File(name value.Value, literal bool, at syntax.Place) value.Value {
	w.events = append(w.events, fmt.Sprintf("file %s, literal %t", value.Show(name), literal))
	if name.Str() != "setup.sh" {
		return w.lacks(diag.MissingFile, name, at)
	}
	return value.NewString("echo $NAME\n")
}

func (w *world) Mappings() value.Value {
	return data(`{Sizes: {small: {cpu: 1}, large: {cpu: 8, disks: [a, b]}}}`)
}

func (w *world) Facade(part string, _ syntax.Place) value.Value {
	return data(`{metadata: {role: db}, deletion_policy: Retain, update_policy: {}}`).Field(part)
}

func (w *world) Spend(float64, syntax.Place) bool { return true }

func (w *world) Zones() value.Value { return data(`[nova]`) }

func (w *world) Assume(condition *functions.Expr, holds bool) functions.Scope {
	w.events = append(w.events, fmt.Sprintf("assume %s is %t", condition.Place.Path, holds))
	return w
}

func (w *world) Skip(branch *functions.Expr) {
	w.events = append(w.events, "skip "+branch.Place.Path.String())
}

func (w *world) Report(problem functions.Problem) { w.problems = append(w.problems, problem) }

// with returns a copy of w that has one more parameter.
func (w *world) with(name string, v value.Value) *world {
	next := &world{language: w.language, parameters: maps.Clone(w.parameters), conditions: w.conditions}
	next.parameters[name] = v
	return next
}

// sketch prints a value like value.Show, with the alternatives of its unknowns.
func sketch(v value.Value) string {
	var parts []string
	switch {
	case v.Is(value.Absent):
		return "absent"
	case v.Marks()&value.Hidden != 0:
		return value.Show(v)
	case v.Marks()&value.Failed != 0:
		return "<failed>"
	case v.Alternatives() != nil:
		for _, alternative := range v.Alternatives() {
			parts = append(parts, sketch(alternative))
		}
		return "(" + strings.Join(parts, " | ") + ")"
	case v.Is(value.List):
		for _, item := range v.Items() {
			parts = append(parts, sketch(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Is(value.Map):
		for key, item := range v.Entries() {
			parts = append(parts, key+": "+sketch(item))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return value.Show(v)
	}
}
