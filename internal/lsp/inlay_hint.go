package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/hints"
)

func init() {
	advertise("inlayHintProvider", true)
	handle("textDocument/inlayHint", (*request).inlayHints)
}

// rangeParams are those of a request about a part of a document.
type rangeParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
}

// inlayHint is from LSP 3.17, which glsp lacks.
type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	PaddingLeft bool              `json:"paddingLeft"`
}

func (r *request) inlayHints(params *rangeParams) ([]inlayHint, error) {
	path := pathOf(params.TextDocument.URI)
	result := []inlayHint{}
	for _, hint := range hints.In(r.ctx, r.snapshot, path, r.span(path, params.Range)) {
		result = append(result, inlayHint{r.position(path, hint.Offset), hint.Label, true})
	}
	return result, nil
}
