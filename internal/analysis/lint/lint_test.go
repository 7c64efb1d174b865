package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/template"
)

// alone is a stack of one file.
type alone struct{ file *files.File }

func (a alone) File(string) *files.File            { return a.file }
func (alone) Locate(_, _, _ string) (string, bool) { return "", false }
func (alone) RealPath(path string) string          { return path }

func analyze(tb testing.TB, text string) (*template.Template, *catalog.Catalog, *analysis.Use) {
	file := &files.File{Path: "main.yaml", Text: text}
	result, err := analysis.NewCache().Analyze(tb.Context(), alone{file}, analysis.Stack{Root: file.Path, Catalog: catalog.Default()})
	if err != nil {
		tb.Fatal(err)
	}
	return file.Template(), catalog.Default(), result.Root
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
	for _, d := range lint.Run(analyze(t, faulty)) {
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
		cut, cat, use := analyze(t, faulty[:end])
		for _, d := range lint.Run(cut, cat, use) {
			if span := cut.Doc.Range(d.Place); span.Start >= span.End || span.End > end {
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
	t, cat, use := analyze(b, text.String())
	for b.Loop() {
		lint.Run(t, cat, use)
	}
}
