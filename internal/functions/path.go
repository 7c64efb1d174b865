package functions

import (
	"slices"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Follow walks into an attribute's value as get_attr does. A path that leads
// nowhere gives null, and unknowns give an unknown.
func Follow(v value.Value, path []value.Value) value.Value {
	return pathRules{}.follow(v, path)
}

// PartOf takes one step into a list or a map, as get_param does.
func PartOf(v, step value.Value) (value.Value, bool) {
	if v.Is(value.String) {
		return v, false
	}
	part, found := pathRules{numerals: true}.step(v, step)
	return part, found == value.Yes
}

// pathRules are the ways in which functions differ when they walk a path.
type pathRules struct {
	// numerals lets "0" stand for 0 in a list or a string.
	numerals bool
	// miss is the value of a path that leads nowhere.
	miss value.Value
}

func (r pathRules) follow(v value.Value, path []value.Value) value.Value {
	for i, step := range path {
		rest := path[i:]
		if each, ok := mapAlternatives(v, func(v value.Value) value.Value { return r.follow(v, rest) }); ok {
			return each.From(originBelow(v.Origin(), rest))
		}
		marks := v.Marks() | step.DeepMarks()
		next, found := r.step(v, step)
		switch found {
		case value.No:
			return r.miss.Marked(marks & value.Hidden)
		case value.Maybe:
			return r.unknownBelow(v, step).From(originBelow(v.Origin(), rest)).Marked(marks | v.DeepMarks()&value.Hidden)
		}
		v = next.Marked(marks)
	}
	return v
}

// step is Python's v[step].
func (r pathRules) step(v, step value.Value) (value.Value, value.Answer) {
	const sequence = value.List | value.String
	switch {
	case !v.MayBe(sequence|value.Map) || !step.MayBe(value.String|value.Int|value.Bool):
		return v, value.No
	case v.IsUnknown() || step.IsUnknown():
		return v, value.Maybe
	case v.Is(value.Map):
		item, ok := v.Get(step.Str())
		return item, value.AnswerOf(ok && step.Is(value.String))
	}
	if r.numerals && step.Is(value.String) {
		if number, ok := value.ParseInt(step.Str()); ok {
			step = number
		}
	}
	if v.Is(value.List) {
		if i, ok := position(step, v.Len()); ok {
			return v.Index(i), value.Yes
		}
		return v, value.No
	}
	characters := []rune(v.Str())
	if i, ok := position(step, len(characters)); ok {
		return value.NewString(string(characters[i])), value.Yes
	}
	return v, value.No
}

func (r pathRules) unknownBelow(v, step value.Value) value.Value {
	if v.MayBe(value.List|value.Map) || step.Marks()&value.Failed != 0 {
		return value.NewUnknown(value.Any)
	}
	return value.NewUnknown(value.String | r.miss.Kind())
}

// originBelow returns the origin of what a path reaches in a parameter or an
// attribute, as far as the path is known, and nil for any other origin.
func originBelow(origin *value.Origin, path []value.Value) *value.Origin {
	if !origin.IsRead() {
		return nil
	}
	inner := *origin
	for i, step := range path {
		switch index, isIndex := step.Int(); {
		case isHidden(step) || !step.Is(value.String) && (!isIndex || index < 0) || inner.Detail != nil && inner.Detail.Rest != nil:
			var detail value.Detail
			if inner.Detail != nil {
				detail = *inner.Detail
			}
			detail.Rest, inner.Detail = slices.Concat(detail.Rest, path[i:]), &detail
			return &inner
		case isIndex:
			inner.Steps = inner.Steps.Child(syntax.Step{Index: int(index)})
		default:
			inner.Steps = inner.Steps.Key(step.Str())
		}
	}
	return &inner
}

// position resolves an integer that indexes n items, from the end if it is negative.
func position(index value.Value, n int) (int, bool) {
	i, ok := index.Int()
	if i < 0 {
		i += int64(n)
	}
	return int(i), ok && 0 <= i && i < int64(n)
}
