package functions

import (
	"slices"
	"strings"

	"heat-ls/internal/value"
)

// stencil is repeat's template, prepared so that each copy shares the parts
// that no placeholder can change.
type stencil struct {
	value value.Value
	// parts are a collection's items, or an unknown's alternatives.
	parts []*stencil
	// changes says that copies differ from the value, and changesKeys that a map's keys do.
	changes, changesKeys bool
	// hasText says that Heat is sure to meet a string or a key.
	hasText bool
	// rebuilt counts the values that each copy makes anew.
	rebuilt int
}

func newStencil(v value.Value, placeholders []string) *stencil {
	mentions := func(text string) bool {
		return slices.ContainsFunc(placeholders, func(placeholder string) bool { return strings.Contains(text, placeholder) })
	}
	s := &stencil{value: v, hasText: v.Possible() == value.String || len(v.Keys()) > 0}
	switch {
	case v.Is(value.String):
		s.changes = mentions(v.Str())
	case v.IsUnknown():
		s.changes = true
		if alternatives := v.Alternatives(); len(alternatives) <= maxCases {
			for _, alternative := range alternatives {
				s.parts = append(s.parts, newStencil(alternative, placeholders))
			}
		}
	default:
		s.changesKeys = slices.ContainsFunc(v.Keys(), mentions)
		s.changes = s.changesKeys
		for _, item := range v.Items() {
			part := newStencil(item, placeholders)
			s.parts = append(s.parts, part)
			s.changes, s.hasText = s.changes || part.changes, s.hasText || part.hasText
		}
	}
	if !s.changes {
		s.parts = nil
	}
	for _, part := range s.parts {
		s.rebuilt += 1 + part.rebuilt
	}
	return s
}

// filling makes the copies of a stencil.
type filling struct {
	*call
	placeholders []string
	// items take the placeholders' places in this round. Arguments is the list of them.
	items     []value.Value
	arguments *value.Value
	// written counts the bytes of text made in all rounds.
	written int
}

func (f *filling) copyOf(s *stencil) value.Value {
	v := s.value
	switch {
	case !s.changes:
		return v
	case v.Is(value.String):
		return f.text(v)
	case v.IsUnknown() && s.parts == nil:
		return f.rewritten(v, 0)
	}
	parts := make([]value.Value, len(s.parts))
	for i, part := range s.parts {
		parts[i] = f.copyOf(part)
	}
	var result value.Value
	switch {
	case v.IsUnknown():
		result = value.NewEither(parts...)
	case v.Is(value.List):
		result = value.NewList(parts...)
	case s.changesKeys:
		result = f.rekeyed(v, parts)
	default:
		result = value.NewMap(v.Keys(), parts)
	}
	if v.Origin().IsWritten() {
		return result.From(&value.Origin{Source: value.Assembled, Place: v.Place(f.Place)}).Marked(v.Marks())
	}
	return result.From(v.Origin()).Marked(v.Marks())
}

func (f *filling) rekeyed(m value.Value, parts []value.Value) value.Value {
	var result value.MapBuilder
	for i, key := range m.Keys() {
		filled := f.text(value.NewString(key))
		if filled.IsUnknown() {
			return value.NewUnknown(value.Map).Marked(m.DeepMarks()&value.Hidden | filled.Marks())
		}
		result.Set(filled.Str(), parts[i])
	}
	return result.Map()
}

// text replaces the placeholders one after another, so a later one sees what an
// earlier one put in. A string that is only a placeholder becomes the item
// itself, which is then what a finding about it points at.
func (f *filling) text(template value.Value) value.Value {
	v := template
	for i, placeholder := range f.placeholders {
		item := f.items[i]
		if v.IsUnknown() {
			return f.rewritten(v, i).Marked(template.Marks())
		}
		n := strings.Count(v.Str(), placeholder)
		switch {
		case n == 0:
			continue
		case v.Str() == placeholder && item.Possible() == value.String:
			v = item
			continue
		case item.IsUnknown():
			v = value.NewUnknown(value.String).Marked(item.Marks())
		default:
			if f.written += len(v.Str()) + n*(len(item.Str())-len(placeholder)); !f.within(sizeLimit, f.written) {
				return value.NewUnknown(value.String)
			}
			v = value.NewString(strings.ReplaceAll(v.Str(), placeholder, item.Str()))
		}
		v = v.From(&value.Origin{
			Source: value.Computed, Place: template.Place(f.Place), Arguments: f.arguments,
			Detail: &value.Detail{Of: new(template), Placeholders: f.placeholders[:i+1], Items: f.items},
		})
	}
	return v.Marked(template.Marks())
}

// rewritten returns what is left of an unknown after the replacements from one on.
func (f *filling) rewritten(v value.Value, from int) value.Value {
	origin := v.Origin().With(value.Detail{Of: &v, Placeholders: f.placeholders[from:], Items: f.items[from:]})
	switch {
	case v.HasAlternatives():
		return value.NewUnknown(v.Possible()).Like(v).From(origin)
	case v.Truth() == value.Yes:
		return v // a resource's ID, which holds no placeholder
	default:
		return v.WithoutSample().Named("").From(origin)
	}
}
