package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
)

func init() {
	advertise("documentSymbolProvider", true)
	handle("textDocument/documentSymbol", (*request).documentSymbol)
	advertise("workspaceSymbolProvider", true)
	handle("workspace/symbol", (*request).workspaceSymbol, (*request).awaitWorkspace)
	advertise("foldingRangeProvider", true)
	handle("textDocument/foldingRange", (*request).foldingRange)
	advertise("selectionRangeProvider", true)
	handle("textDocument/selectionRange", (*request).selectionRange)
}

var symbolKinds = map[meaning.Kind]protocol.SymbolKind{
	meaning.Keyword:          protocol.SymbolKindNamespace,
	meaning.Data:             protocol.SymbolKindPackage,
	meaning.Parameter:        protocol.SymbolKindVariable,
	meaning.Setting:          protocol.SymbolKindVariable,
	meaning.Resource:         protocol.SymbolKindObject,
	meaning.RegistryResource: protocol.SymbolKindObject,
	meaning.Condition:        protocol.SymbolKindBoolean,
	meaning.Output:           protocol.SymbolKindProperty,
	meaning.Mapping:          protocol.SymbolKindConstant,
	meaning.Type:             protocol.SymbolKindClass,
}

// symbolKind keeps to the protocol's first kinds, up to Array, unless the client lists more for a request.
func (r *request) symbolKind(capability string, kind meaning.Kind) protocol.SymbolKind {
	if wanted := symbolKinds[kind]; wanted <= protocol.SymbolKindArray || r.client.lists(capability+".symbolKind.valueSet", wanted) {
		return wanted
	}
	return protocol.SymbolKindField
}

func (r *request) documentSymbol(params *protocol.DocumentSymbolParams) (any, error) {
	path := pathOf(params.TextDocument.URI)
	headings := r.index().Outline(path)
	if r.client.supports("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport") {
		return r.nestedSymbols(path, headings), nil
	}
	return r.flatSymbols(path, "", headings), nil
}

func (r *request) nestedSymbols(path string, headings []navigate.Heading) []protocol.DocumentSymbol {
	return lists.Map(headings, func(h navigate.Heading) protocol.DocumentSymbol {
		return protocol.DocumentSymbol{
			Name: h.Name, Detail: &h.Detail, Kind: r.symbolKind("textDocument.documentSymbol", h.Kind),
			Range: r.rangeOf(path, h.Whole), SelectionRange: r.rangeOf(path, h.Key), Children: r.nestedSymbols(path, h.Children),
		}
	})
}

func (r *request) flatSymbols(path, container string, headings []navigate.Heading) []protocol.SymbolInformation {
	symbols := []protocol.SymbolInformation{}
	for _, h := range headings {
		symbols = append(symbols, protocol.SymbolInformation{Name: h.Name, Kind: r.symbolKind("textDocument.documentSymbol", h.Kind), Location: r.location(path, h.Whole), ContainerName: &container})
		symbols = append(symbols, r.flatSymbols(path, h.Name, h.Children)...)
	}
	return symbols
}

func (r *request) workspaceSymbol(params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	return lists.Map(r.index().Search(params.Query), func(m navigate.Match) protocol.SymbolInformation {
		return protocol.SymbolInformation{Name: m.Name, Kind: r.symbolKind("workspace.symbol", m.Kind), Location: r.location(m.File, m.Key), ContainerName: &m.Detail}
	}), nil
}

func (r *request) foldingRange(params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	ranges, comment := []protocol.FoldingRange{}, string(protocol.FoldingRangeKindComment)
	for _, fold := range r.index().Folds(pathOf(params.TextDocument.URI)) {
		folding := protocol.FoldingRange{StartLine: protocol.UInteger(fold.First), EndLine: protocol.UInteger(fold.Last)}
		if fold.IsComment {
			folding.Kind = &comment
		}
		ranges = append(ranges, folding)
	}
	return ranges, nil
}

func (r *request) selectionRange(params *protocol.SelectionRangeParams) ([]*protocol.SelectionRange, error) {
	path, index := pathOf(params.TextDocument.URI), r.index()
	if index.File(path).Kind == files.Foreign {
		return nil, nil
	}
	ranges := make([]*protocol.SelectionRange, len(params.Positions))
	for i, position := range params.Positions {
		for _, span := range slices.Backward(index.Selections(path, r.offset(path, position))) {
			ranges[i] = &protocol.SelectionRange{Range: r.rangeOf(path, span), Parent: ranges[i]}
		}
	}
	return ranges, nil
}
