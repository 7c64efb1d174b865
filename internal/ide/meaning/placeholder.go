package meaning

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

// Placeholder is a stretch of a string that a str_replace or a repeat replaces.
type Placeholder struct {
	Span syntax.Span
	// Site is what takes its place: a value, or for a repeat the list of them.
	Site *Site
}

// Placeholders lists, in the order of the text, those of the calls around a key or a scalar.
func (w Word) Placeholders() []Placeholder {
	site := w.Site
	if w.OnKey {
		site = site.Parent
	}
	sites := site.replacements()
	if len(sites) == 0 || w.Kind != Data || w.Node.Kind != syntax.String || w.Node.Style == syntax.Alias {
		return nil
	}
	slices.SortStableFunc(sites, func(a, b *Site) int { return cmp.Compare(len(b.name()), len(a.name())) })
	var found []Placeholder
	span := w.Span()
	text := w.Site.File.Doc.Source(span)
	taken := make([]bool, len(text))
	for _, entry := range sites {
		name := entry.name()
		for from := 0; name != ""; {
			index := strings.Index(text[from:], name)
			if index < 0 {
				break
			}
			start, end := from+index, from+index+len(name)
			if from = start + 1; !slices.Contains(taken[start:end], true) {
				copy(taken[start:end], slices.Repeat([]bool{true}, len(name)))
				found = append(found, Placeholder{syntax.Span{Start: span.Start + start, End: span.Start + end}, entry})
			}
		}
	}
	slices.SortFunc(found, func(a, b Placeholder) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// replacements lists the entries that define placeholders for the site: those of a
// str_replace whose template it is, and of each repeat whose template it is in.
func (s *Site) replacements() []*Site {
	var sites []*Site
	for part := s; part.Call != nil; part = part.Parent {
		argument, f := part.Parent, part.Call.Function
		if argument.Parent != part.Call {
			continue
		}
		var table *Site
		switch isTemplate := !part.Path.IsIndex() && part.name() == "template"; {
		case f.Role == functions.Substitutes && part == s && isTemplate:
			table = argument.Entry("params")
		case f.Role == functions.Substitutes && part == s && part.Path.Index == 1:
			table = argument.Item(0)
		case f.Name == "repeat" && isTemplate:
			table = argument.Entry("for_each")
		}
		if table != nil && table.Node != nil && table.Function == nil {
			for _, entry := range table.Node.Entries() {
				sites = append(sites, table.child(syntax.Step{Key: entry.Name, Index: -1}, entry.Key, entry.Value))
			}
		}
	}
	return sites
}
