package workspace

import (
	"context"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
)

// maxFirstRoots bounds the work of FirstFindings.
const maxFirstRoots = 4

// outcome is what one stack finds, with the doubts that its guesses cast.
type outcome struct {
	stack  *discover.Stack
	result *analysis.Result
	byFile map[string][]diag.Diagnostic
}

// outcomesOf analyses a root's stacks, unless all that they read is as it was.
func (s *Snapshot) outcomesOf(ctx context.Context, root *discover.Root) ([]outcome, error) {
	if known, ok := s.outcomes.Load(root); ok {
		return known.([]outcome), nil
	}
	key := slotKey{file: root.Path, stack: asRoot}
	if root != s.Discovery().RootAt(root.Path) {
		key.stack = alone
	}
	// The settings, and the catalogs and inventories that they name, go into the layout.
	outcomes, err := cached(ctx, s, key, nil, s.Discovery().LayoutVersion(), func() ([]outcome, []string, error) { return s.findOutcomes(ctx, root) })
	if err == nil {
		s.outcomes.Store(root, outcomes)
	}
	return outcomes, err
}

func (s *Snapshot) findOutcomes(ctx context.Context, root *discover.Root) (outcomes []outcome, read []string, err error) {
	for i, stack := range slices.Concat(root.Stacks, root.Unlisted) {
		result, err := s.Analyze(ctx, stack)
		if err != nil {
			return nil, nil, err
		}
		found, paths, err := s.weighed(ctx, root, stack)
		if err != nil {
			return nil, nil, err
		}
		read = append(read, paths...)
		o := outcome{stack, result, map[string][]diag.Diagnostic{}}
		for _, d := range found {
			if d.Place.File == "" {
				d.Place = syntax.Place{File: root.Path}
			}
			o.byFile[d.Place.File] = append(o.byFile[d.Place.File], d)
		}
		if i >= len(root.Stacks) { // it has a say only in its own environment
			path := stack.Environments[0]
			o = outcome{stack, &analysis.Result{}, map[string][]diag.Diagnostic{path: append(o.byFile[path], s.reporter().Unlisted(stack)...)}}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, lists.SortedSet(read), nil
}

func (s *Snapshot) analyzeAll(ctx context.Context, roots []*discover.Root, progress parallel.Progress) error {
	return parallel.Each(ctx, len(roots), progress, func(i int) error {
		_, err := s.outcomesOf(ctx, roots[i])
		return err
	})
}

// Findings returns what is to be shown in one file, in the order of the text: what
// all its stacks find there, and its lints. A foreign file has none, unless a stack
// uses it as a template or an environment.
func (s *Snapshot) Findings(ctx context.Context, path string) ([]report.Finding, error) {
	return s.inAllStacks(ctx, path, s.editorReporter(path))
}

// Faults is Findings without the hints.
func (s *Snapshot) Faults(ctx context.Context, path string) ([]report.Finding, error) {
	reporter := s.editorReporter(path)
	reporter.NoHints = true
	return s.inAllStacks(ctx, path, reporter)
}

func (s *Snapshot) inAllStacks(ctx context.Context, path string, reporter *report.Reporter) ([]report.Finding, error) {
	roots := s.Discovery().RootsOf(path)
	if err := s.analyzeAll(ctx, roots, nil); err != nil {
		return nil, err
	}
	return s.findings(ctx, path, roots, reporter)
}

// FirstFindings is Findings at the cost of as few stacks as possible, for the file
// that is being edited: one stack, and those that last found something more in the
// file. Complete says that no stack was left out.
func (s *Snapshot) FirstFindings(ctx context.Context, path string) (findings []report.Finding, complete bool, err error) {
	all := s.Discovery().RootsOf(path)
	var first []*discover.Root
	seen, used := report.Novelty{}, s.Kind(path) != files.Template
	for _, root := range all {
		if len(first) == maxFirstRoots {
			break
		}
		if s.lastFoundMore(root, path, seen) || len(first) == 0 || !used {
			outcomes, err := s.outcomesOf(ctx, root)
			if err != nil {
				return nil, false, err
			}
			first = append(first, root)
			used = used || slices.ContainsFunc(outcomes, func(o outcome) bool { return o.result.Uses(path) != nil })
		}
	}
	findings, err = s.findings(ctx, path, first, s.editorReporter(path))
	return findings, len(first) == len(all), err
}

// lastFoundMore reports whether a root's last results, however old, have a finding in the file that is not seen yet.
func (s *Snapshot) lastFoundMore(root *discover.Root, path string, seen report.Novelty) bool {
	more := false
	if last := s.results.latest(slotKey{file: root.Path, stack: asRoot}); last != nil {
		for _, o := range last.result.([]outcome) {
			for _, d := range o.byFile[path] {
				more = seen.Add(d) || more
			}
		}
	}
	return more
}

func (s *Snapshot) findings(ctx context.Context, path string, roots []*discover.Root, reporter *report.Reporter) ([]report.Finding, error) {
	switch {
	case s.Excluded(path):
		return nil, nil
	case s.Discovery().IsLookalike(path, roots):
		return reporter.Lookalike(path), nil
	}
	runs := make([]report.Run, 1, 1+len(roots)) // the first is for what holds in any stack
	var use *analysis.Use
	add := func(root *discover.Root) error {
		outcomes, err := s.outcomesOf(ctx, root)
		for _, o := range outcomes {
			uses := o.result.Uses(path)
			if runs = append(runs, report.Run{Root: root, Stack: o.stack, Diagnostics: o.byFile[path], Nests: uses != nil}); use == nil && uses != nil {
				use = uses[0]
			}
		}
		return err
	}
	var err error
	for i := 0; i < len(roots) && err == nil; i++ {
		err = add(roots[i])
	}
	kind := s.Kind(path)
	if kind == files.Template && use == nil && err == nil {
		err = add(s.Discovery().Alone(path))
	}
	switch {
	case err != nil:
	case kind == files.Template:
		runs[0].Diagnostics, err = s.lintTemplate(ctx, path, use)
	case kind == files.Environment:
		runs[0].Diagnostics, err = s.checkEnvironment(ctx, path)
	case kind == files.Settings:
		runs[0].Diagnostics = slices.Concat(s.Problems(path), s.baselineProblems(path), s.idlePolicies(ctx, path))
	case kind == files.Jinja && len(roots) == 0 && (s.IsOpen(path) || s.IsNamed(path)):
		runs[0].Diagnostics = []diag.Diagnostic{s.File(path).Unrendered()}
	}
	if err != nil {
		return nil, err
	}
	return reporter.Findings(path, runs), ctx.Err()
}

// SettingsErrors lists the errors in the settings that apply to a file. Part of such settings is ignored.
func (s *Snapshot) SettingsErrors(path string) []report.Finding {
	file := s.For(path).Path
	if file == "" {
		return nil
	}
	found := s.reporter().Findings(file, []report.Run{{Diagnostics: s.Problems(file)}})
	return slices.DeleteFunc(found, func(f report.Finding) bool { return f.Severity != diag.Error })
}
