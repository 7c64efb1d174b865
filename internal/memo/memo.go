// Package memo remembers what was computed, by a key.
package memo

import "sync"

// Map is for one goroutine. Its zero value is ready for use.
type Map[K comparable, V any] map[K]V

// Get returns the value for a key, and computes it the first time.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	v, known := (*m)[key]
	if !known {
		if v = compute(); *m == nil {
			*m = Map[K, V]{}
		}
		(*m)[key] = v
	}
	return v
}

// Shared is a Map that is safe for concurrent use. Two goroutines may both compute a value, but get the same one.
type Shared[K comparable, V any] struct{ values sync.Map }

// Get returns the value for a key, and computes it the first time.
func (s *Shared[K, V]) Get(key K, compute func() V) V {
	v, known := s.values.Load(key)
	if !known {
		v, _ = s.values.LoadOrStore(key, compute())
	}
	return v.(V)
}
