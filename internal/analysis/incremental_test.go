package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/stack"
)

func wideTemplate(resources int) string {
	return header + "parameters:\n  length: {type: number, default: 8}\nresources:\n" +
		lines(resources-2, "  r%[1]d: {type: OS::Heat::RandomString, properties: {salt: s%[1]d}}") +
		"  reader: {type: OS::Heat::RandomString, properties: {length: {get_attr: [size, value]}}}\n" +
		"  size: {type: OS::Heat::Value, properties: {value: {get_param: length}}}\n"
}

func TestACommentCostsNothing(t *testing.T) {
	p := newProject(t, nest(3))
	p.want()
	p.edit("level2.yaml", "resources:", "# A remark.\n\nresources:")
	p.want()
	p.wantPasses(0, 0)
	p.wantEvaluations(0)
}

func TestAnEditEvaluatesOnlyWhatDependsOnIt(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": wideTemplate(1000)})
	p.want()
	p.wantEvaluations(1001)

	p.edit("main.yaml", "salt: s500", "salt: pepper")
	p.want()
	p.wantEvaluations(1)

	p.edit("main.yaml", "default: 8", "default: 9999")
	p.want("error out-of-range main.yaml parameters.length.default")
	p.wantEvaluations(3)
}

func TestAnEditToAChildSparesItsCaller(t *testing.T) {
	p := newProject(t, group(1, "192.0.2.1"))
	p.want()
	p.edit("port.yaml", "network: lan", "network: wan")
	p.want()
	p.wantEvaluations(1)
}

