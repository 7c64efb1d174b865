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
	p, wanted := s.plan(), pathSet(setOf(paths))
	files, selected := map[string]bool{}, map[*group]bool{}
	for _, path := range slices.Concat(paths, s.known()) {
		if wanted.holds(path) && !s.Excluded(path) {
			files[path] = s.named()[path] && s.Kind(path) != Foreign || p.basis.kinds[path] != Foreign
			for _, g := range p.groupsOf(path) {
				selected[g] = true
			}
			if own := s.settingsFor(path).Path; own != "" {
				files[own] = true
			}
		}
	}
	groups := slices.DeleteFunc(slices.Clone(p.groups), func(g *group) bool { return !selected[g] })
	if err := s.judge(ctx, groups, progress.part(0, 2)); err != nil {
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
	err := inParallel(ctx, len(found), progress.part(1, 2), func(i int) (err error) {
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
