package complete

import (
	"cmp"
	"strings"

	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/inventory"
)

// cloudNames suggests what the project has in its cloud. What shares its name with another is given by its ID.
func cloudNames(site *meaning.Site) []suggestion {
	kind, inventories := site.CloudName()
	if kind == nil || site.Shape == meaning.ListShape {
		return nil
	}
	var all []suggestion
	for _, pulled := range inventories {
		for _, entry := range kind.All(pulled) {
			label, text := entry.Name, entry.Name
			if found, outcome := kind.Find(pulled, entry.Name); outcome != inventory.Found || found[0] != entry {
				label, text = strings.TrimSpace(entry.Name+" "+entry.ID), entry.ID
			}
			about := func() describe.Description { return describe.CloudName(kind, text, inventories) }
			all = append(all, suggestion{label: label, detail: cmp.Or(entry.Facts, kind.Noun), kind: Value, about: about, text: scalar(word, text), intrusive: true})
		}
	}
	return distinct(all)
}
