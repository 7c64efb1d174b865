package cli

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"heat-ls/internal/secret"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

func (s *session) diffs(before, after *workspace.Snapshot, paths []string) string {
	var all strings.Builder
	for _, path := range paths {
		diff, whole := diffOf(before, after, path, s.relative(path))
		if all.WriteString(diff); !whole {
			s.note("the diff of %s masks a hidden value, so it cannot be applied", s.relative(path))
		}
	}
	return all.String()
}

// diffOf shortens the context to leave hidden values out, and masks them if that fails.
func diffOf(before, after *workspace.Snapshot, path, name string) (diff string, whole bool) {
	if strings.Contains(name, " ") {
		name += "\t" // or patch takes the rest for a date
	}
	unified := func(old, fixed string, context int) string {
		text, _ := udiff.ToUnified("a/"+name, "b/"+name, old, udiff.Lines(old, fixed), context) // its own edits cannot fail
		return text
	}
	old, fixed := masked(before, after, path)
	for lines := udiff.DefaultContextLines; lines > 0; lines-- {
		if diff = unified(before.File(path).Text, after.File(path).Text, lines); diff == unified(old, fixed, lines) {
			return diff, true
		}
	}
	return unified(old, fixed, udiff.DefaultContextLines), false
}

// masked returns a file's old and new text without the values of hidden parameters.
// A value under a misspelt name is known to be hidden only after the fix, so its
// text is masked wherever the old file has it.
func masked(before, after *workspace.Snapshot, path string) (old, fixed string) {
	old, fixed = secret.Mask(before.File(path).Text, 0, before.Secrets().Spans(path)), secret.Mask(after.File(path).Text, 0, after.Secrets().Spans(path))
	for _, span := range after.Secrets().Spans(path) {
		text := after.Doc(path).Source(span)
		if !slices.ContainsFunc(before.Secrets().Spans(path), func(known syntax.Span) bool { return before.Doc(path).Source(known) == text }) {
			old = strings.ReplaceAll(old, text, secret.Mask(text, 0, []syntax.Span{{End: len(text)}}))
		}
	}
	return old, fixed
}
