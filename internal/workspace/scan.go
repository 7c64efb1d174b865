package workspace

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// listing is what a walk of the folders found.
type listing struct {
	// files may be Heat's.
	files []string
	// passed are those that were not when they were read, such as an empty one.
	passed map[string]stamp
	// folders are those walked, each with the time of its last change.
	folders map[string]time.Time
}

// stamp tells one version of a file from the next. It is zero for a missing file.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// inventory is a listing and the changes that are still to be looked into, so
// that any number of changes costs one look.
type inventory struct {
	// base is nil until the workspace is loaded.
	base    *listing
	changed []string
	current atomic.Pointer[listing]
}

func (inv *inventory) after(changed []string) *inventory {
	if inv.base == nil {
		return inv
	}
	if current := inv.current.Load(); current != nil {
		return &inventory{base: current, changed: changed}
	}
	return &inventory{base: inv.base, changed: slices.Concat(inv.changed, changed)}
}

func (inv *inventory) resolve(s *Snapshot) *listing {
	switch {
	case inv.base == nil:
		return &listing{}
	case len(inv.changed) == 0:
		return inv.base
	case inv.current.Load() == nil:
		inv.current.CompareAndSwap(nil, inv.base.update(s, inv.changed))
	}
	return inv.current.Load()
}

func (l *listing) update(s *Snapshot, paths []string) *listing {
	changed := pathSet(setOf(paths))
	w := newWalker(s)
	w.folders = maps.Clone(l.folders)
	maps.DeleteFunc(w.folders, func(folder string, _ time.Time) bool { return changed.holds(folder) })
	for _, top := range s.walkedFolders() {
		if changed.holds(top) {
			w.enter(context.Background(), top)
		}
		for path := range changed {
			if (pathSet{top: true}).holds(path) {
				w.revisit(path)
			}
		}
	}
	found, _ := w.finish(context.Background(), nil)
	found.files = append(found.files, slices.DeleteFunc(slices.Clone(l.files), changed.holds)...)
	for path, version := range l.passed {
		if !changed.holds(path) {
			found.passed[path] = version
		}
	}
	return found
}

// walker collects the files below some folders. It follows no link to a folder.
type walker struct {
	// saved has no buffers, so that a listing depends on the disk alone.
	saved   *Snapshot
	folders map[string]time.Time
	files   []string
}

func newWalker(s *Snapshot) *walker {
	return &walker{saved: s.saved(), folders: map[string]time.Time{}}
}

func (w *walker) enter(ctx context.Context, folder string) {
	if _, seen := w.folders[folder]; seen || ctx.Err() != nil {
		return
	}
	info, err := os.Stat(folder)
	if err != nil || !info.IsDir() {
		return
	}
	w.folders[folder] = info.ModTime()
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		w.visit(ctx, filepath.Join(folder, entry.Name()), entry.Type())
	}
}

func (w *walker) visit(ctx context.Context, path string, mode fs.FileMode) {
	name := filepath.Base(path)
	if mode&fs.ModeSymlink != 0 {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			mode = 0
		}
	}
	switch {
	case mode.IsDir() && !isToolFolder(name) && !w.saved.Excluded(path):
		w.enter(ctx, path)
	case mode.IsRegular() && !hasForeignName(name):
		w.files = append(w.files, path)
	}
}

// revisit walks a changed path, from the highest folder above it that is new.
func (w *walker) revisit(path string) {
	for ; path != ""; path = parentOf(path) {
		if _, walked := w.folders[parentOf(path)]; walked {
			if info, err := os.Lstat(path); err == nil {
				w.visit(context.Background(), path, info.Mode())
			}
			return
		}
	}
}

func isToolFolder(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "site-packages" || name == "__pycache__"
}

// finish sniffs the files.
func (w *walker) finish(ctx context.Context, progress Progress) (*listing, error) {
	slices.Sort(w.files)
	paths := slices.Compact(w.files)
	keep, stamps := make([]bool, len(paths)), make([]stamp, len(paths))
	err := inParallel(ctx, len(paths), progress, func(i int) error {
		stamps[i] = stampOf(paths[i])
		keep[i] = sniff(paths[i])
		return nil
	})
	found := &listing{folders: w.folders, passed: map[string]stamp{}}
	for i, path := range paths {
		if keep[i] {
			found.files = append(found.files, path)
		} else {
			found.passed[path] = stamps[i]
		}
	}
	return found, err
}

func (s *Snapshot) walkedFolders() []string {
	if s.options.Isolated {
		return s.options.Named
	}
	return slices.Concat(s.folders, s.options.Named)
}

// Load finds and parses the Heat files in the folders. It blocks, but holds up no
// change and no snapshot. Until it is done only open files and what they name are
// known, and nothing that an unseen caller could mend is an error.
func (w *Workspace) Load(ctx context.Context, progress Progress) (*Snapshot, error) {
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

	walk := newWalker(start)
	for _, folder := range start.walkedFolders() {
		walk.enter(ctx, folder)
	}
	found, err := walk.finish(ctx, progress.half(0))
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(slices.Clone(found.files), start.Excluded)
	if err := start.parse(ctx, paths, progress.half(1)); err != nil {
		return nil, err
	}
	// Planning ahead spares the first question to the new snapshot the wait.
	ahead := w.Snapshot().state
	ahead.inventory = &inventory{base: found}
	planned := &checkedPlan{newSnapshot(ahead, nil).plan(), ahead}
	return w.change(func(s *state) {
		if slices.Equal(s.folders, start.folders) {
			s.inventory = &inventory{base: found, changed: slices.Clone(*since)}
			w.current.lastPlan.Store(planned)
		}
	}), nil
}

// Recheck looks for changes on disk by modification times, for editors that do
// not report them. It blocks as Load does. If nothing changed, it gives the
// present snapshot and false. It passes over the folders that are watched.
func (w *Workspace) Recheck(watched ...string) (snapshot *Snapshot, changed bool) {
	s := w.Snapshot()
	skip := pathSet(setOf(watched))
	paths := s.disk.modified(skip)
	found := s.inventory.resolve(s)
	listed := setOf(found.files)
	for path, version := range found.passed {
		if !skip.holds(path) && stampOf(path) != version && sniff(path) {
			paths = append(paths, path)
		}
	}
	for folder, walked := range found.folders {
		if skip.holds(folder) {
			continue
		}
		info, err := os.Stat(folder)
		if err != nil {
			paths = append(paths, folder)
		} else if !info.ModTime().Equal(walked) {
			paths = append(paths, found.newcomers(folder, listed, s)...)
		}
	}
	if len(paths) == 0 {
		return w.Snapshot(), false
	}
	return w.FilesChanged(paths...), true
}

// newcomers lists the entries of a folder that the listing should have and lacks.
func (l *listing) newcomers(folder string, listed map[string]bool, s *Snapshot) []string {
	var paths []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if _, walked := l.folders[path]; walked || listed[path] {
			continue
		}
		if entry.IsDir() && !isToolFolder(entry.Name()) && !s.Excluded(path) || entry.Type().IsRegular() && sniff(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
