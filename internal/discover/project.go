package discover

import (
	"cmp"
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
	if repository := files.RepositoryOf(folder); repository != "" || folder == "" {
		return repository
	}
	nearest := files.FindAbove(folder, settings.FileName)
	return cmp.Or(ProjectOf(files.Parent(nearest)), nearest)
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
