package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/tokens"
	"heat-ls/internal/syntax"
)

func init() {
	advertise("semanticTokensProvider", protocol.SemanticTokensOptions{
		Legend: protocol.SemanticTokensLegend{TokenTypes: tokens.Classes, TokenModifiers: tokens.TraitNames},
		Full:   true,
		Range:  true,
	})
	handle("textDocument/semanticTokens/full", (*request).allTokens)
	handle("textDocument/semanticTokens/range", (*request).tokensInRange)
}

func (r *request) allTokens(params *documentParams) (protocol.SemanticTokens, error) {
	path := pathOf(params.TextDocument.URI)
	return r.tokensIn(path, syntax.Span{End: len(r.snapshot.File(path).Text)}), nil
}

func (r *request) tokensInRange(params *rangeParams) (protocol.SemanticTokens, error) {
	path := pathOf(params.TextDocument.URI)
	return r.tokensIn(path, r.span(path, params.Range)), nil
}

// tokensIn gives each token's position relative to the one before.
func (r *request) tokensIn(path string, span syntax.Span) protocol.SemanticTokens {
	data := []protocol.UInteger{}
	var last protocol.Position
	for _, token := range tokens.In(r.ctx, r.snapshot, path, span) {
		at := r.rangeOf(path, token.Span)
		if at.Start.Line != last.Line {
			last.Character = 0
		}
		data = append(data, at.Start.Line-last.Line, at.Start.Character-last.Character, at.End.Character-at.Start.Character,
			protocol.UInteger(token.Class), protocol.UInteger(token.Traits))
		last = at.Start
	}
	return protocol.SemanticTokens{Data: data}
}
