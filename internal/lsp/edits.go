package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/edit"
)

// workspaceEdit converts edits, tied to the versions of open files where the
// client can check them. A caution is what the user should know before they are
// made: a client that can asks for confirmation, and any other ignores it.
func (r *request) workspaceEdit(set edit.Set, caution string) (*protocol.WorkspaceEdit, error) {
	result := &protocol.WorkspaceEdit{}
	versioned := r.client.supports("workspace.workspaceEdit.documentChanges")
	if !versioned {
		result.Changes = map[protocol.DocumentUri][]protocol.TextEdit{}
	}
	const cautionID = "caution"
	if caution != "" && r.showsCautions() {
		result.ChangeAnnotations = map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
			cautionID: {Label: caution, NeedsConfirmation: new(true)},
		}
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
			switch {
			case !versioned:
				result.Changes[r.uri(file)] = append(result.Changes[r.uri(file)], plain)
			case result.ChangeAnnotations != nil:
				change.Edits = append(change.Edits, protocol.AnnotatedTextEdit{TextEdit: plain, AnnotationID: cautionID})
			default:
				change.Edits = append(change.Edits, plain)
			}
		}
		if change.Edits != nil {
			result.DocumentChanges = append(result.DocumentChanges, change)
		}
	}
	return result, nil
}

// showsCautions reports whether the client shows the caution of a workspaceEdit.
func (r *request) showsCautions() bool {
	return r.client.supports("workspace.workspaceEdit.documentChanges") && r.client.supports("workspace.workspaceEdit.changeAnnotationSupport")
}
