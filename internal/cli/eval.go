package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/report"
	"heat-ls/internal/stack"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

func (a *app) evalCommand() *cobra.Command {
	var flags stackFlags
	var request evalRequest
	cmd := &cobra.Command{
		Use:   "eval FILE [A.B.C]",
		Short: "Print a template, or one path in it, with its functions resolved",
		Example: "  heat-ls eval main.yaml resources.server.properties.name -P site=demo\n" +
			"  heat-ls eval --at web/0 --raw main.yaml resources.server.properties.user_data | shellcheck -",
		Args: needsFile(2),
	}
	flags.addTo(cmd)
	format := addChoice(cmd, "format", "the output's format", "text", string(value.YAML), string(value.JSON))
	cmd.Flags().StringVar(&request.at, "at", "", "evaluate inside the nested stack, member or resource at `ADDRESS`")
	cmd.Flags().BoolVar(&request.raw, "raw", false, "print a string as it is, with no quotes and no line break added")
	cmd.MarkFlagsMutuallyExclusive("raw", "format")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request.dotted, request.format = append(args, "")[1], value.YAML
		if format.chosen == string(value.JSON) {
			request.format = value.JSON
		}
		return a.eval(cmd.Context(), &flags, args[0], request)
	}
	return cmd
}

type evalRequest struct {
	at, dotted string
	format     value.Format
	raw        bool
}

func (a *app) eval(ctx context.Context, flags *stackFlags, name string, request evalRequest) error {
	s, use, err := a.openTemplate(ctx, flags, name)
	if err != nil {
		return err
	}
	if use == nil || len(s.Doc(use.File).Errors) > 0 || !takesArguments(use.Stack().Root(), s.Options().Arguments) {
		return s.explainFailure(ctx)
	}
	resolved, err := s.resolveAt(use.Stack(), request.at, request.dotted)
	if err == nil {
		resolved, err = resolved.At(request.dotted)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.relative(use.File), err)
	}
	text, isText := value.Spelled(resolved.Value)
	switch {
	case resolved.TooLarge:
		return fmt.Errorf("the values pass the limit of %d bytes of output; give a path to a part of them", value.MaxRendered)
	case !request.raw:
		text = value.Render(resolved.Value, request.format) + "\n"
	case resolved.Value.Is(value.List|value.Map) && resolved.Value.Marks() == 0:
		return fmt.Errorf("--raw prints a string, and this is %s; give a path to one", resolved.Value.Kind().Phrase())
	case !isText:
		text = value.Show(resolved.Value)
	}
	if request.raw && (!resolved.Value.Known() || resolved.Value.DeepMarks() != 0) {
		a.note("what is hidden or not known yet stands in angle brackets")
	}
	a.printf("%s", text)
	if resolved.Failed() {
		return s.explainFailure(ctx)
	}
	return nil
}

func takesArguments(root *stack.Stack, arguments []environment.Setting) bool {
	t := root.Template
	return !slices.ContainsFunc(arguments, func(a environment.Setting) bool {
		return t.Parameters.Get(a.Name) == nil && !slices.Contains(t.Dialect.PseudoParameters, a.Name)
	})
}

// resolveAt evaluates what lies at an address below a stack.
func (s *session) resolveAt(top *stack.Stack, address, dotted string) (view.Resolved, error) {
	n, rest := top.Find(address)
	switch {
	case address == "":
		return view.Resolve(s.Snapshot, top, dotted), nil
	case !view.IsVisible(s.Snapshot, n) || n != nil && n.Nested() != nil && n.Nested().Outside:
		return view.Resolved{}, fmt.Errorf("%q leads outside the workspace, or into a secret", address)
	case rest != "":
		return view.Resolved{}, errors.New(view.Missing(top, n, rest).String())
	case n.Exists == value.No:
		return view.Resolved{}, fmt.Errorf("%q is not created, because a condition is false", address)
	case n.Nested() != nil:
		return view.Resolve(s.Snapshot, n.Nested(), dotted), nil
	default:
		return view.ResolveNode(s.Snapshot, n), nil
	}
}

// explainFailure ends a command that met a mistake in its template, with the
// stack's errors or, if it has none, its warnings.
func (s *session) explainFailure(ctx context.Context) error {
	s.status = statusFound
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if shown, err := s.showFindings(ctx, func(f report.Finding) bool { return f.Severity == severity }); shown != nil || err != nil {
			return err
		}
	}
	s.note("part of %s cannot be evaluated", s.relative(s.paths[0]))
	return nil
}

// showFindings prints some findings of the session's stacks beside a command's output.
func (s *session) showFindings(ctx context.Context, wanted func(report.Finding) bool) (shown []report.Finding, err error) {
	checked, err := s.Check(ctx, s.paths, nil)
	if err != nil {
		return nil, err
	}
	for _, f := range checked.Findings {
		if wanted(f) {
			s.printAside("%s\n", s.line(f))
			shown = append(shown, f)
		}
	}
	return shown, nil
}
