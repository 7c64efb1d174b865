// Package placeholder finds the keys of str_replace and repeat, and the text that each
// replaces: in the call, in a script's own file, or wherever else that text is written.
package placeholder

import (
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// Key is an entry of a call's params, or of a repeat's for_each.
type Key struct {
	Name  string
	Call  *Call
	Value *functions.Expr
}

// Place returns where the key is written.
func (k *Key) Place() syntax.Place { return k.Value.Place.AsKey() }

// Mention is a key's name where it is declared or replaced.
type Mention struct {
	Key *Key
	// Place.Span is the name within a scalar, a map's key or a script.
	Place    syntax.Place
	Declares bool
}

// IsWritten reports whether the name stands at its place as it is, and is not computed there.
func (m Mention) IsWritten() bool { return m.Place.Span.End-m.Place.Span.Start == len(m.Key.Name) }

// Finder serves one request. It is not safe for concurrent use.
type Finder struct {
	open  func(path string) *meaning.File
	calls map[string][]*Call
}

// NewFinder takes a function that opens each file once.
func NewFinder(open func(path string) *meaning.File) *Finder {
	return &Finder{open: open, calls: map[string][]*Call{}}
}

// Calls lists a template's calls that replace text, outer ones first.
func (x *Finder) Calls(path string) []*Call {
	calls, done := x.calls[path]
	if f := x.open(path); !done && f.Template != nil && !f.Snapshot.File(path).Outside {
		for _, place := range callPlaces(f.Snapshot.File(path)) {
			if call := newCall(f, f.Template.Dialect.Language.Parse(f.Doc.Node(place.Path), place)); call != nil {
				calls = append(calls, call)
			}
		}
		x.calls[path] = calls
	}
	return calls
}

var callPlaces = files.Derive(func(file *files.File) (places []syntax.Place) {
	t := file.Template()
	syntax.Walk(t.Doc.Root, syntax.Place{File: file.Path}, func(v *syntax.Visit) bool {
		if t.Dialect.Language.Values.Called(v.Node).Replaces() {
			places = append(places, v.Place())
		}
		return true
	})
	return places
})

// Around lists the templates that share a stack with a file, itself first.
func (x *Finder) Around(path string) []string {
	snapshot := x.open(path).Snapshot
	all := lists.Distinct(append([]string{path}, snapshot.Discovery().Around(path)...))
	return slices.DeleteFunc(all, func(path string) bool { return snapshot.Kind(path) != files.Template })
}

// Reading lists the calls that search some text of a file, among those with a key that is wanted.
func (x *Finder) Reading(path string, wanted func(name string) bool) []*Call {
	return slices.DeleteFunc(x.callsAround(path), func(c *Call) bool {
		return !c.HasComputedKeys && !slices.ContainsFunc(c.Keys, func(k *Key) bool { return wanted(k.Name) }) || !c.Searches(path, nil)
	})
}

func (x *Finder) callsAround(path string) []*Call {
	return slices.Concat(lists.Map(x.Around(path), x.Calls)...)
}

// Span returns the text of a mention in its file.
func (x *Finder) Span(m Mention) syntax.Span {
	if m.Place.Part == syntax.AtOffsets {
		return m.Place.Span
	}
	f := x.open(m.Place.File)
	if m.Place.Part != syntax.OnKey {
		return f.Doc.Range(m.Place)
	}
	key := f.Doc.Anchored(f.Doc.Entry(m.Place.Path).Key)
	span := f.Unquoted(key)
	if f.Doc.Source(span) != key.Text {
		return span
	}
	return syntax.Span{Start: span.Start + m.Place.Span.Start, End: span.Start + m.Place.Span.End}
}

// At lists the mentions that a cursor touches, which are all of one text. There are several
// where calls share that text. A use that is also a key, as in a repeat, counts as a use.
func (x *Finder) At(path string, offset int) []Mention {
	f := x.open(path)
	if f.Snapshot.File(path).Outside {
		return nil
	}
	mayTouch := func(name string) bool {
		text := f.Doc.Text
		return strings.Contains(text[min(max(offset-len(name), 0), len(text)):min(offset+len(name), len(text))], name)
	}
	calls := x.Calls(path)
	// Only a string can be handed to a call of another template.
	if at, onKey := f.Doc.At(offset); f.Doc.IsPlainText() || !onKey && f.Doc.Node(at).Is(syntax.String) && f.At(at).Value().Kind == meaning.Data {
		calls = x.callsAround(path)
	}
	var uses, keys []Mention
	for _, call := range calls {
		for _, key := range call.Keys {
			if mayTouch(key.Name) {
				uses, keys = append(uses, key.Uses()...), append(keys, key.Declaration())
			}
		}
	}
	found := slices.DeleteFunc(append(uses, keys...), func(m Mention) bool {
		return m.Place.File != path || !m.IsWritten() || !x.Span(m).Touches(offset)
	})
	if len(found) == 0 {
		return nil
	}
	// Between two placeholders, the cursor is on the second.
	span := x.Span(found[max(0, slices.IndexFunc(found, func(m Mention) bool { return offset < x.Span(m).End }))])
	return slices.DeleteFunc(found, func(m Mention) bool { return x.Span(m) != span })
}

// Family lists all mentions of the keys that have to keep one name with some others,
// because they replace the same text or are written once.
func (x *Finder) Family(start []Mention) []Mention {
	if len(start) == 0 {
		return nil
	}
	type location struct {
		file string
		span syntax.Span
	}
	name := start[0].Key.Name
	var family []Mention
	var candidates []*Key
	joined, covered, searched := map[*Key]bool{}, map[location]bool{}, map[string]bool{}
	join := func(key *Key) {
		joined[key] = true
		for _, m := range key.Mentions() {
			family, covered[location{m.Place.File, x.Span(m)}] = append(family, m), true
			if searched[m.Place.File] {
				continue
			}
			searched[m.Place.File] = true
			for _, call := range x.callsAround(m.Place.File) {
				candidates = append(candidates, lists.Filter(call.Keys, func(k *Key) bool { return k.Name == name })...)
			}
		}
	}
	shares := func(m Mention) bool { return covered[location{m.Place.File, x.Span(m)}] }
	join(start[0].Key)
	for size := 0; size < len(joined); {
		size = len(joined)
		for _, key := range candidates {
			isMerged := func(other *Key) bool { return joined[other] && other.Name == name }
			if !joined[key] && (slices.ContainsFunc(key.Mentions(), shares) || slices.ContainsFunc(key.Call.Keys, isMerged)) {
				join(key)
			}
		}
	}
	return family
}

// Declaration returns the mention that is the key itself.
func (k *Key) Declaration() Mention {
	place := k.Place()
	place.Span = syntax.Span{End: len(k.Name)}
	return Mention{k, place, true}
}

// Uses lists where the key is replaced.
func (k *Key) Uses() []Mention {
	return lists.Map(k.Call.search().places[k.Name], func(place syntax.Place) Mention { return Mention{Key: k, Place: place} })
}

// Mentions lists the uses, and then the declaration.
func (k *Key) Mentions() []Mention { return append(k.Uses(), k.Declaration()) }

// Within lists the spans of a template's own text that its calls replace. It evaluates nothing.
func Within(f *meaning.File) (spans []syntax.Span) {
	x := NewFinder(func(string) *meaning.File { return f })
	for _, call := range x.Calls(f.Path) {
		call.writtenOnly = true
		for _, key := range call.Keys {
			for _, use := range key.Uses() {
				spans = append(spans, x.Span(use))
			}
		}
	}
	return spans
}
