package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/edit"
)

// workspaceEdit converts edits, tied to the versions of open files where the
// client can check them.
func (r *request) workspaceEdit(set edit.Set) (*protocol.WorkspaceEdit, error) {
	return r.editsAs(r.client.supports("workspace.workspaceEdit.documentChanges"), set)
}

func (r *request) editsAs(versioned bool, set edit.Set) (*protocol.WorkspaceEdit, error) {
	result := &protocol.WorkspaceEdit{}
	if !versioned {
		result.Changes = map[protocol.DocumentUri][]protocol.TextEdit{}
	}
	for _, file := range set.Files() {
		edits, err := edit.Sorted(set[file])
		if err != nil {
			return nil, err
		}
		change := protocol.TextDocumentEdit{}
		change.TextDocument.URI, change.TextDocument.Version = r.uri(file), r.version(file)
		for _, e := range edits {
			plain := protocol.TextEdit{Range: r.rangeOf(file, e.Span), NewText: e.Text}
			if versioned {
				change.Edits = append(change.Edits, plain)
			} else {
				result.Changes[r.uri(file)] = append(result.Changes[r.uri(file)], plain)
			}
		}
		if change.Edits != nil {
			result.DocumentChanges = append(result.DocumentChanges, change)
		}
	}
	return result, nil
}
