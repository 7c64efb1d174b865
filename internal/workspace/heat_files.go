package workspace

import (
	"path/filepath"
	"slices"

	"heat-ls/internal/workspace/settings"
)

// Loaded reports whether the folders have been read, so that every caller is known.
func (s *Snapshot) Loaded() bool { return s.loaded() }

// HeatFiles lists the workspace's templates, environments, Jinja sources and
// settings files, sorted.
func (s *Snapshot) HeatFiles() []string {
	paths := slices.DeleteFunc(slices.Clone(s.known()), func(path string) bool { return s.discoveredKind(path) == Foreign })
	for _, file := range s.allSettings() {
		paths = append(paths, file.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Mappings lists the folders that the settings give a file for URLs and absolute paths.
func (s *Snapshot) Mappings(path string) []settings.Mapping { return s.settingsFor(path).Mappings }

// RealPath follows the symbolic links in a path.
func (s *Snapshot) RealPath(path string) string { return s.disk.read(path).real }

// Below returns the rest of a path that is a folder or lies in it.
func Below(folder, path string) (string, bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}
