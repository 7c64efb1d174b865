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

// pull is the command "heat-ls NAME pull": what it asks a cloud for, and the file that this goes to.
type pull[T interface{ Encode() ([]byte, error) }] struct {
	// name is also the setting for the file, and kind is the name with its article.
	name, kind string
	// about is the help for "heat-ls NAME", and short and long are the pull's.
	about, short, long string
	setting            func(*settings.File) settings.Ref
	fetch              func(*cloud.Connection, context.Context, cloud.Progress) (T, error)
	// steps names what the progress counts.
	steps string
	// isKind tells a file of an earlier pull from any other.
	isKind   func(text string) bool
	describe func(*app, T) string
}

func (p pull[T]) command(a *app) *cobra.Command {
	var flags cloudFlags
	defaultFile := "heat-" + p.name + ".json"
	pull := &cobra.Command{Use: "pull", Short: p.short, Long: p.long + "\n\n" + signInHelp + "\nThe file holds no credential.", Args: cobra.NoArgs}
	output := pull.Flags().StringP("output", "o", "", "write to `FILE` (default: the "+p.name+" that "+settings.FileName+" names, or "+defaultFile+")")
	flags.addTo(pull.Flags())
	pull.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.openHere("")
		if err != nil {
			return err
		}
		here := s.In(s.cwd)
		path := s.absolute(cmp.Or(*output, p.setting(here).Path, defaultFile))
		if err := p.checkTarget(path, *output != ""); err != nil {
			return fmt.Errorf("cannot write %s: %w", s.relative(path), err)
		}
		pulled, err := p.download(cmd.Context(), a, &flags)
		if err != nil {
			return err
		}
		if err := p.write(path, pulled); err != nil {
			return fmt.Errorf("cannot write %s: %w", s.relative(path), err)
		}
		a.printf("%s\n", visible(fmt.Sprintf("Saved %s to %s.", p.describe(a, pulled), s.relative(path))))
		if settingsPath := cmp.Or(here.Path, s.absolute(settings.FileName)); !here.NamesPulled(path) {
			a.note("to use them, put this line in %s: %s: %s", s.relative(settingsPath), p.name, wording.PathFrom(filepath.Dir(settingsPath), path))
		}
		return nil
	}
	cmd := &cobra.Command{Use: p.name, Short: p.about, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		return fmt.Errorf("%s needs a command: heat-ls %[1]s pull", p.name)
	}}
	cmd.AddCommand(pull)
	return cmd
}

// checkTarget fails before the cloud is asked. A file that the user did not name
// is replaced only if it is of the right kind, since the settings may be a stranger's.
func (p pull[T]) checkTarget(path string, named bool) error {
	switch info, err := os.Stat(path); {
	case !isFolder(filepath.Dir(path)):
		return errors.New("its folder does not exist")
	case err != nil || named && info.Mode().IsRegular():
		return nil
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	}
	if text, err := os.ReadFile(path); err != nil || len(text) > 0 && !p.isKind(string(text)) {
		return fmt.Errorf("it is not %s; to replace it, name it with --output", p.kind)
	}
	return nil
}

func (p pull[T]) download(ctx context.Context, a *app, flags *cloudFlags) (none T, err error) {
	connection, err := a.connect(ctx, flags)
	if err != nil {
		return none, err
	}
	defer connection.Close()
	meter := newMeter(a.stderr)
	defer meter.clear()
	show := meter.show("reading " + p.steps)
	return p.fetch(connection, ctx, func(done, total int) {
		if show != nil {
			show(float64(done) / float64(total))
		} else if done == 0 {
			a.note("asking about %d %s", total, p.steps)
		}
	})
}

// write saves the file whole, or leaves it as it was.
func (pull[T]) write(path string, pulled T) error {
	switch text, err := pulled.Encode(); {
	case err != nil:
		return err
	case len(text) > syntax.MaxFileSize:
		return fmt.Errorf("it would be larger than the %d MiB that heat-ls reads", syntax.MaxFileSize>>20)
	default:
		return files.Write(path, text)
	}
}
