package value

// MaxAlternatives bounds what one unknown remembers; nested conditions multiply.
const MaxAlternatives = 64

// NewUnknown returns a value that will have one of the possible kinds.
func NewUnknown(possible Kind) Value {
	return Value{kind: Unknown, parts: &parts{possible: possible, hasUnknown: true, size: 1}}
}

// NewFailed returns the unknown that stands for a mistake already reported.
func NewFailed() Value { return NewUnknown(Any).Marked(Failed) }

// NewID returns a resource's reference: an unknown string that is not empty.
func NewID(symbol string) Value {
	v := NewUnknown(String).Named(symbol)
	v.parts.truthy = true
	return v
}

// NewDeclared returns an unknown of any kind that is documented as declared.
// Heat does not enforce an attribute's type, so a mismatch is only a warning.
func NewDeclared(declared Kind) Value {
	v := NewUnknown(Any)
	v.parts.declared = declared
	return v
}

// NewEither returns an unknown that the template offers these values for, under
// a condition that cannot be decided. Each can really occur, so a check may
// fail on any one; but the list need not be complete.
func NewEither(alternatives ...Value) Value {
	var flat []Value
	var possible Kind
	var marks Mark
	truthy := true
	for _, alternative := range alternatives {
		possible |= alternative.Possible()
		marks |= alternative.DeepMarks()
		truthy = truthy && alternative.Truth() == Yes
		if inner := alternative.Alternatives(); inner != nil {
			flat = append(flat, inner...)
		} else {
			flat = append(flat, alternative)
		}
	}
	p := newParts(nil, flat[:min(len(flat), MaxAlternatives)])
	p.possible, p.truthy, p.hasUnknown = possible, truthy, true
	return Value{kind: Unknown, marks: marks & Hidden, parts: p}
}

// NewListOf returns a list of unknown length, each item of which is like sample.
func NewListOf(sample Value) Value {
	v := NewUnknown(List)
	v.parts.sample = &sample
	return v
}

// Sample returns the value given to NewListOf.
func (v Value) Sample() (Value, bool) {
	if v.kind != Unknown || v.parts.sample == nil {
		return Value{}, false
	}
	return v.parts.sample.Marked(v.marks), true
}

// WithoutSample returns v for a use that may change its items.
func (v Value) WithoutSample() Value {
	if _, ok := v.Sample(); ok {
		v.parts = NewUnknown(List).parts
	}
	return v
}

// Named gives an unknown a symbol that says what it stands for, such as
// `parameter size`. Within one stack, unknowns with one symbol are equal.
func (v Value) Named(symbol string) Value {
	if v.kind == Unknown {
		v.text = symbol
	}
	return v
}

// Symbol returns what an unknown stands for, or "".
func (v Value) Symbol() string {
	if v.kind != Unknown {
		return ""
	}
	return v.text
}

// Anonymous returns v for use elsewhere: without symbols, which hold within one
// stack, and without alternatives, which the reader may tell apart by a condition of its own.
func (v Value) Anonymous() Value {
	switch {
	case !v.isLocal():
		return v
	case v.kind != Unknown:
		return v.MapItems(Value.Anonymous)
	case len(v.parts.items) > 0:
		v.parts = &parts{possible: v.parts.possible, truthy: v.parts.truthy, hasUnknown: true, size: 1}
	}
	return v.WithoutSample().Named("")
}

func (v Value) isLocal() bool {
	if v.kind == Unknown {
		return v.text != "" || len(v.parts.items) > 0 || v.parts.sample != nil
	}
	return v.parts != nil && v.parts.hasLocal
}

// IsUnknown reports whether v itself is unknown. A list with an unknown item is not.
func (v Value) IsUnknown() bool { return v.kind == Unknown }

// Known reports whether every part of v is known.
func (v Value) Known() bool { return v.parts == nil || !v.parts.hasUnknown }

// Possible returns the kinds that v has or may turn out to have.
func (v Value) Possible() Kind {
	if v.kind == Unknown {
		return v.parts.possible
	}
	return v.Kind()
}

// MayBe reports whether v has, or may turn out to have, one of kinds.
func (v Value) MayBe(kinds Kind) bool { return v.Possible()&kinds != 0 }

// Declared returns the kinds that an unknown attribute is documented to have, or 0.
func (v Value) Declared() Kind {
	if v.kind != Unknown {
		return 0
	}
	return v.parts.declared
}

// Alternatives returns a fresh slice of the values given to NewEither, or nil.
func (v Value) Alternatives() []Value {
	if v.kind != Unknown {
		return nil
	}
	var alternatives []Value
	for _, alternative := range v.parts.items {
		if v.origin != nil && v.origin.covers(alternative) {
			alternative.origin = v.origin
		}
		alternatives = append(alternatives, alternative.Marked(v.marks))
	}
	return alternatives
}

// HasAlternatives reports whether Alternatives gives any.
func (v Value) HasAlternatives() bool { return v.kind == Unknown && len(v.parts.items) > 0 }

// MapAlternatives returns what f makes of each of v's alternatives.
func (v Value) MapAlternatives(f func(Value) Value) []Value {
	alternatives := v.Alternatives()
	for i, alternative := range alternatives {
		alternatives[i] = f(alternative)
	}
	return alternatives
}
