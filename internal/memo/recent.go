package memo

import (
	"sync"
	"sync/atomic"
)

// generationSize is how many bytes of text make a generation. Two are kept.
const generationSize = 4 << 20

// Table is a function of a text whose recent results are kept, so that an edit to one script parses no other.
// It is safe for concurrent use.
type Table[T any] struct {
	compute func(string) T
	misses  atomic.Int64

	mu         sync.Mutex
	young, old map[string]T
	size       int
}

// New returns a table for a pure function.
func New[T any](compute func(text string) T) *Table[T] {
	return &Table[T]{compute: compute, young: map[string]T{}}
}

// Get returns the function's result, which must not be changed.
func (t *Table[T]) Get(text string) T {
	t.mu.Lock()
	result, isYoung := t.young[text]
	older, isOld := t.old[text]
	t.mu.Unlock()
	switch {
	case isYoung:
		return result
	case isOld:
		result = older
	default:
		t.misses.Add(1)
		result = t.compute(text)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	const overhead = 256
	if t.size += len(text) + overhead; t.size > generationSize {
		t.young, t.old, t.size = map[string]T{}, t.young, len(text)
	}
	t.young[text] = result
	return result
}

// Misses counts the calls of the function.
func (t *Table[T]) Misses() int64 { return t.misses.Load() }
