package extract_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/extract"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// TestExtractionKeepsTheStack moves random resources of random valid stacks, twice over. Only a
// cycle may stop a move, so a faulty one cannot hide behind the product's own proof.
func TestExtractionKeepsTheStack(t *testing.T) {
	const seeds = 80
	moved := 0
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		path := filepath.Join(t.TempDir(), "main.yaml")
		snapshot := load(t, path, (&generator{Rand: random}).template())
		want := describe(t, snapshot, path, nil)
		var nests []string
		for range 2 {
			all := snapshot.File(path).Template().Resources.Names
			names := slices.DeleteFunc(slices.Clone(all), func(string) bool { return random.IntN(3) > 0 })
			if len(names) == 0 {
				names = all[:1]
			}
			x, err := extract.Resources(t.Context(), snapshot, path, names)
			if errors.As(err, new(extract.Obstacle)) && strings.Contains(err.Error(), "both before and after") && len(names) > 1 {
				continue
			} else if err != nil {
				t.Fatalf("seed %d: moving %v: %v\n%s", seed, names, err, snapshot.File(path).Text)
			}
			snapshot, nests, moved = applied(t, snapshot, path, x), append(nests, x.Resource), moved+1
			if got := describe(t, snapshot, path, nests); !maps.Equal(got, want) {
				maps.DeleteFunc(got, func(key, text string) bool { return want[key] == text })
				t.Fatalf("seed %d: after moving %v got %v, want %v\n%s\n%s", seed, names, got, want, snapshot.File(path).Text, x.Text)
			}
		}
	}
	if t.Logf("%d moves", moved); moved < seeds {
		t.Errorf("only %d moves were made", moved)
	}
}

