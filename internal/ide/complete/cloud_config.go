package complete

import (
	"slices"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
)

// cloudKeys suggests the keys of a map in a cloud-config, but for the old ones.
func cloudKeys(site *meaning.Site) []suggestion {
	var all []suggestion
	for _, key := range site.CloudKeys {
		if key.Successor == "" {
			g := asKey(site)(key.Name, Property)
			g.detail = key.Type
			all = append(all, g)
		}
	}
	return all
}

// inCloudConfigText completes a text that starts with "#cloud-config" as a file of its own.
func inCloudConfigText(file *meaning.File, offset int, options Options) []Item {
	inner, start, ok := file.CloudConfigAt(offset)
	if !ok {
		return nil
	}
	items := listAt(inner, offset-start, options, suggestInText).Items
	shift := func(e edit.Edit) edit.Edit { return e.Shifted(start) }
	for i, item := range items {
		items[i].Edit, items[i].Also = shift(item.Edit), lists.Map(item.Also, shift)
	}
	return items
}

// suggestInText offers none of Heat's functions, which mean nothing in a text.
func suggestInText(file *meaning.File, s *slot) []suggestion {
	site := file.At(s.Path)
	switch {
	case s.MayBeKey && site.Shape == meaning.ListShape:
		return inList(cloudKeys(site.Item(0)))
	case s.OnKey || s.MayBeKey:
		present := s.others(site.Node)
		return slices.DeleteFunc(cloudKeys(site), func(g suggestion) bool { return present[g.label] })
	}
	return choices(site, site.Choices)
}
