// Package workspace does all of heat-ls's file I/O, and works out which stacks a
// set of files makes: who calls whom, and which environment belongs to which
// template.
//
// A [Workspace] takes changes. Each is cheap, does no I/O, and gives a new
// [Snapshot], which answers every question and reads and analyses only what the
// question needs. Paths are absolute and clean, except that a buffer which was
// never saved may have any name.
package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"heat-ls/internal/analysis"
	"heat-ls/internal/workspace/settings"
)

// Options are what the command line or the editor chooses. They beat the settings file.
type Options struct {
	// Release names the catalog, or is "".
	Release string
	// Variant selects, in each stack of the settings that has it, one variant. It
	// is written "variant" or "stack/variant".
	Variant string
	// Isolated turns off the settings file and discovery: each template is a root.
	Isolated bool
	// Environments and Arguments are -e and -P. They make a root of each template
	// that is named; where none is, they go to the roots that they fit best.
	Environments []string
	Arguments    []analysis.Argument
	// Named are the files and folders on the command line.
	Named []string
}

// Workspace is a set of folders with unsaved buffers over them. It is safe for
// concurrent use.
type Workspace struct {
	mu      sync.Mutex
	current *Snapshot
	// loads holds, for each Load in progress, the paths that changed since it began.
	loads map[*[]string]bool
}

// New returns a workspace that has read nothing yet; see [Workspace.Load].
func New(folders []string, options Options) *Workspace {
	return &Workspace{
		loads: map[*[]string]bool{},
		current: newSnapshot(state{
			folders:   slices.Clone(folders),
			options:   options,
			disk:      newDisk(),
			inventory: &inventory{},
			engine:    newEngine(),
		}, nil),
	}
}

// Snapshot returns the present state.
func (w *Workspace) Snapshot() *Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.current
}

func (w *Workspace) change(apply func(*state)) *Snapshot {
	w.mu.Lock()
	defer w.mu.Unlock()
	next := w.current.state
	apply(&next)
	w.current = newSnapshot(next, w.current.lastPlan.Load())
	return w.current
}

// SetBuffer opens or edits a buffer, which hides the file on disk.
func (w *Workspace) SetBuffer(path, text string) *Snapshot {
	return w.change(func(s *state) { s.setBuffer(path, text) })
}

func (s *state) setBuffer(path, text string) {
	// Keeping the source of the same text keeps all that was computed from it.
	src := s.buffers[path]
	if src == nil {
		src = s.disk.cached(path)
	}
	switch {
	case src == nil:
		src = &source{File: &analysis.File{Path: path, Text: text}}
		s.settingsMayChange(path)
	case src.Text != text || src.Unreadable != "":
		src = &source{File: src.Edited(text)}
		s.settingsMayChange(path)
	}
	buffers := make(map[string]*source, len(s.buffers)+1)
	maps.Copy(buffers, s.buffers)
	buffers[path] = src
	s.buffers = buffers
}

// CloseBuffer uncovers the file on disk, which is read afresh.
func (w *Workspace) CloseBuffer(path string) *Snapshot {
	return w.change(func(s *state) {
		s.buffers = maps.Clone(s.buffers)
		delete(s.buffers, path)
		w.forget(s, []string{path})
	})
}

// FilesChanged takes note of files or whole folders that were written, created,
// moved or deleted on disk.
func (w *Workspace) FilesChanged(paths ...string) *Snapshot {
	return w.change(func(s *state) { w.forget(s, paths) })
}

func (w *Workspace) forget(s *state, paths []string) {
	changed := slices.Clone(paths)
	for _, path := range paths {
		if filepath.Base(path) == settings.FileName {
			changed = append(changed, filepath.Dir(path)) // other paths may now be excluded
		}
	}
	var dropped []string
	s.disk, dropped = s.disk.without(changed)
	s.settingsMayChange(append(dropped, paths...)...)
	s.inventory = s.inventory.after(changed)
	for since := range w.loads {
		*since = append(*since, changed...)
	}
}

// settingsMayChange drops all results if a path is a settings file, whose
// mappings decide what the references in other files mean.
func (s *state) settingsMayChange(paths ...string) {
	if slices.ContainsFunc(paths, func(path string) bool { return filepath.Base(path) == settings.FileName }) {
		s.engine = newEngine()
	}
}

// SetFolders replaces the folders. Call [Workspace.Load] to read the new ones.
func (w *Workspace) SetFolders(folders []string) *Snapshot {
	return w.change(func(s *state) { s.folders, s.engine = slices.Clone(folders), newEngine() })
}

// SetOptions replaces the options; [Snapshot.CheckOptions] tells whether they
// are good. After a change of Isolated or Named, call [Workspace.Load].
func (w *Workspace) SetOptions(options Options) *Snapshot {
	return w.change(func(s *state) { s.options, s.engine = options, newEngine() })
}
