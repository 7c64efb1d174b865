package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/report"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

const baselineVersion = 2

type baselineFile struct {
	Version  int              `json:"version"`
	Findings []*baselineEntry `json:"findings"`
}

type baselineEntry struct {
	baselineKey
	// Severity is empty in an entry from version 1, which recorded no more than the
	// key, and so covers any severity, subject and variant.
	Severity string   `json:"severity,omitempty"`
	Subjects []string `json:"subjects,omitempty"`
	Variants []string `json:"variants,omitempty"`
	Count    int      `json:"count"`
}

// baselineKey has no line, so that a finding which only moves is not new. File is
// relative to the baseline's folder.
type baselineKey struct {
	File string    `json:"file"`
	Code diag.Code `json:"code"`
	Path string    `json:"path"`
}

// covers reports whether a finding at the entry's key says no more than was recorded.
func (e *baselineEntry) covers(f report.Finding) bool {
	within := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
	}
	return e.Severity == "" || (e.Severity == diag.Error.String() || f.Severity != diag.Error) &&
		within(f.Subjects, e.Subjects) && (e.Variants == nil || within(f.Variants, e.Variants))
}

// baseline lists the errors and warnings that are accepted.
type baseline struct {
	folder  string
	entries []*baselineEntry
}

// applyBaseline takes the accepted findings out of a report. With write, it first
// accepts all that the report has; what is listed for other files stays.
func (a *app) applyBaseline(s *session, checked *workspace.Report, name string, write bool) error {
	path := s.absolute(name)
	b, err := readBaseline(path)
	if errors.Is(err, fs.ErrNotExist) && !write {
		return fmt.Errorf("the baseline %s does not exist; --write-baseline makes it", name)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the baseline %s %w", name, err)
	}
	// An entry can be judged only if its file was checked, or is gone.
	judged := func(e *baselineEntry) bool {
		file := filepath.Join(b.folder, filepath.FromSlash(e.File))
		_, wasChecked := slices.BinarySearch(checked.Files, file)
		return wasChecked || s.File(file).Unreadable == files.Missing
	}
	if write {
		b.entries = slices.DeleteFunc(b.entries, judged)
		accepted := b.accept(checked.Findings)
		if err := b.write(path); err != nil {
			return fmt.Errorf("cannot write the baseline %s: %w", name, err)
		}
		a.note("wrote %s to %s", counted(accepted, "finding"), name)
	}
	checked.Findings = b.uncovered(checked.Findings)
	for _, entry := range b.entries {
		if entry.Count > 0 && judged(entry) {
			a.note("stale in %s: %s no longer has %s at %s; --write-baseline drops it", name, entry.File, entry.Code, cmp.Or(entry.Path, "the top"))
		}
	}
	return nil
}

func (b *baseline) accept(findings []report.Finding) (count int) {
	equal := map[string]*baselineEntry{}
	for _, f := range findings {
		if f.Severity == diag.Hint {
			continue
		}
		entry := &baselineEntry{baselineKey{b.relative(f.Place.File), f.Code, f.Path}, f.Severity.String(), f.Subjects, f.Variants, 0}
		text := fmt.Sprintf("%#v", *entry)
		if equal[text] == nil {
			equal[text], b.entries = entry, append(b.entries, entry)
		}
		equal[text].Count++
		count++
	}
	return count
}

// uncovered returns the findings that no entry covers, and uses the entries up.
func (b *baseline) uncovered(findings []report.Finding) []report.Finding {
	byKey, unversioned := map[baselineKey][]*baselineEntry{}, map[string][]*baselineEntry{}
	for _, entry := range b.entries {
		if byKey[entry.baselineKey] = append(byKey[entry.baselineKey], entry); entry.Severity == "" {
			unversioned[entry.File] = append(unversioned[entry.File], entry)
		}
	}
	return slices.DeleteFunc(findings, func(f report.Finding) bool {
		key := baselineKey{b.relative(f.Place.File), f.Code, f.Path}
		candidates := byKey[key]
		if whole := f.Place.Path.String(); whole != f.Path { // version 1 wrote secret keys too
			candidates = slices.Concat(candidates, byKey[baselineKey{key.File, key.Code, whole}])
		}
		if f.Code == diag.SampleEnvironment { // version 1 listed what this now stands for
			for _, note := range f.Notes {
				candidates = slices.Concat(candidates, unversioned[b.relative(note.File)])
			}
		}
		// The narrowest entry goes first, so that a wider one is left for the finding that needs it.
		var best *baselineEntry
		for _, entry := range candidates {
			if f.Severity != diag.Hint && entry.Count > 0 && entry.covers(f) && (best == nil || entry.width() < best.width()) {
				best = entry
			}
		}
		if best != nil {
			best.Count--
		}
		return best != nil
	})
}

func (e *baselineEntry) width() int {
	if e.Severity == "" {
		return math.MaxInt
	}
	return len(e.Subjects) + len(e.Variants) + int(value.Bit(e.Severity == diag.Error.String()))
}

// readBaseline gives an empty baseline along with any error.
func readBaseline(path string) (*baseline, error) {
	b := &baseline{folder: filepath.Dir(path)}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return b, errors.New("is not a regular file")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return b, fmt.Errorf("cannot be read (%w)", errors.Unwrap(err))
	}
	var file baselineFile
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &file)
	switch {
	case file.Version > baselineVersion:
		return b, fmt.Errorf("has version %d, and needs a newer heat-ls", file.Version)
	case err != nil:
		return b, fmt.Errorf("is not one that heat-ls wrote (%w)", err)
	case file.Version < 1 || file.Findings == nil:
		return b, errors.New(`is not one that heat-ls wrote: it needs a "version" and "findings"`)
	case slices.ContainsFunc(file.Findings, func(e *baselineEntry) bool { return e == nil || e.File == "" || e.Code == "" }):
		return b, errors.New(`is not one that heat-ls wrote: a finding lacks its "file" or "code"`)
	}
	for _, entry := range file.Findings {
		if entry.Count = max(entry.Count, 1); file.Version == 1 {
			*entry = baselineEntry{baselineKey: entry.baselineKey, Count: entry.Count}
		}
	}
	b.entries = file.Findings
	return b, nil
}

func (b *baseline) relative(path string) string {
	if relative, err := filepath.Rel(b.folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (b *baseline) write(path string) error {
	slices.SortStableFunc(b.entries, func(x, y *baselineEntry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Code, y.Code), slices.Compare(x.Subjects, y.Subjects))
	})
	var text bytes.Buffer
	if err := writeJSON(&text, baselineFile{baselineVersion, append([]*baselineEntry{}, b.entries...)}); err != nil {
		return err
	}
	return files.Write(path, text.Bytes())
}
