package value

import "heat-ls/internal/syntax"

// ParseJSON is Python's json.loads(text).
func ParseJSON(text string) (Value, error) {
	node, err := syntax.ParseJSON(text)
	if err != nil {
		return Value{}, err
	}
	return FromNode(node), nil
}
