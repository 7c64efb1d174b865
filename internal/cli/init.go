package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"heat-ls/internal/scaffold"
	"heat-ls/internal/settings"
	"heat-ls/internal/wording"
)

func (a *app) initCommand() *cobra.Command {
	var flags stackFlags
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Write " + settings.FileName + " from the stacks that are found",
		Long: "Write " + settings.FileName + " in a folder (by default the working directory), with the stacks that\n" +
			"are found below it and a comment on each guess. An existing file is never overwritten.",
		Example: "  heat-ls init\n  heat-ls init --release 2024.1 -e base.yaml -e prod.yaml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.initSettings(cmd.Context(), &flags, orHere(args)[0], dryRun)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the settings, and write nothing")
	for _, name := range []string{"isolated", "variant", "stdin-name"} {
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
	return cmd
}

func (a *app) initSettings(ctx context.Context, flags *stackFlags, folder string, dryRun bool) error {
	name := filepath.Join(folder, settings.FileName)
	exists := fmt.Errorf("%s exists, and is left as it is; --dry-run prints what init would write", name)
	switch _, err := os.Lstat(name); {
	case !isFolder(folder):
		return fmt.Errorf("%s is not a folder", folder)
	case flags.isolated || flags.variant != "":
		return errors.New("init writes down what discovery finds, and so takes no --isolated or --variant")
	case err == nil && !dryRun:
		return exists
	}
	s, err := a.open(ctx, flags, []string{folder}, nil)
	if err != nil {
		return err
	}
	draft, err := scaffold.New(ctx, s.Snapshot, s.absolute(folder))
	if err != nil {
		return err
	}
	if dryRun {
		a.printf("%s", draft.Text())
		return nil
	}
	above := s.In(s.absolute(folder)).Path
	if err := create(name, draft.Text()); errors.Is(err, fs.ErrExist) {
		return exists
	} else if err != nil {
		return fmt.Errorf("cannot write the settings: %w", err)
	}
	named, doubtful := draft.Counts()
	a.note("wrote %s with %s for release %s; read its comments, and then run heat-ls check", name, wording.Count(named, "stack"), draft.Release)
	if doubtful > 0 {
		a.note("%s stayed a guess, as a comment that says why", wording.Count(doubtful, "more stack"))
	}
	if above != "" {
		a.note("%s no longer holds in this folder, since settings are never merged", s.relative(above))
	}
	return nil
}

// create writes a file that must not exist, and leaves no part of one.
func create(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}
