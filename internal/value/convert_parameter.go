package value

import (
	"strings"

	"heat-ls/internal/syntax"
)

// Property returns the type of the property that such a parameter becomes in a nested template.
func (t ParameterType) Property() PropertyType {
	switch t {
	case StringParameter:
		return StringProperty
	case NumberParameter:
		return NumberProperty
	case BooleanParameter:
		return BooleanProperty
	case ListParameter:
		return ListProperty
	case JSONParameter:
		return MapProperty
	default:
		return AnyProperty
	}
}

// Unknown returns the value of a parameter that has not been given one.
func (t ParameterType) Unknown() Value {
	if t == JSONParameter {
		return NewUnknown(Map | List)
	}
	return NewUnknown(t.Property().Kinds())
}

// Convert returns what get_param gives for a parameter that is set to v. Null
// means "not given", and comes back as it is. Beside a refusal it returns a
// failed unknown, or a typed one if the refusal is unsure.
//
// Heat applies constraints to the result for a list or JSON, and to v itself otherwise.
func (t ParameterType) Convert(v Value) (Value, *Refusal) {
	if v.Is(Null | Absent) {
		return v, nil
	}
	switch t {
	case StringParameter:
		return textConversion().apply(v)
	case NumberParameter:
		return numberConversion().apply(v)
	case BooleanParameter:
		const wanted = "a boolean (true, false, yes, no, on, off, t, f, y, n, 1 or 0)"
		return conversion{from: String | Int | Bool, to: Bool, wanted: wanted, convert: toLooseBool}.apply(v)
	case ListParameter:
		return toTextList(v)
	case JSONParameter:
		return toJSONData(v)
	default:
		return t.Unknown().Like(v), nil
	}
}

func textConversion() conversion {
	return conversion{from: Any, to: String, wanted: "a string", convert: toText}
}

func toLooseBool(v Value) (Value, bool) {
	text, _ := Text(v)
	switch strings.ToLower(strings.TrimFunc(text, syntax.IsPythonSpace)) {
	case "1", "t", "true", "on", "y", "yes":
		return NewBool(true), true
	case "0", "f", "false", "off", "n", "no":
		return NewBool(false), true
	default:
		return Value{}, false
	}
}

func toTextList(v Value) (Value, *Refusal) {
	switch {
	case v.kind == List:
		return v.MapItems(func(item Value) Value {
			text, _ := textConversion().apply(item)
			if item.MayBe(Absent) && text.kind == Unknown {
				return NewEither(text, NewAbsent()).Like(item)
			}
			return text
		}), nil
	case v.HasAlternatives():
		v = v.withAlternatives(func(alternative Value) Value {
			if alternative.kind == List {
				alternative, _ = toTextList(alternative)
			}
			return alternative
		})
	}
	return ListProperty.conversion(true).apply(v)
}

func toJSONData(v Value) (Value, *Refusal) {
	switch {
	case v.kind == Unknown && v.MayBe(String):
		v = v.withAlternatives(func(alternative Value) Value {
			data, _ := toJSONData(alternative)
			return data
		})
		v.parts.possible, v.parts.declared, v.parts.truthy = Any, 0, false
		return v, nil
	case v.Str() == "":
		return v, nil
	}
	data, err := ParseJSON(v.text)
	if err != nil {
		return NewFailed().Like(v), &Refusal{Reason: "must be valid JSON", Culprit: v}
	}
	return data.Like(v), nil
}

// withAlternatives returns a copy of the unknown v with f applied to what it offers.
func (v Value) withAlternatives(f func(Value) Value) Value {
	p := newParts(nil, v.MapAlternatives(f))
	p.marks &^= Failed
	p.possible, p.declared, p.truthy, p.hasUnknown = v.parts.possible, v.parts.declared, v.parts.truthy, true
	v.parts = p
	return v
}
