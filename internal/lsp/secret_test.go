package lsp_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
	"heat-ls/internal/secret/secrettest"
)

// cursors are inside each word, and where a value or a step may follow.
var cursors = regexp.MustCompile(`\w\w+|[:,] `)

func TestNoAnswerShowsASecret(t *testing.T) {
	secrettest.Each(t, 12, func(t *testing.T, c *secrettest.Case) {
		t.Parallel()
		e := lsptest.Start(t, c.Archive(), lsptest.WithCapabilities(fullClient))
		search := func(where string, answers map[string]json.RawMessage) {
			for method, answer := range answers {
				if !secrettest.Secret.Match(answer) {
					continue
				}
				var tree any
				if err := json.Unmarshal(answer, &tree); err != nil {
					t.Fatal(err)
				}
				if leak := leakIn(tree, func(uri string) bool { return secrettest.Secret.MatchString(c.Files[e.Name(uri)]) }); leak != "" {
					t.Fatalf("%s at %s shows: %s", method, where, leak)
				}
			}
		}
		for name := range c.Files {
			if !strings.HasSuffix(name, ".txt") {
				e.Open(name)
			}
		}
		e.Settle()
		for _, method := range []string{"textDocument/publishDiagnostics", "window/showMessage", "window/logMessage"} {
			for _, params := range lsptest.Received[json.RawMessage](e, method) {
				search("the start", map[string]json.RawMessage{method: params})
			}
		}
		for name, text := range c.Files {
			whole := lsptest.Range{End: e.PositionOf(name, len(text))}
			search(name, askEverything(t, e, name, whole, waiting))
			for _, word := range cursors.FindAllStringIndex(text, -1) {
				search(name+" "+text[word[0]:word[1]], askEverything(t, e, name, cursor(e.PositionOf(name, word[0]+2)), positionless))
			}
		}
	})
}

// leakIn searches an answer, but for the edits of files that hold the secret already.
func leakIn(tree any, holdsSecret func(uri string) bool) (leak string) {
	switch tree := tree.(type) {
	case string:
		return secrettest.Leak(tree)
	case []any:
		for _, item := range tree {
			leak += leakIn(item, holdsSecret)
		}
	case lsptest.Object:
		if document, ok := tree["textDocument"].(lsptest.Object); ok && tree["edits"] != nil && holdsSecret(document["uri"].(string)) {
			return ""
		}
		if title, _ := tree["title"].(string); strings.HasPrefix(title, "Extract to a nested template") {
			dropMovedText(tree["edit"])
		}
		for key, item := range tree {
			leak += secrettest.Leak(key) + leakIn(item, holdsSecret)
		}
	}
	return leak
}

// dropMovedText takes the text out of an edit that moves the user's own resources, which shows nothing.
func dropMovedText(tree any) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			dropMovedText(item)
		}
	case lsptest.Object:
		delete(tree, "newText")
		for _, item := range tree {
			dropMovedText(item)
		}
	}
}
