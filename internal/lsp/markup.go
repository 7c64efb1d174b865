package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/describe"
)

// markup renders a description as Markdown if the client lists that among the
// formats at a capability's path, and else as plain text.
func (r *request) markup(capability string, d describe.Description) protocol.MarkupContent {
	if r.client.lists(capability, protocol.MarkupKindMarkdown) {
		return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: d.Markdown()}
	}
	return protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: d.Plain()}
}
