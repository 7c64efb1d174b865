// Package workspace keeps snapshots of the files, and the results that they share.
//
// A [Workspace] takes changes. Each is cheap, does no I/O, and gives a new
// [Snapshot], which reads and analyses only what a question needs.
package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"heat-ls/internal/analysis"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/parallel"
	"heat-ls/internal/template/environment"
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
	Arguments    []environment.Setting
	// Named are the files and folders on the command line.
	Named []string
}

func (o *Options) scope(folders []string) files.Scope {
	return files.Scope{Folders: slices.Clone(folders), Named: o.Named, Environments: o.Environments, Isolated: o.Isolated}
}

// Workspace is a set of folders with unsaved buffers over them. It is safe for
// concurrent use.
type Workspace struct {
	mu      sync.Mutex
	current *Snapshot
	// loads holds, for each Load in progress, the paths that changed since it began.
	loads map[*[]string]bool
}

// New returns a workspace on the disk that has read nothing yet; see [Workspace.Load].
func New(folders []string, options Options) *Workspace {
	return NewFrom(files.Disk{}, folders, options)
}

// NewFrom is New for the files of any source.
func NewFrom(source files.Source, folders []string, options Options) *Workspace {
	first := state{view: files.NewView(source, options.scope(folders)), options: &options, search: &search{}, results: &results{cache: analysis.NewCache()}}
	return &Workspace{loads: map[*[]string]bool{}, current: newSnapshot(first, nil)}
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
	next, earlier := w.current.state, w.current.discovered.Load()
	if apply(&next); next.options != w.current.options {
		earlier = nil
	}
	w.current = newSnapshot(next, cmp.Or(next.ahead, earlier))
	w.current.ahead = nil
	return w.current
}

// SetBuffer opens or edits a buffer, which hides the file on disk.
func (w *Workspace) SetBuffer(path, text string) *Snapshot {
	return w.change(func(s *state) { s.view = s.view.WithBuffers(map[string]string{path: text}) })
}

// CloseBuffer uncovers the file on disk, which is read afresh.
func (w *Workspace) CloseBuffer(path string) *Snapshot {
	return w.change(func(s *state) {
		s.view = s.view.WithoutBuffers(path)
		w.forget(s, []string{path})
	})
}

// FilesChanged takes note of files or whole folders that were written, created,
// moved or deleted on disk.
func (w *Workspace) FilesChanged(paths ...string) *Snapshot {
	return w.change(func(s *state) { w.forget(s, paths) })
}

func (w *Workspace) forget(s *state, paths []string) {
	s.view, s.search = s.view.Forgetting(paths), s.search.after(paths)
	for since := range w.loads {
		*since = append(*since, paths...)
	}
}

// SetFolders replaces the folders. Call [Workspace.Load] to read the new ones.
func (w *Workspace) SetFolders(folders []string) *Snapshot {
	return w.change(func(s *state) { s.view, s.options = s.view.WithScope(s.options.scope(folders)), new(*s.options) })
}

// SetOptions replaces the options; [Snapshot.CheckOptions] tells whether they
// are good. After a change of Isolated or Named, call [Workspace.Load].
func (w *Workspace) SetOptions(options Options) *Snapshot {
	return w.change(func(s *state) { s.view, s.options = s.view.WithScope(options.scope(s.view.Folders)), &options })
}

// Load finds and parses the Heat files in the folders. It blocks, but holds up no
// change and no snapshot. Until it is done only open files and what they name are
// known, and nothing that an unseen caller could mend is an error.
func (w *Workspace) Load(ctx context.Context, progress parallel.Progress) (*Snapshot, error) {
	since := new([]string)
	w.mu.Lock()
	w.loads[since] = true
	start := w.current
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.loads, since)
	}()

	listing, err := start.List(ctx, start.ExcludedOnDisk, progress.Half(0))
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(listing.Files)), start.Excluded)
	if err := parallel.Each(ctx, len(paths), progress.Half(1), func(i int) error { discover.Prepare(start.View, paths[i]); return nil }); err != nil {
		return nil, err
	}
	// Discovering ahead spares the first question to the new snapshot the wait.
	ahead := w.Snapshot().state
	ahead.search = &search{base: listing}
	discovered := newSnapshot(ahead, nil).Discovery()
	return w.change(func(s *state) {
		if slices.Equal(s.view.Folders, start.Folders) {
			s.search = &search{base: listing, changed: slices.Clone(*since)}
		}
		if s.options == ahead.options {
			s.ahead = discovered
		}
	}), nil
}

// Recheck looks for changes on disk by modification times, for editors that do
// not report them. It blocks as Load does. If nothing changed, it gives the
// present snapshot and false. It passes over the folders that are watched.
func (w *Workspace) Recheck(watched ...string) (snapshot *Snapshot, changed bool) {
	s := w.Snapshot()
	skip := files.NewPathSet(watched...)
	paths := s.Modified(skip)
	if listing := s.listing(); listing != nil {
		paths = append(paths, s.Outdated(listing, skip)...)
	}
	if len(paths) == 0 {
		return w.Snapshot(), false
	}
	return w.FilesChanged(paths...), true
}
