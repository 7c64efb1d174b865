package lsp

import (
	"reflect"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/describe"
)

// client holds the client's capabilities as they came, since glsp's types stop at LSP 3.16.
type client map[string]any

// capability returns what stands at a dotted path, or nil.
func (c client) capability(path string) any {
	var found any = map[string]any(c)
	for key := range strings.SplitSeq(path, ".") {
		object, _ := found.(map[string]any)
		found = object[key]
	}
	return found
}

// supports reports whether a capability such as "window.workDoneProgress" is true or an object.
func (c client) supports(path string) bool {
	found := c.capability(path)
	return found != nil && found != false
}

// lists reports whether the array at a path holds a word or number of the protocol.
func (c client) lists(path string, value any) bool {
	values, _ := c.capability(path).([]any)
	wanted := reflect.ValueOf(value)
	if wanted.CanInt() {
		return slices.Contains(values, any(float64(wanted.Int())))
	}
	return slices.Contains(values, any(wanted.String()))
}

// markup renders a description as Markdown if the client lists that among the
// formats at a capability's path, and else as plain text.
func (r *request) markup(capability string, d describe.Description) protocol.MarkupContent {
	if r.client.lists(capability, protocol.MarkupKindMarkdown) {
		return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: d.Markdown()}
	}
	return protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: d.Plain()}
}
