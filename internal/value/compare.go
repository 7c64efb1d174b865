package value

import (
	"hash/maphash"
	"math/bits"
)

// Answer is a truth value that may not be known.
type Answer uint8

// The answers.
const (
	No Answer = iota
	Yes
	Maybe
)

// AnswerOf converts a bool.
func AnswerOf(b bool) Answer {
	if b {
		return Yes
	}
	return No
}

// Not negates a.
func (a Answer) Not() Answer {
	if a == Maybe {
		return Maybe
	}
	return AnswerOf(a == No)
}

// And is No if either is, and otherwise Maybe if either is.
func (a Answer) And(b Answer) Answer {
	if a == No || b == No {
		return No
	}
	return max(a, b)
}

// Or is Yes if either is, and otherwise Maybe if either is.
func (a Answer) Or(b Answer) Answer { return a.Not().And(b.Not()).Not() }

// Value returns a as a boolean, which is unknown for Maybe.
func (a Answer) Value() Value {
	if a == Maybe {
		return NewUnknown(Bool)
	}
	return NewBool(a == Yes)
}

// Truth is Python's bool(v).
func (v Value) Truth() Answer {
	switch v.Kind() {
	case Unknown:
		if v.parts.truthy {
			return Yes
		}
		return Maybe
	case Bool, Int, Float:
		return AnswerOf(v.Float() != 0)
	case String:
		return AnswerOf(v.text != "")
	default:
		return AnswerOf(v.Len() > 0)
	}
}

// Equal is Python's ==: 1, 1.0 and true are equal, and a map's order does not count.
func Equal(a, b Value) Answer {
	const numeric = Bool | Number
	switch {
	case !a.MayBe(b.Possible()) && (!a.MayBe(numeric) || !b.MayBe(numeric)):
		return No
	case a.kind == Unknown || b.kind == Unknown:
		if a.Term() != nil || b.Term() != nil {
			if a.Identity() != 0 && a.Identity() == b.Identity() {
				return Yes
			}
		} else if a.Symbol() != "" && a.Symbol() == b.Symbol() {
			return Yes
		}
		if ta, tb := a.Truth(), b.Truth(); ta != Maybe && tb == ta.Not() {
			return No
		}
		return Maybe
	case a.Is(Float) || b.Is(Float):
		// A large integer differs from the float that it rounds to.
		return AnswerOf(a.Float() == b.Float() && !less(a, b) && !less(b, a))
	case a.Is(List | Map):
		return equalParts(a.parts, b.parts)
	default:
		return AnswerOf(a.bits == b.bits && a.text == b.text)
	}
}

func equalParts(a, b *parts) Answer {
	answer := AnswerOf(len(a.items) == len(b.items))
	for i := 0; i < len(a.items) && answer != No; i++ {
		j := i
		if a.keys != nil {
			if j = b.find(a.keys[i]); j < 0 {
				return No
			}
		}
		answer = answer.And(Equal(a.items[i], b.items[j]))
	}
	return answer
}

var hashSeed = maphash.MakeSeed()

// Among reports whether v equals one of some candidates.
func Among(v Value, candidates []Value) Answer {
	answer := No
	for i := 0; i < len(candidates) && answer != Yes; i++ {
		answer = answer.Or(Equal(v, candidates[i]))
	}
	return answer
}

// HashText returns a hash of s that is good within this process.
func HashText(s string) uint64 { return maphash.String(hashSeed, s) }

// Mix combines hashes, in order.
func Mix(hash uint64, more ...uint64) uint64 {
	for _, next := range more {
		hi, lo := bits.Mul64(hash^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
		hash = maphash.Comparable(hashSeed, (hi^lo)+next)
	}
	return hash
}

// Hash identifies v for caching. It covers everything but origins.
func (v Value) Hash() uint64 {
	hash := Mix(uint64(v.Kind())<<8|uint64(v.marks), v.bits, HashText(v.text))
	p := v.parts
	if p == nil {
		return hash
	}
	inner := p.hash.Load()
	if inner == 0 {
		inner = uint64(p.possible)<<32 | uint64(p.declared)<<16 | uint64(AnswerOf(p.truthy))
		for _, key := range p.keys {
			inner = Mix(inner, HashText(key))
		}
		for _, item := range p.items {
			inner = Mix(inner, item.Hash())
		}
		if p.sample != nil {
			inner = Mix(inner, p.sample.Hash())
		}
		if p.term != nil {
			inner = Mix(inner, p.term.identity)
		}
		p.hash.Store(inner)
	}
	return Mix(hash, inner)
}

// Bit gives a boolean for mixing into a hash.
func Bit(b bool) uint64 { return uint64(AnswerOf(b)) }

// HashTexts mixes some texts into a hash.
func HashTexts(hash uint64, texts ...string) uint64 {
	hash = Mix(hash, uint64(len(texts)))
	for _, text := range texts {
		hash = Mix(hash, HashText(text))
	}
	return hash
}
