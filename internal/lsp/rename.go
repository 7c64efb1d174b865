package lsp

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/rename"
	"heat-ls/internal/lists"
)

func init() {
	advertise("renameProvider", protocol.RenameOptions{PrepareProvider: new(true)})
	handle("textDocument/prepareRename", (*request).prepareRename, (*request).awaitWorkspace)
	handle("textDocument/rename", (*request).rename, (*request).awaitDisk)
	// Any file can be the target of a get_file.
	everything := protocol.FileOperationFilter{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}
	advertise("workspace.fileOperations.willRename", protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{everything}})
	handle("workspace/willRenameFiles", (*request).willRenameFiles, (*request).awaitDisk)
}

func (r *request) prepareRename(params *protocol.TextDocumentPositionParams) (*protocol.RangeWithPlaceholder, error) {
	path, offset := r.at(*params)
	name, span, err := rename.Prepare(r.ctx, r.snapshot, path, offset)
	return &protocol.RangeWithPlaceholder{Range: r.rangeOf(path, span), Placeholder: name}, err
}

func (r *request) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	path, offset := r.at(params.TextDocumentPositionParams)
	result, err := rename.Symbol(r.ctx, r.snapshot, path, offset, params.NewName)
	if err != nil {
		return nil, err
	}
	r.tellNotes(result)
	return r.workspaceEdit(result.Edits)
}

// tellNotes uses a message. A change annotation would be shown only if it asked for
// confirmation, and VS Code then opens a preview in which no edit is ticked.
func (r *request) tellNotes(result rename.Result) {
	if len(result.Notes) > 0 {
		r.server.warn(strings.Join(result.Notes, " "))
	}
}

func (r *request) willRenameFiles(params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	moves := lists.Map(params.Files, func(file protocol.FileRename) rename.Move {
		return rename.Move{From: pathOf(file.OldURI), To: pathOf(file.NewURI)}
	})
	result := rename.Files(r.ctx, r.snapshot, moves)
	r.tellNotes(result)
	if len(result.Edits) == 0 {
		return nil, nil
	}
	return r.workspaceEdit(result.Edits)
}
