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
