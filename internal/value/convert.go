package value

// conversion is how Heat turns a given value into one of a declared type.
type conversion struct {
	// from are the kinds that can pass, and to those that come out.
	from, to Kind
	// wanted completes "must be".
	wanted string
	// convert is given the known values whose kind is in from but not in to.
	convert func(Value) (Value, bool)
}

func (c conversion) apply(v Value) (Value, *Refusal) {
	switch {
	case v.kind == Unknown:
		return c.applyToUnknown(v)
	case v.Is(c.to):
		return v, nil
	case v.Is(c.from):
		if converted, ok := c.convert(v); ok {
			return converted.Like(v), nil
		}
	}
	return NewFailed().Like(v), c.refuse(v, v.Kind())
}

func (c conversion) applyToUnknown(v Value) (Value, *Refusal) {
	if !v.MayBe(c.from | Null | Absent) {
		return NewFailed().Like(v), c.refuse(v, v.Possible())
	}
	converted := c.retype(v)
	if declared := v.Declared(); declared != 0 && declared&c.from == 0 {
		refusal := c.refuse(v, declared)
		refusal.Unsure = true
		return converted, refusal
	}
	return converted, nil
}

func (c conversion) refuse(v Value, kinds Kind) *Refusal {
	if kinds&Number != 0 {
		kinds |= Number // templates have one type for both
	}
	return &Refusal{Reason: "must be " + c.wanted, Culprit: v, ByKind: kinds&c.from == 0}
}

// retype returns what the unknown v will be once it has passed.
func (c conversion) retype(v Value) Value {
	if v.Possible()&^c.to == 0 {
		return v
	}
	var offered []Value
	for _, alternative := range v.Alternatives() {
		// Null may stand for a default, which only the caller knows.
		if converted, refusal := c.apply(alternative); refusal == nil && !alternative.Is(Null|Absent) {
			offered = append(offered, converted)
		}
	}
	p := newParts(nil, offered)
	p.possible, p.hasUnknown = c.to, true
	if c.to == Number|Bool && !v.MayBe(Bool) {
		p.possible = Number
	}
	// "0" and "false" are truthy only as text.
	p.truthy = v.parts.truthy && (c.to&(String|List) != 0 && c.to != Any || !v.MayBe(String|Float))
	v.parts = p
	return v
}
