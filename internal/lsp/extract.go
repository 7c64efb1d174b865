package lsp

import (
	"errors"
	"fmt"
	"path/filepath"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/extract"
)

const (
	// triggeredByCursor marks a request that the user has not asked for.
	triggeredByCursor = 2
	extractTitle      = "Extract to a nested template"
	impactAnnotation  = "impact"
)

// extraction offers to move the selected resources to a new file. It evaluates their
// stacks twice, so a cursor that merely passes over a name does not start it.
func (r *request) extraction(path string, params *codeActionParams) ([]protocol.CodeAction, error) {
	span, kind := r.span(path, params.Range), protocol.CodeActionKindRefactorExtract
	wanted := params.allows(kind) && (span.Start < span.End || params.Context.TriggerKind != triggeredByCursor)
	if !wanted || !r.client.lists("workspace.workspaceEdit.resourceOperations", protocol.ResourceOperationKindCreate) || !filepath.IsAbs(path) {
		return nil, nil
	}
	names := extract.Selected(r.snapshot, path, span)
	if names == nil || r.awaitDisk() != nil { // the new file's name must be free
		return nil, nil
	}
	x, err := extract.Resources(r.ctx, r.snapshot, path, names)
	if obstacle, ok := errors.AsType[extract.Obstacle](err); ok {
		return r.disabled(extractTitle, kind, obstacle.Error()), nil
	} else if err != nil {
		return nil, err
	}
	action := protocol.CodeAction{Title: fmt.Sprintf("%s, %s", extractTitle, filepath.Base(x.File)), Kind: &kind}
	// Neovim takes the list that creating a file needs, though it does not say so.
	if action.Edit, err = r.editsAs(true, edit.Set{path: x.Edits}); err != nil {
		return nil, err
	}
	fill := protocol.TextDocumentEdit{Edits: []any{protocol.TextEdit{NewText: x.Text}}}
	fill.TextDocument.URI = uriOf(x.File)
	action.Edit.DocumentChanges = append([]any{protocol.CreateFile{Kind: "create", URI: uriOf(x.File)}, fill}, action.Edit.DocumentChanges...)
	if !x.Impact.IsNone() {
		action.Title += " (an update " + x.Impact.String() + ")"
		r.askFirst(action.Edit, "An update of a deployed stack "+x.Impact.Whole())
	}
	return []protocol.CodeAction{action}, nil
}

// disabled shows why an action cannot be taken, in a client that has room for that.
func (r *request) disabled(title string, kind protocol.CodeActionKind, reason string) []protocol.CodeAction {
	if !r.client.supports("textDocument.codeAction.disabledSupport") {
		return nil
	}
	return []protocol.CodeAction{{Title: title, Kind: &kind, Disabled: &struct {
		Reason string `json:"reason"`
	}{reason}}}
}

// askFirst has the client confirm the edits of the last file, if it can. Neovim asks for each
// file by itself, and a no for the new one alone would lose the resources.
func (r *request) askFirst(whole *protocol.WorkspaceEdit, question string) {
	if !r.client.supports("workspace.workspaceEdit.changeAnnotationSupport") {
		return
	}
	whole.ChangeAnnotations = map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
		impactAnnotation: {Label: question, NeedsConfirmation: new(true)},
	}
	edits := whole.DocumentChanges[len(whole.DocumentChanges)-1].(protocol.TextDocumentEdit).Edits
	for i, e := range edits {
		edits[i] = protocol.AnnotatedTextEdit{TextEdit: e.(protocol.TextEdit), AnnotationID: impactAnnotation}
	}
}
