package files

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/wording"
)

// Scope is what the user has put before heat-ls. All else is outside the workspace.
type Scope struct {
	Folders []string
	// Named are the files and folders on the command line, and Environments those of -e.
	Named, Environments []string
	// Isolated takes each named file for a template.
	Isolated bool
}

// FolderOf returns the workspace's folder that a path lies in, or else the path's own.
func (s Scope) FolderOf(path string) string {
	for _, folder := range s.Folders {
		if _, below := Below(folder, path); below {
			return folder
		}
	}
	return filepath.Dir(path)
}

// ShortPath names a file from that folder, for a message.
func (s Scope) ShortPath(path string) string { return wording.PathFrom(s.FolderOf(path), path) }

// View is one state of the files: in it a path always gives the same File. It is
// immutable and safe for concurrent use. Making the next one does no I/O.
type View struct {
	Scope
	cache   *cache
	buffers map[string]*File
	named   PathSet

	inside   func() PathSet
	isInside func() func(real string) bool
	// byRealPath holds the buffers that were opened by way of a link.
	byRealPath func() map[string]*File
}

// NewView returns a view that has read nothing yet.
func NewView(source Source, scope Scope) *View {
	return (&View{cache: newCache(source)}).WithScope(scope)
}

func (v *View) with(change func(*View)) *View {
	next := *v
	change(&next)
	next.inside = sync.OnceValue(next.findInside)
	next.isInside = sync.OnceValue(func() func(string) bool { return next.inside().tester() })
	next.byRealPath = sync.OnceValue(func() map[string]*File {
		buffers := map[string]*File{}
		for _, path := range next.Buffers() {
			if real := next.cache.read(path).real; real != path {
				buffers[real] = next.buffers[path]
			}
		}
		return buffers
	})
	return &next
}

// WithScope returns a view of the same files in another scope.
func (v *View) WithScope(scope Scope) *View {
	return v.with(func(v *View) { v.Scope, v.named = scope, NewPathSet(scope.Named...) })
}

// WithBuffers returns a view in which these texts, by path, hide the source's.
func (v *View) WithBuffers(texts map[string]string) *View {
	buffers := make(map[string]*File, len(v.buffers)+len(texts))
	maps.Copy(buffers, v.buffers)
	for path, text := range texts {
		// Keeping the File of the same text keeps all that was computed from it.
		file := buffers[path]
		if file == nil {
			file = v.cache.cached(path)
		}
		if file == nil {
			file = &File{Path: path, Text: text}
		} else if file.Text != text || file.Unreadable != "" {
			file = file.Edited(text)
		}
		buffers[path] = file
	}
	return v.with(func(v *View) { v.buffers = buffers })
}

// WithoutBuffers returns a view in which the source's files show at these paths.
func (v *View) WithoutBuffers(paths ...string) *View {
	buffers := maps.Clone(v.buffers)
	for _, path := range paths {
		delete(buffers, path)
	}
	return v.with(func(v *View) { v.buffers = buffers })
}

// Forgetting returns a view that reads these files and folders afresh.
func (v *View) Forgetting(paths []string) *View {
	return v.with(func(v *View) { v.cache = v.cache.without(paths) })
}

// File returns a buffer, or else the source's file. It never returns nil, and
// parses nothing: File(path).Text is cheap.
func (v *View) File(path string) *File {
	file := v.Unscoped(path)
	if file.real != "" && file.Unreadable == "" && !v.IsInside(file.real) && v.buffers[path] == nil {
		return asOutside(file)
	}
	return file
}

var asOutside = Derive(func(f *File) *File { return &File{Path: f.Path, Text: f.Text, Outside: true, real: f.real} })

// Unscoped is File for one that counts wherever it lies, as the settings do.
func (v *View) Unscoped(path string) *File {
	if buffer := v.buffers[path]; buffer != nil {
		return buffer
	}
	file := v.cache.read(path)
	buffer := v.byRealPath()[file.real]
	if buffer == nil && file.real != path {
		buffer = v.buffers[file.real]
	}
	if buffer != nil && buffer.Text != file.Text {
		return derive(buffer, path, func(*File) *File { return file.Edited(buffer.Text) })
	}
	return file
}

