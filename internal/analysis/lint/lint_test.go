package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

func input(text string) lint.Input {
	t, types := template.Read("main.yaml", syntax.Parse(text)), catalog.Default()
	return lint.Input{Template: t, Catalog: types, TypeOf: func(name string) *catalog.Type { return types.Type(t.Resources.Get(name).Type.Text) }}
}

const faulty = `heat_template_version: 2016-10-14
parameters:
  pin: {type: string, hidden: true, default: 0123}
  keys: {type: json, hidden: true, default: {0123: [12:34]}}
  zones: {type: comma_delimited_list, default: "a, b"}
conditions:
  one: {equals: [{get_param: pin}, 1]}
resources:
  group:
    type: OS::Heat::ResourceGroup
    properties:
      resource_def: {type: OS::Heat::Value, properties: {value: "n%indx%"}}
outputs:
  a: {value: {get_param: keys, x}}
  b: {value: {list_concat: [[1]]}}
  c: {value: {get_parm: zones}}
  d: {value: {str_replace: {template: "A = true AB", params: {A: true, C: 1}}}}
`

func TestRepairs(t *testing.T) {
	got := map[string]diag.Repair{}
	for _, d := range lint.Run(input(faulty)) {
		got[fmt.Sprint(d.Code, " ", d.Place.Path.Step)] = d.Repair
		if strings.Contains(d.Message, "123") || strings.Contains(d.Message, "83") || strings.Contains(d.Message, "34") {
			t.Errorf("a hidden default is shown: %s", d.Message)
		}
	}
	want := map[string]diag.Repair{
		"changed-scalar default":       {Action: diag.Quote},
		"changed-scalar 83":            {Action: diag.Quote},
		"changed-scalar 0":             {Action: diag.Quote},
		"list-spaces default":          {Action: diag.Replace, Text: "a,b"},
		"never-equal 1":                {Action: diag.Quote},
		"unused-condition one":         {Action: diag.Remove},
		"unreplaced-index value":       {NearMiss: "%index%"},
		"stray-key get_param":          {Action: diag.AddBrackets},
		"unknown-function list_concat": {Action: diag.RaiseVersion, Text: "2017-09-01"},
		"unknown-function get_parm":    {NearMiss: "get_param"},
		"boolean-text A":               {},
		"placeholder-overlap A":        {},
		"unused-placeholder C":         {Action: diag.Remove},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryTruncationHasFindingsInsideTheText(t *testing.T) {
	for end := range faulty {
		in := input(faulty[:end])
		for _, d := range lint.Run(in) {
			if span := in.Template.Doc.Range(d.Place); span.Start >= span.End || span.End > end {
				t.Errorf("cut at %d: %s is at %v", end, d.Code, span)
			}
		}
	}
}

func TestInterfaceParameterIsUsed(t *testing.T) {
	in := input("heat_template_version: wallaby\nparameters: {passed: {type: string}, idle: {type: string}}")
	in.InInterface = func(name string) bool { return name == "passed" }
	if got := lint.Run(in); len(got) != 1 || got[0].Place.Path.Step.Key != "idle" {
		t.Errorf("got %v, want a hint for idle alone", got)
	}
}

func TestIgnored(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\nb: 1":                                                    "",
		"a: 1 # heat-ls: ignore[syntax]\nb: 1":                          "a",
		"a: 1 # heat-ls: ignore[encoding]\nb: 1":                        "",
		"a: 1 # noqa # heat-ls: ignore[encoding, syntax] why\nb: 1":     "a",
		"a: '# heat-ls: ignore[syntax]'\nb: 1":                          "",
		"x: 1\r\n# heat-ls: ignore[syntax]\r\n# more\r\na: 1\r\nb: 1":   "a",
		"x: 1\na: # heat-ls: ignore[syntax]\n  c: 1\nb: 1":              "a a.c",
		"x: 1\na:\n  # heat-ls: ignore[syntax]\n  c: 1\n  d: 1\nb: 1":   "a.c",
		"a:\n  # heat-ls: ignore[syntax]\n  - c: 1\n    d: 1\n  - c: 2": "a.0.d",
		"# heat-ls: ignore[syntax]\na: 1\nb: 1":                         "a b",
		"a: 1\nb: 1\n# heat-ls: ignore-file[syntax]":                    "a b",
	} {
		doc := syntax.Parse(text)
		ignored := lint.Ignored(doc)
		var got []string
		for _, dotted := range []string{"a", "a.c", "a.d", "a.0.d", "a.1.c", "b"} {
			if path, ok := doc.Lookup(dotted); ok && ignored(diag.Diagnostic{Code: diag.Syntax, Place: syntax.Place{Path: path}.AsKey()}) {
				got = append(got, dotted)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q silences %q, want %q", text, got, want)
		}
	}
}

func TestFold(t *testing.T) {
	linted := lint.Run(input(faulty))
	refused := syntax.Place{File: "main.yaml"}.Key("outputs").Key("c").Key("value")
	got := lint.Fold([]diag.Diagnostic{diag.New(diag.WrongType, refused, "a map is not a string")}, linted)
	if len(got) != len(linted) || got[0].Severity != diag.Error || got[0].Repair.NearMiss != "get_param" {
		t.Errorf("got %d findings for %d, starting with %+v", len(got), len(linted), got[0])
	}
}

func BenchmarkRun(b *testing.B) {
	var text strings.Builder
	text.WriteString("heat_template_version: wallaby\nparameters: {hosts: {type: json}}\noutputs:\n")
	for i := range 1000 {
		fmt.Fprintf(&text, "  o%d: {value: {uri: {str_replace: {template: 'http://HOST/', params: {HOST: {get_param: [hosts, a, b]}}}}, tls: {port: 1}}}\n", i)
	}
	in := input(text.String())
	for b.Loop() {
		lint.Run(in)
	}
}
