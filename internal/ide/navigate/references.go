package navigate

import (
	"maps"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
)

// References lists where the name or the file at a cursor is written. On its
// version a template stands for itself.
func (x *Index) References(path string, offset int, withDeclarations bool) []Location {
	if link, ok := x.LinkAt(path, offset); ok {
		return x.fileReferences(link.Target)
	}
	if word, ok := x.File(path).WordAt(offset); ok && word.Site.Value().Kind == meaning.Version {
		return x.fileReferences(path)
	}
	at, ok := x.At(path, offset)
	if !ok {
		return x.placeholderReferences(path, offset, withDeclarations)
	}
	var occurrences []Occurrence
	if at.Symbols[0].Kind == meaning.Type {
		occurrences = x.FamilyOf(at.Symbols).Occurrences
	} else {
		for _, symbols := range byName(at.Symbols) {
			occurrences = append(occurrences, x.throughLinks(symbols)...)
		}
	}
	var locations []Location
	for _, o := range occurrences {
		if withDeclarations || !o.Word.Defines {
			locations = append(locations, o.Location())
		}
	}
	return sortedLocations(locations)
}

// throughLinks is OccurrencesOf with the callers that name a symbol's file by way of a link.
func (x *Index) throughLinks(symbols []Symbol) []Occurrence {
	twins := map[string]bool{}
	for _, symbol := range symbols {
		maps.Copy(twins, files.NewPathSet(x.Twins(symbol.File)...))
	}
	for _, symbol := range symbols {
		delete(twins, symbol.File)
	}
	all := slices.Concat(symbols, x.declaredIn(slices.Collect(maps.Keys(twins)), symbols[0].Kind, symbols[0].Name))
	return slices.DeleteFunc(x.OccurrencesOf(all), func(o Occurrence) bool { return twins[o.Word.Site.File.Path] })
}

// byName groups the symbols that a pattern matches.
func byName(symbols []Symbol) map[string][]Symbol {
	groups := map[string][]Symbol{}
	for _, symbol := range symbols {
		groups[symbol.Name] = append(groups[symbol.Name], symbol)
	}
	return groups
}

// fileReferences lists the paths that lead to a file, and the types that nest it.
func (x *Index) fileReferences(target string) []Location {
	if target == "" {
		return nil
	}
	var locations []Location
	for _, path := range x.paths() {
		for _, link := range x.Links(path) {
			if link.Target == target {
				locations = append(locations, Location{path, link.Span})
			}
		}
	}
	for _, nesting := range x.Callers(target) {
		for _, span := range nesting.Types {
			locations = append(locations, Location{nesting.Caller, span})
		}
	}
	return sortedLocations(locations)
}

// Highlight is an occurrence in the file that has the cursor.
type Highlight struct {
	Span     syntax.Span
	Declares bool
}

// Highlights lists where the name or the file at a cursor is written in the same file.
func (x *Index) Highlights(path string, offset int) []Highlight {
	var highlights []Highlight
	if at, ok := x.LinkAt(path, offset); ok {
		for _, link := range x.Links(path) {
			if link.Target == at.Target && (link.Target != "" || link.Text == at.Text) {
				highlights = append(highlights, Highlight{Span: link.Span})
			}
		}
	} else if at, ok := x.At(path, offset); ok {
		s := x.newSearch(at.Symbols[0])
		s.read(path, s.mentions)
		for _, o := range s.of(at.Symbols) {
			highlights = append(highlights, Highlight{o.Location().Span, o.Word.Defines})
		}
	} else {
		highlights = x.placeholderHighlights(path, offset)
	}
	slices.SortStableFunc(highlights, func(a, b Highlight) int { return a.Span.Start - b.Span.Start })
	return slices.CompactFunc(highlights, func(a, b Highlight) bool { return a.Span == b.Span })
}
