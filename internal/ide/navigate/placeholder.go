package navigate

import (
	"heat-ls/internal/ide/lists"
	"heat-ls/internal/ide/placeholder"
)

// mentionLocation returns where a placeholder's name is written.
func (x *Index) mentionLocation(m placeholder.Mention) Location {
	return Location{m.Place.File, x.Placeholders.Span(m)}
}

// placeholderKeys lists the keys that replace the text at some mentions.
func (x *Index) placeholderKeys(at []placeholder.Mention) (keys []Location) {
	for _, m := range at {
		keys = append(keys, x.mentionLocation(m.Key.Declaration()))
	}
	return lists.Distinct(keys)
}

func (x *Index) placeholderReferences(path string, offset int, withDeclarations bool) (locations []Location) {
	at := x.Placeholders.At(path, offset)
	if len(at) == 0 {
		return nil
	}
	for _, m := range x.Placeholders.Family(at) {
		if withDeclarations || !m.Declares {
			locations = append(locations, x.mentionLocation(m))
		}
	}
	return sortedLocations(locations)
}

func (x *Index) placeholderHighlights(path string, offset int) (highlights []Highlight) {
	for _, m := range x.Placeholders.At(path, offset) {
		for _, other := range append(m.Key.Uses(), m.Key.Declaration()) {
			if other.Place.File == path {
				highlights = append(highlights, Highlight{x.Placeholders.Span(other), other.Declares})
			}
		}
	}
	return highlights
}
