package environment_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
)

var update = flag.Bool("update", false, "rewrite the expected problems in testdata")

// read names the files 0.yaml, 1.yaml and so on.
func read(texts ...string) []*environment.File {
	var files []*environment.File
	for i, text := range texts {
		files = append(files, environment.Read(fmt.Sprint(i, ".yaml"), syntax.ParseYAML(text)))
	}
	return files
}

func TestForms(t *testing.T) {
	const path, marker = "testdata/forms.txtar", "#> "
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		got, _, _ := strings.Cut(string(file.Data), marker)
		env := read(got)[0]
		for _, p := range env.Problems {
			got += fmt.Sprintf("%s%s %s at `%s`: %s\n", marker, report.Severity(p), p.Code, env.Doc.Source(env.Doc.Range(p.Place)), p.Text().String())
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

func TestDetect(t *testing.T) {
	for text, want := range map[string]bool{
		"parameters: {a: 1}":                true,
		"parameters:":                       true,
		"parameter_default: {a: 1}":         true,
		"resource_registry: {}\nmistake: 1": true,
		"parameter_defaults: {a: [":         true,
		"":                                  false,
		"DEBUG=1\nPORT=80":                  false,
		"kind: StorageClass\nparameters: {type: gp2}":    false,
		"parameters: [{name: a}]":                        false,
		"parameters: {a: {type: string}}\nresources: {}": false,
		"parameter_defaults: {a: x}\nsops: {}":           false,
		"heat_template_version: pike\nevent_sinks: []":   false,
	} {
		if got := environment.Detect(syntax.ParseYAML(text)); got != want {
			t.Errorf("Detect(%q) = %v", text, got)
		}
	}
}

func TestEntries(t *testing.T) {
	var got []string
	for _, e := range read(`resource_registry:
  A::B: b.yaml
  base_url: file:///top
  A::C: D::E
  resources:
    web:
      base_url: file:///web
      A::B: web.yaml
      inner: {A::B: deep.yaml}`)[0].Entries {
		got = append(got, fmt.Sprintln(e.Resources, e.Type, e.Target, e.IsFile, e.Base, e.Place.Path.Len()))
	}
	want := []string{
		"[] A::B b.yaml true file:///top 2\n",
		"[] A::C D::E false file:///top 2\n",
		"[web] A::B web.yaml true file:///web 4\n",
		"[web inner] A::B deep.yaml false file:///web 5\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
