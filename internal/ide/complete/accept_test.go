package complete

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// samples are sound files in every style, with room to type in.
const samples = `
-- main.yaml --
heat_template_version: wallaby # newest
description: Two
  lines.
parameters:
  size: {type: number, constraints: [range: {min: 1}, ], }
  "on": &flag
    type: 'boolean'
    ~
  é$x: *flag
conditions:
  big: {not: {equals: [{get_param: size}, 1]}}
resources:
  port:
    type: OS::Neutron::Port # a comment
    properties:
      network: !!str lan
      fixed_ips:
      - subnet: {get_param: ["on", ]}
        ~
      - ~
      - {ip_address: x,
         # between
         subnet: y }
      name: |
        text
      ~
  child: {type: child.template, depends_on: [port], properties: { }}
  bare:
    ? type
    : OS::Heat::None
  empty:
    type: ~
outputs:
  ip:
    value:
      get_attr:
        - port
        - "fixed_ips"
  two:
    value:
      ~
-- child.template --
{
  "AWSTemplateFormatVersion" : "2010-09-09",
  "Parameters": {"A": {"Type": "String", "NoEcho": true} },
  "Resources": {
    "R": {
      ~
      "Type": "OS::Heat::Value",
      "Properties": { "value": [ 1, {"Ref": "A"} ] }
      ~
    },
    "S": {"Type": "", "DependsOn": [ "R" ]}
  }
}
-- env.yaml --
parameter_defaults:
  size: 2
  ~
resource_registry: {My::Child: child.template, }
-- .heat-ls.yaml --
stacks:
  main:
    template: main.yaml
    environments:
      - env.yaml
    ~
`

// eachSample opens the samples, in which "~" only protects the spaces before it.
func eachSample(t *testing.T, lineEnd string, check func(t *testing.T, snapshot *workspace.Snapshot, path string)) {
	root, files := t.TempDir(), txtar.Parse([]byte(samples)).Files
	w := workspace.New([]string{root}, workspace.Options{})
	for _, file := range files {
		w.SetBuffer(filepath.Join(root, file.Name), strings.NewReplacer("~", "", "\n", lineEnd).Replace(string(file.Data)))
	}
	for _, file := range files {
		t.Run(file.Name, func(t *testing.T) { check(t, w.Snapshot(), filepath.Join(root, file.Name)) })
	}
}

// brokenBy accepts the items at an offset of a sound text, one of each form, and
// describes the first that leaves the text unreadable.
func brokenBy(t testing.TB, text string, items []Item) string {
	tried := map[string]bool{}
	for _, item := range items {
		form := fmt.Sprint(item.Kind, strings.Map(func(r rune) rune {
			if strings.ContainsRune("{}[]\"',\n$-", r) {
				return r
			}
			return -1
		}, item.Edit.Text))
		if tried[form] {
			continue
		}
		tried[form] = true
		if after := syntax.Parse(accept(t, text, item, "")); len(after.Errors) > 0 {
			span := item.Edit.Span
			return fmt.Sprintf("%q in %q[%s]%q: %v", item.Edit.Text, text[max(span.Start-30, 0):span.Start], text[span.Start:span.End], text[span.End:min(span.End+30, len(text))], after.Errors[0])
		}
	}
	return ""
}

func TestAcceptingKeepsSoundTextSound(t *testing.T) {
	for lineEnd, options := range map[string]Options{"\n": {Snippets: true}, "\r\n": {Snippets: true, KeepsRest: true}} {
		eachSample(t, lineEnd, func(t *testing.T, snapshot *workspace.Snapshot, path string) {
			doc, offered := snapshot.Doc(path), 0
			if len(doc.Errors) > 0 {
				t.Fatal(doc.Errors)
			}
			for offset := range doc.Text {
				if strings.HasSuffix(doc.Text[:offset], "\r") {
					continue // no position lies inside a line end
				}
				items := At(t.Context(), snapshot, path, offset, options).Items
				if fault := brokenBy(t, doc.Text, items); fault != "" {
					t.Error(fault)
				}
				offered += min(len(items), 1)
			}
			if offered < len(doc.Text)/4 {
				t.Errorf("only %d of %d offsets have items", offered, len(doc.Text))
			}
		})
	}
}

