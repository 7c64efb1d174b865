package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"heat-ls/internal/cloud"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/plan"
	"heat-ls/internal/plan/show"
	"heat-ls/internal/workspace"
)

type planFlags struct {
	stackFlags
	cloud           cloudFlags
	from, fromStack string
	set, disposable []string
	format, color   *choice
}

func (a *app) planCommand() *cobra.Command {
	var f planFlags
	cmd := &cobra.Command{
		Use:   "plan [PATH...]",
		Short: "Show what updating the stacks to these files replaces, deletes and loses",
		Long: "Show what Heat does when the stacks in files or folders (by default the working directory) are\n" +
			"updated from an earlier version. The status is 1 if an update fails, or loses data that is not disposable.",
		Example: "  heat-ls plan\n  heat-ls plan --from origin/main --format markdown\n  heat-ls plan --from-stack shop -e prod.yaml main.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.from == "" || f.fromStack == "" && cmd.Flags().Changed("from-stack") { // as from a variable that is not set
				return errors.New("the name of the earlier version is empty")
			}
			return a.plan(cmd.Context(), &f, orHere(args))
		},
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "HEAD", "take the earlier version from this Git `REVISION`, or from a folder")
	flags.StringVar(&f.fromStack, "from-stack", "", "take the earlier version from the deployed stack `NAME`")
	flags.StringArrayVar(&f.set, "set", nil, "set a parameter in the new version only, as `NAME=VALUE`; may be repeated")
	flags.StringArrayVar(&f.disposable, "disposable", nil, "accept the loss of data at the addresses that `PATTERN` matches; may be repeated")
	f.format = addChoice(cmd, "format", "the output's format", "text", "json", "markdown", "github")
	f.color = addChoice(cmd, "color", "when to use colour", "auto", "always", "never")
	f.cloud.addTo(flags)
	cmd.MarkFlagsMutuallyExclusive("from", "from-stack")
	return cmd
}

func (f *planFlags) options() (plan.Options, error) {
	for _, pattern := range f.disposable {
		if !doublestar.ValidatePattern(pattern) {
			return plan.Options{}, fmt.Errorf("the pattern %q has a bracket or brace that is not closed", pattern)
		}
	}
	set, err := parseArguments(f.set)
	if err != nil {
		return plan.Options{}, errors.New(strings.ReplaceAll(err.Error(), "-P", "--set"))
	}
	return plan.Options{Set: set, Disposable: f.disposable}, nil
}

func (a *app) plan(ctx context.Context, f *planFlags, args []string) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	s, err := a.openForPlan(ctx, f, args)
	if err != nil {
		return err
	}
	var plans []*plan.Plan
	earlier := fmt.Sprintf("the stack %q", f.fromStack)
	if f.fromStack != "" {
		plans, err = s.planFromStack(ctx, f, options)
	} else {
		options.PassOver = func(root string) {
			a.note("passed over %s, which is unchanged and has errors that the baseline accepts", s.relative(root))
		}
		plans, err = s.planFrom(ctx, f.from, options)
		earlier = f.from
	}
	if unreadable, ok := errors.AsType[*plan.Unreadable](err); ok {
		err = fmt.Errorf("the earlier version, from %s, cannot be read: %s", earlier, show.Namer(s.relative).Reason(unreadable.Reason))
	}
	if err != nil && len(plans) == 0 {
		return err
	}
	if slices.ContainsFunc(plans, (*plan.Plan).Fails) {
		a.status = statusFound
	}
	for _, p := range plans {
		if p.Incomplete != "" {
			a.note("the plan of %s is not whole: %s", s.relative(p.Root), p.Incomplete)
			a.status = statusCannot
		}
	}
	return errors.Join(err, s.printPlans(plans, f.format.chosen, f.color.chosen))
}

// openForPlan takes a path that does not exist for one that the earlier version may have.
func (a *app) openForPlan(ctx context.Context, f *planFlags, args []string) (*session, error) {
	var present []string
	for _, name := range args {
		path, _ := filepath.Abs(name)
		if _, err := os.Lstat(name); errors.Is(err, os.ErrNotExist) && name != "-" && name != "" && f.fromStack == "" {
			f.deleted = append(f.deleted, path)
		} else {
			present = append(present, name)
		}
	}
	s, err := a.open(ctx, &f.stackFlags, present, nil)
	if err != nil {
		return nil, err
	}
	for _, path := range s.paths {
		if err := s.settingsError(filepath.Join(path, "any")); err != nil {
			return nil, err
		}
	}
	if listing := s.Discovery().Listing; listing != nil {
		for _, path := range slices.Sorted(maps.Keys(listing.Unreadable)) {
			if s.names(path) && !s.Excluded(path) {
				return nil, fmt.Errorf("%s %s", s.relative(path), listing.Unreadable[path])
			}
		}
	}
	return s, nil
}

