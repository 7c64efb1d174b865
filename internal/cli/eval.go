package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/value"
)

func (a *app) evalCommand() *cobra.Command {
	var flags stackFlags
	cmd := &cobra.Command{
		Use:     "eval FILE [A.B.C]",
		Short:   "Print a template, or one path in it, with its functions resolved",
		Example: "  heat-ls eval main.yaml resources.server.properties.name -P site=demo",
		Args:    needsFile(2),
	}
	flags.addTo(cmd)
	format := addChoice(cmd, "format", "the output's format", "text", string(value.YAML), string(value.JSON))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args = append(args, "")
		if format.chosen == string(value.JSON) {
			return a.eval(cmd.Context(), &flags, args[0], args[1], value.JSON)
		}
		return a.eval(cmd.Context(), &flags, args[0], args[1], value.YAML)
	}
	return cmd
}

func (a *app) eval(ctx context.Context, flags *stackFlags, name, dotted string, format value.Format) error {
	s, use, err := a.openTemplate(ctx, flags, name)
	if err != nil {
		return err
	}
	file := s.File(s.paths[0])
	if use == nil || len(file.Doc().Errors) > 0 {
		return a.explainFailure(ctx, s)
	}
	resolved, err := view.Resolve(s.Snapshot, use).At(dotted)
	if err != nil {
		return fmt.Errorf("%s: %w", s.relative(file.Path), err)
	}
	if _, err := fmt.Fprintln(a.stdout, value.Render(resolved.Value, format)); err != nil {
		return fmt.Errorf("cannot write the value: %w", err)
	}
	if resolved.Failed() {
		return a.explainFailure(ctx, s)
	}
	return nil
}

// explainFailure ends a command that met a mistake in its template, with the
// stack's errors or, if it has none, its warnings.
func (a *app) explainFailure(ctx context.Context, s *session) error {
	a.status = statusFound
	checked, err := s.Check(ctx, s.paths, nil)
	if err != nil {
		return err
	}
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		shown := false
		for _, f := range checked.Findings {
			if f.Severity == severity {
				_, _ = fmt.Fprintln(a.stderr, s.line(f))
				shown = true
			}
		}
		if shown {
			return nil
		}
	}
	a.note("part of %s cannot be evaluated", s.relative(s.paths[0]))
	return nil
}
