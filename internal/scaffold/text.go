package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

const (
	baselineName = "heat-baseline.json"
	lineWidth    = 100
)

// Text is the settings file.
func (d *Draft) Text() string {
	lines := []string{"# Settings for heat-ls. Paths start at this folder.", ""}
	if d.whyRelease != "" {
		lines = append(lines, "# "+d.whyRelease, "# Write your cloud's: "+strings.Join(catalog.Releases(), ", ")+".")
	}
	lines = append(lines, "release: "+d.Release)
	if d.findings > 0 {
		lines = append(lines, "", "# To accept today's findings and fail only on new ones, run: heat-ls check --write-baseline", "baseline: "+baselineName)
	}
	if len(d.stacks) > 0 {
		lines = append(lines, "", "# Guessed: the templates that nothing nests. Delete those that you do not deploy by themselves.", "stacks:")
	}
	for _, s := range d.stacks {
		own := slices.Concat([]string{scalar(s.name) + ":"}, prefixed("  ", d.stackLines(s)))
		if s.doubt != "" {
			own = prefixed("# ", slices.Insert(own, 0, "Left to discovery: "+wording.OneLine(s.doubt)+"."))
		}
		lines = append(lines, prefixed("  ", own)...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (d *Draft) stackLines(s *stack) []string {
	lines := []string{"template: " + scalar(d.relative(s.template))}
	for _, sample := range s.samples {
		lines = append(lines, "# "+wording.OneLine(d.relative(sample))+" looks like a sample, so it is not listed.")
	}
	if len(s.off.parameters) > 0 {
		lines = append(lines, fmt.Sprintf("# The known values switch off %d of its resources, which plan then does not see. If you deploy", s.off.resources),
			"# with others, set them under parameters: "+wording.OneLine(strings.Join(s.off.parameters, ", "))+".")
	}
	shared := slices.DeleteFunc(slices.Clone(s.variants[0].unset), func(name string) bool {
		return slices.ContainsFunc(s.variants, func(v *variant) bool { return !slices.Contains(v.unset, name) })
	})
	switch {
	case len(s.variants) == 1:
		lines = append(lines, d.environmentLines(s.variants[0])...)
	case s.pattern != "":
		lines = append(lines, "# Guessed: each of these files fits the template by itself.", "variants: "+scalar(d.relative(s.pattern)))
	default:
		lines = append(lines, "# Guessed: these are used one at a time. List the files that go together under environments.", "variants:")
		for _, v := range s.variants {
			own := slices.DeleteFunc(slices.Clone(v.unset), func(name string) bool { return slices.Contains(shared, name) })
			if body := append(d.environmentLines(v), s.unsetLines(own)...); len(body) == 0 {
				lines = append(lines, "  "+scalar(v.name)+": {}")
			} else {
				lines = slices.Concat(lines, []string{"  " + scalar(v.name) + ":"}, prefixed("    ", body))
			}
		}
	}
	return append(lines, s.unsetLines(shared)...)
}

func (d *Draft) environmentLines(v *variant) []string {
	return listLines(v.why, "environments", lists.Map(v.environments, d.relative))
}

// unsetLines does not defer a name that a nested template requires too, or a caller could drop it unnoticed.
func (s *stack) unsetLines(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	var deferred, rootOnly []string
	for _, name := range names {
		if s.requiredBelow[name] {
			rootOnly = append(rootOnly, "  "+scalar(name)+": null")
		} else {
			deferred = append(deferred, name)
		}
	}
	if rootOnly != nil {
		rootOnly = slices.Insert(rootOnly, 0, "parameters:  # null is unknown, and reaches a nested template only if it is passed on")
	}
	return slices.Concat([]string{"# Guessed: no file sets these, so they arrive at deployment."}, listLines("", "deferred", deferred), rootOnly)
}

func listLines(comment, key string, items []string) (lines []string) {
	if len(items) == 0 {
		return nil
	}
	if comment != "" {
		lines = []string{"# " + comment}
	}
	written := lists.Map(items, scalar)
	if line := key + ": [" + strings.Join(written, ", ") + "]"; len(line) <= lineWidth {
		return append(lines, line)
	}
	lines = append(lines, key+": [")
	for i, item := range written {
		if last := &lines[len(lines)-1]; i > 0 && len(*last)+len(item) < lineWidth {
			*last += " " + item + ","
		} else {
			lines = append(lines, "  "+item+",")
		}
	}
	lines[len(lines)-1] = strings.TrimSuffix(lines[len(lines)-1], ",") + "]"
	return lines
}

func prefixed(prefix string, lines []string) []string {
	return lists.Map(lines, func(line string) string { return prefix + line })
}

func scalar(text string) string { return edit.Layout{}.Spell(text, syntax.Plain, true) }