func (s *session) planFrom(ctx context.Context, from string, options plan.Options) ([]*plan.Plan, error) {
	source, err := s.sourceOf(from)
	if err != nil {
		return nil, err
	}
	old, err := workspace.NewFrom(source, s.Folders, s.Options()).Load(ctx, nil)
	if err != nil {
		return nil, err
	}
	for _, path := range s.paths {
		if !s.File(path).Exists() && !old.File(path).Exists() {
			return nil, s.unreadable(s.relative(path), path)
		}
		if problems := old.SettingsErrors(filepath.Join(path, "any")); len(problems) > 0 && len(old.Doc(problems[0].Place.File).Errors) > 0 {
			return nil, errors.New("the earlier version of the settings cannot be read: " + (&session{Snapshot: old, cwd: s.cwd}).line(problems[0]))
		}
	}
	plans, err := plan.Compare(ctx, old, s.Snapshot, s.paths, options)
	if err == nil && len(plans) == 0 && len(plan.Deployments(s.Snapshot, s.paths)) == 0 && (s.stdinPath != "" || slices.ContainsFunc(s.paths, isFolder) || len(s.paths) == 1) {
		return nil, errors.New("found no stack to plan in " + s.relative(s.paths[0]))
	}
	if revision, ok := source.(*files.Revision); ok {
		for _, p := range plans {
			p.NoteUnversioned(revision.Unversioned)
		}
	}
	return plans, err
}

// sourceOf gives the files of a folder or a revision, at the paths of the present ones.
func (s *session) sourceOf(from string) (files.Source, error) {
	start := existingFolder(s.paths[0])
	commit, err := files.FindCommit(start, from)
	switch folder := s.absolute(from); {
	case isFolder(folder) && err == nil:
		return nil, fmt.Errorf("%s is both a folder and a revision; write ./%[1]s or %[1]s~0", from)
	case isFolder(folder):
		return files.Copy{Of: s.copiedBy(folder), Folder: folder}, nil
	case errors.Is(err, files.ErrNoRepository) && from == "HEAD":
		return nil, fmt.Errorf("%s %w; name the earlier version with --from FOLDER or --from-stack NAME", s.relative(s.paths[0]), files.ErrNoRepository)
	case errors.Is(err, files.ErrNoRepository):
		return nil, fmt.Errorf("there is no folder %s, and %s %w", from, s.relative(s.paths[0]), files.ErrNoRepository)
	case err != nil:
		return nil, err
	}
	for _, path := range s.paths {
		if _, inside := files.Below(commit.Top, path); !inside {
			return nil, fmt.Errorf("%s is not in the repository of %s; plan them one at a time", s.relative(path), s.relative(s.paths[0]))
		}
	}
	return commit.Open()
}

func existingFolder(path string) string {
	for !isFolder(path) && files.Parent(path) != "" {
		path = files.Parent(path)
	}
	return path
}

// copiedBy gives the folder that another is an earlier copy of. That is the working
// directory, unless the command has the form "plan --from old new".
func (s *session) copiedBy(copied string) string {
	relative, inside := files.Below(s.cwd, existingFolder(s.paths[0]))
	if _, beside := files.Below(s.cwd, copied); !inside || beside && !isFolder(filepath.Join(copied, relative)) {
		return existingFolder(s.paths[0])
	}
	return s.cwd
}

func (s *session) planFromStack(ctx context.Context, f *planFlags, options plan.Options) ([]*plan.Plan, error) {
	found := plan.Deployments(s.Snapshot, s.paths)
	if named := lists.Filter(found, func(d plan.Deployment) bool { return slices.Contains(s.paths, d.Root.Path) }); len(named) > 0 {
		found = named
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("--from-stack needs one stack to compare with, and these files make %d; name its template, with --variant or -e", len(found))
	}
	connection, err := s.connect(ctx, &f.cloud)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	deployed, err := connection.Stack(ctx, f.fromStack)
	if errors.Is(err, cloud.ErrNoStack) {
		return nil, fmt.Errorf("the project has no stack %q", f.fromStack)
	} else if err != nil {
		return nil, err
	}
	result, err := plan.FromDeployed(ctx, deployed, found[0], options)
	if err != nil {
		return nil, err
	}
	return []*plan.Plan{result}, nil
}
