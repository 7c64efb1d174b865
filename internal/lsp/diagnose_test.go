package lsp_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp"
	"heat-ls/internal/lsp/lsptest"
)

func TestMistakesShowTogetherAndGoWhenMended(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Replace("main.yaml", "Net\n", "Net\n    properties: {shraed: false}\n")
	e.Replace("main.yaml", "get_param: port", "get_param: prot")
	e.Replace("main.yaml", "64", "640")
	e.Expect("main.yaml", "unknown-property: shraed", "undefined-parameter: prot", "out-of-range: 640")
	e.Replace("main.yaml", "shraed", "shared")
	e.Replace("main.yaml", "prot", "port")
	e.Replace("main.yaml", "640", "64")
	if got := e.Diagnostics("main.yaml"); got == nil || len(got) > 0 {
		t.Errorf("got %#v, want an empty list that is not null", got)
	}
}

func TestUnsavedEditOfAChildUpdatesItsCaller(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Replace("web.yaml", "max: 128", "max: 32")
	e.Expect("main.yaml", "out-of-range: 64")
	related := e.Shown("main.yaml")[0].RelatedInformation
	if len(related) == 0 || e.Name(related[len(related)-1].Location.URI) != "web.yaml" {
		t.Errorf("the related places are %+v, want the last in web.yaml", related)
	}
	e.Close("web.yaml")
	e.Expect("main.yaml")
}

func TestUnsavedEditOfAnEnvironmentUpdatesItsTemplate(t *testing.T) {
	e := lsptest.Start(t, siteStack+`-- other.yaml --
heat_template_version: wallaby
parameters:
  listen: {type: number}
`)
	e.Replace("main.yaml", "web.yaml", "Site::Web")
	e.Replace("main.env", "parameters:", "resource_registry: {Site::Web: web.yaml}\nparameters:")
	e.Expect("main.yaml")
	e.Replace("main.env", "web.yaml", "other.yaml")
	e.Expect("main.yaml", "unknown-property: backlog")
}

func TestEditorThatLostADiagnosticGetsItAgain(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Replace("main.yaml", "64", "640")
	e.Settle()
	before := len(e.Publications())
	e.Replace("main.yaml", "wallaby", "wallaby # elsewhere")
	e.Settle()
	if sent := len(e.Publications()) - before; sent != 0 {
		t.Errorf("an edit that changes no finding sent %d lists", sent)
	}
	e.Replace("main.yaml", "640", "640")
	e.Settle()
	if sent := len(e.Publications()) - before; sent != 1 {
		t.Errorf("typing over a finding sent %d lists, want 1", sent)
	}
}

func TestHintsAreOnlyForOpenFiles(t *testing.T) {
	e := lsptest.Start(t, "-- a.yaml --\nheat_template_version: wallaby\nparameters:\n  spare: {type: string}\nresources:\n  a: {type: OS::Heat::None}\n",
		lsptest.WithCapabilities(`{"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1, 2]}}}}`))
	e.Open("a.yaml")
	const unnecessary = 1
	if got := e.Diagnostics("a.yaml"); len(got) != 1 || !slices.Equal(got[0].Tags, []int{unnecessary}) {
		t.Errorf("got %+v, want one faded hint", got)
	}
	e.Close("a.yaml")
	if got := e.Diagnostics("a.yaml"); len(got) > 0 {
		t.Errorf("got %+v after closing", got)
	}
}

func TestThousandsOfFindingsAreCappedWithErrorsFirst(t *testing.T) {
	e := lsptest.Start(t, "")
	e.OpenText("a.yaml", "heat_template_version: wallaby\nparameters:\n"+numbered(600, "  p%d: {type: string}\n")+
		"resources:\n  a: {type: OS::Heat::None}\noutputs:\n"+numbered(2000, "  o%d: {value: {get_resource: gone}}\n"))
	got := e.Diagnostics("a.yaml")
	if len(got) != lsp.MaxDiagnostics+1 {
		t.Fatalf("got %d diagnostics, want %d and a count", len(got), lsp.MaxDiagnostics)
	}
	if slices.ContainsFunc(got[:lsp.MaxDiagnostics], func(d lsptest.Diagnostic) bool { return d.Code != "undefined-resource" }) {
		t.Error("a hint took the place of an error")
	}
	if count := got[lsp.MaxDiagnostics].Message; !strings.Contains(count, "500 of this file's 2600") {
		t.Errorf("the last message is %q", count)
	}
}

