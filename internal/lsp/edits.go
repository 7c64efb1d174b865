package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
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
		switch plain := r.textEdits(file, edits...); {
		case len(plain) == 0:
		case versioned:
			change := protocol.TextDocumentEdit{Edits: lists.Map(plain, func(e protocol.TextEdit) any { return e })}
			change.TextDocument.URI, change.TextDocument.Version = r.uri(file), r.version(file)
			result.DocumentChanges = append(result.DocumentChanges, change)
		default:
			result.Changes[r.uri(file)] = plain
		}
	}
	return result, nil
}