func load(t *testing.T, path, text string) *workspace.Snapshot {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	snapshot, err := workspace.New([]string{filepath.Dir(path)}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// describe gives the type and values of each resource and output of a stack that has no
// error, with some nesting resources left out of all addresses.
func describe(t *testing.T, snapshot *workspace.Snapshot, path string, nests []string) map[string]string {
	t.Helper()
	result, err := snapshot.Analyze(t.Context(), snapshot.Discovery().Stacks(path)[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range result.Diagnostics {
		if d.Severity == diag.Error && d.Doubt == nil {
			t.Fatalf("%s\n%s", d.Message, snapshot.File(path).Text)
		}
	}
	flat := func(address string) string {
		return strings.Join(slices.DeleteFunc(strings.Split(address, "/"), func(step string) bool { return slices.Contains(nests, step) }), "/")
	}
	root, all := result.Stack(), map[string]string{}
	for _, n := range stack.NewIndex(root).All {
		if !slices.Contains(nests, n.Name) {
			all[flat(n.Address)] = fmt.Sprintln(n.Type, n.Exists, spell(n.Properties(), flat), spell(n.Metadata(), flat))
		}
	}
	for _, name := range root.Template.Outputs.Names {
		all["output "+name] = spell(root.Output(name), flat)
	}
	return all
}

// spell writes a value with what each of its unknowns stands for.
func spell(v value.Value, flat func(address string) string) string {
	var parts []string
	switch t := v.Term(); {
	case t != nil && t.Name == "convert":
		return spell(t.Arguments.Index(0), flat)
	case t != nil:
		for _, piece := range value.Joined(t.Pieces) {
			parts = append(parts, spell(piece.Value, flat))
		}
		return fmt.Sprintf("<%d %s %s %s %s>", t.Kind, flat(t.Address), t.Name, spell(t.Arguments, flat), parts)
	case v.Is(value.List | value.Map):
		for i := range v.Len() {
			parts = append(parts, spell(v.Index(i), flat))
		}
		return fmt.Sprint(v.Keys(), parts)
	}
	text, _ := value.JSONText(v)
	return text
}

// generator writes templates whose resources read earlier ones in many ways.
type generator struct {
	*rand.Rand
	// made has the names by type, and optional those that have a condition.
	made     map[string][]string
	all      []string
	optional map[string]string
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

const preamble = `heat_template_version: wallaby
parameters:
  name: {type: string, default: shop}
  open: {type: string}
  size: {type: number, default: 2, constraints: [{range: {min: 1}}]}
  tags: {type: comma_delimited_list, default: %s}
  table: {type: json, default: {a: [one, two], b: 3}}
  flag: {type: boolean, default: %s}
conditions:
  wanted: {get_param: flag}
  unwanted: {not: wanted}
resources:
`

func (g *generator) template() string {
	g.made, g.optional = map[string][]string{}, map[string]string{}
	text := fmt.Sprintf(preamble, g.pick("[a, b]", "[]", `["a,b", c]`), g.pick("true", "false"))
	for i := range 3 + g.IntN(7) {
		text += g.resource(fmt.Sprintf("%s_%d", g.pick("web", "db"), i))
	}
	if g.IntN(3) > 0 {
		text += fmt.Sprintf("outputs:\n  text: {value: %s}\n  data: {value: %s}\n", g.text(2), g.data())
	}
	return text
}

func (g *generator) resource(name string) string {
	kind := g.pick("Neutron::Net", "Neutron::Port", "Nova::Server", "Heat::Value", "Heat::RandomString", "Heat::ResourceGroup", "Cinder::Volume")
	properties := map[string][]string{
		"Neutron::Net":        {"name: " + g.text(2), "tags: {get_param: tags}", "shared: {get_param: flag}"},
		"Neutron::Port":       {"network: " + g.read("Neutron::Net", "{get_resource: %s}", "private"), "value_specs: {data: " + g.data() + "}"},
		"Nova::Server":        {"flavor: small", "image: debian", "name: " + g.text(1), "user_data: |\n        #!/bin/sh\n        true # kept"},
		"Heat::Value":         {"value: " + g.data()},
		"Heat::RandomString":  {"length: {get_param: size}"},
		"Heat::ResourceGroup": {"count: {get_param: size}", "resource_def: {type: OS::Heat::Value, properties: {value: [n%index%, " + g.text(1) + "]}}"},
		"Cinder::Volume":      {"size: {get_param: [table, b]}", "name:\n        get_param: name"},
	}[kind]
	text := g.pick("", "", "  # about "+name+"\n") + "  " + name + ":\n    type: OS::" + kind + "\n"
	if len(g.all) > 0 && g.IntN(4) == 0 {
		text += fmt.Sprintf(g.pick("    depends_on: %[1]s\n", "    depends_on: [%s, %s]\n", "    depends_on:\n      - %s\n      - %s\n"), g.pick(g.all...), g.pick(g.all...))
	}
	if g.IntN(4) == 0 {
		text += "    metadata: {note: " + g.data() + "}\n"
	}
	if g.IntN(5) == 0 {
		g.optional[name] = g.pick("wanted", "unwanted")
		text += "    condition: " + g.optional[name] + "\n"
	}
	g.made[kind], g.all = append(g.made[kind], name), append(g.all, name)
	return text + "    properties:\n      " + strings.Join(properties, "\n      ") + "\n" + g.pick("", "\n")
}

// read fills a call with an earlier resource of some kind, if there is one.
func (g *generator) read(kind, call, otherwise string) string {
	if g.made[kind] == nil {
		return otherwise
	}
	name := g.pick(g.made[kind]...)
	if call = fmt.Sprintf(call, name); g.optional[name] != "" {
		return fmt.Sprintf("{if: [%s, %s, %s]}", g.optional[name], call, otherwise)
	}
	return call
}

func (g *generator) text(depth int) string {
	if depth > 0 && g.IntN(2) == 0 {
		return fmt.Sprintf(g.pick("{list_join: [-, [%s, %s]]}", "{str_replace: {template: A and B, params: {A: %s, B: %s}}}", "{if: [wanted, %s, %s]}"), g.text(depth-1), g.text(depth-1))
	}
	return g.pick("plain", "{get_param: name}", "{get_param: open}", "{get_param: [table, a, 1]}", "{get_param: OS::stack_name}",
		g.read("Nova::Server", "{get_resource: %s}", "none"), g.read("Heat::RandomString", "{get_attr: [%s, value]}", "none"),
		g.read("Neutron::Port", "{get_attr: [%s, fixed_ips, 0, ip_address]}", "none"))
}

func (g *generator) data() string {
	return g.pick(g.text(2), "{get_param: tags}", "{get_param: size}", "[{get_param: flag}, {get_param: table}]",
		g.read("Heat::Value", "{get_attr: [%s, value]}", "1"), g.read("Heat::ResourceGroup", "{get_attr: [%s, value]}", "[]"),
		g.read("Nova::Server", "{get_attr: [%s, networks, {get_param: name}, 0]}", "null"), g.read("Neutron::Net", "{get_attr: [%s, mtu]}", "0"))
}
