package lsp

import (
	"errors"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/navigate"
)

func init() {
	advertise("definitionProvider", true)
	handle("textDocument/definition", (*request).definition)
	advertise("referencesProvider", true)
	handle("textDocument/references", (*request).references)
	advertise("documentHighlightProvider", true)
	handle("textDocument/documentHighlight", (*request).documentHighlight)
	advertise("documentLinkProvider", protocol.DocumentLinkOptions{})
	handle("textDocument/documentLink", (*request).documentLink)
}

func (r *request) index() *navigate.Index { return navigate.NewIndex(r.ctx, r.snapshot) }

// awaitWorkspace moves a request that must see every file on to the state in which
// the folders have been read.
func (r *request) awaitWorkspace() error {
	if r.snapshot.Loaded() {
		return nil
	}
	if err := r.server.work.wait(r.ctx); err != nil {
		return err
	}
	return r.catchUp()
}

// catchUp moves a request on to the present state, unless the user has typed since.
func (r *request) catchUp() error {
	r.server.mu.Lock()
	present := r.server.state()
	r.server.mu.Unlock()
	for path, then := range r.documents {
		if now := present.documents[path]; now != nil && now.version != then.version {
			return errors.New("a file was edited while the workspace was being read; try again")
		}
	}
	r.state = present
	return nil
}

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
	if err := r.awaitWorkspace(); err != nil {
		return nil, err
	}
	path, offset := r.at(params.TextDocumentPositionParams)
	return r.locations(r.index().References(path, offset, params.Context.IncludeDeclaration)), nil
}

func (r *request) locations(found []navigate.Location) []protocol.Location {
	locations := make([]protocol.Location, len(found))
	for i, l := range found {
		locations[i] = r.location(l.File, l.Span)
	}
	return locations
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
