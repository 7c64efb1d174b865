package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"heat-ls/internal/cloud"
	"heat-ls/internal/files"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// pullParent returns the command whose only use is "heat-ls NAME pull".
func pullParent(name, short string, pull *cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return fmt.Errorf("%s needs a command: heat-ls %[1]s pull", name)
		},
	}
	cmd.AddCommand(pull)
	return cmd
}

// download is what a pull asks a cloud for, and the file that it goes to.
type download[T interface{ Encode() ([]byte, error) }] struct {
	fetch func(*cloud.Connection, context.Context, cloud.Progress) (T, error)
	// steps names what the progress counts, and kind the file, with its article.
	steps, kind string
	// isKind tells a file of an earlier pull from any other.
	isKind func(text string) bool

	path, shownPath string
	// chosen says that the user named the file on the command line.
	chosen bool
}

// run writes the file whole, or leaves it as it was.
func (d download[T]) run(ctx context.Context, a *app, flags *cloudFlags) (pulled T, err error) {
	if err := d.checkTarget(); err != nil {
		return pulled, fmt.Errorf("cannot write %s: %w", d.shownPath, err)
	}
	connection, err := a.connect(ctx, flags)
	if err != nil {
		return pulled, err
	}
	defer connection.Close()

	meter := newMeter(a.stderr)
	show := meter.show("reading " + d.steps)
	pulled, err = d.fetch(connection, ctx, func(done, total int) {
		if show != nil {
			show(float64(done) / float64(total))
		} else if done == 0 {
			a.note("asking about %d %s", total, d.steps)
		}
	})
	meter.clear()
	if err != nil {
		return pulled, err
	}

	text, err := pulled.Encode()
	if len(text) > syntax.MaxFileSize {
		err = fmt.Errorf("it would be larger than the %d MiB that heat-ls reads", syntax.MaxFileSize>>20)
	}
	if err == nil {
		err = files.Write(d.path, text)
	}
	if err != nil {
		return pulled, fmt.Errorf("cannot write %s: %w", d.shownPath, err)
	}
	return pulled, nil
}

// checkTarget fails before the cloud is asked. A file that the user did not name
// is replaced only if it is of the right kind, since the settings may be a stranger's.
func (d download[T]) checkTarget() error {
	switch info, err := os.Stat(d.path); {
	case !isFolder(filepath.Dir(d.path)):
		return errors.New("its folder does not exist")
	case err != nil || d.chosen && info.Mode().IsRegular():
		return nil
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	}
	if text, err := os.ReadFile(d.path); err != nil || len(text) > 0 && !d.isKind(string(text)) {
		return fmt.Errorf("it is not %s; to replace it, name it with --output", d.kind)
	}
	return nil
}

// settingsHere returns the settings of the working directory, which may name the file of a pull.
func settingsHere() (*session, *settings.File, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	return &session{cwd: cwd}, workspace.New([]string{cwd}, workspace.Options{}).Snapshot().In(cwd), nil
}

// adviseSetting says how to put a pulled file to use.
func (a *app) adviseSetting(s *session, current *settings.File, key, path string) {
	settingsPath := cmp.Or(current.Path, s.absolute(settings.FileName))
	a.note("to use them, put this line in %s: %s: %s", s.relative(settingsPath), key, wording.PathFrom(filepath.Dir(settingsPath), path))
}
