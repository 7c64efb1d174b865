package navigate

import (
	"slices"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/placeholder"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// Definition returns the text at a cursor and where it is declared, likeliest
// first. A registry name leads to its templates and then to its entries.
func (x *Index) Definition(path string, offset int) (origin syntax.Span, targets []Location) {
	f := x.File(path)
	if link, ok := x.LinkAt(path, offset); ok {
		return link.Span, x.tops([]string{link.Target})
	}
	if o, ok := x.At(path, offset); ok {
		if o.Symbols[0].Kind == meaning.Type {
			targets = x.tops(x.templatesNamed(o.Word))
		}
		for _, symbol := range o.Symbols {
			targets = append(targets, lists.Map(x.Declarations(symbol), x.locate)...)
		}
		return o.Location().Span, lists.Distinct(targets)
	}
	if at := x.Placeholders.At(path, offset); len(at) > 0 {
		keys := lists.Map(at, func(m placeholder.Mention) Location { return x.mentionOf(m.Key.Declaration()).Location })
		return x.Placeholders.Span(at[0]), lists.Distinct(keys)
	}
	word, isWord := f.WordAt(offset)
	switch node := word.Site.Node; {
	case isWord && word.Kind == meaning.Type && !word.OnKey:
		targets = x.tops(x.templatesNamed(word))
		for _, entry := range x.Wildcards(path, word.Name) {
			targets = append(targets, x.locate(entry.Place.AsKey()))
		}
		return word.Span(), targets
	case isWord && (word.Kind == meaning.ParameterKey || word.Kind == meaning.MappingKey):
		if place, ok := keyInValue(word); ok {
			return word.Span(), []Location{x.locate(place)}
		}
	case node != nil && node.Style == syntax.Alias && node.Span.Touches(offset):
		return node.Span, []Location{{path, f.Doc.Anchored(node).Span}}
	}
	return syntax.Span{}, nil
}

// templatesNamed lists the templates that a word which is a type may stand for.
func (x *Index) templatesNamed(word meaning.Word) []string {
	f := word.Site.File
	var templates []string
	if f.Template != nil && word.Kind == meaning.Type {
		templates = append(templates, f.Resolve(word.Name, word.Site.Definition).File)
		for _, call := range x.Snapshot.Discovery().Calls(f.Path) {
			if call.Type.Place.Path.Equal(word.Site.Path) {
				return lists.Distinct(append(templates, x.callees(call)...))
			}
		}
	}
	mapped, _ := x.resolve(f.Path, word.Name, "")
	return lists.Distinct(append(templates, mapped...))
}

// tops gives the start of each file that can be read.
func (x *Index) tops(paths []string) []Location {
	var tops []Location
	for _, path := range paths {
		if path != "" && x.Snapshot.File(path).Unreadable == "" {
			tops = append(tops, Location{File: path})
		}
	}
	return tops
}

// locate gives the text of a key without its quotes, or of a value.
func (x *Index) locate(place syntax.Place) Location {
	f := x.File(place.File)
	if entry := f.Doc.Entry(place.Path); entry != nil {
		return Location{f.Path, f.Unquoted(entry.Key)}
	}
	return Location{f.Path, f.Doc.Range(place)}
}

// keyInValue finds a step of a path in the parameter's default or in the mapping.
func keyInValue(word meaning.Word) (syntax.Place, bool) {
	f := word.Site.File
	d := f.Template.Dialect
	place := syntax.Place{File: f.Path}.Key(d.Mappings).Key(word.Site.Subject)
	if word.Kind == meaning.ParameterKey {
		place = syntax.Place{File: f.Path}.Key(d.Parameters).Key(word.Site.Subject).Key(d.ParameterKeys.Name(template.RoleDefault))
	}
	dotted := place.Path.String()
	for _, step := range append(slices.Clip(word.Site.Steps), word.Name) {
		dotted += "." + step
	}
	var ok bool
	place.Path, ok = f.Doc.Lookup(dotted)
	return place, ok
}
