package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/signature"
)

func init() {
	advertise("signatureHelpProvider", protocol.SignatureHelpOptions{TriggerCharacters: []string{"[", ","}, RetriggerCharacters: []string{":", "]", "}"}})
	handle("textDocument/signatureHelp", (*request).signatureHelp)
}

func (r *request) signatureHelp(params *protocol.TextDocumentPositionParams) (*protocol.SignatureHelp, error) {
	path, offset := r.at(*params)
	help, ok := signature.At(r.ctx, r.snapshot, path, offset)
	if !ok {
		return nil, nil
	}
	// A documentation string that is not markup is plain text to every client.
	info := protocol.SignatureInformation{Label: help.Function.Signature, Documentation: help.Function.Summary}
	for _, part := range help.Parts {
		var label any = info.Label[part.Span.Start:part.Span.End]
		if r.client.supports("textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport") {
			label = []int{part.Span.Start, part.Span.End}
		}
		info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: label, Documentation: part.Summary})
	}
	active := help.Active
	if active < 0 {
		active = len(help.Parts) // LSP 3.17 has no way to say "none", but editors take this for it
	}
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{info}, ActiveParameter: new(protocol.UInteger(active))}, nil
}
