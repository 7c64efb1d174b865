// Package value holds values as Heat's Python sees them, with two additions: a
// value may be unknown, in whole or in part, and it remembers where it came from.
package value

import (
	"math"
	"math/big"
	"strconv"

	"heat-ls/internal/syntax"
)

// Kind is a Python type. Kinds are bits, so a Kind is also a set of them.
type Kind uint16

// The kinds of value. Absent is what a two-argument "if" gives when false: the
// entry or item around it disappears.
const (
	Null Kind = 1 << iota
	Bool
	Int
	Float
	String
	List
	Map
	Absent
	Unknown

	Number = Int | Float
	Any    = Null | Bool | Number | String | List | Map
)

// Mark is a set of flags that passes to the parts of a value and to whatever is
// computed from it.
type Mark uint8

const (
	// Hidden values come from a hidden parameter, and are never printed.
	Hidden Mark = 1 << iota
	// Failed unknowns stand for something already reported.
	Failed
)

// Value is immutable and cheap to copy. The zero Value is null.
type Value struct {
	kind   Kind // 0 is null
	marks  Mark
	bits   uint64 // a bool, an int64 or a float64
	text   string // a string, an integer too large for bits, or an unknown's symbol
	parts  *parts
	origin *Origin
}

// NewBool returns a boolean.
func NewBool(b bool) Value {
	if b {
		return Value{kind: Bool, bits: 1}
	}
	return Value{kind: Bool}
}

// NewInt returns an integer.
func NewInt(i int64) Value { return Value{kind: Int, bits: uint64(i)} }

// NewBigInt returns an integer of any size.
func NewBigInt(i *big.Int) Value {
	if i.IsInt64() {
		return NewInt(i.Int64())
	}
	return Value{kind: Int, text: i.String()}
}

// NewFloat returns a float.
func NewFloat(f float64) Value { return Value{kind: Float, bits: math.Float64bits(f)} }

// NewString returns a string.
func NewString(s string) Value { return Value{kind: String, text: s} }

// NewAbsent returns the value that removes its entry or item.
func NewAbsent() Value { return Value{kind: Absent} }

// FromNode converts plain data. What could not be read becomes a failed unknown.
// The result has no origin; see Value.Written.
func FromNode(n *syntax.Node) Value {
	switch {
	case n == nil:
		return Value{}
	case n.Partial:
		return NewFailed()
	}
	switch n.Kind {
	case syntax.Null:
		return Value{}
	case syntax.Bool:
		return NewBool(n.Text == "true")
	case syntax.Int:
		if i, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			return NewInt(i)
		}
		return Value{kind: Int, text: n.Text}
	case syntax.Float:
		f, _ := strconv.ParseFloat(n.Text, 64) // out of range gives infinity, as in Python
		return NewFloat(f)
	case syntax.String:
		return NewString(n.Text)
	case syntax.List:
		items := make([]Value, len(n.Items()))
		for i, item := range n.Items() {
			items[i] = FromNode(item)
		}
		return NewList(items...)
	case syntax.Map:
		keys, items := make([]string, len(n.Entries())), make([]Value, len(n.Entries()))
		for i, entry := range n.Entries() {
			keys[i], items[i] = entry.Name, FromNode(entry.Value)
		}
		return NewMap(keys, items)
	default:
		return NewFailed()
	}
}

// Kind returns the one kind that v has, which is Unknown for an unknown.
func (v Value) Kind() Kind {
	if v.kind == 0 {
		return Null
	}
	return v.kind
}

// Is reports whether v's kind is one of kinds.
func (v Value) Is(kinds Kind) bool { return v.Kind()&kinds != 0 }

// Bool returns a boolean's value.
func (v Value) Bool() bool { return v.kind == Bool && v.bits != 0 }

// Int returns an integer or a boolean as an int64, if it fits.
func (v Value) Int() (int64, bool) { return int64(v.bits), v.Is(Int|Bool) && v.text == "" }

// BigInt returns an integer or a boolean of any size.
func (v Value) BigInt() *big.Int {
	if i, ok := new(big.Int).SetString(v.text, 10); ok {
		return i
	}
	return big.NewInt(int64(v.bits))
}

// Float returns a number or a boolean as a float.
func (v Value) Float() float64 {
	switch {
	case v.kind == Float:
		return math.Float64frombits(v.bits)
	case v.text != "":
		f, _ := strconv.ParseFloat(v.text, 64)
		return f
	default:
		return float64(int64(v.bits))
	}
}

// Str returns a string's content, and "" for any other kind.
func (v Value) Str() string {
	if v.kind != String {
		return ""
	}
	return v.text
}

// Marks returns the marks on v itself.
func (v Value) Marks() Mark { return v.marks }

// DeepMarks returns the marks on v and on any part of it.
func (v Value) DeepMarks() Mark {
	if v.parts == nil {
		return v.marks
	}
	return v.marks | v.parts.marks
}

// Marked returns v with more marks.
func (v Value) Marked(marks Mark) Value {
	v.marks |= marks
	return v
}

// Size estimates the bytes that v takes as text, with shared parts counted each time.
func (v Value) Size() int {
	if v.parts == nil {
		return len(v.text) + 1
	}
	return v.parts.size
}
