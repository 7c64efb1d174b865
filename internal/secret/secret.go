// Package secret knows which parameters, values and spans of text are secret.
//
// Analysis marks what comes from a hidden parameter. All that feeds one is as
// secret, and so is what else is made of that. This package works those out from
// the calls, only as far as a question needs, and they are left out when something
// is shown. Evaluation never hears of them, so they switch no check off.
package secret

import (
	"slices"
	"sync"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Secrets answers for one state of the files. It is safe for concurrent use.
type Secrets struct {
	mu    sync.Mutex
	found *discover.Result

	feeding, deriving        search
	spans                    memo.Map[definition, []syntax.Span]
	near                     memo.Map[syntax.Place, []syntax.Span]
	calls                    memo.Map[string, map[string][]callee]
	neighbours, environments memo.Map[string, []string]
	files                    memo.Map[string, *files.File]
	nearWork                 map[string]int
	// meantNames are those of the parameters that are hidden only by intent.
	meantNames func() map[string]bool
	// brokenEnvironments holds their texts.
	brokenEnvironments func() []string
}

// New returns the secrets of some files, having looked at nothing yet.
func New(found *discover.Result) *Secrets {
	s := &Secrets{found: found, nearWork: map[string]int{}}
	s.meantNames, s.brokenEnvironments = sync.OnceValue(s.findMeantNames), sync.OnceValue(s.findBrokenEnvironments)
	return s
}

// Parameter reports whether a template's parameter is hidden, or feeds one that is.
func (s *Secrets) Parameter(file, name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.parameterFeeds(file, name)
}

// Spans lists the text of a file that must not be shown. The spans may overlap.
func (s *Secrets) Spans(file string) []syntax.Span {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spansOf(definition{file: file})
}

// SpansAround lists those that may touch a place, at far less cost.
func (s *Secrets) SpansAround(place syntax.Place) []syntax.Span {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spansAround(place)
}

// At reports whether any of the text at a place is secret.
func (s *Secrets) At(place syntax.Place) bool {
	s.mu.Lock()
	defer s.mu.Unlock()

	spans := s.spansAround(place)
	if len(spans) == 0 {
		return false
	}
	doc := s.found.Doc(place.File)
	node := doc.Node(place.Path)
	return overlaps(spans, doc.Range(place)) || node != nil && doc.Anchored(node) != node && s.holdsSecret(place)
}

func overlaps(spans []syntax.Span, span syntax.Span) bool {
	return slices.ContainsFunc(spans, func(secret syntax.Span) bool { return secret.Start < span.End && span.Start < secret.End })
}

// PublicPath returns a place's path down to the first key that is secret.
func (s *Secrets) PublicPath(place syntax.Place) *syntax.Path {
	s.mu.Lock()
	defer s.mu.Unlock()
	public := place.Path
	if spans := s.spansAround(place); len(spans) > 0 {
		doc := s.found.Doc(place.File)
		for path := place.Path; path != nil; path = path.Parent {
			if entry := doc.Entry(path); entry != nil && overlaps(spans, entry.Key.Span) {
				public = path.Parent
			}
		}
	}
	return public
}

// Hide returns v with each part marked hidden that its origin shows to be secret.
func (s *Secrets) Hide(v value.Value) value.Value {
	s.mu.Lock()
	defer s.mu.Unlock()
	v, _ = (&hiding{Secrets: s}).hide(v)
	return v
}

// IsSecret reports whether any part of a value must not be shown.
func (s *Secrets) IsSecret(v value.Value) bool { return s.Hide(v).DeepMarks()&value.Hidden != 0 }

// hiding is one walk through a value and what it was computed from.
type hiding struct {
	*Secrets
	// arguments holds, for those of a call, whether they have a secret that is not marked.
	arguments memo.Map[*value.Value, bool]
}

func (h *hiding) hide(v value.Value) (hidden value.Value, changed bool) {
	if v.Marks()&value.Hidden != 0 {
		return v, false
	}
	whole, parts := h.judge(v)
	if whole {
		return v.Marked(value.Hidden), true
	}
	if !parts {
		return v, false
	}
	each := func(part value.Value) value.Value {
		part, more := h.hide(part)
		changed = changed || more
		return part
	}
	if v.Len() > 0 {
		hidden = v.MapItems(each)
	}
	for _, alternative := range v.Alternatives() {
		each(alternative)
		hidden = v.Marked(value.Hidden)
	}
	if !changed {
		return v, false
	}
	return hidden, true
}

// judge says whether a value is secret as a whole, and if not, whether a part may be.
func (h *hiding) judge(v value.Value) (whole, parts bool) {
	origin := v.Origin()
	if origin == nil {
		return false, true
	}
	file := origin.Place.File
	if origin.Source == value.Assembled && v.Is(value.String) { // a collection that has become text
		return h.derives(origin.Place), false
	}
	if origin.IsWritten() {
		return h.judgeWritten(v, origin.Place)
	}
	// What only the cloud knows gives nothing away.
	blank := v.IsUnknown() && v.Alternatives() == nil && origin.Arguments == nil
	switch {
	case file == "":
		return false, true
	case origin.Source == value.Parameter:
		return h.parameterDerives(file, origin.Name) || !blank && h.placeFeeds(origin.Place), false
	case blank:
		return false, false
	case h.placeFeeds(origin.Place):
		return true, false
	case origin.Source == value.Attribute:
		return h.attributeDerives(file, origin.Name, lists.Map(origin.Steps.Steps(), func(step syntax.Step) string { return step.Key })), false
	case origin.Arguments == nil:
		return false, true
	case origin.Name == "get_file" && h.fileIsSecret(file, origin.Arguments.Str()):
		return true, false
	}
	return h.arguments.Get(origin.Arguments, func() bool {
		_, secret := h.hide(*origin.Arguments)
		return secret
	}), false
}

func (h *hiding) judgeWritten(v value.Value, place syntax.Place) (whole, parts bool) {
	assembled := v.Origin().Source == value.Assembled
	spans := h.spansAround(place)
	if len(spans) == 0 {
		return false, assembled
	}
	doc := h.found.Doc(place.File)
	node := doc.Node(place.Path)
	if node == nil {
		return overlaps(spans, doc.Range(place)), assembled
	}
	written := doc.Anchored(node).Span
	if node.Len() == 0 || v.Len() == 0 && !assembled {
		return overlaps(spans, written), false
	}
	return slices.ContainsFunc(spans, func(span syntax.Span) bool { return holds(span, written) }) ||
		slices.ContainsFunc(node.Entries(), func(entry syntax.Entry) bool { return overlaps(spans, entry.Key.Span) }), true
}

// fileIsSecret reports whether what get_file reads gives parameters their values, or is a template with a secret in it.
func (s *Secrets) fileIsSecret(from, reference string) bool {
	path, ok := s.found.Locate(from, "", reference)
	if !ok {
		return false
	}
	kind := s.found.Kind(path)
	return kind == files.Environment || kind == files.Settings || s.fileFeeds(path) || kind == files.Template && len(s.spansOf(definition{file: path})) > 0
}
