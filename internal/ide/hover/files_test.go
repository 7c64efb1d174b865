package hover_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"heat-ls/internal/ide/hover"
	"heat-ls/internal/workspace"
)

// open loads the folder "project" of an archive.
func open(t *testing.T, archive string) (snapshot *workspace.Snapshot, project string) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	project = filepath.Join(root, "project")
	snapshot, err = workspace.New([]string{project}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot, project
}

func allHovers(t *testing.T, snapshot *workspace.Snapshot, path string) string {
	var all strings.Builder
	for offset := range len(snapshot.File(path).Text) + 2 {
		found, _ := hover.At(t.Context(), snapshot, path, offset)
		all.WriteString(found.Description.Plain())
	}
	return all.String()
}

func TestTextOutsideTheWorkspaceNeverShows(t *testing.T) {
	snapshot, project := open(t, `
-- project/.heat-ls.yaml --
stacks:
  main: {template: main.yaml, environments: [../env.yaml]}
-- project/main.yaml --
heat_template_version: wallaby
parameters:
  size: {type: string}
resources:
  far: {type: ../far.yaml, properties: {mode: {get_param: size}}}
  near: {type: near.yaml}
  named: {type: My::Far}
  group: {type: OS::Heat::ResourceGroup, properties: {resource_def: {type: {get_param: size}}}}
outputs:
  all: {value: {get_attr: [far]}}
  text: {value: {list_join: ["", [{get_file: ../notes.txt}]]}}
  far: {value: {get_attr: [far, result]}}
  near: {value: {get_attr: [near, echo]}}
-- project/near.yaml --
heat_template_version: wallaby
parameters:
  tone: {type: string}
outputs:
  echo: {value: {get_param: tone}}
-- env.yaml --
parameter_defaults: {size: OUTSIDE size, tone: OUTSIDE tone}
resource_registry: {My::Far: OUTSIDE.yaml}
-- OUTSIDE.yaml --
heat_template_version: wallaby
-- notes.txt --
OUTSIDE notes
-- far.yaml --
heat_template_version: wallaby
description: OUTSIDE description
parameters:
  mode: {type: string, default: OUTSIDE default, description: OUTSIDE mode}
outputs:
  result: {value: OUTSIDE value, description: OUTSIDE result}
  OUTSIDE: {value: 1}
`)
	for name, wanted := range map[string]string{"main.yaml": "outside the workspace", "near.yaml": "<hidden>", ".heat-ls.yaml": "outside the workspace"} {
		all := allHovers(t, snapshot, filepath.Join(project, name))
		if before, after, leaks := strings.Cut(all, "OUTSIDE"); leaks {
			t.Errorf("%s shows %sOUTSIDE%.20s", name, before[max(0, len(before)-80):], after)
		}
		if !strings.Contains(all, wanted) {
			t.Errorf("no hover in %s has %q", name, wanted)
		}
	}
}

const greeting = `
-- project/main.yaml --
heat_template_version: wallaby
parameters:
  name: {type: string, default: "é 🙂"}
conditions:
  named: {not: {equals: [{get_param: name}, ""]}}
resources:
  group:
    type: OS::Heat::ResourceGroup
    condition: named
    properties: {resource_def: {type: OS::Neutron::Port, properties: {network: &net {get_param: [name]}}}}
outputs:
  text:
    value:
      str_replace: {template: "🙂 WHO", params: {WHO: {if: [named, *net, {get_attr: [group, fixed_ips, 0]}]}}}
`

func TestLineEndsAndByteOrderMarkChangeNothing(t *testing.T) {
	snapshot, project := open(t, greeting)
	path := filepath.Join(project, "main.yaml")
	clean := snapshot.File(path).Text
	for _, text := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean)} {
		found, _ := hover.At(t.Context(), snapshot.WithText(path, text), path, strings.Index(text, "WHO"))
		if got := found.Description.Plain(); !strings.Contains(got, "Value: é 🙂") || text[found.Span.Start:found.Span.End] != "WHO" {
			t.Errorf("in %.30q, got for %v:\n%s", text, found.Span, got)
		}
	}
}

func TestTruncatedTextIsAnsweredWithinItself(t *testing.T) {
	snapshot, project := open(t, greeting)
	path := filepath.Join(project, "main.yaml")
	text := snapshot.File(path).Text
	for end := 0; end < len(text); end += 3 {
		cut := snapshot.WithText(path, text[:end])
		for offset := max(0, end-30); offset <= end+1; offset += 2 {
			if found, ok := hover.At(t.Context(), cut, path, offset); ok && (found.Span.End > end || !found.Span.Touches(offset)) {
				t.Fatalf("cut at %d, offset %d gives %v", end, offset, found.Span)
			}
		}
	}
}
