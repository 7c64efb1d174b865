// Package baseline keeps the errors and warnings that a team has accepted, and tells which findings are new.
package baseline

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// Baseline is immutable.
type Baseline struct {
	Path    string
	entries []*Entry
	byKey   map[Key][]*Entry
	// unversioned lists, by file, the entries from version 1.
	unversioned map[string][]*Entry
}

// Entry accepts up to Count findings.
type Entry struct {
	Key
	// Severity is empty in an entry from version 1, which recorded no more than the
	// key, and so covers any severity, subject and variant.
	Severity string   `json:"severity,omitempty"`
	Subjects []string `json:"subjects,omitempty"`
	Variants []string `json:"variants,omitempty"`
	Count    int      `json:"count"`
}

// Key has no line, so that a finding which only moves is not new. File is
// relative to the baseline's folder.
type Key struct {
	File string    `json:"file"`
	Code diag.Code `json:"code"`
	Path string    `json:"path"`
}

func newBaseline(path string, entries []*Entry) *Baseline {
	unversioned := lists.Filter(entries, func(e *Entry) bool { return e.Severity == "" })
	return &Baseline{path, entries, lists.ByKey(entries, func(e *Entry) Key { return e.Key }), lists.ByKey(unversioned, func(e *Entry) string { return e.File })}
}

// Accepting returns a baseline that lists some findings, in place of the entries of the files that were judged.
func (b *Baseline) Accepting(findings []report.Finding, judged func(file string) bool) (next *Baseline, accepted int) {
	entries := slices.DeleteFunc(slices.Clone(b.entries), func(e *Entry) bool { return judged(b.absolute(e.File)) })
	equal := map[string]*Entry{}
	for _, f := range findings {
		if f.Severity == diag.Hint {
			continue
		}
		entry := &Entry{Key{b.relative(f.Place.File), f.Code, f.Path}, f.Severity.String(), f.Subjects, f.Variants, 0}
		text := fmt.Sprintf("%#v", *entry)
		if equal[text] == nil {
			equal[text], entries = entry, append(entries, entry)
		}
		equal[text].Count++
		accepted++
	}
	slices.SortStableFunc(entries, func(x, y *Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Code, y.Code), slices.Compare(x.Subjects, y.Subjects))
	})
	return newBaseline(b.Path, entries), accepted
}

// Matcher uses a baseline's entries up, one finding at a time.
type Matcher struct {
	*Baseline
	used map[*Entry]int
}

// Matcher returns one that has used no entry yet.
func (b *Baseline) Matcher() *Matcher { return &Matcher{b, map[*Entry]int{}} }

// Covers reports whether an entry is left that accepts a finding.
func (m *Matcher) Covers(f report.Finding) bool {
	if f.Severity == diag.Hint {
		return false
	}
	// The narrowest entry goes first, so that a wider one is left for the finding that needs it.
	var best *Entry
	for _, entry := range m.candidates(f) {
		if m.used[entry] < entry.Count && entry.covers(f) && (best == nil || entry.width() < best.width()) {
			best = entry
		}
	}
	if best != nil {
		m.used[best]++
	}
	return best != nil
}

// Stale lists the entries of the judged files that were not used up.
func (m *Matcher) Stale(judged func(file string) bool) []*Entry {
	return lists.Filter(m.entries, func(e *Entry) bool { return m.used[e] < e.Count && judged(m.absolute(e.File)) })
}

func (b *Baseline) candidates(f report.Finding) []*Entry {
	key := Key{b.relative(f.Place.File), f.Code, f.Path}
	candidates := b.byKey[key]
	if whole := f.Place.Path.String(); whole != f.Path { // version 1 wrote secret keys too
		candidates = slices.Concat(candidates, b.byKey[Key{key.File, key.Code, whole}])
	}
	if f.Code == diag.SampleEnvironment { // version 1 listed what this now stands for
		for _, note := range f.Notes {
			candidates = slices.Concat(candidates, b.unversioned[b.relative(note.File)])
		}
	}
	return candidates
}

// covers reports whether a finding at the entry's key says no more than was recorded.
func (e *Entry) covers(f report.Finding) bool {
	within := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
	}
	return e.Severity == "" || (e.Severity == diag.Error.String() || f.Severity != diag.Error) &&
		within(f.Subjects, e.Subjects) && (len(f.Subjects) > 0 || len(e.Subjects) == 0) && (e.Variants == nil || within(f.Variants, e.Variants))
}

func (e *Entry) width() int {
	if e.Severity == "" {
		return math.MaxInt
	}
	return len(e.Subjects) + len(e.Variants) + int(value.Bit(e.Severity == diag.Error.String()))
}

func (b *Baseline) relative(path string) string { return wording.PathFrom(filepath.Dir(b.Path), path) }

func (b *Baseline) absolute(file string) string {
	return filepath.Join(filepath.Dir(b.Path), filepath.FromSlash(file))
}
