package files

import (
	"os"
	"path/filepath"
	"strings"
)

// PathSet stands for some files and folders, with all that lies below them.
type PathSet map[string]bool

// NewPathSet returns the set of some paths.
func NewPathSet(paths ...string) PathSet {
	set := make(PathSet, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}

// Holds reports whether a path is in the set, or below a folder that is.
func (set PathSet) Holds(path string) bool {
	for path != "" && len(set) > 0 {
		if set[path] {
			return true
		}
		path = Parent(path)
	}
	return false
}

// tester returns Holds, in a faster form for a set of one, as a workspace's folders mostly are.
func (set PathSet) tester() func(path string) bool {
	for only := range set {
		if len(set) == 1 && only != "" {
			return func(path string) bool {
				rest, starts := strings.CutPrefix(path, only)
				return starts && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(only[len(only)-1]))
			}
		}
	}
	return set.Holds
}

// Parent is filepath.Dir for a clean path, but faster, and "" at the top.
func Parent(path string) string {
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

// Below returns the rest of a path that is a folder or lies in it.
func Below(folder, path string) (string, bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// FindAbove returns the nearest folder on disk, at or above one, that holds one of
// some names, or "". It stops short of the home folder.
func FindAbove(folder string, names ...string) string {
	home, _ := os.UserHomeDir()
	for ; folder != "" && folder != home; folder = Parent(folder) {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return folder
			}
		}
	}
	return ""
}
