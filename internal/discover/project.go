package discover

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/settings"
)

// ProjectOf returns the folder to search for the callers and environments of what
// lies in a folder: the top of its repository, or else the highest with a settings
// file, or else "". A home folder counts as neither.
func ProjectOf(folder string) string {
	home, _ := os.UserHomeDir()
	project := files.RepositoryOf(folder)
	for inRepository := project != ""; !inRepository && folder != "" && folder != home; folder = files.Parent(folder) {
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
	for ; folder != home && files.Parent(folder) != ""; folder = files.Parent(folder) {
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
	p := newPlanner(Input{Finder: settings.NewFinder(files.NewView(files.Disk{}, files.Scope{Isolated: true}), "")}, &layout{}, nil)
	branch, above := folder, files.Parent(folder)
	for steps := 1; steps <= maxDistance && above != home && files.Parent(above) != ""; steps++ {
		if p.reachesInto(above, files.PathSet{branch: true}) {
			folder, steps = above, 0
		}
		branch, above = above, files.Parent(above)
	}
	return folder
}

func (p *planner) reachesInto(folder string, below files.PathSet) bool {
	return slices.ContainsFunc(p.Entries(folder), func(entry files.Entry) bool {
		path := filepath.Join(folder, entry.Name)
		if entry.IsFolder || !p.MayBeHeat(path) || p.Kind(path) == files.Foreign {
			return false
		}
		named := slices.Concat(slices.Collect(maps.Values(p.template(path).callees)), slices.Collect(maps.Values(p.environment(path).targets)))
		return slices.ContainsFunc(named, below.Holds)
	})
}
