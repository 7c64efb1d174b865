package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
)

func init() {
	advertise("definitionProvider", true)
	handle("textDocument/definition", (*request).definition)
	advertise("referencesProvider", true)
	handle("textDocument/references", (*request).references, (*request).awaitWorkspace)
	advertise("documentHighlightProvider", true)
	handle("textDocument/documentHighlight", (*request).documentHighlight)
	advertise("documentLinkProvider", protocol.DocumentLinkOptions{})
	handle("textDocument/documentLink", (*request).documentLink)
}

func (r *request) index() *navigate.Index { return navigate.NewIndex(r.ctx, r.snapshot) }

func (r *request) definition(params *protocol.TextDocumentPositionParams) (any, error) {
	path, offset := r.at(*params)
	origin, targets := r.index().Definition(path, offset)
	if !r.client.supports("textDocument.definition.linkSupport") {
		return r.locations(targets), nil
	}
	originRange, links := r.rangeOf(path, origin), []protocol.LocationLink{}
	for _, target := range r.locations(targets) {
		links = append(links, protocol.LocationLink{OriginSelectionRange: &originRange, TargetURI: target.URI, TargetRange: target.Range, TargetSelectionRange: target.Range})
	}
	return links, nil
}

func (r *request) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	path, offset := r.at(params.TextDocumentPositionParams)
	return r.locations(r.index().References(path, offset, params.Context.IncludeDeclaration)), nil
}

func (r *request) locations(found []navigate.Location) []protocol.Location {
	return lists.Map(found, func(l navigate.Location) protocol.Location { return r.location(l.File, l.Span) })
}

func (r *request) documentHighlight(params *protocol.TextDocumentPositionParams) ([]protocol.DocumentHighlight, error) {
	path, offset := r.at(*params)
	highlights := []protocol.DocumentHighlight{}
	for _, highlight := range r.index().Highlights(path, offset) {
		kind := protocol.DocumentHighlightKindRead
		if highlight.Declares {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: r.rangeOf(path, highlight.Span), Kind: &kind})
	}
	return highlights, nil
}

func (r *request) documentLink(params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	path := pathOf(params.TextDocument.URI)
	links := []protocol.DocumentLink{}
	for _, link := range r.index().DocumentLinks(path) {
		target := link.Text
		if link.Target != "" {
			target = r.uri(link.Target)
		}
		links = append(links, protocol.DocumentLink{Range: r.rangeOf(path, link.Span), Target: &target})
	}
	return links, nil
}
