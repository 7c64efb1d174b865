package secret

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// Redact is Hide for a value of an evaluated stack or node, and hides less: a text
// with a secret or an unknown in it keeps its other pieces. The result is for printing.
func (s *Secrets) Redact(v value.Value, from stack.Values) value.Value {
	return s.redact(s.Hide(v), from)
}

func (s *Secrets) redact(v value.Value, from stack.Values) value.Value {
	hidden := v.Marks()&value.Hidden != 0
	switch {
	case v.Known() && v.DeepMarks() == 0, v.Marks()&value.Failed != 0:
		return v
	case v.DeepMarks() == 0 && !hasText(v):
		return v
	case v.Len() > 0 && !hidden:
		return v.MapItems(func(item value.Value) value.Value { return s.redact(item, from) })
	case !v.MayBe(value.String) || v.Alternatives() != nil:
		return v
	}
	pieces := slices.Clone(from.Text(v))
	explained := !hidden
	for i, piece := range pieces {
		if s.IsSecret(piece.Value) {
			pieces[i].Value, explained = piece.Value.Marked(value.Hidden), true
		}
	}
	if len(pieces) < 2 || !explained {
		return v
	}
	return value.NewPublicText(pieces)
}

func hasText(v value.Value) bool {
	for term := range v.Terms() {
		if term.Kind == value.TextTerm {
			return true
		}
	}
	return false
}

// HidesMembers reports whether the names of a group's members are the keys of a secret.
func (s *Secrets) HidesMembers(group *stack.Node) bool {
	if group.Group == nil || template.NestingOf(group.Type).MemberType == "" {
		return false
	}
	servers := group.Property("servers")
	return servers.Len() > 0 && s.Hide(servers).Marks()&value.Hidden != 0
}

var lineContent = regexp.MustCompile(`\S[^\r\n]*`)

// Mask gives a text from an offset on, with stars in place of some spans. It keeps the lines as they are numbered.
func Mask(text string, from int, secrets []syntax.Span) string {
	secrets = slices.DeleteFunc(slices.Clone(secrets), func(span syntax.Span) bool { return span.End <= from || span.Start >= len(text) })
	slices.SortFunc(secrets, func(a, b syntax.Span) int { return a.Start - b.Start })
	var out strings.Builder
	for i := 0; i < len(secrets); {
		start := max(secrets[i].Start, from)
		out.WriteString(text[from:start])
		for from = start; i < len(secrets) && secrets[i].Start <= from; i++ {
			from = max(from, min(secrets[i].End, len(text)))
		}
		out.WriteString(lineContent.ReplaceAllString(text[start:from], "******"))
	}
	return out.String() + text[from:]
}
