package navigate

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// find lists the occurrences in the wanted words of a file.
func (x *Index) find(f *meaning.File, wanted func(meaning.Candidate) bool) (found []Occurrence) {
	for _, word := range f.Find(wanted) {
		if x.ctx.Err() == nil {
			found = append(found, x.Occurrences(word)...)
		}
	}
	return found
}

// At returns the name that a cursor touches, with all that it means anywhere.
func (x *Index) At(path string, offset int) (at Occurrence, ok bool) {
	word, ok := x.File(path).TypedWordAt(offset)
	if !ok {
		return at, false
	}
	for _, o := range x.find(word.Site.File, func(c meaning.Candidate) bool { return c.Node == word.Node }) {
		switch {
		case !o.Location().Span.Touches(offset):
		case at.Symbols == nil:
			at = o
		case o.Symbols[0].Kind == at.Symbols[0].Kind:
			at.Symbols = lists.Distinct(slices.Concat(at.Symbols, o.Symbols))
		}
	}
	return at, at.Symbols != nil
}

// search gathers the occurrences of one kind and name, file by file.
type search struct {
	*Index
	kind   meaning.Kind
	name   string
	byFile map[string][]Occurrence
	// whole are the files in which every word was looked at.
	whole map[string]bool
}

func (x *Index) newSearch(like Symbol) *search {
	return &search{x, like.Kind, like.Name, map[string][]Occurrence{}, map[string]bool{}}
}

// readWhole looks at every word of a file.
func (s *search) readWhole(path string) {
	if !s.whole[path] && !s.Snapshot.File(path).Outside {
		s.whole[path] = true
		s.read(path, s.mentions)
	}
}

// readWorkspace looks in every file, at the words that can mean another file's symbol.
func (s *search) readWorkspace() {
	if s.kind == meaning.Condition || s.kind == meaning.Mapping {
		return
	}
	for _, path := range s.Files() {
		if t := s.File(path).Template; t == nil || s.kind == meaning.Type {
			s.readWhole(path)
		} else if !s.whole[path] {
			s.read(path, func(c meaning.Candidate) bool { return s.mentions(c) && s.mayReachOut(c, t.Dialect.Resources) })
		}
	}
}

func (s *search) read(path string, wanted func(meaning.Candidate) bool) {
	s.byFile[path] = slices.DeleteFunc(s.find(s.File(path), wanted), func(o Occurrence) bool {
		return o.Symbols[0].Kind != s.kind || o.Name != s.name && !o.IsPattern
	})
}

func (s *search) mentions(c meaning.Candidate) bool {
	return c.Text == s.name ||
		strings.HasPrefix(c.Text, template.MemberPrefix) && strings.Contains(c.Text, s.name) ||
		s.kind == meaning.Resource && c.OnKey && environment.IsPattern(c.Text) && environment.Matches(c.Text, s.name)
}

// mayReachOut tells by its position whether a template's word can be a nested template's name.
func (s *search) mayReachOut(c meaning.Candidate, resourcesSection string) bool {
	const propertyDepth = 4
	isStep := !c.OnKey && len(c.Steps) > 0 && c.Steps[len(c.Steps)-1].Index > 0
	switch s.kind {
	case meaning.Parameter:
		return c.OnKey && len(c.Steps) >= propertyDepth && c.Steps[0].Key == resourcesSection
	case meaning.Resource:
		return isStep && strings.HasPrefix(c.Text, template.MemberPrefix)
	default:
		return isStep
	}
}

// of lists what was found of some symbols, by file.
func (s *search) of(symbols []Symbol) []Occurrence {
	var found []Occurrence
	for _, path := range slices.Sorted(maps.Keys(s.byFile)) {
		found = append(found, lists.Filter(s.byFile[path], func(o Occurrence) bool { return o.Means(symbols) })...)
	}
	return found
}

// Means reports whether the occurrence may mean one of some symbols.
func (o Occurrence) Means(symbols []Symbol) bool {
	return slices.ContainsFunc(o.Symbols, func(symbol Symbol) bool { return slices.Contains(symbols, symbol) })
}

// OccurrencesOf lists the occurrences of symbols that share a kind and a name.
func (x *Index) OccurrencesOf(symbols []Symbol) []Occurrence {
	s := x.newSearch(symbols[0])
	for _, symbol := range symbols {
		s.readWhole(symbol.File)
	}
	s.readWorkspace()
	return s.of(symbols)
}

// Family is the symbols that have to keep one name, and all their occurrences.
type Family struct {
	Symbols     []Symbol
	Occurrences []Occurrence
}

// FamilyOf extends symbols of one kind and name by those that share an occurrence
// or its text with them, and by the same names in other targets of a registry name.
func (x *Index) FamilyOf(symbols []Symbol) Family {
	s := x.newSearch(symbols[0])
	s.readWorkspace()
	symbols = slices.Clone(symbols)
	for done := 0; done < len(symbols); symbols = lists.Distinct(symbols) {
		for _, symbol := range symbols[done:] {
			done++
			s.readWhole(symbol.File)
			symbols = append(symbols, x.declaredIn(x.Twins(symbol.File), s.kind, s.name)...)
			if f := x.File(symbol.File); f.Kind == files.Template && (s.kind == meaning.Parameter || s.kind == meaning.Output) {
				templates, _ := x.Alternatives(f.Path)
				symbols = append(symbols, x.declaredIn(templates, s.kind, s.name)...)
			}
		}
		symbols = append(symbols, s.sharingText(lists.Distinct(slices.Clone(symbols)))...)
	}
	return Family{symbols, s.of(symbols)}
}

// sharingText lists all that is meant by the text that means some symbols.
func (s *search) sharingText(symbols []Symbol) []Symbol {
	var tied []Symbol
	for _, o := range s.of(symbols) {
		for _, other := range s.byFile[o.Word.Site.File.Path] {
			if !o.IsPattern && other.Word.Node == o.Word.Node && other.Offset == o.Offset {
				tied = append(tied, other.Symbols...)
			}
		}
	}
	return tied
}