func TestCancelledWorkIsNotKept(t *testing.T) {
	p := newProject(t, group(7, "192.0.2.25%index%"))
	ctx, cancel := context.WithCancel(t.Context())
	files := cancellingFiles{p.files, "port.yaml", cancel}
	if _, err := p.cache.Analyze(ctx, files, analysis.Stack{Root: "main.yaml", Catalog: catalog.Default(), Chosen: true}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	p.want("error bad-format main.yaml resources.nics.properties.resource_def.properties.address")
}

type cancellingFiles struct {
	memoryFiles
	trigger string
	cancel  func()
}

func (all cancellingFiles) File(path string) *files.File {
	if path == all.trigger {
		all.cancel()
	}
	return all.memoryFiles.File(path)
}

// slotted is a stack in which each «a|b» is a choice between texts.
var slotted = map[string]string{
	"env.yaml": `
resource_registry: {"Shop::Leaf": «leaf.yaml|OS::Heat::None|tier.yaml|lost.yaml»}
parameters: {«size: 8|size: 900|on: false|sise: 1»}
parameter_defaults: {«salt: x|length: 0|length: 5|address: nowhere»}
`,
	"main.yaml": `heat_template_version: «wallaby|wallaby|newton|2015-04-30»
parameters:
  size: {type: «number|number|string|json», default: «8|0|many»«|, hidden: true»}
  "on": {type: boolean«, default: true|, default: false|»}
conditions:
  a: «{get_param: "on"}|{not: b}|{equals: [1, {get_param: size}]}»
  b: «{not: a}|true|{not: c}»
resources:
  v: {type: OS::Heat::Value, properties: {value: «{get_param: size}|{get_attr: [t, out]}|{if: [a, 4, 4000]}|{get_file: x.txt}»}«|, condition: b»}
  «t|t|u»:
    type: «tier.yaml|tier.yaml|Shop::Leaf|main.yaml»
    properties: {«length|length|lenght»: «{get_attr: [v, value]}|7|7000|{get_resource: v}|{list_join: ["", [1, {get_resource: v}]]}|{list_join: ["", ["1", {get_attr: [g, refs, 0]}]]}»}
    «|condition: a|depends_on: g»
  g:
    type: OS::Heat::ResourceGroup
    properties: {count: «2|0|{get_param: size}», resource_def: {type: Shop::Leaf, properties: {length: «"%index%"|3|{get_attr: [t, out]}»}}}
outputs:
  o: {value: «{get_attr: [g, secret]}|{get_attr: [t, out]}|{if: [b, 1, {get_param: lost}]}»}
`,
	"tier.yaml": header + `parameters:
  length: {type: «number|string»«|, default: 2|, constraints: [{allowed_values: [7]}]»}
resources:
  leaf: {type: «Shop::Leaf|leaf.yaml», properties: {«length: {get_param: length}|»}}
outputs:
  «out|out|gone»: {value: «{get_param: length}|9000|{get_attr: [leaf, secret]}|{list_join: [",", [{get_param: length}]]}»}
`,
	"leaf.yaml": header + `«|# remark»
parameters:
  length: {type: number«|, default: 1|, default: [»}
resources:
  s: {type: OS::Heat::RandomString, properties: {length: {get_param: «length|length|width»}}}
outputs:
  «secret|secret|OS::stack_id»: {value: {get_attr: [s, «value|valeu»]}}
`,
	"x.txt":      "«12|twelve»",
	deferredList: "«|length|size|length on»",
}

// fill chooses a text for each slot, and returns how many options each has.
func fill(text string, choices map[int]int) (string, []int) {
	var filled strings.Builder
	var sizes []int
	for {
		before, rest, found := strings.Cut(text, "«")
		if filled.WriteString(before); !found {
			return filled.String(), sizes
		}
		slot, after, _ := strings.Cut(rest, "»")
		options := strings.Split(slot, "|")
		filled.WriteString(options[choices[len(sizes)]])
		text, sizes = after, append(sizes, len(options))
	}
}

func (p *project) report() []string {
	p.check()
	var report []string
	for _, d := range p.mistakes() {
		line := fmt.Sprint(d.Severity, d.Code, d.Place.File, d.Place.Path, d.Place.Part, d.Text().String(), d.Repair)
		for _, related := range d.Related {
			line += fmt.Sprint(" <- ", related.Place.File, related.Place.Path, related.Message.String())
		}
		report = append(report, line)
	}
	slices.Sort(report)
	return slices.Concat(report, p.result.Units(), describeModel(p.result.Stack()))
}

// describeModel spells out each node, with what its unknowns stand for and where its texts are written.
func describeModel(root *stack.Stack) (lines []string) {
	if root == nil {
		return nil
	}
	nodes := stack.NewIndex(root).All
	for _, n := range nodes[:min(len(nodes), 24)] {
		line := fmt.Sprint(n.Address, n.Type, n.File, n.Exists, n.Group, n.Place.Path, n.DependsOn(), spell(n.Reference()))
		for name, v := range n.Properties().Entries() {
			line += fmt.Sprint(" ", name, "=", spell(v), v.Identity(), n.Trace(diag.Diagnostic{}.Blaming(v)).Place.Path)
			for _, piece := range n.Text(v) {
				line += fmt.Sprint(" ", piece.Place.File, piece.Place.Path, piece.Place.Span)
			}
		}
		lines = append(lines, line)
	}
	return append(lines, root.Count().String())
}

func (p *project) diffFromFreshStart() string {
	fresh := &project{tb: p.tb, files: p.files, cache: analysis.NewCache()}
	return cmp.Diff(fresh.report(), p.report())
}

func TestEditsAgreeWithAFreshStart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := slices.Sorted(maps.Keys(slotted))
	p, choices := newProject(t, nil), map[string]map[int]int{}
	for _, name := range names {
		text, _ := fill(slotted[name], nil)
		p.write(name, text)
		choices[name] = map[int]int{}
	}
	for step := range 1500 {
		name := names[random.IntN(len(names))]
		_, sizes := fill(slotted[name], nil)
		slot := random.IntN(len(sizes))
		choices[name][slot] = random.IntN(sizes[slot]) * random.IntN(2) // often back to the sound text
		text, _ := fill(slotted[name], choices[name])
		p.write(name, text)

		if diff := p.diffFromFreshStart(); diff != "" {
			t.Fatalf("step %d, after this %s:\n%s\n(-fresh +edited):\n%s", step, name, text, diff)
		}
	}
}
