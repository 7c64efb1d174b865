package navigate

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// candidate is a key or a scalar whose meaning has not been asked for yet, since
// that may take the analysis of a stack.
type candidate struct {
	node  *syntax.Node
	text  string
	onKey bool
	steps []syntax.Step
}

// find lists the occurrences in the wanted words of a file. It enters aliases and merges.
func (x *Index) find(f *meaning.File, wanted func(candidate) bool) []Occurrence {
	var found []Occurrence
	try := func(c candidate) {
		if !wanted(c) || x.ctx.Err() != nil {
			return
		}
		site := f.Root()
		for _, step := range c.steps {
			site = site.Child(step)
		}
		word := site.Value()
		if c.onKey {
			word = site.Key()
		}
		found = append(found, x.Occurrences(word)...)
	}
	var visit func(*syntax.Node, []syntax.Step)
	visit = func(n *syntax.Node, steps []syntax.Step) {
		if n.Kind != syntax.Null && n.Kind < syntax.List {
			try(candidate{n, n.Text, false, steps})
		}
		for i, item := range n.Items() {
			visit(item, append(steps, syntax.Step{Index: i}))
		}
		for _, entry := range n.Entries() {
			below := append(steps, syntax.Step{Key: entry.Name, Index: -1})
			try(candidate{entry.Key, entry.Name, true, below})
			visit(entry.Value, below)
		}
	}
	if f.Doc.Root != nil {
		visit(f.Doc.Root, make([]syntax.Step, 0, 32))
	}
	return found
}

// At returns the name that a cursor touches, with all that it means anywhere.
func (x *Index) At(path string, offset int) (at Occurrence, ok bool) {
	word, ok := x.File(path).TypedWordAt(offset)
	if !ok {
		return at, false
	}
	for _, o := range x.find(word.Site.File, func(c candidate) bool { return c.node == word.Node }) {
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
			s.read(path, func(c candidate) bool { return s.mentions(c) && s.mayReachOut(c, t.Dialect.Resources) })
		}
	}
}

func (s *search) read(path string, wanted func(candidate) bool) {
	s.byFile[path] = slices.DeleteFunc(s.find(s.File(path), wanted), func(o Occurrence) bool {
		return o.Symbols[0].Kind != s.kind || o.Name != s.name && !o.IsPattern
	})
}

func (s *search) mentions(c candidate) bool {
	return c.text == s.name ||
		strings.HasPrefix(c.text, template.MemberPrefix) && strings.Contains(c.text, s.name) ||
		s.kind == meaning.Resource && c.onKey && environment.IsPattern(c.text) && environment.Matches(c.text, s.name)
}

// mayReachOut tells by its position whether a template's word can be a nested template's name.
func (s *search) mayReachOut(c candidate, resourcesSection string) bool {
	const propertyDepth = 4
	isStep := !c.onKey && len(c.steps) > 0 && c.steps[len(c.steps)-1].Index > 0
	switch s.kind {
	case meaning.Parameter:
		return c.onKey && len(c.steps) >= propertyDepth && c.steps[0].Key == resourcesSection
	case meaning.Resource:
		return isStep && strings.HasPrefix(c.text, template.MemberPrefix)
	default:
		return isStep
	}
}

// of lists what was found of some symbols, by file.
func (s *search) of(symbols []Symbol) []Occurrence {
	var found []Occurrence
	for _, path := range slices.Sorted(maps.Keys(s.byFile)) {
		for _, o := range s.byFile[path] {
			if o.Means(symbols) {
				found = append(found, o)
			}
		}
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