// Buffers lists the paths that have a buffer, sorted.
func (v *View) Buffers() []string { return slices.Sorted(maps.Keys(v.buffers)) }

// IsOpen reports whether a path has a buffer.
func (v *View) IsOpen(path string) bool { return v.buffers[path] != nil }

// IsNamed reports whether a path is itself on the command line.
func (v *View) IsNamed(path string) bool { return v.named[path] }

// RealPath follows the symbolic links in a path.
func (v *View) RealPath(path string) string { return v.cache.read(path).real }

// RealFolder is RealPath for a folder.
func (v *View) RealFolder(folder string) string { return v.cache.realFolder(folder) }

// IsInside reports whether a path without links lies in the workspace.
func (v *View) IsInside(real string) bool { return v.isInside()(real) }

// findInside gives the workspace's folders, and those of files that the user
// named or opened elsewhere.
func (v *View) findInside() PathSet {
	inside := PathSet{}
	for _, folder := range v.Folders {
		inside[v.cache.realFolder(folder)] = true
	}
	folders := NewPathSet(v.Folders...)
	for _, path := range slices.Concat(v.Named, v.Environments) {
		if folders.Holds(path) && hasForeignName(filepath.Base(path)) {
			continue // a hook names every file of a commit, however large
		}
		file := v.cache.read(path)
		if inside[file.real] = true; file.Unreadable == "" {
			inside[v.cache.realFolder(filepath.Dir(path))] = true
		}
	}
	for path := range v.buffers {
		if filepath.IsAbs(path) && !folders.Holds(path) {
			inside[v.cache.realFolder(filepath.Dir(path))] = true
		}
	}
	return inside
}

// ReadAhead reads files on all cores.
func (v *View) ReadAhead(ctx context.Context, paths []string) error {
	return parallel.Each(ctx, len(paths), nil, func(i int) error {
		if !hasForeignName(filepath.Base(paths[i])) {
			v.cache.read(paths[i])
		}
		return nil
	})
}

// ChangedSince lists the paths that an earlier view has read or opened, and that
// give another File in this one. It fails if the scopes differ.
func (v *View) ChangedSince(old *View) (paths []string, ok bool) {
	if v == old {
		return nil, true
	}
	if !maps.Equal(v.inside(), old.inside()) {
		return nil, false
	}
	for _, view := range []*View{v, old} {
		for path := range view.buffers {
			if v.buffers[path] != old.buffers[path] {
				paths = append(paths, path)
				paths = append(paths, slices.DeleteFunc(old.cache.samePaths(path), func(same string) bool { return v.File(same) == old.File(same) })...)
			}
		}
	}
	if v.cache != old.cache {
		for path, was := range old.cache.snapshot() {
			if v.cache.read(path) != was.File {
				paths = append(paths, path)
			}
		}
	}
	return lists.SortedSet(paths), true
}

// Entry is a file or a folder inside a folder.
type Entry struct {
	Name     string
	IsFolder bool
}

// Entries lists a folder by name as it is now, buffers that are not saved yet included.
func (v *View) Entries(folder string) []Entry {
	isFolder := map[string]bool{}
	entries, _ := v.cache.source.ReadDir(folder)
	for _, entry := range entries {
		isFolder[entry.Name()] = entry.IsDir()
		if !entry.IsDir() && !entry.Type().IsRegular() {
			info, _, err := v.cache.source.Stat(filepath.Join(folder, entry.Name()))
			isFolder[entry.Name()] = err == nil && info.IsDir()
		}
	}
	for path := range v.buffers {
		if filepath.Dir(path) == folder {
			isFolder[filepath.Base(path)] = false
		}
	}
	var list []Entry
	for _, name := range slices.Sorted(maps.Keys(isFolder)) {
		list = append(list, Entry{name, isFolder[name]})
	}
	return list
}

// Modified lists the files that are no longer in the source as they were read, but for those that skip holds.
func (v *View) Modified(skip PathSet) []string {
	var paths []string
	for path, old := range v.cache.snapshot() {
		if skip.Holds(path) && old.real == path {
			continue
		}
		if info, _, _ := v.cache.source.Stat(path); !sameVersion(old.info, info) {
			paths = append(paths, path)
		}
	}
	return paths
}
