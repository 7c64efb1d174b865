package lsp_test

import (
	"slices"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

func TestBaselineFadesFindings(t *testing.T) {
	e := lsptest.Start(t, `
-- .heat-ls.yaml --
baseline: accepted.json
-- main.yaml --
heat_template_version: wallaby
resources:
  old: {type: OS::Nova::Servr}
  new: {type: OS::Neutron::Nett}
`, lsptest.WithCapabilities(`{"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}}`))
	const severityError, severityHint, tagUnnecessary = 1, 4, 1
	e.Open("main.yaml")
	if shown := e.Diagnostics("main.yaml"); len(shown) != 2 || shown[0].Severity != severityError {
		t.Fatalf("without a baseline: %+v", shown)
	}
	e.WriteFile("accepted.json", `{"version": 1, "findings": [{"file": "main.yaml", "code": "unknown-type", "path": "resources.old.type"}]}`)
	e.Notify("workspace/didChangeWatchedFiles", lsptest.Object{"changes": []lsptest.Object{{"uri": e.URI("accepted.json"), "type": 1}}})
	shown := e.Diagnostics("main.yaml")
	if len(shown) != 2 || shown[0].Severity != severityHint || !slices.Contains(shown[0].Tags, tagUnnecessary) || shown[1].Severity != severityError {
		t.Errorf("with a baseline: %+v", shown)
	}
}

func TestNewEnvironmentBecomesVariant(t *testing.T) {
	e := lsptest.Start(t, `
-- .heat-ls.yaml --
stacks:
  app: {template: main.yaml, variants: env/*.yaml}
-- main.yaml --
heat_template_version: wallaby
parameters:
  size: {type: number}
-- env/dev.yaml --
parameters: {size: 1}
`)
	e.Expect("env/dev.yaml")
	e.OpenText("env/prod.yaml", "parameters: {size: big}\n")
	e.Expect("env/prod.yaml", "wrong-type: big")
}
