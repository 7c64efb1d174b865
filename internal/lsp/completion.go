package lsp

import (
	"encoding/json"
	"fmt"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/complete"
)

func init() {
	handle("textDocument/completion", (*request).completion)
	handle("completionItem/resolve", (*request).resolveCompletion)
	advertise("completionProvider", protocol.CompletionOptions{ResolveProvider: new(true), TriggerCharacters: []string{" ", ":", "/", ".", "%", `"`}})
}

const itemCapabilities = "textDocument.completion.completionItem."

var completionKinds = map[complete.Kind]protocol.CompletionItemKind{
	complete.Keyword:   protocol.CompletionItemKindKeyword,
	complete.Property:  protocol.CompletionItemKindProperty,
	complete.Attribute: protocol.CompletionItemKindField,
	complete.Type:      protocol.CompletionItemKindClass,
	complete.Function:  protocol.CompletionItemKindFunction,
	complete.Parameter: protocol.CompletionItemKindVariable,
	complete.Reference: protocol.CompletionItemKindReference,
	complete.Value:     protocol.CompletionItemKindValue,
	complete.File:      protocol.CompletionItemKindFile,
	complete.Folder:    protocol.CompletionItemKindFolder,
	complete.Skeleton:  protocol.CompletionItemKindSnippet,
}

func (r *request) completion(params *protocol.CompletionParams) (protocol.CompletionList, error) {
	path, offset := r.at(params.TextDocumentPositionParams)
	list := complete.At(r.ctx, r.snapshot, path, offset, complete.Options{
		Snippets: r.client.supports(itemCapabilities + "snippetSupport"),
		// No capability says that ranges are honoured; the editors known to do so have this one.
		KeepsRest: !r.client.supports(itemCapabilities + "insertTextModeSupport"),
		AsksLater: r.client.lists(itemCapabilities+"resolveSupport.properties", "documentation"),
		Unasked:   params.Context != nil && params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter,
	})
	items := make([]protocol.CompletionItem, len(list.Items))
	for i, item := range list.Items {
		items[i] = r.completionItem(path, item)
		items[i].SortText = new(fmt.Sprintf("%04d", i))
		if item.Undocumented {
			items[i].Data = params.TextDocumentPositionParams
		}
	}
	return protocol.CompletionList{IsIncomplete: list.Incomplete, Items: items}, nil
}

// resolveCompletion adds the documentation to an item whose data says where it was offered.
func (r *request) resolveCompletion(raw *json.RawMessage) (map[string]any, error) {
	item, err := decode[map[string]any](raw)
	if err != nil {
		return nil, err
	}
	if offered, err := decode[offeredItem](raw); err == nil && offered.Data != nil {
		path, offset := r.at(*offered.Data)
		if about := complete.Documentation(r.ctx, r.snapshot, path, offset, offered.Label); len(about) > 0 {
			(*item)["documentation"] = r.markup(itemCapabilities+"documentationFormat", about)
		}
	}
	return *item, nil
}

type offeredItem struct {
	Label string
	Data  *protocol.TextDocumentPositionParams
}

func (r *request) completionItem(path string, item complete.Item) protocol.CompletionItem {
	result := protocol.CompletionItem{
		Label: item.Label, Kind: new(completionKinds[item.Kind]), FilterText: &item.Filter,
		TextEdit: r.textEdits(path, item.Edit)[0], AdditionalTextEdits: r.textEdits(path, item.Also...),
	}
	if item.Detail != "" {
		result.Detail = &item.Detail
	}
	if len(item.Documentation) > 0 {
		result.Documentation = r.markup(itemCapabilities+"documentationFormat", item.Documentation)
	}
	if item.Kind == complete.Folder && !r.client.lists("textDocument.completion.completionItemKind.valueSet", protocol.CompletionItemKindFolder) {
		result.Kind = new(protocol.CompletionItemKindFile)
	}
	if item.Deprecated && r.client.lists(itemCapabilities+"tagSupport.valueSet", protocol.CompletionItemTagDeprecated) {
		result.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	}
	if item.IsSnippet {
		result.InsertTextFormat = new(protocol.InsertTextFormatSnippet)
		if r.client.lists(itemCapabilities+"insertTextModeSupport.valueSet", protocol.InsertTextModeAdjustIndentation) {
			result.InsertTextMode = new(protocol.InsertTextModeAdjustIndentation)
		}
	}
	// The command is VS Code's own, and other editors complain of one that they lack.
	if item.Continues && r.client.supports("experimental.triggerSuggest") {
		result.Command = &protocol.Command{Title: "Suggest", Command: "editor.action.triggerSuggest"}
	}
	return result
}
