package outcome

import (
	"slices"
	"strings"

	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// present makes a redacted value say as much as is known of it, and nothing of what is
// hidden: not even whether two secrets are equal. Values that read alike come out equal.
func (e *Evaluator) present(v value.Value, in *stack.Stack) value.Value {
	if text, ok := value.Spelled(v); ok {
		return value.NewString(text)
	}
	switch {
	case v.Marks()&value.Hidden != 0:
		return value.NewUnknown(value.Any).Marked(value.Hidden)
	case v.Known() && v.DeepMarks() == 0:
		return v
	case !v.IsUnknown():
		return v.MapItems(func(item value.Value) value.Value { return e.present(item, in) })
	case v.Alternatives() == nil:
		return v.SameAs(value.NewUnknown(value.Any).Named(v.Symbol()))
	}
	var shown []string
	var distinct []value.Value
	for _, alternative := range v.Alternatives() {
		alternative = e.present(e.snapshot.Secrets().Redact(alternative, in), in)
		text := value.Show(alternative)
		if alternative.Is(value.Absent) {
			text = "nothing"
		}
		if !slices.ContainsFunc(distinct, func(other value.Value) bool { return other.Hash() == alternative.Hash() }) {
			shown, distinct = append(shown, text), append(distinct, alternative)
		}
	}
	return value.NewEither(distinct...).Named(strings.Join(shown, " or "))
}
