package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

type completionItem struct {
	Label, FilterText, SortText string
	InsertTextFormat            int
	Documentation               struct{ Kind, Value string }
	TextEdit                    lsptest.TextEdit
	AdditionalTextEdits         []lsptest.TextEdit
	Command                     *struct{ Command string }
}

func completionsAt(e *lsptest.Editor, params lsptest.Object) []completionItem {
	var list struct{ Items []completionItem }
	e.Call("textDocument/completion", params, &list)
	return list.Items
}

func completionOf(t *testing.T, e *lsptest.Editor, name, marked, label string) completionItem {
	t.Helper()
	items := completionsAt(e, e.At(name, marked))
	i := slices.IndexFunc(items, func(item completionItem) bool { return item.Label == label })
	if i < 0 {
		t.Fatalf("%q is not among the %d items at %q", label, len(items), marked)
	}
	if !slices.IsSortedFunc(items, func(a, b completionItem) int { return strings.Compare(a.SortText, b.SortText) }) {
		t.Error("the items are not in the order of their sort texts")
	}
	return items[i]
}

const halfTypedType = "heat_template_version: wallaby\r\nresources:\r\n  \"😀\": {type: OS::Neutron::\r\n"

func TestCompletionWithSnippets(t *testing.T) {
	e := lsptest.Start(t, "", lsptest.WithCapabilities(`{"experimental": {"triggerSuggest": true},
		"textDocument": {"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}}}}`))
	e.OpenText("main.yaml", halfTypedType)
	item := completionOf(t, e, "main.yaml", "Neutron::|", "OS::Neutron::Port")
	if got := e.TextIn("main.yaml", item.TextEdit.Range); got != "OS::Neutron::" {
		t.Errorf("the item replaces %q", got)
	}
	if item.TextEdit.NewText != "OS::Neutron::Port, properties: {network: $1}}" || item.InsertTextFormat != 2 || item.Documentation.Kind != "markdown" {
		t.Errorf("got %+v", item)
	}
	e.Replace("main.yaml", "Neutron", "Heat")
	if item := completionOf(t, e, "main.yaml", "Heat::|", "OS::Heat::ResourceGroup"); item.Command == nil {
		t.Error("the member's type is not suggested next")
	}
}

func TestCompletionWithoutSnippets(t *testing.T) {
	e := lsptest.Start(t, "")
	e.OpenText("main.yaml", halfTypedType)
	e.Replace("main.yaml", "Neutron", "Heat")
	item := completionOf(t, e, "main.yaml", "Heat::|", "OS::Heat::ResourceGroup")
	if item.TextEdit.NewText != "OS::Heat::ResourceGroup}" || item.InsertTextFormat != 0 || item.Documentation.Kind != "plaintext" || item.Command != nil {
		t.Errorf("got %+v", item)
	}

	e.OpenText("new.yaml", "# New.\r\n")
	e.Edit("new.yaml", completionOf(t, e, "new.yaml", "\n|", "heat_template_version …").TextEdit)
	if text := e.Text("new.yaml"); strings.Count(text, "\n") != strings.Count(text, "\r\n") || strings.Contains(text, "$") {
		t.Errorf("got %q", text)
	}
	e.Expect("new.yaml")
}

func TestCompletionSuppliesAComma(t *testing.T) {
	e := lsptest.Start(t, "")
	e.OpenText("main.json", "{\n  \"heat_template_version\": \"wallaby\"\n  \"desc\n}")
	item := completionOf(t, e, "main.json", "desc|", "description")
	e.Edit("main.json", append(item.AdditionalTextEdits, item.TextEdit)...)
	if got := e.Text("main.json"); got != "{\n  \"heat_template_version\": \"wallaby\",\n  \"description\": \n}" || item.FilterText != `"description` {
		t.Errorf("got %q, filtered by %q", got, item.FilterText)
	}
}

