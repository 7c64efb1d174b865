package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/upgrade"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

type upgradeFlags struct {
	stackFlags
	diff, replace bool
}

func (a *app) upgradeCommand() *cobra.Command {
	var f upgradeFlags
	cmd := &cobra.Command{
		Use:   "upgrade [PATH...]",
		Short: "Rewrite old templates and environments for the chosen release",
		Long: "Rewrite the version, removed functions, deprecated properties and attributes, and retired types\n" +
			"in files and folders (by default the working directory). A rewrite is made only if the stacks\n" +
			"evaluate as before, and an update would replace no deployed resource. The rest is listed.",
		Example: "  heat-ls upgrade --diff\n  heat-ls upgrade --release 2024.1 templates/",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.upgrade(cmd.Context(), &f, orHere(args))
		},
	}
	f.addTo(cmd)
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the rewrites as a unified diff, and write nothing")
	cmd.Flags().BoolVar(&f.replace, "replace", false, "also make the rewrites that would replace deployed resources")
	return cmd
}

func (a *app) upgrade(ctx context.Context, f *upgradeFlags, args []string) error {
	if !f.diff && slices.Contains(args, "-") {
		return errors.New("upgrade cannot write to standard input; --diff shows its rewrites")
	}
	meter := newMeter(a.stderr)
	s, err := a.open(ctx, &f.stackFlags, args, meter.show("reading files"))
	if meter.clear(); err != nil {
		return err
	}
	paths, err := s.upgradable(ctx)
	if err != nil {
		return err
	}
	options := upgrade.Options{Replace: f.replace, Locked: func(path string) string {
		if !s.names(path) {
			return "is not among the paths that were named"
		}
		return s.unwritable(path)
	}}
	outcome, err := upgrade.Run(ctx, s.Snapshot, paths, options)
	if err != nil {
		return err
	}
	if f.diff {
		return s.previewUpgrade(ctx, outcome, paths, options)
	}
	if err := s.write("upgrade", outcome.Snapshot, outcome.Files); err != nil {
		return err
	}
	a.printf("%s", s.listRewrites(outcome.Results, outcome.Snapshot))
	a.noteUpgrade("made", outcome)
	return nil
}

// upgradable lists the templates and environments that were named. It fails the run for each that cannot be read.
func (s *session) upgradable(ctx context.Context) ([]string, error) {
	checked, err := s.Check(ctx, s.paths, nil)
	if err != nil {
		return nil, err
	}
	gaps := s.unchecked(checked)
	var paths []string
	jinja := 0
	for _, path := range slices.DeleteFunc(checked.Files, func(path string) bool { return !s.names(path) }) {
		switch kind := s.Kind(path); {
		case kind == files.Settings && s.settingsError(path) != nil:
			return nil, s.settingsError(path) // they may choose the release
		case kind == files.Jinja:
			jinja++
		case kind != files.Template && kind != files.Environment || s.Discovery().IsLookalike(path, s.Discovery().RootsOf(path)):
		case upgrade.Readable(s.Snapshot, path):
			paths = append(paths, path)
		default:
			gaps = append(gaps, s.relative(path)+" is not upgraded: it cannot be read whole, and heat-ls check says why")
		}
	}
	if jinja > 0 {
		s.note("not upgraded: %s", wording.Count(jinja, "Jinja source"))
	}
	for _, gap := range gaps {
		s.note("%s", gap)
		s.status = statusCannot
	}
	return paths, nil
}

// previewUpgrade prints a patch. What is held back follows as comments, which patch passes over.
func (s *session) previewUpgrade(ctx context.Context, outcome upgrade.Outcome, paths []string, options upgrade.Options) error {
	s.printf("%s", s.diffs(s.Snapshot, outcome.Snapshot, outcome.Files))
	if countResults(outcome, upgrade.Held) > 0 {
		options.Replace = true
		further, err := upgrade.Run(ctx, outcome.Snapshot, paths, options)
		if err != nil {
			return err
		}
		for line := range strings.Lines("Only with --replace:\n" + s.diffs(outcome.Snapshot, further.Snapshot, further.Files)) {
			s.printf("# %s", line)
		}
	}
	notable := lists.Filter(outcome.Results, func(r upgrade.Result) bool { return r.Status != upgrade.Made || !r.Impact.IsNone() })
	s.printAside("%s", s.listRewrites(notable, s.Snapshot))
	s.noteUpgrade("would make", outcome)
	if outcome.Files != nil {
		s.status = max(s.status, statusFound)
	}
	return nil
}

// listRewrites gives a line for each result, with its position in the files of a snapshot:
// first what was made, and last what needs a person.
func (s *session) listRewrites(results []upgrade.Result, shown *workspace.Snapshot) string {
	type entry struct {
		upgrade.Result
		path string
		line int
	}
	entries := make([]entry, len(results))
	for i, r := range results {
		path := r.Places[0].File
		entries[i] = entry{r, s.relative(path), r.Line(shown.File(path).Text)}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Status, b.Status), cmp.Compare(a.path, b.path), cmp.Compare(a.line, b.line))
	})
	var text strings.Builder
	for _, e := range entries {
		line := fmt.Sprintf("%s:%d: %s: %s", e.path, e.line, e.Status, e.Title)
		switch {
		case e.Status == upgrade.Left:
			line += ": " + e.Obstacle
		case !e.Impact.IsNone():
			line += ": an update " + e.Impact.String()
		}
		if e.Status != upgrade.Left && e.Caution != "" {
			line += "; " + e.Caution
		}
		text.WriteString(visible(line) + "\n")
	}
	return text.String()
}

func countResults(outcome upgrade.Outcome, status upgrade.Status) (count int) {
	for _, r := range outcome.Results {
		if r.Status == status {
			count++
		}
	}
	return count
}

func (a *app) noteUpgrade(verb string, outcome upgrade.Outcome) {
	summary := fmt.Sprintf("%s %s in %s", verb, wording.Count(countResults(outcome, upgrade.Made), "rewrite"), wording.Count(len(outcome.Files), "file"))
	if len(outcome.Results) == 0 {
		summary = "found nothing to upgrade"
	}
	if held := countResults(outcome, upgrade.Held); held > 0 {
		summary += fmt.Sprintf("; held back %d, which --replace makes", held)
	}
	if left := countResults(outcome, upgrade.Left); left > 0 {
		summary += fmt.Sprintf("; left %d", left)
	}
	a.note("%s", summary)
}
