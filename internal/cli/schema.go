package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"heat-ls/internal/catalog"
	"heat-ls/internal/cloud"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
	"heat-ls/internal/workspace/settings"
)

const defaultSchemaFile = "heat-schema.json"

func (a *app) schemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Work with the resource types of your own cloud",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("schema needs a command: heat-ls schema pull")
		},
	}
	cmd.AddCommand(a.pullCommand())
	return cmd
}

func (a *app) pullCommand() *cobra.Command {
	var options cloud.Options
	var output string
	cmd := &cobra.Command{
		Use:   "pull",
		Short: "Save your cloud's resource types to a file",
		Long: "Save your cloud's resource types to a file, for " + settings.FileName + " to name.\n\n" +
			"It signs in as the openstack client does: with an entry of clouds.yaml, or with the OS_* variables.\nThe file holds no credential.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if options.Timeout <= 0 {
				return errors.New("--timeout must be more than 0")
			}
			if options.Cloud = cmp.Or(options.Cloud, os.Getenv("OS_CLOUD")); options.Cloud == "" {
				options.Endpoint = cmp.Or(options.Endpoint, os.Getenv("OS_ENDPOINT"))
			}
			return a.pull(cmd.Context(), options, output)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "", "write to `FILE` (default: the schema that "+settings.FileName+" names, or "+defaultSchemaFile+")")
	flags.StringVar(&options.Cloud, "os-cloud", "", "sign in to the cloud `NAME` of clouds.yaml (default: $OS_CLOUD)")
	flags.StringVar(&options.Region, "os-region-name", "", "ask the Heat of this `REGION` (default: $OS_REGION_NAME, or the cloud's)")
	flags.StringVar(&options.Endpoint, "os-endpoint", "", "ask the Heat at `URL`; with no auth_url, do so without signing in (default: $OS_ENDPOINT)")
	flags.BoolVar(&options.Insecure, "insecure", false, "do not verify the servers' certificates")
	flags.DurationVar(&options.Timeout, "timeout", time.Minute, "wait this long for each answer")
	return cmd
}

func (a *app) pull(ctx context.Context, options cloud.Options, output string) error {
	cwd, err := os.Getwd()
	if err != nil {
		return fmt.Errorf("cannot find the working directory: %w", err)
	}
	s := &session{cwd: cwd}
	named := workspace.New([]string{cwd}, workspace.Options{}).Snapshot().SettingsIn(cwd)
	path := s.absolute(cmp.Or(output, named.Schema.Path, defaultSchemaFile))
	if err := checkSchemaTarget(path, output != ""); err != nil {
		return fmt.Errorf("cannot write %s: %w", s.relative(path), err)
	}

	meter := newMeter(a.stderr)
	show := meter.show("reading resource types")
	options.Progress = func(done, total int) {
		if show != nil {
			show(float64(done) / float64(total))
		} else if done == 1 {
			a.note("asking about %d resource types", total)
		}
	}
	if isTerminal(a.stdin) {
		options.AskPassword = a.askPassword
	}
	pulled, err := cloud.Pull(ctx, options)
	meter.clear()
	if err != nil {
		return err
	}
	text, err := pulled.Encode()
	if len(text) > syntax.MaxFileSize {
		err = fmt.Errorf("it would be larger than the %d MiB that heat-ls reads", syntax.MaxFileSize>>20)
	}
	if err == nil {
		err = workspace.WriteFile(path, text)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", s.relative(path), err)
	}

	_, err = fmt.Fprintf(a.stdout, "Saved %s to %s.\n", summarizeCloud(pulled), visible(s.relative(path)))
	if path != named.Schema.Path {
		settingsPath := cmp.Or(named.Path, s.absolute(settings.FileName))
		from := session{cwd: filepath.Dir(settingsPath)}
		a.note("to use them, put this line in %s: schema: %s", s.relative(settingsPath), from.relative(path))
	}
	return err
}

// checkSchemaTarget fails before the cloud is asked. A file that the user did not
// name here is replaced only if it is a schema, since the settings may be a stranger's.
func checkSchemaTarget(path string, chosen bool) error {
	switch info, err := os.Stat(path); {
	case !isFolder(filepath.Dir(path)):
		return errors.New("its folder does not exist")
	case err != nil || chosen && info.Mode().IsRegular():
		return nil
	case !info.Mode().IsRegular():
		return errors.New("it is not a plain file")
	}
	if text, err := os.ReadFile(path); err != nil || len(text) > 0 && !catalog.LooksLikeCloud(string(text)) {
		return errors.New("it is not a schema; to replace it, name it with --output")
	}
	return nil
}

func (a *app) askPassword(user string) (string, error) {
	_, _ = fmt.Fprintf(a.stderr, "Password for %s: ", visible(user))
	password, err := term.ReadPassword(int(a.stdin.(*os.File).Fd()))
	_, _ = fmt.Fprintln(a.stderr)
	return string(password), err
}

func summarizeCloud(pulled *catalog.Cloud) string {
	types := pulled.Catalog("")
	var own, lacking int
	for _, name := range types.TypeNames() {
		if t := types.Type(name); t.Vendor {
			own++
		} else if t.Unavailable {
			lacking++
		}
	}
	return fmt.Sprintf("%d resource types (nearest release %s: %d added, %d lacking)", len(pulled.Types), pulled.Release, own, lacking)
}
