package workspace

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/report"
)

// Report is the outcome of checking some files.
type Report struct {
	// Files are the Heat files that were checked, sorted.
	Files []string
	// Scripts are the files that the stacks read with get_file, sorted. One with a finding is among Files too.
	Scripts []string
	// Findings are in the order of the files, and then of the text.
	Findings []report.Finding
	// Stacks counts the stacks that were analysed.
	Stacks int
}

// Check checks files and whole folders on all cores, each file with the stacks
// that it is part of. It reports on all that those stacks pull in.
func (s *Snapshot) Check(ctx context.Context, paths []string, progress parallel.Progress) (*Report, error) {
	found, checked := s.Discovery(), map[string]bool{}
	for _, path := range found.FilesIn(paths) {
		checked[path] = s.Kind(path) != files.Foreign
		if own := s.For(path).Path; own != "" {
			checked[own] = true
		}
	}
	roots := found.RootsIn(paths)
	if err := s.analyzeAll(ctx, roots, progress.Half(0)); err != nil {
		return nil, err
	}
	whole, scripts := &Report{}, map[string]bool{}
	selected, pulledBy := map[*discover.Root]bool{}, map[string][]*discover.Root{}
	for _, root := range roots {
		outcomes, err := s.outcomesOf(ctx, root)
		if err != nil {
			return nil, err
		}
		selected[root], whole.Stacks = true, whole.Stacks+len(root.Stacks)
		for path := range pulledIn(outcomes[:len(root.Stacks)]) {
			checked[path], pulledBy[path] = true, append(pulledBy[path], root)
		}
		for path := range root.Reach {
			scripts[path] = true
		}
	}
	maps.DeleteFunc(checked, func(path string, isHeat bool) bool { return !isHeat || s.Excluded(path) })
	maps.DeleteFunc(scripts, func(path string, _ bool) bool { return !found.IsScript(path) || s.Excluded(path) })
	whole.Files, whole.Scripts = slices.Sorted(maps.Keys(checked)), slices.Sorted(maps.Keys(scripts))

	each := make([][]report.Finding, len(whole.Files))
	err := parallel.Each(ctx, len(each), progress.Half(1), func(i int) (err error) {
		path := whole.Files[i]
		// Discovery's order is the one that Findings uses.
		judges := lists.Filter(found.Reaching(path), func(root *discover.Root) bool { return selected[root] })
		if len(judges) == 0 {
			judges = pulledBy[path]
		}
		each[i], err = s.findings(ctx, path, judges, s.reporter())
		return err
	})
	whole.Findings = slices.Concat(each...)
	return whole, err
}

// pulledIn gives the templates and environments of some stacks, and any other file in which they found something.
func pulledIn(outcomes []outcome) map[string]bool {
	paths := map[string]bool{}
	for _, o := range outcomes {
		for _, path := range o.result.Files {
			if o.result.Uses(path) != nil || slices.Contains(o.stack.Environments, path) {
				paths[path] = true
			}
		}
		for path := range o.byFile {
			paths[path] = true
		}
	}
	return paths
}
