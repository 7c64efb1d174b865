package template_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

var update = flag.Bool("update", false, "rewrite the expected problems in testdata")

func read(text string) *template.Template { return template.Read("main.yaml", syntax.Parse(text)) }

func TestForms(t *testing.T) {
	const path, marker = "testdata/forms.txtar", "#> "
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		text, _, _ := strings.Cut(string(file.Data), marker)
		got, model := text, read(text)
		for _, p := range model.Problems {
			when := [...]string{template.Uploaded: " uploaded", template.Nested: " nested"}[p.When]
			culprit := model.Doc.Source(model.Doc.Range(p.Place))
			got += fmt.Sprintf("%s%s%s %s at `%s`: %s\n", marker, report.Severity(p.Diagnostic), when, p.Code, culprit, p.Text().String())
		}
		if diff := cmp.Diff(string(file.Data), got); diff != "" && !*update {
			t.Errorf("%s (-want +got):\n%s", file.Name, diff)
		}
		archive.Files[i].Data = []byte(got)
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

const whole = `heat_template_version: pike
description: Demo
parameters:
  size:
    type: number
    defualt: 2
    constraints:
      - range: {min: "1"}
        description: too small
      - length: {min: 1}
  secret: {type: string, hidden: true, default: s3}
  vague: {type: string, colour: red}
conditions:
  big: {equals: [{get_param: size}, 9]}
resources:
  a:
    typ: child.yaml
    propertes: {script: {get_file: run.sh}}
    depends_on: b
    condition: big
  b: {type: OS::Heat::None, colour: red}
outputs:
  o: {description: none}
`

func TestModelCarriesOnPastMistakes(t *testing.T) {
	model := read(whole)
	size, a := model.Parameters.Get("size"), model.Resources.Get("a")
	got := []any{
		model.Dialect.Date, model.VersionText, model.Description,
		value.Show(size.Default), size.Default.Origin().Place.Path.String(),
		len(size.Constraints), value.Show(size.Constraints[0].Min), size.Constraints[0].Description,
		model.Parameters.Get("secret").Default.Marks(), model.Parameters.Get("vague").Default.Marks(),
		model.Conditions.Get("big").Expr.Form,
		a.Type.Text, a.Properties.Place.Path.String(), a.DependsOn[0].Text, a.Condition.Value.Str(), a.Partial,
		model.Resources.Get("b").Partial, model.Outputs.Get("o").Value.Value.Marks(),
	}
	want := []any{
		"2017-09-01", "pike", "Demo",
		"2", "parameters.size.defualt",
		1, "1", "too small",
		value.Hidden, value.Failed,
		functions.Call,
		"child.yaml", "resources.a.propertes", "b", "big", false,
		true, value.Failed,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryTruncationGivesAModel(t *testing.T) {
	for end := range whole {
		model := read(whole[:end])
		for _, output := range model.Outputs.All {
			if output.Value == nil {
				t.Errorf("cut at %d: output %q has no expression", end, output.Name)
			}
		}
		for _, p := range model.Problems {
			if strings.Contains(p.Text().String(), "%!") || strings.HasSuffix(p.Text().String(), " ") {
				t.Errorf("cut at %d: garbled message %q", end, p.Text().String())
			}
		}
	}
}

func TestTooNewKeyAsksForVersion(t *testing.T) {
	model := read("heat_template_version: 2013-05-23\nparameters: {p: {type: string, tags: []}}")
	want := diag.Repair{Action: diag.RaiseVersion, Text: "2018-03-02"}
	if len(model.Problems) != 1 || !cmp.Equal(model.Problems[0].Repair, want) {
		t.Errorf("got %+v, want one problem with %+v", model.Problems, want)
	}
}

func TestLikeliestDialect(t *testing.T) {
	for text, want := range map[string]string{
		"heat_template_version: zed":                                              "2021-04-16",
		"heat_template_version: x\noutputs: {o: {value: {Ref: a}}}":               "2013-05-23",
		"heat_template_version: x\noutputs: {o: {value: {Fn::Select: [0, [a]]}}}": "2015-04-30",
		"HeatTemplateFormatVersion: 2010-09-09":                                   "2012-12-12",
		"Resources: {}":                                                           "2010-09-09",
		"":                                                                        "2021-04-16",
	} {
		if got := read(text).Dialect.Date; got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]bool{
		"heat_template_version: wallaby":                   true,
		"heat_template_version:":                           true,
		"heat_template_version":                            true,
		`{"AWSTemplateFormatVersion": "2010-09-09"}`:       true,
		"heat_template_version: pike\nresources: {a: [":    true,
		"heat_templat_version: pike\nresources: {}":        true,
		"heat_templ: \nparameters: {}":                     true,
		"heat_templat_version: pike":                       false,
		"apiVersion: v1\nresources: [a]":                   false,
		"parameters: {a: 1}":                               false,
		"vars: {heat_template_version: pike}\noutputs: {}": false,
		"- heat_template_version: pike":                    false,
		"":                                                 false,
	} {
		if got := template.Detect(syntax.Parse(text)); got != want {
			t.Errorf("Detect(%q) = %v", text, got)
		}
	}
}

func TestUploadsIgnoreMeaning(t *testing.T) {
	model := read(`heat_template_version: wallaby
parameters:
  p: {type: json, default: [{get_file: in-default, other: 1}]}
resources:
  a: {type: a.yaml, condition: false}
  b: {type: b.yml, metadata: {type: data.template, x: {get_file: {get_param: p}}, y: {get_file: 5}}}
`)
	var got []string
	for _, upload := range model.Uploads {
		got = append(got, fmt.Sprint(upload.Place.Path, " ", upload.Text, " ", upload.AsType))
	}
	want := []string{"parameters.p.default.0.get_file in-default false", "resources.a.type a.yaml true", "resources.b.metadata.type data.template true"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestThirdDialect(t *testing.T) {
	recipe := template.NewDialect(template.Dialect{
		VersionKey: "recipe", Date: "one", Language: functions.HOT("2021-04-16"),
		TopKeys:        template.Keys{{Name: "recipe", Role: template.RoleVersion}, {Name: "needs", Role: template.RoleParameters}, {Name: "makes", Role: template.RoleResources}},
		ParameterKeys:  template.Keys{{Name: "is", Role: template.RoleType}, {Name: "most", Role: template.RoleMax}},
		ResourceKeys:   template.Keys{{Name: "a", Role: template.RoleType}, {Name: "with", Role: template.RoleProperties}},
		ParameterTypes: map[string]value.ParameterType{"count": value.NumberParameter},
	})
	model := recipe.Read("cake.yaml", syntax.Parse("recipe: one\nneeds: {eggs: {is: count, most: 6}}\nmakes: {cake: {a: Cake, wit: {}}}"))
	got := []any{recipe.Resources, recipe.Outputs, model.Parameters.Get("eggs").Constraints[0].Kind, model.Resources.Get("cake").Type.Text, len(model.Problems), model.Problems[0].Repair.NearMiss}
	if diff := cmp.Diff([]any{"makes", "", value.Range, "Cake", 1, "with"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	text.WriteString("heat_template_version: wallaby\nresources:\n")
	for i := range 1000 {
		fmt.Fprintf(&text, "  r%d: {type: OS::Heat::Value, properties: {value: {get_attr: [r0, value]}}}\n", i)
	}
	doc := syntax.Parse(text.String())
	for b.Loop() {
		template.Read("main.yaml", doc)
	}
}

func TestEditedTiesKeptExpressionsToTheNewText(t *testing.T) {
	const rest = "resources:\n  a: {type: T, properties: {x: [1, {get_param: p}]}}\noutputs:\n  o: {value: {if: [c, {get_attr: [a, b]}, 2]}}\n"
	before := read("heat_template_version: wallaby\n" + rest)
	for _, text := range []string{rest, strings.Replace(rest, "get_param: p", "get_param: q", 1), strings.Replace(rest, "outputs", "output", 1)} {
		doc := syntax.Parse("heat_template_version: wallaby\ndescription: longer\n" + text)
		describe := func(model *template.Template) (lines []string) {
			for outer := range model.Expressions() {
				outer.Walk(func(e *functions.Expr) bool {
					lines = append(lines, fmt.Sprintln(e.Place.Path, e.Form, e.Value, e.Node.Span, e.Node == doc.Node(e.Place.Path)))
					return true
				})
			}
			return lines
		}
		if got, want := describe(before.Edited(doc)), describe(template.Read("main.yaml", doc)); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("after an edit to\n%s\ngot  %q\nwant %q", text, got, want)
		}
	}
}
