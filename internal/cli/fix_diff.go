package cli

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

func (a *app) printDiffs(out io.Writer, s *session, before, after *workspace.Snapshot, paths []string) error {
	for _, path := range paths {
		diff, whole := diffOf(before, after, path, s.relative(path))
		if !whole {
			a.note("the diff of %s masks a hidden value, so it cannot be applied", s.relative(path))
		}
		if _, err := io.WriteString(out, diff); err != nil {
			return fmt.Errorf("cannot write the diff: %w", err)
		}
	}
	return nil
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
	old, fixed = mask(before.File(path).Text, before.Secrets().Spans(path)), mask(after.File(path).Text, after.Secrets().Spans(path))
	for _, secret := range after.Secrets().Spans(path) {
		text := after.Doc(path).Source(secret)
		if !slices.ContainsFunc(before.Secrets().Spans(path), func(known syntax.Span) bool { return before.Doc(path).Source(known) == text }) {
			old = strings.ReplaceAll(old, text, mask(text, []syntax.Span{{End: len(text)}}))
		}
	}
	return old, fixed
}

var lineContent = regexp.MustCompile(`\S[^\r\n]*`)

// mask keeps the lines of a text as they are numbered.
func mask(text string, secrets []syntax.Span) string {
	secrets = slices.SortedFunc(slices.Values(secrets), func(a, b syntax.Span) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for _, secret := range secrets {
		start, end := max(secret.Start, done), max(secret.End, done)
		out.WriteString(text[done:start] + lineContent.ReplaceAllString(text[start:end], "******"))
		done = end
	}
	return out.String() + text[done:]
}
