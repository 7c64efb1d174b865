package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/explain"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
	"heat-ls/internal/template/environment"
)

const namespaceSeparator = "::"

func (a *app) explainCommand() *cobra.Command {
	var release string
	cmd := &cobra.Command{
		Use:   "explain [CODE|TYPE]",
		Short: "Describe a rule or a resource type",
		Long: "Describe a rule with an example, or a resource type with its properties and attributes.\n" +
			"With no argument it lists the rules, and with a namespace the types in it.\n" +
			"Types are those of the release and the pulled schema that " + settings.FileName + " names.",
		Example: "  heat-ls explain stray-key\n  heat-ls explain OS::Nova::Server\n  heat-ls explain --release zed OS::Neutron",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("explain cannot use the argument %q: %s", args[1], cmd.UseLine())
			}
			cat, err := a.catalogHere(release)
			if err != nil {
				return err
			}
			text, err := explanation(cat, strings.Join(args, ""))
			a.printf("%s", text)
			return err
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			cat, err := a.catalogHere(release)
			if err != nil || len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return completeSubjects(cat, prefix), cobra.ShellCompDirectiveNoFileComp
		},
	}
	addRelease(cmd, &release)
	return cmd
}

// catalogHere returns the types that check would use in the working directory.
func (a *app) catalogHere(release string) (*catalog.Catalog, error) {
	s, err := a.openHere(release)
	if err != nil {
		return nil, err
	}
	here := s.absolute(settings.FileName)
	for _, problem := range s.SettingsErrors(here) {
		a.note("%s", s.line(problem))
	}
	return s.Catalog(here), s.CheckOptions()
}

func explanation(cat *catalog.Catalog, subject string) (string, error) {
	if subject == "" {
		return listRules(), nil
	}
	// A code is often pasted from a finding, with its brackets.
	if rule := diag.Code(strings.Trim(subject, "[]")).Rule(); rule.Code != "" {
		example, err := explain.For(rule)
		return example.Plain(), err
	}
	if t := cat.Type(environment.NewRegistry(nil, cat.Aliases()).Resolve(subject, "", cat.Has).Name); t != nil {
		return describeType(cat, t, subject), nil
	}
	namespace := strings.TrimRight(subject, ":") + namespaceSeparator
	if names := offeredTypes(cat, namespace); len(names) > 0 {
		return listTypes(names), nil
	}
	return "", unknownSubject(cat, subject)
}

func describeType(cat *catalog.Catalog, t *catalog.Type, askedAs string) string {
	text := visibleLines(describe.Reference(cat, t).Plain()) // a pulled schema holds text from the cloud
	if askedAs != t.Name {
		return fmt.Sprintf("%s is another name for %s.\n\n%s", askedAs, t.Name, text)
	}
	return text
}

func listRules() string {
	var rows []string
	for _, rule := range diag.Rules() {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s", rule.Code, rule.Severity, rule.Summary))
	}
	return columns(rows) + "\nFor an example, run heat-ls explain CODE. For the resource types, run heat-ls explain OS.\n"
}

func listTypes(names []string) string {
	var rows []string
	for _, name := range names {
		rows = append(rows, visible(name)+"\t"+catalog.Summary(name))
	}
	return columns(rows)
}

// offeredTypes lists the types with a prefix that a new template can use.
func offeredTypes(cat *catalog.Catalog, prefix string) []string {
	return lists.Filter(cat.TypeNames(), func(name string) bool {
		return strings.HasPrefix(name, prefix) && cat.Type(name).Support.Status != catalog.Hidden && !cat.Type(name).Unavailable
	})
}

func completeSubjects(cat *catalog.Catalog, prefix string) (completions []cobra.Completion) {
	for _, rule := range diag.Rules() {
		if strings.HasPrefix(string(rule.Code), prefix) {
			completions = append(completions, cobra.CompletionWithDesc(string(rule.Code), rule.Summary))
		}
	}
	for _, name := range offeredTypes(cat, prefix) {
		completions = append(completions, cobra.CompletionWithDesc(name, catalog.Summary(name)))
	}
	return completions
}

func unknownSubject(cat *catalog.Catalog, subject string) error {
	if others := cat.Elsewhere(func(c *catalog.Catalog) bool { return c.Has(subject) }); others != "" {
		return fmt.Errorf("release %s has no type %s; it is in %s", cat.Release(), subject, others)
	}
	message := fmt.Sprintf("there is no rule or resource type %q", subject)
	names := append(diag.Codes(), offeredTypes(cat, "")...)
	if near := diag.NearMiss(subject, names); near != "" {
		return fmt.Errorf("%s; did you mean %q?", message, near)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(strings.ToLower(name), strings.ToLower(subject)) })
	if len(names) > 0 {
		return fmt.Errorf("%s; did you mean %s?", message, diag.OneOf(names))
	}
	return errors.New(message + `; "heat-ls explain" lists the rules, and "heat-ls explain OS" the types`)
}
