package lsp_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

const greeter = `
-- main.yaml --
heat_template_version: wallaby
parameters:
  who: {type: string}
outputs:
  text: {value: {list_join: ["🙂", [{get_param: who}]]}}
-- main.env.yaml --
parameters: {who: world}
`

func startGreeter(t *testing.T, capabilities string) *lsptest.Editor {
	e := lsptest.Start(t, greeter, lsptest.WithCapabilities(capabilities))
	e.Open("main.yaml")
	e.Settle()
	return e
}

func TestHoverUsesTheClientsFormat(t *testing.T) {
	for kind, want := range map[string]string{"markdown": "Value: `world`", "plaintext": "Value: world"} {
		e := startGreeter(t, `{"textDocument": {"hover": {"contentFormat": ["`+kind+`"]}}}`)
		var got *struct {
			Contents struct{ Kind, Value string }
			Range    lsptest.Range
		}
		e.Call("textDocument/hover", e.At("main.yaml", "get_param: w|ho"), &got)
		if got == nil || got.Contents.Kind != kind || !strings.Contains(got.Contents.Value, want) || e.TextIn("main.yaml", got.Range) != "who" {
			t.Errorf("for %s, got %+v", kind, got)
		}
		if e.Call("textDocument/hover", e.At("main.yaml", "🙂"), &got); got != nil {
			t.Errorf("data has the hover %+v", got)
		}
	}
}

func TestInlayHintsFollowTheEnvironment(t *testing.T) {
	e := startGreeter(t, `{"workspace": {"inlayHint": {"refreshSupport": true}}}`)
	params := e.Document("main.yaml")
	params["range"] = lsptest.Range{End: lsptest.Position{Line: 99}}
	type hint struct {
		Position lsptest.Position
		Label    string
	}
	expect := func(label string) {
		t.Helper()
		var got []hint
		e.Call("textDocument/inlayHint", params, &got)
		if want := []hint{{e.RangeOf("main.yaml", "]]}").End, label}}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	refreshes := func() int {
		e.Settle()
		return len(lsptest.Received[any](e, "workspace/inlayHint/refresh"))
	}
	expect("= world")
	before := refreshes()
	if e.Replace("main.yaml", "text:", "words:"); refreshes() != before {
		t.Error("an edit to the file itself caused a refresh")
	}
	if e.Replace("main.env.yaml", "world", "moon"); refreshes() == before {
		t.Error("an edit to the environment caused no refresh")
	}
	expect("= moon")
}

func TestSignatureHelpLabelsItsParts(t *testing.T) {
	const offsets = `{"textDocument": {"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}}}}`
	for capabilities, want := range map[string]string{`{}`: `"list"`, offsets: "[23,27]"} {
		e := startGreeter(t, capabilities)
		var got struct {
			Signatures []struct {
				Parameters []struct{ Label json.RawMessage }
			}
			ActiveParameter int
		}
		e.Call("textDocument/signatureHelp", e.At("main.yaml", `"🙂", [|`), &got)
		if len(got.Signatures) != 1 || string(got.Signatures[0].Parameters[got.ActiveParameter].Label) != want {
			t.Errorf("got %+v, want the label %s", got, want)
		}
	}
}

func TestSemanticTokensCountUTF16(t *testing.T) {
	e := startGreeter(t, `{}`)
	words := func(method string, params lsptest.Object) string {
		var got struct{ Data []int }
		e.Call("textDocument/semanticTokens/"+method, params, &got)
		var texts []string
		var at lsptest.Position
		for token := range slices.Chunk(got.Data, 5) {
			if token[0] > 0 {
				at = lsptest.Position{Line: at.Line + token[0]}
			}
			at.Character += token[1]
			texts = append(texts, e.TextIn("main.yaml", lsptest.Range{Start: at, End: lsptest.Position{Line: at.Line, Character: at.Character + token[2]}}))
		}
		return strings.Join(texts, " ")
	}
	params := e.Document("main.yaml")
	if got := words("full", params); got != "heat_template_version parameters who type string outputs text value list_join get_param who" {
		t.Errorf("the file's tokens are %s", got)
	}
	params["range"] = e.RangeOf("main.yaml", "{get_param: who}")
	if got := words("range", params); got != "get_param who" {
		t.Errorf("the range's tokens are %s", got)
	}
}
