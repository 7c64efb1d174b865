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
)

// pullRequest is one run of a pull.
type pullRequest struct {
	cloudFlags
	output string
	// The session and the settings are those of the working directory, which may name the file.
	*session
	settings *settings.File
}

// pullCommand returns the command whose only use is "heat-ls NAME pull". Pull has only its help.
func pullCommand(name, short, defaultFile string, pull *cobra.Command, run func(context.Context, *pullRequest) error) *cobra.Command {
	var r pullRequest
	pull.Use, pull.Args = "pull", cobra.NoArgs
	pull.Long += "\n\n" + signInHelp + "\nThe file holds no credential."
	pull.Flags().StringVarP(&r.output, "output", "o", "", "write to `FILE` (default: the "+name+" that "+settings.FileName+" names, or "+defaultFile+")")
	r.addTo(pull.Flags())
	pull.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if r.session, err = openHere(""); err != nil {
			return err
		}
		r.settings = r.In(r.cwd)
		return run(cmd.Context(), &r)
	}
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
	path   string
}

// run writes the file whole, or leaves it as it was.
func (d download[T]) run(ctx context.Context, a *app, r *pullRequest) (pulled T, err error) {
	if err := d.checkTarget(r.output != ""); err != nil {
		return pulled, fmt.Errorf("cannot write %s: %w", r.relative(d.path), err)
	}
	connection, err := a.connect(ctx, &r.cloudFlags)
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
		return pulled, fmt.Errorf("cannot write %s: %w", r.relative(d.path), err)
	}
	return pulled, nil
}

// checkTarget fails before the cloud is asked. A file that the user did not name
// is replaced only if it is of the right kind, since the settings may be a stranger's.
func (d download[T]) checkTarget(named bool) error {
	switch info, err := os.Stat(d.path); {
	case !isFolder(filepath.Dir(d.path)):
		return errors.New("its folder does not exist")
	case err != nil || named && info.Mode().IsRegular():
		return nil
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	}
	if text, err := os.ReadFile(d.path); err != nil || len(text) > 0 && !d.isKind(string(text)) {
		return fmt.Errorf("it is not %s; to replace it, name it with --output", d.kind)
	}
	return nil
}

// adviseSetting says how to put a pulled file to use.
func (a *app) adviseSetting(r *pullRequest, key, path string) {
	settingsPath := cmp.Or(r.settings.Path, r.absolute(settings.FileName))
	a.note("to use them, put this line in %s: %s: %s", r.relative(settingsPath), key, wording.PathFrom(filepath.Dir(settingsPath), path))
}
