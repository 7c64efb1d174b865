package value

import (
	"math"
	"math/big"
	"strings"
)

// Kinds returns the kinds that a property of this type has once it is converted.
func (t PropertyType) Kinds() Kind {
	switch t {
	case StringProperty:
		return String
	case IntegerProperty:
		return Int
	case NumberProperty:
		return Number
	case BooleanProperty:
		return Bool
	case ListProperty:
		return List
	case MapProperty:
		return Map
	default:
		return Any
	}
}

// Empty returns what null becomes in a property that has no default.
func (t PropertyType) Empty() Value {
	switch t {
	case StringProperty:
		return NewString("")
	case IntegerProperty, NumberProperty:
		return NewInt(0)
	case BooleanProperty:
		return NewBool(false)
	case ListProperty:
		return NewList()
	case MapProperty:
		return NewMap(nil, nil)
	default:
		return Value{}
	}
}

// Convert returns v as a property of this type reads it, without looking at its
// items. With allowConversion a List also takes comma-separated text, and a Map
// takes any text, or a list, which becomes JSON text if it is wholly known.
// Beside a refusal it returns a failed unknown, or a typed one if the refusal is unsure.
func (t PropertyType) Convert(v Value, allowConversion bool) (Value, *Refusal) {
	if v.Is(Null | Absent) {
		return t.Empty().Like(v), nil
	}
	return t.conversion(allowConversion).apply(v)
}

func (t PropertyType) conversion(allowConversion bool) conversion {
	const scalar = String | Number | Bool
	switch {
	case t == StringProperty:
		return conversion{from: String | Int | Bool, to: String, wanted: "a string", convert: toText}
	case t == IntegerProperty:
		return conversion{from: scalar, to: Int, wanted: "an integer", convert: ToInteger}
	case t == NumberProperty:
		return numberConversion()
	case t == BooleanProperty:
		return conversion{from: String | Bool, to: Bool, wanted: "true or false", convert: toStrictBool}
	case t == ListProperty && allowConversion:
		return conversion{from: List | String, to: List, wanted: "a list or comma-separated text", convert: splitAtCommas}
	case t == MapProperty && allowConversion:
		return conversion{from: Map | List | String, to: Map | String, wanted: "a map, a list or JSON text", convert: listToJSON}
	default:
		return conversion{from: t.Kinds(), to: t.Kinds(), wanted: t.Kinds().Phrase()}
	}
}

func numberConversion() conversion {
	return conversion{from: String | Number | Bool, to: Number | Bool, wanted: "a number", convert: toNumber}
}

func toText(v Value) (Value, bool) {
	if text, known := Text(v); known {
		return NewString(text), true
	}
	return NewID(""), true // the text of a collection is never empty
}

// ToInteger is Python's int(v) for a known scalar.
func ToInteger(v Value) (Value, bool) {
	switch f := v.Float(); {
	case v.kind == Int:
		return v, true
	case v.kind == String:
		return ParseInt(v.text)
	case math.IsNaN(f) || math.IsInf(f, 0):
		return Value{}, false
	default:
		whole, _ := big.NewFloat(f).Int(nil)
		return NewBigInt(whole), true
	}
}

// toNumber leaves a boolean as it is, because Python counts it as a number.
func toNumber(v Value) (Value, bool) {
	if v.kind == String {
		return ParseNumber(v.text)
	}
	return v, v.Is(Number | Bool)
}

func toStrictBool(v Value) (Value, bool) {
	word := strings.ToLower(v.text)
	return NewBool(word == "true"), word == "true" || word == "false"
}

func splitAtCommas(v Value) (Value, bool) {
	if v.text == "" {
		return NewList(), true
	}
	var items []Value
	for item := range strings.SplitSeq(v.text, ",") {
		items = append(items, NewString(item).Like(v))
	}
	return NewList(items...), true
}

func listToJSON(v Value) (Value, bool) {
	if !v.Known() {
		return v, true
	}
	return NewString(string(jsonNotation.append(nil, v, ""))), true
}
