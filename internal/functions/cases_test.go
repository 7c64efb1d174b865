package functions_test

import (
	"os"
	"strings"
	"testing"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// recorded is an expression with the answer that Heat 19 gave.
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
		for _, entry := range conditions.Entries {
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

func TestRecordedCases(t *testing.T) {
	for _, c := range recordedCases(t) {
		t.Run(c.Get("id").Text, func(t *testing.T) {
			w := c.world()
			got := c.evaluate(c.Get("expr"), w)
			w.placeholders = true
			c.evaluate(c.Get("expr"), w)
			if got.Is(value.Absent) {
				got = value.Value{}
			}
			expression := value.Render(value.FromNode(c.Get("expr")), value.YAML)
			if wantError := c.Get("error") != nil; w.failed() != wantError {
				t.Fatalf("%s\ngot %s, want an error: %t\n%s", expression, sketch(got), wantError, w.findings())
			}
			if c.Get("unknown") != nil && got.Known() {
				t.Errorf("%s\ngot %s, want an unknown", expression, sketch(got))
			}
			if want := c.Get("value"); want != nil {
				gotText, _ := value.JSONText(got)
				if wantText, _ := value.JSONText(value.FromNode(want)); gotText != wantText {
					t.Errorf("%s\ngot %s %s, want %s", expression, sketch(got), gotText, wantText)
				}
			}
		})
	}
}
