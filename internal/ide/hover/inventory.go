package hover

import (
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
)

// cloudName describes the image, flavor or the like that a word names.
func cloudName(w meaning.Word) describe.Description {
	if w.OnKey || w.Kind != meaning.Data {
		return nil
	}
	if kind, inventories := w.Site.CloudName(); kind != nil {
		return describe.CloudName(kind, w.Name, inventories)
	}
	return nil
}
