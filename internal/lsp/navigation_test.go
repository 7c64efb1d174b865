package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

const nestedStack = `
-- main.yaml --
heat_template_version: wallaby
resources:
  web:
    type: lib/web.yaml
    properties: {label: "😀", port: 443}
outputs:
  url: {value: {get_attr: [web, url]}}
-- lib/web.yaml --
heat_template_version: wallaby
parameters:
  label: {type: string}
  port: {type: number}
outputs:
  url: {value: [{get_param: label}, {get_param: port}]}
`

func startNested(t *testing.T, capabilities string) *lsptest.Editor {
	e := lsptest.Start(t, nestedStack, lsptest.WithCapabilities(capabilities))
	e.Open("main.yaml")
	return e
}

func showLocations(e *lsptest.Editor, locations ...lsptest.Location) string {
	var shown []string
	for _, l := range locations {
		shown = append(shown, e.Name(l.URI)+" "+e.TextIn(e.Name(l.URI), l.Range))
	}
	return strings.Join(shown, ", ")
}

func wantShown(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDefinition(t *testing.T) {
	e := startNested(t, `{}`)
	var locations []lsptest.Location
	e.Call("textDocument/definition", e.At("main.yaml", "po|rt"), &locations)
	wantShown(t, showLocations(e, locations...), "lib/web.yaml port")

	e = startNested(t, `{"textDocument": {"definition": {"linkSupport": true}}}`)
	var links []struct {
		OriginSelectionRange lsptest.Range
		TargetURI            string
	}
	e.Call("textDocument/definition", e.At("main.yaml", "lib/|web"), &links)
	wantShown(t, e.TextIn("main.yaml", links[0].OriginSelectionRange)+" to "+e.Name(links[0].TargetURI), "lib/web.yaml to lib/web.yaml")
}

// The request comes before the workspace is read, and must still find the caller.
func TestReferencesAndHighlights(t *testing.T) {
	e := lsptest.Start(t, nestedStack)
	params := e.At("lib/web.yaml", "port")
	params["context"] = lsptest.Object{"includeDeclaration": false}
	var locations []lsptest.Location
	e.Call("textDocument/references", params, &locations)
	wantShown(t, showLocations(e, locations...), "lib/web.yaml port, main.yaml port")

	var highlights []struct{ Kind int }
	e.Call("textDocument/documentHighlight", params, &highlights)
	if want := []struct{ Kind int }{{3}, {2}}; !slices.Equal(highlights, want) {
		t.Errorf("got %v, want a write and a read", highlights)
	}
}

func TestSymbols(t *testing.T) {
	type symbol struct {
		Name, Detail, ContainerName string
		Kind                        int
		Location                    lsptest.Location
		Children                    []symbol
	}
	var nested, flat, found []symbol
	e := startNested(t, `{"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}`)
	e.Call("textDocument/documentSymbol", e.Document("main.yaml"), &nested)
	wantShown(t, nested[1].Name+" "+nested[1].Children[0].Name+" "+nested[1].Children[0].Detail, "resources web lib/web.yaml")

	e = startNested(t, `{}`)
	e.Call("textDocument/documentSymbol", e.Document("main.yaml"), &flat)
	wantShown(t, flat[2].ContainerName+" "+flat[2].Name, "resources web")
	e.Call("workspace/symbol", lsptest.Object{"query": "lbl"}, &found)
	wantShown(t, showLocations(e, found[0].Location), "lib/web.yaml label")
}

func TestLinksFoldsAndSelections(t *testing.T) {
	e := startNested(t, `{}`)
	var links []struct{ Target string }
	e.Call("textDocument/documentLink", e.Document("main.yaml"), &links)
	wantShown(t, e.Name(links[0].Target), "lib/web.yaml")

	var folds []struct{ StartLine, EndLine int }
	e.Call("textDocument/foldingRange", e.Document("main.yaml"), &folds)
	if want := []struct{ StartLine, EndLine int }{{1, 4}, {2, 4}, {5, 6}}; !slices.Equal(folds, want) {
		t.Errorf("got the folds %v, want %v", folds, want)
	}

	type selection struct {
		Range  lsptest.Range
		Parent *selection
	}
	var selections []selection
	params := e.Document("main.yaml")
	params["positions"] = []lsptest.Position{e.RangeOf("main.yaml", "443").Start}
	e.Call("textDocument/selectionRange", params, &selections)
	wantShown(t, e.TextIn("main.yaml", selections[0].Range)+" in "+e.TextIn("main.yaml", selections[0].Parent.Range), "443 in port: 443")
}

func TestCallHierarchy(t *testing.T) {
	e := startNested(t, `{}`)
	var items []lsptest.Object
	var incoming, outgoing []struct {
		From, To   lsptest.Object
		FromRanges []lsptest.Range
	}
	e.Call("textDocument/prepareCallHierarchy", e.At("main.yaml", "lib/web"), &items)
	e.Call("callHierarchy/incomingCalls", lsptest.Object{"item": items[0]}, &incoming)
	wantShown(t, incoming[0].From["name"].(string)+" "+e.TextIn("main.yaml", incoming[0].FromRanges[0]), "main.yaml lib/web.yaml")
	e.Call("callHierarchy/outgoingCalls", lsptest.Object{"item": incoming[0].From}, &outgoing)
	wantShown(t, outgoing[0].To["name"].(string)+" "+outgoing[0].To["detail"].(string), "web.yaml web")
}
