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
	"heat-ls/internal/ide/fix"
	"heat-ls/internal/report"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

type fixFlags struct{ fix, diff bool }

func (f *fixFlags) addFixTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fix, "fix", false, "make the fixes that cannot change a valid template, then report what remains")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the fixes of --fix as a unified diff in place of the findings, and write nothing")
}

// fix writes the safe fixes of the files that were named, and returns the report on
// what remains. With --diff it prints them, sets the status and returns nil.
func (s *session) fix(ctx context.Context, f *checkFlags, checked *workspace.Report) (*workspace.Report, error) {
	switch {
	case f.diff && f.format.chosen != "text":
		return nil, errors.New("--diff prints a diff, and so takes no --format")
	case !f.diff && s.stdinPath != "":
		return nil, errors.New("--fix cannot write to standard input; --diff shows its fixes")
	}
	var paths []string
	for _, finding := range checked.Findings {
		if s.names(finding.Place.File) {
			paths = append(paths, finding.Place.File)
		}
	}
	wanted := func(found report.Finding) bool { return !f.noHints || found.Severity != diag.Hint }
	paths, err := s.withoutProtected(ctx, slices.Compact(paths), wanted)
	if err != nil {
		return nil, err
	}
	outcome, err := fix.All(ctx, s.Snapshot, paths, wanted)
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("%s in %s", wording.Count(outcome.Fixes, "finding"), wording.Count(len(outcome.Files), "file"))
	if f.diff {
		s.note("--fix would mend %s", summary)
		if outcome.Fixes > 0 {
			s.status = statusFound
		}
		s.printf("%s", s.diffs(s.Snapshot, outcome.Snapshot, outcome.Files))
		return nil, nil
	}
	if outcome.Fixes == 0 {
		return checked, nil
	}

	if err := s.write("fix", outcome.Snapshot, outcome.Files); err != nil {
		return nil, err
	}
	s.note("mended %s", summary)
	s.Snapshot = outcome.Snapshot
	return s.Check(ctx, s.paths, nil)
}

// withoutProtected leaves out the files that must not be written, and names those of them that have fixes.
func (s *session) withoutProtected(ctx context.Context, paths []string, wanted func(report.Finding) bool) (free []string, err error) {
	var protected []string
	reasons := map[string]string{}
	for _, path := range paths {
		if reasons[path] = s.unwritable(path); reasons[path] == "" {
			free = append(free, path)
		} else {
			protected = append(protected, path)
		}
	}
	forgone, err := fix.All(ctx, s.Snapshot, protected, wanted)
	for _, path := range forgone.Files {
		s.note("%s is not fixed: it %s", s.relative(path), reasons[path])
	}
	return free, err
}

// unwritable says why a file must not be written, as the end of a sentence about it, or gives "".
func (s *session) unwritable(path string) string {
	switch why := s.Protected(path); {
	case path == s.stdinPath:
		return ""
	case why == "" && files.HasHardLinks(path):
		return "has other names (hard links), which would change with it or part from it"
	default:
		return why
	}
}

// write gives some files the text that they have in another snapshot.
func (s *session) write(verb string, after *workspace.Snapshot, paths []string) error {
	var failures []error
	for _, path := range paths {
		if err := replaceText(path, s.File(path).Text, after.File(path).Text); err != nil {
			failures = append(failures, fmt.Errorf("cannot %s %s: %w", verb, visible(s.relative(path)), err))
		}
	}
	return errors.Join(failures...)
}

// replaceText writes a file, unless that would undo what someone else has saved.
func replaceText(path, before, after string) error {
	switch present, err := os.ReadFile(path); {
	case err != nil:
		return errors.Unwrap(err) // without the absolute path
	case string(present) == after: // by way of a link
		return nil
	case string(present) != before:
		return errors.New("it has changed since it was read")
	}
	return files.Write(path, []byte(after))
}
