package lsp

import (
	"reflect"
	"slices"
	"strings"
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
