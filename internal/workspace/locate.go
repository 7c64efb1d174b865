package workspace

import (
	"context"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Locate turns a reference written in the file from into a path, as Heat's client
// would, but through the settings' mappings. Base is a registry's base_url, or "".
// It fails for a URL that maps to no folder, and in a buffer that has no folder.
func (s *Snapshot) Locate(from, base, reference string) (string, bool) {
	if base != "" && !hasScheme(reference) {
		baseURL, err := url.Parse(strings.TrimSuffix(base, "/") + "/")
		if err != nil {
			return "", false
		}
		reference = baseURL.ResolveReference(&url.URL{Path: unescape(reference)}).String()
	}
	if !isAbsolute(reference) {
		return filepath.Join(filepath.Dir(from), unescape(reference)), filepath.IsAbs(from)
	}
	local, isLocal := strings.CutPrefix(reference, "file://")
	for _, mapping := range s.settingsFor(from).Mappings {
		for _, written := range []string{reference, local} {
			if rest, ok := mapping.Rest(written); ok {
				return filepath.Join(mapping.Folder, unescape(rest)), true
			}
		}
	}
	if !isLocal && hasScheme(reference) {
		return "", false
	}
	local = unescape(strings.TrimPrefix(local, "localhost"))
	if drive := strings.TrimPrefix(local, "/"); filepath.VolumeName(drive) != "" {
		local = drive
	}
	return filepath.Clean(local), true
}

func isAbsolute(reference string) bool {
	return strings.HasPrefix(reference, "/") || filepath.IsAbs(reference) || hasScheme(reference)
}

func hasScheme(reference string) bool {
	scheme, _, found := strings.Cut(reference, "://")
	return found && !strings.Contains(scheme, "/")
}

// unescape reads a reference as the client does, which opens every file by URL.
func unescape(reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		return plain
	}
	return reference
}

// RealPath follows the symbolic links in a path.
func (s *Snapshot) RealPath(path string) string { return s.disk.read(path).real }

// Below returns the rest of a path that is a folder or lies in it.
func Below(folder, path string) (string, bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// findInside gives the workspace's folders, and those of files that the user
// named or opened elsewhere.
func (s *Snapshot) findInside() pathSet {
	inside := pathSet{}
	for _, folder := range s.folders {
		inside[s.disk.realFolder(folder)] = true
	}
	named := slices.Concat(s.options.Named, s.options.Environments)
	// This only reads ahead: a hook may name thousands of files, and a failure comes again below.
	_ = inParallel(context.Background(), len(named), nil, func(i int) error { s.disk.read(named[i]); return nil })
	for _, path := range named {
		src := s.disk.read(path)
		inside[src.real] = true
		if src.Unreadable == "" {
			inside[s.disk.realFolder(filepath.Dir(path))] = true
		}
	}
	for path := range s.buffers {
		if filepath.IsAbs(path) && !slices.ContainsFunc(s.folders, func(folder string) bool { return pathSet{folder: true}.holds(path) }) {
			inside[s.disk.realFolder(filepath.Dir(path))] = true
		}
	}
	return inside
}

func (s *Snapshot) findMapped() pathSet {
	mapped := pathSet{}
	for _, file := range s.allSettings() {
		for _, mapping := range file.Mappings {
			mapped[s.disk.realFolder(mapping.Folder)] = true
		}
	}
	return mapped
}

// MappedFolders lists the folders that any settings file maps, sorted.
func (s *Snapshot) MappedFolders() []string { return slices.Sorted(maps.Keys(s.mapped())) }

// FolderEntry is a file or a folder inside a folder.
type FolderEntry struct {
	Name     string
	IsFolder bool
}

// List returns a folder's entries by name, buffers that are not saved yet
// included. A folder outside the workspace has none.
func (s *Snapshot) List(folder string) []FolderEntry {
	if resolved := s.disk.realFolder(folder); !s.inside().holds(resolved) && !s.mapped().holds(resolved) {
		return nil
	}
	folders := map[string]bool{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		folders[entry.Name()] = entry.IsDir()
		if !entry.IsDir() && !entry.Type().IsRegular() {
			info, err := os.Stat(filepath.Join(folder, entry.Name()))
			folders[entry.Name()] = err == nil && info.IsDir()
		}
	}
	for path := range s.buffers {
		if filepath.Dir(path) == folder {
			folders[filepath.Base(path)] = false
		}
	}
	var list []FolderEntry
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		list = append(list, FolderEntry{name, folders[name]})
	}
	return list
}
