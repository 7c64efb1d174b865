package lsp_test

import (
	"slices"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

func TestCompletionKeepsToWhatTheClientDeclares(t *testing.T) {
	const folderKind = 19
	type item struct {
		Kind, InsertTextMode int
		Tags                 []int
	}
	for capabilities, want := range map[string]bool{
		`{"completionItem": {"snippetSupport": true}}`: false,
		`{"completionItem": {"snippetSupport": true, "insertTextModeSupport": {"valueSet": [1]}, "tagSupport": {"valueSet": []}}}`: false,
		`{"completionItem": {"snippetSupport": true, "insertTextModeSupport": {"valueSet": [1, 2]}, "tagSupport": {"valueSet": [1]}},
			"completionItemKind": {"valueSet": [17, 19]}}`: true,
	} {
		e := lsptest.Start(t, "-- lib/web.yaml --\nheat_template_version: wallaby\n",
			lsptest.WithCapabilities(`{"textDocument": {"completion": `+capabilities+`}}`))
		e.OpenText("main.yaml", "heat_template_version: wallaby\nresources:\n  a:\n    type: OS::\n  b:\n    type: ./\n")
		var items []item
		for _, marked := range []string{"OS::|", "./|"} {
			var list struct{ Items []item }
			e.Call("textDocument/completion", e.At("main.yaml", marked), &list)
			items = append(items, list.Items...)
		}
		for name, has := range map[string]func(item) bool{
			"a mode":        func(i item) bool { return i.InsertTextMode != 0 },
			"a tag":         func(i item) bool { return i.Tags != nil },
			"a folder kind": func(i item) bool { return i.Kind == folderKind },
		} {
			if got := slices.ContainsFunc(items, has); got != want {
				t.Errorf("with %s, an item has %s: %v", capabilities, name, got)
			}
		}
	}
}

func TestTagsAndSymbolKindsKeepToWhatTheClientDeclares(t *testing.T) {
	const array, kinds = 18, `{"symbolKind": {"valueSet": [19]}}`
	for capabilities, want := range map[string]bool{
		`{}`: false,
		`{"workspace": {"symbol": ` + kinds + `}, "textDocument": {"documentSymbol": ` + kinds + `, "publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}}`: true,
	} {
		e := lsptest.Start(t, "-- a.yaml --\nheat_template_version: wallaby\nconditions: {idle: true}\nresources: {box: {type: OS::Heat::None}}\n",
			lsptest.WithCapabilities(capabilities))
		e.Open("a.yaml")
		if got := e.Diagnostics("a.yaml")[0].Tags; got != nil != want {
			t.Errorf("with %s, the tags are %v", capabilities, got)
		}
		for _, method := range []string{"textDocument/documentSymbol", "workspace/symbol"} {
			var symbols []struct{ Kind int }
			e.Call(method, e.Document("a.yaml"), &symbols)
			if slices.ContainsFunc(symbols, func(s struct{ Kind int }) bool { return s.Kind > array }) != want || len(symbols) == 0 {
				t.Errorf("with %s, %s gives %v", capabilities, method, symbols)
			}
		}
	}
}

func TestNoSelectionRangeInForeignYAML(t *testing.T) {
	e := lsptest.Start(t, "")
	e.OpenText("compose.yaml", "services:\n  web: {image: nginx}\n")
	params := e.Document("compose.yaml")
	params["positions"] = []lsptest.Position{{Line: 1, Character: 3}}
	var ranges []any
	if e.Call("textDocument/selectionRange", params, &ranges); ranges != nil {
		t.Errorf("got %v", ranges)
	}
}
