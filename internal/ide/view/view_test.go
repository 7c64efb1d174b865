package view_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/analysis"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/workspace"
)

// open returns the use of a file of an archive.
func open(t *testing.T, archive, name string) (*workspace.Snapshot, *analysis.Use) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "stack")
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		if err := os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	snapshot, err := workspace.New([]string{folder}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	use, err := view.UseOf(t.Context(), snapshot, filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return snapshot, use
}

func TestViewsKeepSecrets(t *testing.T) {
	const archive = `
-- main.yaml --
heat_template_version: wallaby
parameters:
  password: {type: string, hidden: true, default: SECRET}
resources:
  db:
    type: db.yaml
    properties:
      url: {list_join: [":", [admin, {get_param: password}]]}
      script: {get_file: ../script.sh}
  far: {type: ../far.yaml}
  group:
    type: OS::Heat::ResourceGroup
    properties:
      resource_def: {type: {get_param: password}}
outputs:
  far: {value: {get_attr: [far, out]}}
-- db.yaml --
heat_template_version: wallaby
parameters:
  url: {type: string}
  script: {type: string}
outputs:
  both: {value: [{get_param: url}, {get_param: script}]}
-- ../script.sh --
SECRET
-- ../far.yaml --
heat_template_version: wallaby
resources:
  SECRET: {type: OS::Heat::None}
outputs:
  out: {value: SECRET}
`
	for _, name := range []string{"main.yaml", "db.yaml"} {
		snapshot, use := open(t, archive, name)
		shown := view.NewPreview(snapshot, use).Text + view.NewTree(snapshot, use).DOT()
		if strings.Contains(shown, "SECRET") || !strings.Contains(shown, "<hidden>") {
			t.Errorf("%s shows:\n%s", name, shown)
		}
	}
}

func TestViewsHideWhatHoverDoes(t *testing.T) {
	const archive = `
-- .heat-ls.yaml --
stacks:
  main: {template: main.yaml, environments: [../env.yaml, own.yaml]}
-- own.yaml --
parameters: {key: SECRET}
-- ../env.yaml --
parameter_defaults: {data: {SECRET: 1}, kind: SECRET::Kind, tone: SECRET}
-- main.yaml --
heat_template_version: wallaby
parameters:
  data: {type: json}
  kind: {type: string}
  key: {type: string, default: SECRET}
  open: {type: string, default: plain}
resources:
  far: {type: ../far.yaml}
  passed: {type: near.yaml, properties: {password: {get_param: key}}}
  written: {type: near.yaml, properties: {password: SECRET}}
  group: {type: OS::Heat::ResourceGroup, properties: {resource_def: {type: {get_param: kind}}}}
outputs:
  values: {value: [{get_param: data}, {get_attr: [far]}, {get_attr: [passed, tone]}, {get_file: own.yaml}]}
  open: {value: {list_join: ["-", [{get_param: open}, text]]}}
-- near.yaml --
heat_template_version: wallaby
parameters:
  password: {type: string, hidden: true}
  tone: {type: string}
outputs:
  tone: {value: {get_param: tone}}
-- ../far.yaml --
heat_template_version: wallaby
resources:
  SECRET: {type: stack/deep.yaml, properties: {given: SECRET}}
outputs:
  SECRET: {value: 1}
-- deep.yaml --
heat_template_version: wallaby
parameters:
  given: {type: string}
outputs:
  given: {value: {get_param: given}}
`
	for name, want := range map[string]string{"main.yaml": "plain-text", "near.yaml": "value: <hidden>", "deep.yaml": "far > <hidden>"} {
		snapshot, use := open(t, archive, name)
		shown := view.NewPreview(snapshot, use).Text + view.NewTree(snapshot, use).DOT()
		if strings.Contains(shown, "SECRET") || !strings.Contains(shown, want) {
			t.Errorf("%s shows:\n%s", name, shown)
		}
	}
}

func TestTreeIsBounded(t *testing.T) {
	var archive strings.Builder
	for level := range 5 {
		fmt.Fprintf(&archive, "-- %d.yaml --\nheat_template_version: wallaby\nresources:\n", level)
		for i := range 40 {
			fmt.Fprintf(&archive, "  r%d: {type: %d.yaml}\n", i, (level+1)%5)
		}
	}
	snapshot, use := open(t, archive.String(), "0.yaml")
	if got := len(view.NewGraph(snapshot, use).Templates); got != 5 {
		t.Errorf("the graph has %d templates, want 5", got)
	}
	if got := len(view.NewTree(snapshot, use).Templates); got <= 41 || got > 200 {
		t.Errorf("the tree has %d templates, want all of two levels and part of the third", got)
	}
}

func TestNamesStayTextInDrawings(t *testing.T) {
	graph := view.NewGraph(open(t, "-- a.yaml --\nheat_template_version: wallaby\nresources:\n  \"a\\\"]\\n<b>\": {type: OS::Heat::None}\n", "a.yaml"))
	for drawing, want := range map[string]string{graph.DOT(): `label="a\"] <b>\n`, graph.Mermaid(): `["a#34;#93; #60;b#62;<br>`} {
		if !strings.Contains(drawing, want) {
			t.Errorf("want %s in:\n%s", want, drawing)
		}
	}
}
