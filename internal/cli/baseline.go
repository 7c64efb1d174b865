package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/workspace"
)

const baselineVersion = 1

type baselineFile struct {
	Version  int             `json:"version"`
	Findings []baselineEntry `json:"findings"`
}

type baselineEntry struct {
	baselineKey
	Count int `json:"count"`
}

// baselineKey has no line, so that a finding which only moves is not new. File is
// relative to the baseline's folder.
type baselineKey struct {
	File string    `json:"file"`
	Code diag.Code `json:"code"`
	Path string    `json:"path"`
}

// baseline counts the errors and warnings that are accepted.
type baseline struct {
	folder string
	counts map[baselineKey]int
}

// applyBaseline takes the accepted findings out of a report. With write, it first
// accepts all that the report has; what is listed for other files stays.
func (a *app) applyBaseline(s *session, report *workspace.Report, name string, write bool) error {
	path := s.absolute(name)
	b, err := readBaseline(path)
	if errors.Is(err, fs.ErrNotExist) && !write {
		return fmt.Errorf("the baseline %s does not exist; --write-baseline makes it", name)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the baseline %s %w", name, err)
	}
	// An entry can be judged only if its file was checked, or is gone.
	judged := func(key baselineKey) bool {
		file := filepath.Join(b.folder, filepath.FromSlash(key.File))
		_, checked := slices.BinarySearch(report.Files, file)
		return checked || s.File(file).Unreadable != ""
	}

	if write {
		maps.DeleteFunc(b.counts, func(key baselineKey, _ int) bool { return judged(key) })
		accepted := 0
		for _, f := range report.Findings {
			if f.Severity != diag.Hint {
				b.counts[b.keyOf(f)]++
				accepted++
			}
		}
		if err := b.write(path); err != nil {
			return fmt.Errorf("cannot write the baseline %s: %w", name, err)
		}
		a.note("wrote %s to %s", counted(accepted, "finding"), name)
	}

	report.Findings = slices.DeleteFunc(report.Findings, func(f workspace.Finding) bool {
		key := b.keyOf(f)
		if f.Severity == diag.Hint || b.counts[key] == 0 {
			return false
		}
		b.counts[key]--
		return true
	})
	for _, entry := range b.entries() {
		if judged(entry.baselineKey) {
			a.note("stale in %s: %s no longer has %s at %s; --write-baseline drops it", name, entry.File, entry.Code, cmp.Or(entry.Path, "the top"))
		}
	}
	return nil
}

// readBaseline gives an empty baseline along with any error.
func readBaseline(path string) (*baseline, error) {
	b := &baseline{filepath.Dir(path), map[baselineKey]int{}}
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
	case file.Version != baselineVersion:
		return b, errors.New("is not one that heat-ls wrote: it has no version")
	}
	for _, entry := range file.Findings {
		b.counts[entry.baselineKey] += max(entry.Count, 1)
	}
	return b, nil
}

func (b *baseline) keyOf(f workspace.Finding) baselineKey {
	file, err := filepath.Rel(b.folder, f.Place.File)
	if err != nil {
		file = f.Place.File
	}
	return baselineKey{filepath.ToSlash(file), f.Code, f.Place.Path.String()}
}

func (b *baseline) entries() []baselineEntry {
	entries := []baselineEntry{}
	for key, count := range b.counts {
		if count > 0 {
			entries = append(entries, baselineEntry{key, count})
		}
	}
	slices.SortFunc(entries, func(x, y baselineEntry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Code, y.Code))
	})
	return entries
}

func (b *baseline) write(path string) error {
	var text bytes.Buffer
	if err := writeJSON(&text, baselineFile{baselineVersion, b.entries()}); err != nil {
		return err
	}
	return workspace.WriteFile(path, text.Bytes())
}
