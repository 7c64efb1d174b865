package value

import "heat-ls/internal/syntax"

// Source says how a value got to its origin's place.
type Source uint8

// The sources of a value.
const (
	// Literal data is written at the place, and each part of it below the place.
	Literal Source = iota
	// Assembled collections are written at the place; their parts have origins of their own.
	Assembled
	// Computed values are the result of the call at the place.
	Computed
	// Parameter values are read from a parameter by the call at the place.
	Parameter
	// Attribute values are read from a resource by the call at the place.
	Attribute
)

// Origin is where a value entered the template that is being evaluated. It
// names a parameter or an attribute rather than pointing at what is behind it,
// so a result stays good whoever supplied the value; analysis follows the names
// when it reports.
type Origin struct {
	Source Source
	// Secret says that a hidden value chose this one.
	Secret bool
	Place  syntax.Place
	// Name is the parameter, the resource or the function.
	Name string
	// Steps lead from the parameter's value, or from the map of the resource's
	// attributes, to this value.
	Steps *syntax.Path
	// Arguments are what a computed value was made from.
	Arguments *Value
	Detail    *Detail
}

// Detail is what else it takes to find out what a value stands for.
type Detail struct {
	// Resource is the one that get_resource or get_attr reads, and Path what follows it in get_attr.
	Resource string
	Path     []Value
	// Of is the value that this one is a changed copy of: with Items in place of Placeholders,
	// or if there are none, joined with commas and split again.
	Of           *Value
	Placeholders []string
	Items        []Value
	// Depth counts the origin's steps that all this accounts for. Rest are the steps
	// after the origin's, from the first that is not a plain key or index.
	Depth int
	Rest  []Value
}

// Is reports whether o, which may be nil, has a source.
func (o *Origin) Is(source Source) bool { return o != nil && o.Source == source }

// IsWritten holds for a value that is written out at the origin's place.
func (o *Origin) IsWritten() bool { return o.Is(Literal) || o.Is(Assembled) }

// IsRead holds for a value from a parameter or an attribute.
func (o *Origin) IsRead() bool { return o.Is(Parameter) || o.Is(Attribute) }

// With returns a copy of o, which may be nil, that has a detail.
func (o *Origin) With(detail Detail) *Origin {
	if o == nil {
		return nil
	}
	changed := *o
	detail.Depth, changed.Detail = o.Steps.Len(), &detail
	return &changed
}

// Below lists the steps from what the origin names, or its detail does, to the value.
func (o *Origin) Below() []Value {
	var steps []Value
	for _, step := range o.Steps.Steps() {
		if step.IsIndex() {
			steps = append(steps, NewInt(int64(step.Index)))
		} else {
			steps = append(steps, NewString(step.Key))
		}
	}
	if o.Detail == nil {
		return steps
	}
	return append(steps[o.Detail.Depth:], o.Detail.Rest...)
}

// covers reports whether a part of a value with this origin takes its origin from it.
func (o *Origin) covers(part Value) bool {
	return part.origin == nil || o.IsRead()
}

func (o *Origin) below(step syntax.Step, part Value) *Origin {
	inner := *o
	switch {
	case o.Source == Literal:
		inner.Place.Path = o.Place.Path.Child(step)
	case o.IsRead(), o.Source == Computed && !part.Known():
		inner.Steps = o.Steps.Child(step)
	default:
		return o
	}
	return &inner
}

// Origin returns where v came from, or nil.
func (v Value) Origin() *Origin { return v.origin }

// From returns v with another origin.
func (v Value) From(origin *Origin) Value {
	v.origin = origin
	return v
}

// Written returns v as the literal data at place.
func (v Value) Written(place syntax.Place) Value { return v.From(&Origin{Place: place}) }

// Like returns v as a conversion of other: with its origin, and hidden if any of it is.
// A collection that has kept its hidden parts is not hidden as a whole.
func (v Value) Like(other Value) Value {
	if v.Is(List|Map) && v.DeepMarks()&Hidden != 0 {
		return v.From(other.origin).Marked(other.marks & Hidden)
	}
	return v.From(other.origin).Marked(other.DeepMarks() & Hidden)
}

// Place returns where v is written or read in its template, or fallback if that is not recorded.
func (v Value) Place(fallback syntax.Place) syntax.Place {
	if v.origin == nil {
		return fallback
	}
	return v.origin.Place
}
