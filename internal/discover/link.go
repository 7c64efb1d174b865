package discover

import (
	"slices"

	"heat-ls/internal/files"
)

// Linked lists, sorted, the templates that stacks reach by way of a link to a folder, which no search follows.
func (r *Result) Linked() []string {
	var paths []string
	for path, f := range r.facts {
		if f.real != path && !f.candidate && f.kind == files.Template && r.reaching[path] != nil {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
