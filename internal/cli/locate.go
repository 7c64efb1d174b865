package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/ide/locate"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
)

func (a *app) locateCommand() *cobra.Command {
	var flags stackFlags
	cmd := &cobra.Command{
		Use:     "locate MESSAGE [PATH...]",
		Short:   "Find the line that one of Heat's error messages, or an address, is about",
		Example: "  heat-ls locate web/2/server\n  openstack stack failures list --long shop | heat-ls locate -",
	}
	flags.addTo(cmd)
	format := addChoice(cmd, "format", "the output's format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, err := a.readMessage(args)
		if err != nil {
			return err
		}
		s, stacks, err := a.openStacks(cmd.Context(), &flags, args[1:])
		if err != nil {
			return err
		}
		var roots []*stack.Stack
		for _, one := range stacks {
			roots = append(roots, one.model)
		}
		matches := locate.Find(s.Snapshot, roots, text)
		if len(matches) == 0 {
			a.note("the message names nothing that these stacks have; heat-ls resources lists their addresses")
		}
		if len(matches) == 0 || slices.ContainsFunc(matches, func(m locate.Match) bool { return m.Note != "" }) {
			a.status = statusFound
		}
		return s.writeMatches(matches, format.chosen == "json")
	}
	return cmd
}

func (a *app) readMessage(args []string) (string, error) {
	if len(args) == 0 {
		return "", errors.New("locate needs a message or an address, or - to read one from standard input")
	}
	text := args[0]
	if text == "-" {
		read, err := io.ReadAll(io.LimitReader(a.stdin, locate.MaxText+1))
		if err != nil {
			return "", fmt.Errorf("cannot read standard input: %w", err)
		}
		text = string(read)
	}
	switch {
	case strings.TrimSpace(text) == "":
		return "", errors.New("the message is empty")
	case len(text) > locate.MaxText:
		return "", fmt.Errorf("the message passes the limit of %d bytes", locate.MaxText)
	}
	return text, nil
}

func (s *session) writeMatches(matches []locate.Match, asJSON bool) error {
	type step struct {
		location
		Label string `json:"label"`
	}
	type match struct {
		step
		Stack string `json:"stack"`
		Note  string `json:"note,omitempty"`
		Trail []step `json:"trail"`
	}
	convert := func(at locate.Step) step {
		return step{s.locate(at.Place.File, s.Doc(at.Place.File).Range(at.Place)), at.Label}
	}
	all := []match{}
	for _, m := range matches {
		all = append(all, match{convert(m.Step), s.relative(m.Root), m.Note, lists.Map(m.Trail, convert)})
	}
	if asJSON {
		return s.printJSON(all)
	}
	for _, m := range all {
		if m.Note != "" {
			m.Label += " is as far as the message fits: " + m.Note
		}
		s.printf("%s: %s\n", m.location, visible(m.Label))
		for _, at := range m.Trail {
			s.printf("  %s: %s\n", at.location, visible(at.Label))
		}
	}
	return nil
}
