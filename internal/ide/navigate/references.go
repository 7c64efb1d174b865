package navigate

import (
	"maps"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/placeholder"
	"heat-ls/internal/lists"
)

// Mention is where a name, a placeholder or a file is written.
type Mention struct {
	Location
	Declares bool
}

func (o Occurrence) mention() Mention { return Mention{o.Location(), o.Word.Defines} }

func (x *Index) mentionOf(m placeholder.Mention) Mention {
	return Mention{Location{m.Place.File, x.Placeholders.Span(m)}, m.Declares}
}

// References lists where the name or the file at a cursor is written. On its
// version a template stands for itself.
func (x *Index) References(path string, offset int, withDeclarations bool) []Location {
	if link, ok := x.LinkAt(path, offset); ok {
		return x.fileReferences(link.Target)
	}
	if word, ok := x.File(path).WordAt(offset); ok && word.Site.Value().Kind == meaning.Version {
		return x.fileReferences(path)
	}
	var mentions []Mention
	if at, ok := x.At(path, offset); !ok {
		mentions = lists.Map(x.Placeholders.Family(x.Placeholders.At(path, offset)), x.mentionOf)
	} else if at.Symbols[0].Kind == meaning.Type {
		mentions = lists.Map(x.FamilyOf(at.Symbols).Occurrences, Occurrence.mention)
	} else {
		for _, symbols := range lists.Groups(at.Symbols, func(s Symbol) string { return s.Name }) { // a pattern matches several names
			mentions = append(mentions, lists.Map(x.throughLinks(symbols), Occurrence.mention)...)
		}
	}
	var locations []Location
	for _, m := range mentions {
		if withDeclarations || !m.Declares {
			locations = append(locations, m.Location)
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

// fileReferences lists the paths that lead to a file, and the types that nest it.
func (x *Index) fileReferences(target string) []Location {
	if target == "" {
		return nil
	}
	var locations []Location
	for _, path := range x.Files() {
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

// Highlights lists where the name or the file at a cursor is written in the same file.
func (x *Index) Highlights(path string, offset int) []Mention {
	var highlights []Mention
	if at, ok := x.LinkAt(path, offset); ok {
		for _, link := range x.Links(path) {
			if link.Target == at.Target && (link.Target != "" || link.Text == at.Text) {
				highlights = append(highlights, Mention{Location: Location{path, link.Span}})
			}
		}
	} else if at, ok := x.At(path, offset); ok {
		s := x.newSearch(at.Symbols[0])
		s.read(path, s.mentions)
		highlights = lists.Map(s.of(at.Symbols), Occurrence.mention)
	} else {
		for _, m := range x.Placeholders.At(path, offset) {
			inFile := slices.DeleteFunc(m.Key.Mentions(), func(m placeholder.Mention) bool { return m.Place.File != path })
			highlights = append(highlights, lists.Map(inFile, x.mentionOf)...)
		}
	}
	slices.SortStableFunc(highlights, func(a, b Mention) int { return a.Span.Start - b.Span.Start })
	return slices.CompactFunc(highlights, func(a, b Mention) bool { return a.Span == b.Span })
}
