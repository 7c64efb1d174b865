package analysis

import (
	"maps"
	"sync"
	"sync/atomic"
	"weak"

	"heat-ls/internal/catalog"
	"heat-ls/internal/value"
)

// Cache lets analyses share their work, and is safe for concurrent use. It keeps
// nothing alive: what a live Result reaches is reused, by any root. So keep a
// stack's old Result until the new one is made.
type Cache struct {
	instances  weakMap[instanceKey, instance]
	latest     weakMap[lineage, instance]
	structures weakMap[structureKey, structure]

	structural, strict, previews, evaluations atomic.Int64
	// versions numbers the instances.
	versions atomic.Uint64
}

// Stats counts the work that a cache could not spare.
type Stats struct {
	// Structural, Strict and Previews count passes over a template. A preview is
	// Heat's early look at a nested stack whose inputs are still placeholders.
	Structural, Strict, Previews int
	// Evaluations counts parameters, conditions, resources and outputs.
	Evaluations int
}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{} }

// Stats returns the counts so far.
func (c *Cache) Stats() Stats {
	return Stats{int(c.structural.Load()), int(c.strict.Load()), int(c.previews.Load()), int(c.evaluations.Load())}
}

// lineage groups the instances whose units may stand in for each other. So it is
// all that a unit may know of its instance without asking.
type lineage struct {
	file    string
	catalog *catalog.Catalog
	role    role
	chosen  bool
	// secrecy hides all that a template outside the workspace passes on.
	secrecy value.Mark
}

// instanceKey has everything but file contents that an instance depends on.
type instanceKey struct {
	lineage
	setting, registry, inputs uint64
}

type weakMap[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]weak.Pointer[V]
	sweepAt int
}

func (m *weakMap[K, V]) get(key K) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.entries[key].Value()
}

func (m *weakMap[K, V]) put(key K, v *V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]weak.Pointer[V]{}
	}
	if len(m.entries) >= m.sweepAt {
		maps.DeleteFunc(m.entries, func(_ K, p weak.Pointer[V]) bool { return p.Value() == nil })
		m.sweepAt = 2*len(m.entries) + 64
	}
	m.entries[key] = weak.Make(v)
}
