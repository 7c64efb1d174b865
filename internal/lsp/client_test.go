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
