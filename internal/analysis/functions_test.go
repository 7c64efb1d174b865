package analysis_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// functionCase is an expression with the answer that Heat 19 gave for it in a property.
type functionCase struct {
	ID, Version, Where string
	Parameters         map[string]map[string]json.RawMessage
	Conditions         map[string]json.RawMessage
	Expr, Value        json.RawMessage
	Error, Unknown     bool
}

// deploymentFacts are what Heat knew when it answered, and a template does not tell.
var deploymentFacts = []string{"::stack_name", "::StackName", "resource_facade", "Fn::ResourceFacade", "Fn::GetAZs"}

func TestFunctionCases(t *testing.T) {
	text, err := os.ReadFile("../../testdata/functions.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var c functionCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.ID, c.check)
	}
}

func (c functionCase) check(t *testing.T) {
	// Heat 19 crashes on a two-argument "if" in a property, so those answers are an output's.
	got, failures := c.analyze(t, strings.HasPrefix(c.ID, "if-two"))
	if (len(failures) > 0) != c.Error {
		t.Fatalf("%s: got the errors %q, want some: %t", c.Expr, failures, c.Error)
	}
	needsDeployment := slices.ContainsFunc(deploymentFacts, func(fact string) bool { return strings.Contains(string(c.Expr), fact) })
	switch {
	case strings.HasPrefix(c.ID, "placeholder"):
		if _, failures := c.analyze(t, true); len(failures) > 0 {
			t.Errorf("%s: got the errors %q in an output, where Heat uses no placeholders", c.Expr, failures)
		}
	case c.Error:
	case c.Unknown || needsDeployment:
		if got.Known() {
			t.Errorf("%s: got %s, want an unknown", c.Expr, value.Show(got))
		}
	default:
		node, err := syntax.ParseJSON(string(c.Value))
		if err != nil {
			t.Fatal(err)
		}
		want, _ := value.JSONText(value.FromNode(node))
		if text, _ := value.JSONText(got); text != want {
			t.Errorf("%s: got %s, want %s", c.Expr, value.Show(got), want)
		}
	}
}

// analyze returns the expression's value, and the findings for which a default Heat fails.
func (c functionCase) analyze(t *testing.T, inOutput bool) (value.Value, []string) {
	t.Helper()
	text, err := json.Marshal(c.template(inOutput))
	if err != nil {
		t.Fatal(err)
	}
	root := &files.File{Path: "/main.yaml", Text: string(text)}
	files := memoryFiles{root.Path: root, "/setup.sh": {Path: "/setup.sh", Text: "echo $NAME\n"}}
	result, err := analysis.NewCache().Analyze(t.Context(), files, analysis.Stack{Root: root.Path, Catalog: catalog.Default()})
	if err != nil {
		t.Fatal(err)
	}
	var failures []string
	for _, d := range result.Diagnostics {
		if d.IsError() || d.Code == diag.HeatLimit {
			failures = append(failures, d.Text().String())
		}
	}
	if len(failures) > 0 {
		return value.NewFailed(), failures
	}
	if c.Where == "condition" {
		return result.Root.Condition("it"), nil
	}
	if inOutput {
		v, _ := result.Root.Eval(root.Template().Outputs.Get("it").Value)
		return v, nil
	}
	v, _ := result.Root.Eval(root.Template().Resources.Get("it").Properties.Key("value"))
	return v, nil
}

// template puts the expression in a template that has the resource r.
func (c functionCase) template(inOutput bool) map[string]any {
	type object = map[string]any
	body, key := object{}, strings.ToLower
	if versionKey, isCFN := map[string]string{"2010-09-09": "AWSTemplateFormatVersion", "2012-12-12": "HeatTemplateFormatVersion"}[c.Version]; isCFN {
		key = func(name string) string { return name }
		body[versionKey] = c.Version
		body["Mappings"] = json.RawMessage(`{"Sizes": {"small": {"cpu": 1}, "large": {"cpu": 8, "disks": ["a", "b"]}}}`)
	} else {
		body["heat_template_version"] = c.Version
	}
	parameters, conditions, outputs := object{}, object{}, object{}
	resources := object{"r": object{key("Type"): "OS::Heat::RandomString"}}
	for name, p := range c.Parameters {
		parameters[name] = object{key("Type"): p["type"], key("Default"): p["default"]}
	}
	for name, condition := range c.Conditions {
		conditions[name] = condition
	}
	switch {
	case c.Where == "condition":
		conditions["it"], outputs["it"] = c.Expr, object{key("Condition"): "it", key("Value"): 1}
	case inOutput:
		outputs["it"] = object{key("Value"): c.Expr}
	default:
		resources["it"] = object{key("Type"): "OS::Heat::Value", key("Properties"): object{"value": c.Expr}}
	}
	for name, section := range map[string]object{"Parameters": parameters, "Conditions": conditions, "Resources": resources, "Outputs": outputs} {
		if len(section) > 0 {
			body[key(name)] = section
		}
	}
	return body
}
