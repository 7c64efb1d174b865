package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"heat-ls/internal/workspace/settings"
)

// ProjectOf returns the folder to search for the callers and environments of what
// lies in a folder: the top of its repository, or else the highest with a settings
// file, or else "". A home folder counts as neither.
func ProjectOf(folder string) string {
	home, _ := os.UserHomeDir()
	project := ""
	for ; folder != "" && folder != home; folder = parentOf(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		if _, err := os.Lstat(filepath.Join(folder, settings.FileName)); err == nil {
			project = folder
		}
	}
	return project
}

// LicensedFolder returns the nearest folder at or above one that holds a licence,
// as the top of an unpacked archive does, or else "".
func LicensedFolder(folder string) string {
	home, _ := os.UserHomeDir()
	for ; folder != home && parentOf(folder) != ""; folder = parentOf(folder) {
		for _, name := range []string{"LICENSE", "LICENSE.txt", "LICENSE.md", "COPYING"} {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return folder
			}
		}
	}
	return ""
}

// Widen stands in for ProjectOf where nothing marks a project's top. It climbs from
// a folder to each one shortly above it in which a template or an environment
// names a file on the branch that leads down to it.
func Widen(folder string) string {
	home, _ := os.UserHomeDir()
	p := newPlanner(New(nil, Options{Isolated: true}).Snapshot())
	branch, above := folder, parentOf(folder)
	for steps := 1; steps <= maxDistance && above != home && parentOf(above) != ""; steps++ {
		if p.reachesInto(above, pathSet{branch: true}) {
			folder, steps = above, 0
		}
		branch, above = above, parentOf(above)
	}
	return folder
}

func (p *planner) reachesInto(folder string, below pathSet) bool {
	return slices.ContainsFunc(p.s.disk.list(folder), func(entry os.DirEntry) bool {
		path := filepath.Join(folder, entry.Name())
		if !entry.Type().IsRegular() || !sniff(path) || p.s.Kind(path) == Foreign {
			return false
		}
		return slices.ContainsFunc(p.linksOf(path).calls, func(l link) bool { return below.holds(l.path) }) ||
			slices.ContainsFunc(p.mappingsOf(path), func(m mapping) bool { return below.holds(m.path) })
	})
}
