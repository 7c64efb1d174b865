package lsp_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

const stackToFix = `
-- main.yaml --
heat_template_version: wallaby
conditions:
  later: true
resources:
  port: {type: OS::Neutron::Port, properties: {name: 😀, network_id: private, mac_adress: "00:00:5e:00:53:01"}}
  child: {type: child.yaml, properties: {size: 3}}
-- child.yaml --
heat_template_version: wallaby
`

type codeAction struct {
	Title, Kind string
	IsPreferred bool
	Diagnostics []lsptest.Diagnostic
	Edit        struct {
		Changes         map[string][]lsptest.TextEdit
		DocumentChanges []struct {
			TextDocument struct {
				URI     string
				Version *int
			}
			Edits []lsptest.TextEdit
		}
	}
}

func actionsAt(e *lsptest.Editor, part string, only ...string) (actions []codeAction) {
	params := e.Document("main.yaml")
	params["range"], params["context"] = e.RangeOf("main.yaml", part), lsptest.Object{"diagnostics": []any{}, "only": only}
	e.Call("textDocument/codeAction", params, &actions)
	return actions
}

func (a codeAction) apply(e *lsptest.Editor) {
	for uri, edits := range a.Edit.Changes {
		e.Edit(e.Name(uri), edits...)
	}
	for _, change := range a.Edit.DocumentChanges {
		e.Edit(e.Name(change.TextDocument.URI), change.Edits...)
	}
}

// fixingClient takes code action literals, and has some capabilities under "workspace".
func fixingClient(workspace string) lsptest.Option {
	return lsptest.WithCapabilities(`{"workspace": {` + workspace + `},
		"textDocument": {"codeAction": {"isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}`)
}

func startToFix(t *testing.T, options ...lsptest.Option) *lsptest.Editor {
	e := lsptest.Start(t, stackToFix, append([]lsptest.Option{fixingClient("")}, options...)...)
	e.Open("main.yaml")
	e.Expect("main.yaml", "unknown-property: mac_adress", "unknown-property: size")
	return e
}

func TestQuickFixEditsAClosedChild(t *testing.T) {
	e := startToFix(t)
	e.WriteFile("child.yaml", "\ufeffheat_template_version: wallaby\r\n")
	e.Save("main.yaml")
	e.Settle()
	actions := actionsAt(e, "size", "quickfix")
	if len(actions) != 1 || !actions[0].IsPreferred || actions[0].Diagnostics[0].Code != "unknown-property" {
		t.Fatalf("got %+v", actions)
	}
	e.OpenText("child.yaml", "heat_template_version: wallaby\r\n") // an editor drops the byte order mark
	actions[0].apply(e)
	if got, want := e.Text("child.yaml"), "heat_template_version: wallaby\r\nparameters:\r\n  size:\r\n    type: number\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	e.Expect("main.yaml", "unknown-property: mac_adress")
}

func TestQuickFixNamesTheVersionItIsFor(t *testing.T) {
	e := startToFix(t, fixingClient(`"workspaceEdit": {"documentChanges": true}`))
	action := actionsAt(e, "mac_adress")[0]
	if changes := action.Edit.DocumentChanges; len(changes) != 1 || changes[0].TextDocument.Version == nil || action.Edit.Changes != nil {
		t.Fatalf("got %+v", action.Edit)
	}
	action.apply(e)
	e.Expect("main.yaml", "unknown-property: size")
}

func TestCodeActionsOfTheKindsAskedFor(t *testing.T) {
	e := startToFix(t)
	for only, want := range map[string][]string{
		"":              {"quickfix", "refactor.extract"},
		"quickfix":      {"quickfix"},
		"refactor":      {"refactor.extract"},
		"source":        {"source.fixAll.heat-ls"},
		"source.fixAll": {"source.fixAll.heat-ls"},
		"quick":         nil,
	} {
		var kinds []string
		for _, action := range actionsAt(e, "network_id", strings.Fields(only)...) {
			kinds = append(kinds, action.Kind)
		}
		if kinds = slices.Compact(kinds); !slices.Equal(kinds, want) {
			t.Errorf("only %q gives %v, want %v", only, kinds, want)
		}
	}
}

func TestFixAllSparesAConditionThatIsNotUsedYet(t *testing.T) {
	e := startToFix(t)
	want := strings.NewReplacer("network_id", "network", "adress", "address").Replace(e.Text("main.yaml"))
	actionsAt(e, "heat", "source.fixAll")[0].apply(e)
	if got := e.Text("main.yaml"); got != want {
		t.Errorf("got %s", got)
	}
	if again := actionsAt(e, "heat", "source.fixAll"); len(again) != 0 {
		t.Errorf("got %+v", again)
	}
}

func TestQuickFixReadsAClosedFileAnew(t *testing.T) {
	for _, watching := range []string{"", `"didChangeWatchedFiles": {"dynamicRegistration": true}`} {
		e := startToFix(t, fixingClient(watching))
		const changed = "# Edited elsewhere.\nheat_template_version: wallaby\nparameters:\n  name: {type: string, default: a}\n"
		e.WriteFile("child.yaml", changed)
		actionsAt(e, "size", "quickfix")[0].apply(e)
		if got := e.Text("child.yaml"); got != changed+"  size:\n    type: number\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestProtectedFilesAreNotEditedUnasked(t *testing.T) {
	e := startToFix(t)
	for _, name := range []string{"main.yaml", "child.yaml"} {
		if err := os.Chmod(filepath.Join(e.Root, name), 0o444); err != nil {
			t.Fatal(err)
		}
	}
	if actions := slices.Concat(actionsAt(e, "size", "quickfix"), actionsAt(e, "heat", "source.fixAll")); len(actions) != 0 {
		t.Errorf("got %+v", actions)
	}
	if len(actionsAt(e, "mac_adress", "quickfix")) == 0 {
		t.Error("the open file has no fix to choose")
	}
}

func TestClientWithoutLiteralsGetsCommands(t *testing.T) {
	if actions := actionsAt(startToFix(t, lsptest.WithCapabilities(`{}`)), "mac_adress"); len(actions) != 0 {
		t.Errorf("a client that can make no edit gets %+v", actions)
	}

	e := startToFix(t, lsptest.WithCapabilities(`{"workspace": {"applyEdit": true}}`))
	if e.Capabilities["codeActionProvider"] != true || e.Capabilities["executeCommandProvider"] == nil {
		t.Errorf("the server offers %v", e.Capabilities)
	}
	params := e.Document("main.yaml")
	params["range"] = e.RangeOf("main.yaml", "mac_adress")
	var commands []lsptest.Object
	e.Call("textDocument/codeAction", params, &commands)
	if len(commands) != 1 || commands[0]["edit"] != nil {
		t.Fatalf("got %v", commands)
	}
	e.Call("workspace/executeCommand", commands[0], nil)
	lsptest.Received[codeAction](e, "workspace/applyEdit")[0].apply(e)
	e.Expect("main.yaml", "unknown-property: size")
	expectRefusal(t, e.Send("workspace/executeCommand", commands[0])(nil), -32803)
}