// Editors drop an item whose range leaves the line or misses the cursor.
func TestEditsHoldTheCursorWhileTyping(t *testing.T) {
	eachSample(t, "\n", func(t *testing.T, snapshot *workspace.Snapshot, path string) {
		whole := snapshot.File(path).Text
		for offset := range whole {
			restOfLine := strings.IndexByte(whole[offset:], '\n')
			for _, text := range []string{whole[:offset], whole[:offset] + whole[offset+restOfLine:]} {
				for _, item := range At(t.Context(), snapshot.WithText(path, text), path, offset, Options{Snippets: offset%2 == 0}).Items {
					if span := item.Edit.Span; !span.Touches(offset) || strings.Contains(text[span.Start:span.End], "\n") {
						t.Fatalf("after %q, %q replaces %q", text[:offset], item.Label, text[span.Start:span.End])
					}
				}
			}
		}
	})
}

func TestLongListsAreCutToWhatIsTyped(t *testing.T) {
	text := "heat_template_version: wallaby\nparameters:\n"
	for i := range 2 * maxItems {
		text += fmt.Sprintf("  p%d: {type: string}\n", i)
	}
	path := filepath.Join(t.TempDir(), "main.yaml")
	w := workspace.New(nil, workspace.Options{})
	listAfter := func(typed string) List {
		text := text + "outputs: {o: {value: {get_param: " + typed
		return At(t.Context(), w.SetBuffer(path, text), path, len(text), Options{})
	}
	if list := listAfter(""); len(list.Items) != maxItems || !list.Incomplete {
		t.Errorf("got %d items, incomplete: %v", len(list.Items), list.Incomplete)
	}
	if got := labelsOf(listAfter("P79").Items); got[0] != "p79" || !slices.Contains(got, "p709") || slices.Contains(got, "p97") {
		t.Errorf("got %q", got)
	}
}

func TestNothingComesFromOutsideTheWorkspace(t *testing.T) {
	const child = `heat_template_version: wallaby
parameters: {secret_name: {type: string}, mode: {type: string, constraints: [allowed_values: [secret_choice]]}}
outputs: {secret_output: {value: 1}, facts: {value: {secret_key: 1}}}`
	above := t.TempDir()
	if err := os.WriteFile(filepath.Join(above, "child.yaml"), []byte(child), 0o600); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(above, "project", "main.yaml")
	for _, typed := range []string{
		"a: {type: ../child.yaml, properties: {",
		"a: {type: ../child.yaml, properties: {mode: ",
		"a: {type: OS::Heat::ResourceChain, properties: {resources: [OS::Heat::Value, ../child.yaml], resource_properties: {",
		"a: {type: ../child.yaml}\noutputs:\n  o: {value: {get_attr: [a, ",
		"a: {type: ../child.yaml}\noutputs:\n  o: {value: {get_attr: [a, facts, ",
	} {
		text := "heat_template_version: wallaby\nresources:\n  " + typed
		for folder, shown := range map[string]bool{above: true, filepath.Dir(path): false} {
			snapshot := workspace.New([]string{folder}, workspace.Options{}).SetBuffer(path, text)
			if labels := labelsOf(At(t.Context(), snapshot, path, len(text), Options{}).Items); strings.Contains(fmt.Sprint(labels), "secret") != shown {
				t.Errorf("after %q, with the child in the workspace %v: got %q", typed, shown, labels)
			}
		}
	}
}

func BenchmarkTypes(b *testing.B) {
	const text = "heat_template_version: wallaby\nresources:\n  server:\n    type: OS::Nova::"
	path := filepath.Join(b.TempDir(), "main.yaml")
	snapshot := workspace.New(nil, workspace.Options{}).SetBuffer(path, text)
	for b.Loop() {
		At(b.Context(), snapshot, path, len(text), Options{Snippets: true})
	}
}
