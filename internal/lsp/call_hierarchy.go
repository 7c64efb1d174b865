package lsp

import (
	"path/filepath"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

func init() {
	advertise("callHierarchyProvider", true)
	handle("textDocument/prepareCallHierarchy", (*request).prepareCallHierarchy)
	handle("callHierarchy/incomingCalls", (*request).incomingCalls, (*request).awaitWorkspace)
	handle("callHierarchy/outgoingCalls", (*request).outgoingCalls, (*request).awaitWorkspace)
}

func (r *request) prepareCallHierarchy(params *protocol.TextDocumentPositionParams) ([]protocol.CallHierarchyItem, error) {
	var items []protocol.CallHierarchyItem
	for _, path := range r.index().TemplatesAt(r.at(*params)) {
		items = append(items, r.templateItem(path, r.snapshot.Discovery().NamesOf(path)))
	}
	return items, nil
}

func (r *request) incomingCalls(params *protocol.CallHierarchyIncomingCallsParams) ([]protocol.CallHierarchyIncomingCall, error) {
	return lists.Map(r.index().Callers(pathOf(params.Item.URI)), func(n navigate.Nesting) protocol.CallHierarchyIncomingCall {
		return protocol.CallHierarchyIncomingCall{From: r.templateItem(n.Caller, n.Resources), FromRanges: r.typeRanges(n)}
	}), nil
}

func (r *request) outgoingCalls(params *protocol.CallHierarchyOutgoingCallsParams) ([]protocol.CallHierarchyOutgoingCall, error) {
	return lists.Map(r.index().Callees(pathOf(params.Item.URI)), func(n navigate.Nesting) protocol.CallHierarchyOutgoingCall {
		return protocol.CallHierarchyOutgoingCall{To: r.templateItem(n.Callee, n.Resources), FromRanges: r.typeRanges(n)}
	}), nil
}

// templateItem shows a template beside the names that it goes by.
func (r *request) templateItem(path string, names []string) protocol.CallHierarchyItem {
	detail := strings.Join(names, ", ")
	return protocol.CallHierarchyItem{
		Name: filepath.Base(path), Kind: protocol.SymbolKindFile, Detail: &detail, URI: r.uri(path),
		Range: r.rangeOf(path, syntax.Span{End: len(r.snapshot.File(path).Text)}),
	}
}

func (r *request) typeRanges(n navigate.Nesting) []protocol.Range {
	return lists.Map(n.Types, func(span syntax.Span) protocol.Range { return r.rangeOf(n.Caller, span) })
}
