package diag

import (
	"fmt"

	"heat-ls/internal/value"
)

// Text is a message whose arguments are kept apart until it is shown, so that
// secrets can be left out then. Pass a user's value as a value.Value, and a name with %q.
type Text struct {
	format string
	args   []any
}

// Textf makes a text as fmt.Sprintf would. An argument may itself be a Text.
func Textf(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // makes go vet check the callers
	}
	return Text{format, args}
}

// IsEmpty reports whether t is the zero Text.
func (t Text) IsEmpty() bool { return t.format == "" }

// Then joins two texts, either of which may be empty.
func (t Text) Then(separator string, next Text) Text {
	switch {
	case t.IsEmpty():
		return next
	case next.IsEmpty():
		return t
	}
	return Text{"%s" + separator + "%s", []any{t, next}}
}

// String leaves out only the values that are marked hidden.
func (t Text) String() string { return fmt.Sprintf(t.format, t.args...) }

// Format gives the text with each argument, at any depth, as replace has it.
func (t Text) Format(replace func(arg any) any) string {
	args := make([]any, len(t.args))
	for i, arg := range t.args {
		if inner, ok := arg.(Text); ok {
			args[i] = inner.Format(replace)
		} else {
			args[i] = replace(arg)
		}
	}
	return fmt.Sprintf(t.format, args...)
}

// Detail is an argument that tells something about a value without quoting it,
// such as its length. Instead is shown if the value is secret.
type Detail struct {
	Of             value.Value
	Shown, Instead string
}

func (d Detail) String() string {
	if d.Of.DeepMarks()&value.Hidden != 0 {
		return d.Instead
	}
	return d.Shown
}
