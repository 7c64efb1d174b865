package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/report"
)

type checkFlags struct {
	stackFlags
	fixFlags
	format, color           *choice
	baseline                string
	writeBaseline, stats    bool
	failOnWarnings, noHints bool
	listStacks, staged      bool
	noBaseline              bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what Heat would refuse in templates and environments",
		Long: "Report what Heat would refuse in files, in folders (by default the working directory),\n" +
			"or with - in standard input. Each file is checked with its callers and its environments.",
		Example: "  heat-ls check\n  heat-ls check -e prod.yaml -P count=3 main.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			if !f.staged {
				args = orHere(args)
			}
			return a.check(cmd.Context(), &f, args)
		},
	}
	f.addTo(cmd)
	f.addFixTo(cmd)
	f.format = addChoice(cmd, "format", "the output's format", "text", "json", "sarif", "github", "gitlab", "junit")
	f.color = addChoice(cmd, "color", "when to show coloured excerpts", "auto", "always", "never")
	flags := cmd.Flags()
	flags.BoolVar(&f.failOnWarnings, "fail-on-warnings", false, "exit with status 1 on a warning too")
	flags.BoolVar(&f.noHints, "no-hints", false, "leave hints out")
	flags.StringVar(&f.baseline, "baseline", "", "leave out the findings that `FILE` lists")
	flags.BoolVar(&f.writeBaseline, "write-baseline", false, "put the present errors and warnings in the baseline")
	flags.BoolVar(&f.noBaseline, "no-baseline", false, "show the findings that the settings' baseline lists too")
	flags.BoolVar(&f.staged, "staged-deletions", false, "also check what names a file that the next commit deletes; with no path, only that")
	flags.BoolVar(&f.stats, "stats", false, "print the counts of files, stacks and passes on standard error")
	flags.BoolVar(&f.listStacks, "list-stacks", false, "print each stack with its environments, and check nothing")
	return cmd
}

func (a *app) check(ctx context.Context, f *checkFlags, args []string) error {
	if f.noBaseline && (f.writeBaseline || f.baseline != "") {
		return errors.New("--no-baseline cannot go with --baseline or --write-baseline")
	}
	if f.listStacks && (f.format.chosen != "text" || f.fix || f.diff || f.writeBaseline) {
		return errors.New("--list-stacks checks nothing, and so takes no --format, --fix, --diff or --write-baseline")
	}
	if f.staged {
		cwd, err := os.Getwd()
		if err == nil {
			f.deleted, err = files.StagedDeletions(cwd)
		}
		if err != nil {
			return fmt.Errorf("cannot list the staged deletions: %w", err)
		}
	}
	meter := newMeter(a.stderr)
	defer meter.clear()
	s, err := a.open(ctx, &f.stackFlags, args, meter.show("reading files"))
	if err != nil {
		return err
	}
	if f.listStacks {
		meter.clear()
		s.listStacks()
		return nil
	}
	checked, err := s.Check(ctx, s.paths, meter.show("checking"))
	if err != nil {
		return err
	}
	meter.clear()
	s.noteUnchecked(checked)
	gaps := s.unchecked(checked)
	for _, gap := range gaps {
		a.note("%s", gap)
	}
	if gaps != nil {
		if f.writeBaseline {
			return errors.New("the baseline is left as it is")
		}
		defer func() { a.status = statusCannot }()
	}
	if f.fix || f.diff {
		if checked, err = s.fix(ctx, f, checked); checked == nil || err != nil {
			return err
		}
	}

	if f.noHints {
		checked.Findings = slices.DeleteFunc(checked.Findings, func(found report.Finding) bool { return found.Severity == diag.Hint })
	}
	if err := s.applyBaselines(f, checked); err != nil {
		return err
	}
	out := &output{session: s, checked: checked, failing: diag.Error}
	if f.failOnWarnings {
		out.failing = diag.Warning
	}
	s.setStatus(checked.Findings, out.failing)
	err = out.write(f.format.chosen, f.color.chosen)
	if f.stats {
		stats := s.Stats()
		a.printAside("files: %d\nstacks: %d\nstructural passes: %d\nstrict passes: %d\npreviews: %d\nevaluations: %d\n",
			len(checked.Files), checked.Stacks, stats.Structural, stats.Strict, stats.Previews, stats.Evaluations)
	}
	return err
}
