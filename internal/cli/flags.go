package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

const defaultStdinName = "<stdin>"

// stackFlags say which stack is meant. All commands that read templates share them.
type stackFlags struct {
	environments, parameters    []string
	release, variant, stdinName string
	parameterFiles              []string
	isolated                    bool
	// deleted are paths to check that need not exist.
	deleted []string
}

func (f *stackFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.environments, "environment", "e", nil, "use the environment `FILE`; repeat it to merge several in order")
	flags.StringArrayVarP(&f.parameters, "parameter", "P", nil, "set a parameter of the root, as `NAME=VALUE`; may be repeated")
	flags.StringArrayVar(&f.parameterFiles, "parameter-file", nil, "set a parameter of the root to a file's text, as `NAME=FILE`, from the template's folder")
	addRelease(cmd, &f.release)
	flags.StringVar(&f.variant, "variant", "", "use only the variant `NAME` of the stacks in .heat-ls.yaml that have it")
	flags.BoolVar(&f.isolated, "isolated", false, "use no settings file and no discovery: each named file is a root")
	flags.StringVar(&f.stdinName, "stdin-name", defaultStdinName, "take standard input for the file at `PATH`")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("variant", completeVariants))
}

// check refuses what would otherwise be ignored, or be taken for something else.
func (f *stackFlags) check(args []string) error {
	switch {
	case f.isolated && f.variant != "":
		return errors.New("--variant needs the settings file, which --isolated turns off")
	case slices.Contains(args, ""), slices.Contains(f.environments, ""), f.stdinName == "": // as from a variable that is not set
		return errors.New("a path is empty")
	case f.stdinName != defaultStdinName && !slices.Contains(args, "-"):
		return errors.New("--stdin-name needs - among the paths, to read standard input")
	}
	return nil
}

func addRelease(cmd *cobra.Command, release *string) {
	cmd.Flags().StringVar(release, "release", "", "use the resource types of this OpenStack `RELEASE` (default: the newest)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("release", cobra.FixedCompletions(catalog.Releases(), cobra.ShellCompDirectiveNoFileComp)))
}

var firstWord = regexp.MustCompile(`^\w*`)

// parseArguments reads -P as the openstack client does: a lone one may hold several
// pairs between semicolons, and a name that is given again makes a list.
func parseArguments(pairs []string) ([]environment.Setting, error) {
	split := len(pairs) == 1 && strings.Contains(pairs[0], ";")
	if split {
		pairs = strings.Split(pairs[0], ";")
	}
	var names []string
	values := map[string][]value.Value{}
	for i, pair := range pairs {
		name, text, ok := strings.Cut(pair, "=")
		switch {
		case !ok && split && i > 0: // the text may be part of a secret
			return nil, errors.New(`-P needs NAME=VALUE after each ";"; to keep a ";" in a value, give a second -P`)
		case !ok:
			return nil, fmt.Errorf("-P %s needs the form NAME=VALUE", firstWord.FindString(pair)) // the rest may be a secret
		case name == "":
			return nil, errors.New(`-P needs a name before "="`)
		case values[name] == nil:
			names = append(names, name)
		}
		values[name] = append(values[name], value.NewString(text))
	}
	arguments := make([]environment.Setting, len(names))
	for i, name := range names {
		arguments[i] = environment.Setting{Name: name, Value: values[name][0]}
		if len(values[name]) > 1 {
			arguments[i].Value = value.NewList(values[name]...)
		}
	}
	return arguments, nil
}

// choice is a flag that takes one of some words, and by default the first.
type choice struct {
	chosen  string
	allowed []string
}

func addChoice(cmd *cobra.Command, name, usage string, allowed ...string) *choice {
	c := &choice{allowed[0], allowed}
	cmd.Flags().Var(c, name, usage+": "+diag.OneOf(allowed))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)))
	return c
}

func (c *choice) String() string { return c.chosen }
func (c *choice) Type() string   { return "WORD" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New("expected " + diag.OneOf(c.allowed))
	}
	c.chosen = word
	return nil
}

// orHere takes no path for the working directory.
func orHere(args []string) []string {
	if len(args) == 0 {
		return []string{"."}
	}
	return args
}

// needsFile checks the arguments of a command that takes a file and at most some more.
func needsFile(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs a template: %s", cmd.Name(), cmd.UseLine())
		}
		if len(args) > most {
			return fmt.Errorf("%s cannot use the argument %q: %s", cmd.Name(), args[most], cmd.UseLine())
		}
		return nil
	}
}