func TestCompletionInsideQuotes(t *testing.T) {
	for modes, want := range map[string]string{"null": `"outputs"`, `{"valueSet": [1, 2]}`: `"outputs": {$1}`} {
		e := lsptest.Start(t, "", lsptest.WithCapabilities(
			`{"textDocument": {"completion": {"completionItem": {"snippetSupport": true, "insertTextModeSupport": `+modes+`}}}}`))
		e.OpenText("main.json", `{"heat_template_version": "wallaby", "out"}`)
		e.Edit("main.json", completionOf(t, e, "main.json", "out|", "outputs").TextEdit)
		if got := e.Text("main.json"); got != `{"heat_template_version": "wallaby", `+want+"}" {
			t.Errorf("with the modes %s, got %s", modes, got)
		}
	}
}

// Editors sort by their own score before the server's order, unless all scores are equal.
func TestTypesKeepTheServersOrder(t *testing.T) {
	e := lsptest.Start(t, "")
	e.OpenText("main.yaml", "heat_template_version: wallaby\nresources:\n  a:\n    type: subnet\n")
	var list struct {
		IsIncomplete bool
		Items        []completionItem
	}
	e.Call("textDocument/completion", e.At("main.yaml", "subnet|"), &list)
	if !list.IsIncomplete || len(list.Items) < 2 || slices.ContainsFunc(list.Items, func(item completionItem) bool { return item.FilterText != "subnet" }) {
		t.Errorf("got %+v", list)
	}
}

func TestTheLastStopEndsTheSnippet(t *testing.T) {
	e := lsptest.Start(t, "", lsptest.WithCapabilities(`{"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}`))
	e.OpenText("main.yaml", "heat_template_version: wallaby\nresources:\n  a:\n    type: volumeatt\n")
	wantShown(t, completionOf(t, e, "main.yaml", "att|", "OS::Cinder::VolumeAttachment").TextEdit.NewText,
		"OS::Cinder::VolumeAttachment\nproperties:\n  instance_uuid: $1\n  volume_id: $0")
	e.OpenText("new.yaml", "heat")
	if text := completionOf(t, e, "new.yaml", "heat|", "heat_template_version …").TextEdit.NewText; strings.Count(text, "$") != 1 || !strings.Contains(text, "resources:\n  $0") {
		t.Errorf("got %q", text)
	}
}

func TestASpaceOpensOnlyListsOfNames(t *testing.T) {
	e := lsptest.Start(t, "")
	e.OpenText("main.yaml", "heat_template_version: wallaby\nparameters:\n  a:\n    type: \noutputs:\n  o:\n    value: \n")
	for marked, opens := range map[string]bool{"type: |": true, "value: |": false} {
		params := e.At("main.yaml", marked)
		params["context"] = lsptest.Object{"triggerKind": 2, "triggerCharacter": " "}
		if items := completionsAt(e, params); len(items) > 0 != opens {
			t.Errorf("got %d items at %q", len(items), marked)
		}
	}
}

func TestALongListIsDocumentedOnDemand(t *testing.T) {
	const text = "heat_template_version: wallaby\nresources:\n  a:\n    type: OS::\n"
	plain := lsptest.Start(t, "")
	plain.OpenText("main.yaml", text)
	want := completionsAt(plain, plain.At("main.yaml", "OS::|"))

	e := lsptest.Start(t, "", lsptest.WithCapabilities(`{"textDocument": {"completion": {"completionItem": {"resolveSupport": {"properties": ["documentation"]}}}}}`))
	e.OpenText("main.yaml", text)
	var list struct{ Items []lsptest.Object }
	e.Call("textDocument/completion", e.At("main.yaml", "OS::|"), &list)
	last := len(want) - 1
	if list.Items[0]["documentation"] == nil || list.Items[last]["documentation"] != nil || want[last].Documentation.Value == "" {
		t.Fatalf("the first item is %v, and the last %v", list.Items[0], list.Items[last])
	}
	for _, i := range []int{0, last} {
		var got completionItem
		if e.Call("completionItem/resolve", list.Items[i], &got); got.Documentation != want[i].Documentation || got.TextEdit != want[i].TextEdit {
			t.Errorf("got %+v, want %+v", got, want[i])
		}
	}
}
