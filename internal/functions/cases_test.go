package functions_test

import (
	"os"
	"strings"
	"testing"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// recorded is one of the expressions whose answers package analysis tests. Here
// they are mainly the seeds of property tests.
type recorded struct{ *syntax.Node }

func recordedCases(t *testing.T) []recorded {
	t.Helper()
	text, err := os.ReadFile("../../testdata/functions.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []recorded
	for line := range strings.Lines(string(text)) {
		node, err := syntax.ParseJSON(line)
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, recorded{node})
	}
	return cases
}

func (c recorded) world() *world {
	version := c.Get("version").Text
	if date, ok := map[string]string{"newton": "2016-10-14", "ocata": "2017-02-24", "pike": "2017-09-01",
		"queens": "2018-03-02", "rocky": "2018-08-31", "wallaby": latest}[version]; ok {
		version = date
	}
	w := newWorld(version)
	w.parameters["OS::stack_name"], w.parameters["AWS::StackName"] = value.NewString("demo"), value.NewString("demo")
	w.parameters["AWS::Region"] = value.NewString("ap-southeast-1")
	for name, definition := range value.FromNode(c.Get("parameters")).Entries() {
		w.parameters[name] = parameterValue(definition)
	}
	if conditions := c.Get("conditions"); conditions != nil {
		for _, entry := range conditions.Entries() {
			w.conditions[entry.Name] = w.language.ParseCondition(entry.Value, syntax.Place{})
		}
	}
	return w
}

func parameterValue(definition value.Value) value.Value {
	kind, _ := definition.Get("type")
	v, _ := definition.Get("default")
	asText := func(v value.Value) value.Value {
		text, _ := value.Text(v)
		return value.NewString(text)
	}
	switch strings.ToLower(kind.Str()) {
	case "json":
	case "string":
		v = asText(v)
	case "number":
		v, _ = value.ParseNumber(asText(v).Str())
	case "boolean":
		v = value.NewBool(v.Str() == "true")
	default:
		if v.Is(value.List) {
			return v.MapItems(asText)
		}
		var items []value.Value
		for item := range strings.SplitSeq(v.Str(), ",") {
			items = append(items, value.NewString(item))
		}
		if v.Str() == "" {
			items = nil
		}
		v = value.NewList(items...)
	}
	return v
}

func (c recorded) evaluate(expression *syntax.Node, w *world) value.Value {
	if c.Get("where").Text == "condition" {
		return functions.Define(w.language.ParseCondition(expression, syntax.Place{}), w)
	}
	return w.language.Parse(expression, syntax.Place{}).Eval(w)
}

// These cases need what only a deployment knows, which analysis leaves unknown.
func TestFixtureCases(t *testing.T) {
	for _, c := range recordedCases(t) {
		if id := c.Get("id").Text; strings.HasPrefix(id, "fixture") {
			w := c.world()
			got := c.evaluate(c.Get("expr"), w)
			if want := value.FromNode(c.Get("value")); w.failed() != (c.Get("error") != nil) || !w.failed() && sketch(got) != sketch(want) {
				t.Errorf("%s: got %s, want %s\n%s", id, sketch(got), sketch(want), w.findings())
			}
		}
	}
}
