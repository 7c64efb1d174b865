package files

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
)

// maxRead is enough for the parser to see that a file is past its limit.
const maxRead = syntax.MaxFileSize + utf8.UTFMax

// cache remembers what was read from a source, so that a path gives one answer.
// Views share it until something in the source changes.
type cache struct {
	source Source

	mu    sync.RWMutex
	files map[string]reading
	// stale holds earlier readings, whose files are kept if the content is the same.
	stale map[string]reading
	// links lists, for a real path, the other paths by which it was read.
	links map[string][]string

	listings    memo.Shared[string, []fs.DirEntry]
	realFolders memo.Shared[string, string]
}

type reading struct {
	*File
	// info is nil for a file that was not found.
	info fs.FileInfo
}

func newCache(source Source) *cache {
	return &cache{source: source, files: map[string]reading{}, stale: map[string]reading{}, links: map[string][]string{}}
}

func (c *cache) cached(path string) *File {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.files[path].File
}

func (c *cache) read(path string) *File {
	if file := c.cached(path); file != nil {
		return file
	}
	fresh := c.load(path)
	c.mu.Lock()
	defer c.mu.Unlock()
	if raced, ok := c.files[path]; ok {
		return raced.File
	}
	if old, ok := c.stale[path]; ok && old.equal(fresh.File) {
		fresh.File = old.File
	}
	delete(c.stale, path)
	c.keep(fresh)
	return fresh.File
}

func (c *cache) keep(r reading) {
	if c.files[r.Path] = r; r.real != r.Path {
		c.links[r.real] = append(c.links[r.real], r.Path)
	}
}

func (c *cache) load(path string) reading {
	file := &File{Path: path, real: path}
	if !filepath.IsAbs(path) {
		file.Unreadable, file.absent = Missing, true
		return reading{File: file}
	}
	info, isLink, err := c.source.Stat(path)
	if file.absent = err != nil && !isLink; err == nil && isLink {
		file.real, err = c.source.RealPath(path)
	} else if err == nil {
		file.real = filepath.Join(c.realFolder(filepath.Dir(path)), filepath.Base(path))
	}
	if info != nil && !info.Mode().IsRegular() {
		file.Unreadable = describeMode(info.Mode())
		return reading{file, info}
	}
	if err == nil {
		var text []byte
		text, err = c.source.ReadStart(path, make([]byte, min(info.Size(), maxRead)))
		file.Text = string(text)
	}
	if err != nil {
		file.Text, file.Unreadable = "", describeError(err)
	}
	if file.Unreadable == Missing {
		file.Similar, file.Generated = c.explainMissing(path)
	}
	return reading{file, info}
}

// explainMissing looks beside a missing file for its Jinja source and for a near miss.
func (c *cache) explainMissing(path string) (similar string, generated bool) {
	folder, name := filepath.Split(path)
	if strings.HasPrefix(name, ".") {
		return "", false
	}
	var names []string
	for _, entry := range c.list(filepath.Clean(folder)) {
		if generates(entry.Name(), name) {
			return "", true
		}
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	// A shared extension must not make two short names alike.
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	if near := diag.NearMiss(name, names); near != "" && (diag.Edits(name, near) == 1 || 2*diag.Edits(strings.ToLower(stem(name)), strings.ToLower(stem(near))) <= len(stem(name))) {
		return folder + near, false
	}
	return "", false
}

// without returns a cache that has forgotten the paths and all below them.
func (c *cache) without(paths []string) *cache {
	changed := NewPathSet(paths...)
	c.mu.RLock()
	defer c.mu.RUnlock()
	next := newCache(c.source)
	maps.Copy(next.stale, c.stale)
	for path, old := range c.files {
		// What is said of a missing file depends on its neighbours, and a link may lead to it.
		if changed.Holds(path) || old.real != path && changed.Holds(old.real) || old.info == nil {
			next.stale[path] = old
		} else {
			next.keep(old)
		}
	}
	return next
}

func (c *cache) snapshot() map[string]reading {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return maps.Clone(c.files)
}

// samePaths lists the paths that were read and lead to the same file as one path.
func (c *cache) samePaths(path string) []string {
	real := c.read(path).real
	c.mu.RLock()
	defer c.mu.RUnlock()
	return append([]string{real}, c.links[real]...)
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
func (c *cache) list(folder string) []fs.DirEntry {
	return c.listings.Get(folder, func() []fs.DirEntry {
		entries, _ := c.source.ReadDir(folder)
		return entries
	})
}

// realFolder follows the links in a folder's path, as far as it exists.
func (c *cache) realFolder(folder string) string {
	return c.realFolders.Get(folder, func() string {
		if resolved, err := c.source.RealPath(folder); err == nil {
			return resolved
		}
		return folder
	})
}
