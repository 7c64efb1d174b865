package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/analysis"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// session is the workspace around the files of one command.
type session struct {
	*app
	*workspace.Snapshot
	cwd string
	// paths are the arguments, made absolute. stdinPath is the one that "-" stands for.
	paths     []string
	stdinPath string
	// names reports whether a file is on the command line, or in a folder that is.
	names func(path string) bool
}

// openHere is for a command that needs only the settings of the working directory.
func (a *app) openHere(release string) (*session, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	return &session{app: a, cwd: cwd, Snapshot: workspace.New([]string{cwd}, workspace.Options{Release: release}).Snapshot()}, nil
}

// open reads the workspace that some files and folders lie in.
func (a *app) open(ctx context.Context, flags *stackFlags, args []string, progress parallel.Progress) (*session, error) {
	s, err := a.openHere("")
	if err != nil {
		return nil, err
	}
	options := workspace.Options{Release: flags.release, Variant: flags.variant, Isolated: flags.isolated}
	if options.Arguments, err = parseArguments(flags.parameters); err != nil {
		return nil, err
	}
	if err := flags.check(args); err != nil {
		return nil, err
	}
	options.Environments = lists.Map(flags.environments, s.absolute)
	for _, name := range args {
		if name == "-" {
			name = flags.stdinName
			s.stdinPath = s.absolute(name)
		}
		s.paths = append(s.paths, s.absolute(name))
	}
	s.paths = append(s.paths, flags.deleted...)
	options.Named, s.names = s.paths, files.NewPathSet(s.paths...).Holds
	projects := s.projects(flags.isolated)
	if options.Arguments, err = s.withParameterFiles(options.Arguments, flags.parameterFiles, projects); err != nil {
		return nil, err
	}
	w := workspace.New(projects, options)

	if s.stdinPath != "" {
		text, err := io.ReadAll(io.LimitReader(a.stdin, 2*syntax.MaxFileSize))
		if err != nil {
			return nil, fmt.Errorf("cannot read standard input: %w", err)
		}
		w.SetBuffer(s.stdinPath, string(text))
	}
	s.Snapshot = w.Snapshot()
	if err := s.ReadAhead(ctx, s.paths); err != nil {
		return nil, err
	}
	if err := s.checkReadable(args, flags.environments); err != nil {
		return nil, err
	}
	if s.Snapshot, err = w.Load(ctx, progress); err != nil {
		return nil, err
	}
	return s, s.CheckOptions()
}

func (s *session) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(s.cwd, name)
}

// projects returns the folders in which to look for the callers and environments of
// the paths. Outside a project the search starts from the working directory if that
// holds the path and is not a home or root folder, or else from the path's own folder.
func (s *session) projects(isolated bool) []string {
	home, _ := os.UserHomeDir()
	var marked, unmarked []string
	for _, folder := range s.folders() {
		if project := discover.ProjectOf(folder); project != "" {
			marked = append(marked, project)
		} else if licensed := files.FindAbove(folder, "LICENSE", "LICENSE.txt", "LICENSE.md", "COPYING"); files.Parent(licensed) != "" { // an unpacked archive
			unmarked = append(unmarked, licensed)
		} else if _, below := files.Below(s.cwd, folder); below && s.cwd != home && filepath.Dir(s.cwd) != s.cwd {
			unmarked = append(unmarked, s.cwd)
		} else {
			unmarked = append(unmarked, folder)
		}
	}
	for _, folder := range lists.SortedSet(unmarked) {
		if !isolated {
			folder = discover.Widen(folder)
		}
		marked = append(marked, folder)
	}
	return lists.SortedSet(marked)
}

// folders lists the paths that are folders, and the folders of the others.
func (s *session) folders() []string {
	var folders []string
	for _, path := range s.paths {
		if !isFolder(path) {
			path = filepath.Dir(path)
		}
		folders = append(folders, path)
	}
	return lists.SortedSet(folders)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// checkReadable names each argument as it was typed.
func (s *session) checkReadable(args, environments []string) error {
	var problems []error
	for i, path := range s.paths[:len(args)] {
		if !isFolder(path) {
			problems = append(problems, s.unreadable(args[i], path))
		} else if _, err := os.ReadDir(path); err != nil {
			problems = append(problems, fmt.Errorf("%s cannot be read (%w)", visible(args[i]), errors.Unwrap(err)))
		}
	}
	for i, path := range s.Options().Environments {
		problems = append(problems, s.unreadable("the environment "+environments[i], path))
	}
	return errors.Join(problems...)
}

func (s *session) unreadable(subject, path string) error {
	file := s.File(path)
	if file.Unreadable == "" {
		return nil
	}
	advice := ""
	switch info, err := os.Stat(path); {
	case strings.Contains(subject, "://"):
		return fmt.Errorf("%s is a URL, and heat-ls reads only local files", visible(subject))
	case file.Similar != "":
		advice = fmt.Sprintf("; did you mean %s?", s.relative(file.Similar))
	case file.Generated:
		advice = "; render its Jinja source first"
	case err == nil && info.Mode()&os.ModeNamedPipe != 0 && slices.Contains(s.paths, path):
		advice = "; to read standard input, write -"
	}
	return fmt.Errorf("%s %s%s", visible(subject), file.Unreadable, advice)
}

// settingsError is the first error in the settings of a file, or nil.
func (s *session) settingsError(path string) error {
	if problems := s.SettingsErrors(path); len(problems) > 0 {
		return errors.New(s.line(problems[0]))
	}
	return nil
}

// relative gives a path as it is shown: from the working directory, with slashes.
func (s *session) relative(path string) string { return wording.PathFrom(s.cwd, path) }

// openTemplate reads one template, and says which of its uses is taken if there is a choice.
func (a *app) openTemplate(ctx context.Context, flags *stackFlags, name string) (*session, *analysis.Use, error) {
	s, err := a.open(ctx, flags, []string{name}, nil)
	if err != nil {
		return nil, nil, err
	}
	path := s.paths[0]
	switch kind := s.Kind(path); {
	case kind == files.Jinja:
		return nil, nil, fmt.Errorf("%s has Jinja markup; render it first", s.relative(path))
	case kind != files.Template:
		return nil, nil, fmt.Errorf("%s is not a Heat template", s.relative(path))
	}
	if err := s.settingsError(path); err != nil {
		return nil, nil, err
	}
	use := s.Use(ctx, path)
	if use == nil {
		return s, nil, ctx.Err()
	}
	if use.Caller != nil && s.File(use.Caller.File).Outside {
		a.note("with the values that %s passes; --isolated takes the template by itself", s.relative(use.Caller.File))
	} else if use.Caller != nil {
		a.note("with the values that resource %q of %s passes; --isolated takes the template by itself", use.Resource, s.relative(use.Caller.File))
	} else if stack := s.Discovery().Stacks(path)[0]; stack.Variant != "" && flags.variant == "" {
		a.note("in variant %s; --variant picks another", stack.Variant)
	} else if stack.Guessed && len(stack.Environments) > 0 {
		a.note("with the environment %s; -e picks another", s.relative(stack.Environments[0]))
	}
	return s, use, nil
}

func completeVariants(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []string
	if s, err := new(app).openHere(""); err == nil {
		names = s.Discovery().Variants()
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) }), cobra.ShellCompDirectiveNoFileComp
}
