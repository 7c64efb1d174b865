package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/hover"
)

func init() {
	advertise("hoverProvider", true)
	handle("textDocument/hover", (*request).hover)
}

func (r *request) hover(params *protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	path, offset := r.at(*params)
	found, ok := hover.At(r.ctx, r.snapshot, path, offset)
	if lens := r.causesAt(path, offset); len(lens.Causes) > 0 {
		found.Span, found.Description, ok = lens.Span, lens.Causes.Then(found.Description), true
	}
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: r.markup("textDocument.hover.contentFormat", found.Description),
		Range:    new(r.rangeOf(path, found.Span)),
	}, nil
}
