package describe

import (
	"maps"

	"heat-ls/internal/catalog"
	"heat-ls/internal/value"
)

// AttributeKeys returns the steps that are known to lead on from a path into an
// attribute. The one step into a list is "0".
func AttributeKeys(t *catalog.Type, path []string) catalog.Schemas {
	if t.Attributes[path[0]] == nil {
		return nil
	}
	keys := catalog.Schemas{}
	switch shape := t.AttributeAt(path); {
	case shape == nil:
	case shape.Type == value.ListProperty:
		keys["0"] = shape.Item
	default:
		maps.Copy(keys, shape.CommonKeys)
		maps.Copy(keys, shape.Keys)
	}
	return keys
}
