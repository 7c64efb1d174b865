package functions

import (
	"math"

	"heat-ls/internal/value"
)

// maxComparisons bounds the work spent on values that cannot be hashed.
const maxComparisons = 1 << 20

// valueSet tests membership by Python's equality. Known values are hashed; one
// with an unknown part has to be compared with all the others.
type valueSet struct {
	known       map[uint64][]value.Value
	all, partly []value.Value
	comparisons int
}

func (s *valueSet) add(v value.Value) {
	s.all = append(s.all, v)
	if !v.Known() {
		s.partly = append(s.partly, v)
		return
	}
	if s.known == nil {
		s.known = map[uint64][]value.Value{}
	}
	hash := equalityHash(v)
	if value.Among(v, s.known[hash]) == value.No {
		s.known[hash] = append(s.known[hash], v)
	}
}

func (s *valueSet) has(v value.Value) value.Answer {
	candidates := s.all
	if v.Known() {
		if value.Among(v, s.known[equalityHash(v)]) == value.Yes {
			return value.Yes
		}
		candidates = s.partly
	}
	if s.comparisons += len(candidates); s.comparisons > maxComparisons {
		return value.Maybe
	}
	return value.Among(v, candidates)
}

// equalityHash is the same for equal values: for 1, 1.0 and true, and for maps in any order.
func equalityHash(v value.Value) uint64 {
	hash := uint64(v.Kind())
	switch {
	case v.Is(value.Number | value.Bool):
		if v.Float() == 0 {
			return 0 // also for -0.0
		}
		return math.Float64bits(v.Float())
	case v.Is(value.String):
		return value.HashText(v.Str())
	case v.Is(value.List):
		for _, item := range v.From(nil).Items() {
			hash = value.Mix(hash, equalityHash(item))
		}
	default:
		for key, item := range v.From(nil).Entries() {
			hash += value.Mix(value.HashText(key), equalityHash(item))
		}
	}
	return hash
}
