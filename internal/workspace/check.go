package workspace

import (
	"context"
	"maps"
	"slices"
)

// Report is the outcome of checking some files.
type Report struct {
	// Files are the Heat files that were checked, sorted.
	Files []string
	// Findings are in the order of the files, and then of the text.
	Findings []Finding
	// Stacks counts the stacks that were analysed.
	Stacks int
}

// Check checks files and whole folders on all cores, each file with the stacks
// that it is part of. It reports on all that those stacks pull in.
func (s *Snapshot) Check(ctx context.Context, paths []string, progress Progress) (*Report, error) {
	p, files := s.plan(), map[string]bool{}
	for _, path := range s.filesIn(paths) {
		files[path] = s.named()[path] && s.Kind(path) != Foreign || p.basis.kinds[path] != Foreign
		if own := s.settingsFor(path).Path; own != "" {
			files[own] = true
		}
	}
	groups, selected := s.groupsIn(paths)
	if err := s.judge(ctx, groups, progress.half(0)); err != nil {
		return nil, err
	}

	report := &Report{}
	pulledBy := map[string][]*group{}
	for _, g := range groups {
		v, err := s.verdict(ctx, g)
		if err != nil {
			return nil, err
		}
		report.Stacks += len(g.stacks)
		for path := range g.pulledIn(v) {
			files[path], pulledBy[path] = true, append(pulledBy[path], g)
		}
	}
	maps.DeleteFunc(files, func(path string, isHeat bool) bool { return !isHeat || s.Excluded(path) })
	report.Files = slices.Sorted(maps.Keys(files))

	found := make([][]Finding, len(report.Files))
	err := inParallel(ctx, len(found), progress.half(1), func(i int) (err error) {
		path := report.Files[i]
		// The plan's order is the one that Findings uses.
		judges := slices.DeleteFunc(slices.Clone(p.reaching[path]), func(g *group) bool { return !selected[g] })
		if len(judges) == 0 {
			judges = pulledBy[path]
		}
		found[i], err = s.findings(ctx, path, judges)
		return err
	})
	report.Findings = slices.Concat(found...)
	return report, err
}

// StacksIn lists the stacks that Check would analyse for the same paths.
func (s *Snapshot) StacksIn(paths []string) []*Stack {
	var stacks []*Stack
	groups, _ := s.groupsIn(paths)
	for _, g := range groups {
		stacks = append(stacks, g.stacks...)
	}
	return stacks
}

// filesIn adds to some paths the known files below them, and drops what is excluded.
func (s *Snapshot) filesIn(paths []string) []string {
	wanted := pathSet(setOf(paths))
	return slices.DeleteFunc(slices.Concat(paths, s.known()), func(path string) bool { return !wanted.holds(path) || s.Excluded(path) })
}

// groupsIn gives the groups that judge the files in some paths, in the plan's order and as a set.
func (s *Snapshot) groupsIn(paths []string) ([]*group, map[*group]bool) {
	p, selected := s.plan(), map[*group]bool{}
	for _, path := range s.filesIn(paths) {
		for _, g := range p.groupsOf(path) {
			selected[g] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.groups), func(g *group) bool { return !selected[g] }), selected
}

// pulledIn gives the templates and environments of a group's stacks, and any other
// file in which they found something.
func (g *group) pulledIn(v *verdict) map[string]bool {
	files := map[string]bool{}
	for i, result := range v.results {
		for _, path := range g.stacks[i].Environments {
			files[path] = true
		}
		for _, path := range result.Files {
			if len(result.Uses(path)) > 0 {
				files[path] = true
			}
		}
	}
	for path := range v.byFile {
		files[path] = true
	}
	return files
}
