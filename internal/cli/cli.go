// Package cli holds the commands of heat-ls and their output formats.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/lsp"
)

// The exit statuses.
const (
	statusClean  = 0
	statusFound  = 1
	statusCannot = 2
)

// How far the heap may grow between collections. A command is soon over, while the
// server keeps the parsed workspace, and goes by Go's default.
const (
	commandGCPercent = 400
	serverGCPercent  = 100
)

// setGCPercent leaves a user's GOGC alone.
func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// app is what the commands share. A command that returns an error could not run.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// out is stdout, buffered. It keeps the first error, which Run reports, so that no command has to.
	out     *bufio.Writer
	version string
	status  int
}

// Run runs a command line and returns its exit status. With no version it takes
// the one that the Go tool recorded.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, version string) int {
	setGCPercent(commandGCPercent)
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, out: bufio.NewWriter(stdout), version: cmp.Or(version, recordedVersion())}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	err := root.ExecuteContext(ctx)
	if unwritten := a.out.Flush(); unwritten != nil {
		err = errors.Join(err, fmt.Errorf("cannot write the output: %w", unwritten))
	}
	if err != nil {
		for line := range strings.Lines(strings.TrimSpace(err.Error())) {
			a.note("%s", strings.TrimSpace(line))
		}
		return statusCannot
	}
	return a.status
}

func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.out, format, args...) }

func (a *app) printJSON(v any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(v)
	a.printf("%s", defuse(text.String()))
	return err
}

// printAside writes to standard error, after the output so far.
func (a *app) printAside(format string, args ...any) {
	_ = a.out.Flush()
	_, _ = fmt.Fprintf(a.stderr, format, args...)
}

// note tells the user something beside a command's output.
func (a *app) note(format string, args ...any) {
	a.printAside("heat-ls: %s\n", visible(fmt.Sprintf(format, args...)))
}

func (a *app) rootCommand() *cobra.Command {
	cobra.MousetrapHelpText = ""
	root := a.serveCommand()
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.Use = "heat-ls"
	root.Short = "A language server and checker for OpenStack Heat templates"
	root.Long = root.Short + ".\n\nWith no command it serves an editor on standard input and output.\nExit status: 0 no error, 1 errors found, 2 could not run."
	root.Version = a.version
	root.SetVersionTemplate("heat-ls {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("there is no command %q; did you mean %q?", args[0], near[0])
		}
		return fmt.Errorf("there is no command %q; to check a file, run heat-ls check FILE", args[0])
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		a.serveCommand(),
		a.checkCommand(),
		a.upgradeCommand(),
		a.resourcesCommand(),
		a.locateCommand(),
		a.evalCommand(),
		a.graphCommand(),
		a.planCommand(),
		a.explainCommand(),
		a.initCommand(),
		schemaPull.command(a),
		inventoryPull.command(a),
		a.versionCommand(),
	)
	requireShell(root)
	return root
}

// requireShell makes "completion" fail without a shell that it knows. Cobra would
// print the help, which a start-up file then runs.
func requireShell(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	cobra.CheckErr(err)
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("completion needs one of the shells bash, zsh, fish or powershell")
	}
}

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			if isTerminal(a.stdin) {
				a.note("waiting for an editor on standard input; to check files, run heat-ls check")
			}
			setGCPercent(serverGCPercent)
			a.status = lsp.Serve(cmd.Context(), a.stdin, a.stdout, a.version)
		},
	}
	cmd.Flags().Bool("stdio", true, "use standard input and output, which is the only way")
	return cmd
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { a.printf("heat-ls %s\n", a.version) },
	}
}

func recordedVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
