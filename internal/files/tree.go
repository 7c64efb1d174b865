package files

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// tree holds files and folders by path, and follows no link.
type tree map[string]*treeEntry

// treeEntry is its own fs.FileInfo.
type treeEntry struct {
	name     string
	mode     fs.FileMode
	size     int64
	children []fs.DirEntry
	// read gives at most the first limit bytes of a file, or of a link's target.
	read func(limit int) ([]byte, error)
}

func (e *treeEntry) Name() string       { return e.name }
func (e *treeEntry) Size() int64        { return e.size }
func (e *treeEntry) Mode() fs.FileMode  { return e.mode }
func (e *treeEntry) ModTime() time.Time { return time.Time{} }
func (e *treeEntry) IsDir() bool        { return e.mode.IsDir() }
func (e *treeEntry) Sys() any           { return nil }

// add also makes the folders above the path.
func (t tree) add(path string, entry *treeEntry) {
	entry.name, t[path] = filepath.Base(path), entry
	if folder := Parent(path); folder != "" {
		if t[folder] == nil {
			t.add(folder, &treeEntry{mode: fs.ModeDir})
		}
		t[folder].children = append(t[folder].children, fs.FileInfoToDirEntry(entry))
	}
}

// Texts returns a source that has only these files, by path.
func Texts(texts map[string]string) Source {
	t := tree{}
	for path, text := range texts {
		t.add(path, &treeEntry{size: int64(len(text)), read: func(limit int) ([]byte, error) { return []byte(text[:min(limit, len(text))]), nil }})
	}
	return t
}

func (t tree) Stat(path string) (fs.FileInfo, bool, error) {
	if t[path] == nil {
		return nil, false, fs.ErrNotExist
	}
	return t[path], false, nil
}

func (t tree) RealPath(path string) (string, error) {
	_, _, err := t.Stat(path)
	return path, err
}

func (t tree) ReadDir(folder string) ([]fs.DirEntry, error) {
	if t[folder] == nil {
		return nil, fs.ErrNotExist
	}
	return slices.SortedFunc(slices.Values(t[folder].children), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

func (t tree) ReadStart(path string, buffer []byte) ([]byte, error) {
	if t[path] == nil || t[path].read == nil {
		return nil, fs.ErrNotExist
	}
	return t[path].read(len(buffer))
}

func (tree) Ignored(string) []string { return nil }
