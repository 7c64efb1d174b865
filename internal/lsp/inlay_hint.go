package lsp

import (
	"context"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/hints"
	"heat-ls/internal/lists"
)

const (
	inlayHintMethod = "textDocument/inlayHint"
	// longestHintDelay bounds the wait for the diagnostics, which matter more than hints.
	longestHintDelay = 100 * time.Millisecond
)

func init() {
	advertise("inlayHintProvider", true)
	handle(inlayHintMethod, (*request).inlayHints)
}

// inlayHint is from LSP 3.17, which glsp lacks.
type inlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	PaddingLeft bool              `json:"paddingLeft"`
}

func (r *request) inlayHints(params *rangeParams) ([]inlayHint, error) {
	ctx, cancel := context.WithTimeout(r.ctx, longestHintDelay)
	defer cancel()
	_ = r.server.work.wait(ctx)
	path := pathOf(params.TextDocument.URI)
	return lists.Map(hints.In(r.ctx, r.snapshot, path, r.span(path, params.Range)), func(hint hints.Hint) inlayHint {
		return inlayHint{r.position(path, hint.Offset), hint.Label, true}
	}), nil
}
