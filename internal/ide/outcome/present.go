package outcome

import (
	"slices"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// present makes a value say as much as is known of it, and nothing of what is hidden:
// not even whether two secrets are equal.
func (s *scope) present(v value.Value) value.Value {
	switch {
	case v.Marks()&value.Hidden != 0:
		return value.NewUnknown(value.Any).Marked(value.Hidden)
	case v.Known() && v.DeepMarks() == 0:
		return v
	case !v.IsUnknown():
		return v.MapItems(s.present)
	case v.Alternatives() != nil:
		return s.presentAlternatives(v.Alternatives())
	}
	if text, ok := s.sketch(v); ok {
		return text
	}
	return v
}

func (s *scope) presentAlternatives(alternatives []value.Value) value.Value {
	var shown []string
	var distinct []value.Value
	for _, alternative := range alternatives {
		alternative = s.present(alternative)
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

// sketch gives the text that a join or a replacement makes of strings that are not
// known, with each in angle brackets: "http://<server.first_address>:80".
func (s *scope) sketch(v value.Value) (value.Value, bool) {
	origin := v.Origin()
	if v.Marks() != 0 || origin == nil || origin.Arguments == nil || origin.Place.File != s.template.File {
		return v, false
	}
	call := s.template.Dialect.Language.Parse(s.template.Doc.Node(origin.Place.Path), origin.Place)
	if call == nil || call.Form != functions.Call || !isSketchable(call.Function, *origin.Arguments) {
		return v, false
	}
	argument := &functions.Expr{Form: functions.Constant, Place: call.Parts[0].Place, Node: call.Parts[0].Node, Value: s.spell(*origin.Arguments)}
	call.Parts = []*functions.Expr{argument}
	text := call.Eval(s)
	return text, text.Is(value.String)
}

// isSketchable needs the frame of the text to be known: the template, or the lists.
func isSketchable(f *functions.Function, argument value.Value) bool {
	if f.Role != functions.Substitutes {
		return f.Name == "list_join" || f.Name == "Fn::Join"
	}
	template, ok := argument.Get("template")
	if !ok && argument.Is(value.List) && argument.Len() == 2 {
		template = argument.Index(1)
	}
	return template.Is(value.String)
}

// spell puts in place of each unknown the text that stands for it.
func (s *scope) spell(v value.Value) value.Value {
	switch {
	case v.Known():
		return v
	case !v.IsUnknown():
		return v.MapItems(s.spell)
	}
	if v = s.present(v); v.Is(value.String) {
		return v
	}
	return value.NewString(value.Show(v))
}
