package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
)

// disk remembers what was read, so that a path gives one answer. Snapshots share
// it until something changes on disk.
type disk struct {
	mu    sync.RWMutex
	files map[string]reading
	// stale holds earlier readings, whose sources are kept if the file is the same.
	stale map[string]reading

	listings    sync.Map // folder to []fs.DirEntry
	realFolders sync.Map // folder to string
}

type reading struct {
	*source
	// info is nil for a file that was not found.
	info fs.FileInfo
}

func newDisk() *disk { return &disk{files: map[string]reading{}} }

func (d *disk) cached(path string) *source {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.files[path].source
}

func (d *disk) read(path string) *source {
	if src := d.cached(path); src != nil {
		return src
	}
	fresh := d.load(path)
	d.mu.Lock()
	defer d.mu.Unlock()
	if raced, ok := d.files[path]; ok {
		return raced.source
	}
	if old, ok := d.stale[path]; ok && old.equal(fresh.source) {
		fresh.source = old.source
	}
	delete(d.stale, path)
	d.files[path] = fresh
	return fresh.source
}

// without returns a disk that has forgotten the paths and all below them, and
// which files those were.
func (d *disk) without(paths []string) (next *disk, dropped []string) {
	changed := pathSet(setOf(paths))
	d.mu.RLock()
	defer d.mu.RUnlock()
	next = &disk{files: maps.Clone(d.files), stale: map[string]reading{}}
	for path, old := range d.files {
		hit := changed.holds(path) || changed.holds(old.real)
		if hit {
			dropped = append(dropped, path)
		}
		// What is said of a missing file depends on its neighbours.
		if hit || old.info == nil {
			next.stale[path] = old
			delete(next.files, path)
		}
	}
	return next, dropped
}

// modified lists the files that are no longer as they were read, but for those that skip holds.
func (d *disk) modified(skip pathSet) []string {
	d.mu.RLock()
	files := maps.Clone(d.files)
	d.mu.RUnlock()
	var paths []string
	for path, old := range files {
		if skip.holds(path) && old.real == path {
			continue
		}
		if info, _ := os.Stat(path); !sameVersion(old.info, info) {
			paths = append(paths, path)
		}
	}
	return paths
}

func sameVersion(a, b fs.FileInfo) bool {
	switch {
	case a == nil || b == nil:
		return a == nil && b == nil
	case !a.Mode().IsRegular():
		return a.Mode() == b.Mode()
	default:
		return a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
	}
}

// list returns what can be read of a folder's entries, by name.
func (d *disk) list(folder string) []fs.DirEntry {
	entries, ok := d.listings.Load(folder)
	if !ok {
		read, _ := os.ReadDir(folder)
		entries, _ = d.listings.LoadOrStore(folder, read)
	}
	return entries.([]fs.DirEntry)
}

// realFolder follows the links in a folder's path, as far as it exists.
func (d *disk) realFolder(folder string) string {
	if resolved, ok := d.realFolders.Load(folder); ok {
		return resolved.(string)
	}
	resolved, err := filepath.EvalSymlinks(folder)
	if err != nil {
		resolved = folder
	}
	d.realFolders.Store(folder, resolved)
	return resolved
}

// pathSet stands for some files and folders, with all that lies below them.
type pathSet map[string]bool

func (set pathSet) holds(path string) bool {
	for !set[path] {
		parent := parentOf(path)
		if parent == "" {
			return false
		}
		path = parent
	}
	return true
}

// parentOf is filepath.Dir for a clean path, but faster, and "" at the top.
func parentOf(path string) string {
	folder, name := filepath.Split(path)
	switch {
	case name == "" || folder == "":
		return ""
	case len(folder) == len(filepath.VolumeName(folder))+1:
		return folder
	default:
		return folder[:len(folder)-1]
	}
}
