package workspace

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
)

// maxFirstGroups bounds the work of FirstFindings.
const maxFirstGroups = 4

// Findings returns what is to be shown in one file, in the order of the text: what
// all its stacks find there, and its lints. A foreign file has none, unless a stack
// uses it as a template or an environment.
func (s *Snapshot) Findings(ctx context.Context, path string) ([]Finding, error) {
	groups := s.plan().groupsOf(path)
	if err := s.judge(ctx, groups, nil); err != nil {
		return nil, err
	}
	return s.findings(ctx, path, groups)
}

// FirstFindings is Findings at the cost of as few stacks as possible, for the file
// that is being edited: one stack, and those that last found something more in the
// file. Complete says that no stack was left out.
func (s *Snapshot) FirstFindings(ctx context.Context, path string) (findings []Finding, complete bool, err error) {
	all := s.plan().groupsOf(path)
	var first []*group
	seen := map[mistake]diag.Severity{}
	used := !s.isTemplate(path)
	for _, g := range all {
		if len(first) == maxFirstGroups {
			break
		}
		if s.lastFoundMore(g, path, seen) || len(first) == 0 || !used {
			v, err := s.verdict(ctx, g)
			if err != nil {
				return nil, false, err
			}
			first, used = append(first, g), used || v.use(path) != nil
		}
	}
	findings, err = s.findings(ctx, path, first)
	return findings, len(first) == len(all), err
}

// lastFoundMore reports whether a group's last results, however old, have a finding
// in the file that is not seen yet. It adds them to those seen.
func (s *Snapshot) lastFoundMore(g *group, path string, seen map[mistake]diag.Severity) bool {
	more := false
	for _, stack := range g.stacks {
		last := s.engine.latest(slotKey{file: stack.Root, stack: stack.key()})
		if last == nil {
			continue
		}
		for _, d := range last.result.Diagnostics {
			if d.Place.File != path {
				continue
			}
			if worst, ok := seen[mistakeOf(d)]; !ok || d.Severity < worst {
				seen[mistakeOf(d)], more = d.Severity, true
			}
		}
	}
	return more
}

func (s *Snapshot) judge(ctx context.Context, groups []*group, progress Progress) error {
	return inParallel(ctx, len(groups), progress, func(i int) error {
		_, err := s.verdict(ctx, groups[i])
		return err
	})
}

func (s *Snapshot) findings(ctx context.Context, path string, groups []*group) ([]Finding, error) {
	if s.Excluded(path) {
		return nil, nil
	}
	if note, stranger := s.strangerNote(path, groups); stranger {
		return s.publish(path, [][]diag.Diagnostic{note}, nil), nil
	}
	var batches [][]diag.Diagnostic
	var linted []diag.Diagnostic
	var use *analysis.Use
	for _, g := range groups {
		v, err := s.verdict(ctx, g)
		if err != nil {
			return nil, err
		}
		batches = append(batches, v.byFile[path])
		if use == nil {
			use = v.use(path)
		}
	}

	switch s.Kind(path) {
	case Template:
		if use == nil {
			v, err := s.verdict(ctx, s.spareGroup(path))
			if err != nil {
				return nil, err
			}
			batches, use = append(batches, v.byFile[path]), v.use(path)
		}
		linted = s.lintTemplate(path, use)
	case Environment:
		own, err := s.checkEnvironment(ctx, path)
		if err != nil {
			return nil, err
		}
		own = slices.DeleteFunc(slices.Clone(own), func(d diag.Diagnostic) bool { return d.Place.File != path })
		batches, linted = slices.Insert(batches, 0, own), lint.RunEnvironment(s.File(path).Environment())
	case Settings:
		batches = append(batches, s.checkSettings(path))
	case Jinja:
		if len(groups) == 0 && (s.buffers[path] != nil || s.named()[path]) {
			batches = append(batches, []diag.Diagnostic{unrendered(s.File(path))})
		}
	case Foreign:
	}
	return s.publish(path, batches, linted), ctx.Err()
}

// Affected lists, sorted, the files whose findings may differ from what they were
// in an earlier snapshot. With nil it lists all that may have findings.
func (s *Snapshot) Affected(since *Snapshot) []string {
	p := s.plan()
	affected := map[string]bool{}
	for _, file := range s.allSettings() {
		affected[file.Path] = true
	}
	if since == nil || since.disk != s.disk || since.plan() != p || !maps.Equal(since.inside(), s.inside()) {
		p.addFiles(affected)
		if since != nil {
			since.plan().addFiles(affected)
		}
		return slices.Sorted(maps.Keys(affected))
	}

	for path := range s.buffers {
		edited := s.File(path)
		if edited == since.File(path) {
			if since.buffers[path] == nil && s.Kind(path) == Jinja { // its hint comes with opening
				affected[path] = true
			}
			continue
		}
		affected[path] = true
		for _, g := range p.reaching[path] {
			maps.Copy(affected, g.reach)
		}
		for _, other := range p.registries {
			last := s.engine.latest(slotKey{file: other})
			if last != nil && slices.Contains(last.result.Files, path) {
				affected[other] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(affected))
}

func (p *plan) addFiles(set map[string]bool) {
	for path, kind := range p.basis.kinds {
		if kind != Foreign {
			set[path] = true
		}
	}
	for path := range p.reaching {
		set[path] = true
	}
}
