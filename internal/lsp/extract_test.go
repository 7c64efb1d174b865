package lsp_test

import (
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

const stackToSplit = `
-- main.yaml --
heat_template_version: wallaby
resources:
  net: {type: OS::Neutron::Net}
  db_port: {type: OS::Neutron::Port, properties: {network: {get_resource: net}}}
  db_disk: {type: OS::Cinder::Volume, properties: {size: 1}}
  last: {type: OS::Heat::None, depends_on: [db_port, first]}
  first: {type: OS::Heat::None, depends_on: db_disk}
-- db.yaml --
The name is taken.
`

const creatingClient = `{
	"workspace": {"workspaceEdit": {"resourceOperations": ["create"], "changeAnnotationSupport": {}}},
	"textDocument": {"codeAction": {"disabledSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}`

type extraction struct {
	Title    string
	Disabled struct{ Reason string }
	Edit     struct {
		ChangeAnnotations map[string]struct {
			Label             string
			NeedsConfirmation bool
		}
		DocumentChanges []struct {
			Kind, URI    string
			TextDocument struct{ URI string }
			Edits        []lsptest.TextEdit
		}
	}
}

func extractionsIn(e *lsptest.Editor, selected lsptest.Range, trigger int) (found []extraction) {
	params := e.Document("main.yaml")
	params["range"], params["context"] = selected, lsptest.Object{"diagnostics": []any{}, "only": []string{"refactor.extract"}, "triggerKind": trigger}
	e.Call("textDocument/codeAction", params, &found)
	return found
}

func selection(e *lsptest.Editor, from, to string) lsptest.Range {
	return lsptest.Range{Start: e.RangeOf("main.yaml", from).Start, End: e.RangeOf("main.yaml", to).End}
}

func TestExtractionCreatesAFileAndAsksFirst(t *testing.T) {
	e := lsptest.Start(t, stackToSplit, lsptest.WithCapabilities(creatingClient))
	e.Open("main.yaml")
	found := extractionsIn(e, selection(e, "db_port:", "size: 1"), 2)
	if len(found) != 1 || !strings.HasPrefix(found[0].Title, "Extract to a nested template, db_stack.yaml (an update ") {
		t.Fatalf("got %+v", found)
	}
	changes := found[0].Edit.DocumentChanges
	question := found[0].Edit.ChangeAnnotations["impact"]
	if changes[0].Kind != "create" || !question.NeedsConfirmation || !strings.HasSuffix(question.Label, "replaces db_port and db_disk, and loses data") {
		t.Fatalf("the first change is %+v, with %+v", changes[0], question)
	}
	e.WriteFile(e.Name(changes[0].URI), "")
	e.Open("db_stack.yaml")
	for _, change := range changes[1:] {
		e.Edit(e.Name(change.TextDocument.URI), change.Edits...)
	}
	e.Expect("main.yaml")
	e.Expect("db_stack.yaml")
	if !strings.Contains(e.Text("db_stack.yaml"), "db_disk:") || strings.Contains(e.Text("main.yaml"), "db_disk") {
		t.Errorf("got %s\nand %s", e.Text("main.yaml"), e.Text("db_stack.yaml"))
	}
}

func TestExtractionSaysWhyNot(t *testing.T) {
	e := lsptest.Start(t, stackToSplit, lsptest.WithCapabilities(creatingClient))
	e.Open("main.yaml")
	if found := extractionsIn(e, selection(e, "db_disk:", "last:"), 1); len(found) != 1 || !strings.HasPrefix(found[0].Disabled.Reason, "first would have to come both") {
		t.Errorf("got %+v", found)
	}
}

func TestExtractionAtACursorWaitsToBeAsked(t *testing.T) {
	e := lsptest.Start(t, stackToSplit, lsptest.WithCapabilities(creatingClient))
	e.Open("main.yaml")
	cursor := e.RangeOf("main.yaml", "db_disk:")
	cursor.End = cursor.Start
	if passing, asked := extractionsIn(e, cursor, 2), extractionsIn(e, cursor, 1); len(passing) != 0 || len(asked) != 1 {
		t.Errorf("got %+v in passing, and %+v when asked", passing, asked)
	}
}

func TestExtractionNeedsAClientThatCreatesFiles(t *testing.T) {
	e := lsptest.Start(t, stackToSplit, fixingClient(""))
	e.Open("main.yaml")
	if found := extractionsIn(e, selection(e, "db_port:", "size: 1"), 1); len(found) != 0 {
		t.Errorf("got %+v", found)
	}
}