func TestCommentCostsNoEvaluation(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Open("web.yaml")
	before := settledStats(e)
	e.Replace("web.yaml", "resources:", "# a comment\nresources:")
	if after := settledStats(e); before.Evaluations == 0 || after.Evaluations != before.Evaluations {
		t.Errorf("evaluations went from %d to %d", before.Evaluations, after.Evaluations)
	}
}

// Most steps do not wait, so that rounds are cut short at any point.
func TestHurriedEditsEndAsAFreshStartDoes(t *testing.T) {
	toggles := [][3]string{
		{"main.yaml", "backlog: 64", "backlog: 640"},
		{"main.yaml", "type: web.yaml", "type: gone.yaml"},
		{"main.yaml", "resources:\n", "resources:\n\n"},
		{"web.yaml", "max: 65535", "max: 100"},
		{"web.yaml", "  listen:", "  hear:"},
		{"web.yaml", "heat_template_version", "version"},
		{"main.env", "port: 443", "port: [1"},
		{"bad.env", "70000", "7"},
		{".heat-ls.yaml", "[bad.env]", "[]"},
	}
	names := []string{"main.yaml", "web.yaml", "main.env", "bad.env", ".heat-ls.yaml"}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		e := lsptest.Start(t, siteStack+siteVariants, lsptest.WithCapabilities(watchingClient))
		open := map[string]bool{}
		for range 30 {
			toggle := toggles[random.IntN(len(toggles))]
			name, old, text := toggle[0], toggle[1], toggle[2]
			if !strings.Contains(e.Text(name), old) {
				old, text = text, old
			}
			switch action := random.IntN(8); {
			case action == 0 && open[name]:
				e.Save(name)
			case action == 1 && open[name]:
				e.Close(name)
				open[name] = false
			case action <= 2 && !open[name]:
				rewriteOnDisk(e, name, old, text)
				reportChanges(e, name)
			case action == 3:
				e.Settle()
			default:
				e.Replace(name, old, text)
				open[name] = true
			}
		}
		fresh := lsptest.Connect(t, "")
		for _, name := range names {
			fresh.WriteFile(name, e.Text(name))
		}
		fresh.Initialize()
		for _, name := range names {
			if open[name] {
				fresh.Open(name)
			}
		}
		for _, name := range names {
			if got, want := summaryOf(e, name), summaryOf(fresh, name); !reflect.DeepEqual(got, want) {
				t.Errorf("seed %d: %s has %q, but after a fresh start %q", seed, name, got, want)
			}
		}
	}
}

func summaryOf(e *lsptest.Editor, name string) (lines []string) {
	for _, d := range e.Diagnostics(name) {
		lines = append(lines, fmt.Sprint(d.Range, d.Severity, d.Message))
	}
	return lines
}

func TestOnlyAChangeFromOutsideRefreshesInlayHints(t *testing.T) {
	e := lsptest.Start(t, siteStack, lsptest.WithCapabilities(`{"workspace": {"inlayHint": {"refreshSupport": true}}}`))
	refreshes := func() int {
		e.Settle()
		return len(lsptest.Received[any](e, "workspace/inlayHint/refresh"))
	}
	e.Open("web.yaml")
	before := refreshes()
	if e.Replace("web.yaml", "128", "256"); refreshes() != before {
		t.Error("an edit to the file itself caused a refresh")
	}
	rewriteOnDisk(e, "main.env", "443", "8443")
	if reportChanges(e, "main.env"); refreshes() == before {
		t.Error("a change to the environment caused no refresh")
	}
}
