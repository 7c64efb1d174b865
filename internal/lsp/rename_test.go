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

func TestRenameOfAResourceWarnsAndNeedsNoConfirmation(t *testing.T) {
	e := startNested(t, `{"workspace": {"workspaceEdit": {"documentChanges": true, "changeAnnotationSupport": {}}}}`)
	var result renameEdit
	e.Call("textDocument/rename", renameParams(e, "main.yaml", "web:", "front"), &result)
	e.Settle()
	shown := lsptest.Received[struct{ Message string }](e, "window/showMessage")
	if len(shown) != 1 || len(result.ChangeAnnotations) > 0 {
		t.Fatalf("got the messages %q and the annotations %q", shown, result.ChangeAnnotations)
	}
	wantShown(t, shown[0].Message, `heat-ls: Heat knows a resource by its name: the next stack update will delete "web" and create "front".`)
}

func TestWillRenameFiles(t *testing.T) {
	e := startNested(t, `{}`)
	want := strings.Replace(e.Text("main.yaml"), "lib/", "all parts/", 1)
	var result renameEdit
	e.Call("workspace/willRenameFiles", lsptest.Object{"files": []lsptest.Object{{"oldUri": e.URI("lib"), "newUri": e.URI("all parts")}}}, &result)
	result.applyIn(e)
	wantShown(t, e.Text("main.yaml"), want)
}
