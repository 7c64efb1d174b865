package lsp_test

import (
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

type renameEdit struct {
	Changes           map[string][]lsptest.TextEdit
	ChangeAnnotations map[string]struct{ Label string }
}

func (r renameEdit) applyIn(e *lsptest.Editor) {
	for uri, edits := range r.Changes {
		e.Edit(e.Name(uri), edits...)
	}
}

func renameParams(e *lsptest.Editor, file, marked, name string) lsptest.Object {
	params := e.At(file, marked)
	params["newName"] = name
	return params
}

func TestRename(t *testing.T) {
	e := startNested(t, `{}`)
	var prepared struct {
		Range       lsptest.Range
		Placeholder string
	}
	e.Call("textDocument/prepareRename", e.At("main.yaml", "po|rt"), &prepared)
	wantShown(t, e.TextIn("main.yaml", prepared.Range)+" "+prepared.Placeholder, "port port")

	// The edits must fit what is on disk now, though nobody reported the change.
	want := "# new\n" + strings.ReplaceAll(e.Text("lib/web.yaml"), "port", "listener")
	e.WriteFile("lib/web.yaml", "# new\n"+e.Text("lib/web.yaml"))
	var result renameEdit
	e.Call("textDocument/rename", renameParams(e, "main.yaml", "po|rt", "listener"), &result)
	result.applyIn(e)
	wantShown(t, e.Text("lib/web.yaml"), want)
	e.Expect("main.yaml")
}

func TestRenameGivesItsReasonForRefusing(t *testing.T) {
	e := startNested(t, `{}`)
	err := e.Send("textDocument/rename", renameParams(e, "main.yaml", "port", "label"))(nil)
	if err == nil {
		t.Fatal("the rename was made")
	}
	wantShown(t, err.Message, `the parameter at lib/web.yaml:3 is already named "label"`)
}

func TestRenameOfAResourceWarnsOnce(t *testing.T) {
	const note = `Heat knows a resource by its name: the next stack update will delete "web" and create "front".`
	for capabilities, want := range map[string]string{
		`{}`: "message: heat-ls: " + note,
		`{"workspace": {"workspaceEdit": {"documentChanges": true, "changeAnnotationSupport": {}}}}`: "annotation: " + note,
	} {
		e := startNested(t, capabilities)
		var result renameEdit
		e.Call("textDocument/rename", renameParams(e, "main.yaml", "web:", "front"), &result)
		e.Settle()
		got := ""
		for _, annotation := range result.ChangeAnnotations {
			got += "annotation: " + annotation.Label
		}
		for _, shown := range lsptest.Received[struct{ Message string }](e, "window/showMessage") {
			got += "message: " + shown.Message
		}
		wantShown(t, got, want)
	}
}

func TestWillRenameFiles(t *testing.T) {
	e := startNested(t, `{}`)
	want := strings.Replace(e.Text("main.yaml"), "lib/", "all parts/", 1)
	var result renameEdit
	e.Call("workspace/willRenameFiles", lsptest.Object{"files": []lsptest.Object{{"oldUri": e.URI("lib"), "newUri": e.URI("all parts")}}}, &result)
	result.applyIn(e)
	wantShown(t, e.Text("main.yaml"), want)
}
