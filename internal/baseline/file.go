package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"heat-ls/internal/files"
)

const version = 2

// ErrEmpty is for a file that can be overwritten without loss.
var ErrEmpty = errors.New("is empty; --write-baseline fills it")

type file struct {
	Version  int      `json:"version"`
	Findings []*Entry `json:"findings"`
}

// Read reads a baseline of any size from the disk. Along with an error, which
// completes the sentence "the baseline ...", it gives an empty one.
func Read(path string) (*Baseline, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return newBaseline(path, nil), errors.New("is not a regular file")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return newBaseline(path, nil), fmt.Errorf("cannot be read (%w)", errors.Unwrap(err))
	}
	return Parse(path, text)
}

// Parse is Read for a text that is at hand.
func Parse(path string, text []byte) (*Baseline, error) {
	var f file
	empty := newBaseline(path, nil)
	err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &f)
	switch {
	case len(text) == 0:
		return empty, ErrEmpty
	case f.Version > version:
		return empty, fmt.Errorf("has version %d, and needs a newer heat-ls", f.Version)
	case err != nil:
		return empty, fmt.Errorf("is not one that heat-ls wrote (%w)", err)
	case f.Version < 1 || f.Findings == nil:
		return empty, errors.New(`is not one that heat-ls wrote: it needs a "version" and "findings"`)
	case slices.ContainsFunc(f.Findings, func(e *Entry) bool { return e == nil || e.File == "" || e.Code == "" }):
		return empty, errors.New(`is not one that heat-ls wrote: a finding lacks its "file" or "code"`)
	}
	for _, entry := range f.Findings {
		if entry.Count = max(entry.Count, 1); f.Version == 1 {
			*entry = Entry{Key: entry.Key, Count: entry.Count}
		}
	}
	return newBaseline(path, f.Findings), nil
}

// Write saves the baseline at its path.
func (b *Baseline) Write() error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(file{version, append([]*Entry{}, b.entries...)}); err != nil {
		return err
	}
	return files.Write(b.Path, text.Bytes())
}
