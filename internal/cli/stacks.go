package cli

import (
	"strings"

	"heat-ls/internal/discover"
	"heat-ls/internal/lists"
)

// listStacks shows what the settings, the flags and discovery made of the session's paths.
func (s *session) listStacks() {
	var lines []string
	for _, root := range s.Discovery().RootsIn(s.paths) {
		for _, stack := range root.Stacks {
			lines = append(lines, visible(s.describeStack(stack))+"\n")
		}
	}
	s.printf("%s", strings.Join(lists.SortedSet(lines), ""))
}

func (s *session) describeStack(stack *discover.Stack) string {
	line := s.relative(stack.Root)
	for _, path := range stack.Environments {
		line += " -e " + s.relative(path)
	}
	var notes []string
	if stack.Variant != "" {
		notes = append(notes, "variant "+stack.Variant)
	} else if stack.Sample {
		notes = append(notes, "guessed", "a sample")
	} else if stack.Guessed && len(stack.Environments) > 0 {
		notes = append(notes, "guessed")
	}
	if lenders := lists.Map(stack.Lenders(), s.relative); len(lenders) > 0 {
		notes = append(notes, "types from "+strings.Join(lenders, ", "))
	}
	if len(notes) > 0 {
		line += " (" + strings.Join(notes, "; ") + ")"
	}
	return line
}
