package value

import (
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"heat-ls/internal/syntax"
)

// indexedFrom is the size from which a map's keys are found through an index.
const indexedFrom = 16

// parts is the content of a list or a map, or what is known of an unknown.
type parts struct {
	keys  []string
	items []Value // for an unknown, its alternatives
	index atomic.Pointer[map[string]int]
	hash  atomic.Uint64

	size       int
	depth      int32
	marks      Mark
	hasUnknown bool
	// hasLocal says that some unknown inside has what Anonymous takes away.
	hasLocal bool

	possible, declared Kind
	truthy             bool
	// sample is what each item of an unknown list is like.
	sample *Value
	term   *Term
}

func newParts(keys []string, items []Value) *parts {
	p := &parts{keys: keys, items: items, size: 2}
	for _, key := range keys {
		p.size += len(key)
	}
	for _, item := range items {
		p.size = min(p.size+item.Size(), math.MaxInt/4)
		p.depth = max(p.depth, int32(item.Depth()))
		p.marks |= item.DeepMarks()
		p.hasUnknown, p.hasLocal = p.hasUnknown || !item.Known(), p.hasLocal || item.isLocal()
	}
	p.depth++
	return p
}

// NewList returns a list, which takes the slice over.
func NewList(items ...Value) Value { return Value{kind: List, parts: newParts(nil, items)} }

// NewMap returns an ordered map, which takes the slices over. Keys must differ.
// They are always strings, because the client sends everything as JSON.
func NewMap(keys []string, items []Value) Value {
	return Value{kind: Map, parts: newParts(keys, items)}
}

// MapBuilder collects entries as a Python dict does: setting a key again keeps its position.
type MapBuilder struct {
	keys  []string
	items []Value
	index map[string]int
}

// Set adds or replaces an entry.
func (b *MapBuilder) Set(key string, v Value) {
	if i := b.find(key); i >= 0 {
		b.items[i] = v
		return
	}
	if b.index != nil {
		b.index[key] = len(b.keys)
	}
	b.keys, b.items = append(b.keys, key), append(b.items, v)
}

// Get returns the entry set for key.
func (b *MapBuilder) Get(key string) (Value, bool) {
	if i := b.find(key); i >= 0 {
		return b.items[i], true
	}
	return Value{}, false
}

// Map returns the result. The builder must not be used again.
func (b *MapBuilder) Map() Value { return NewMap(b.keys, b.items) }

func (b *MapBuilder) find(key string) int {
	if len(b.keys) < indexedFrom {
		return slices.Index(b.keys, key)
	}
	if b.index == nil {
		b.index = indexOf(b.keys)
	}
	return lookUp(b.index, key)
}

func indexOf(keys []string) map[string]int {
	index := make(map[string]int, len(keys))
	for i, key := range keys {
		index[key] = i
	}
	return index
}

func lookUp(index map[string]int, key string) int {
	if i, ok := index[key]; ok {
		return i
	}
	return -1
}

func (p *parts) find(key string) int {
	if len(p.keys) < indexedFrom {
		return slices.Index(p.keys, key)
	}
	index := p.index.Load()
	if index == nil {
		index = new(indexOf(p.keys))
		p.index.Store(index)
	}
	return lookUp(*index, key)
}

// Len counts the items of a list or the entries of a map. It is 0 for other kinds.
func (v Value) Len() int {
	if !v.Is(List | Map) {
		return 0
	}
	return len(v.parts.items)
}

// Depth counts the levels of collections in v.
func (v Value) Depth() int {
	if v.parts == nil {
		return 0
	}
	return int(v.parts.depth)
}

// Keys returns a map's keys in order. The slice must not be changed.
func (v Value) Keys() []string {
	if v.kind != Map {
		return nil
	}
	return v.parts.keys
}

// Index returns the i-th item of a list or the i-th value of a map, with the
// marks and the origin that it inherits.
func (v Value) Index(i int) Value {
	item := v.parts.items[i].Marked(v.marks)
	if v.origin == nil || !v.origin.covers(item) {
		return item
	}
	step := syntax.Step{Index: i}
	if v.kind == Map {
		step = syntax.Step{Key: v.parts.keys[i], Index: -1}
	}
	item.origin = v.origin.below(step, item)
	return item
}

// Get returns a map's value for key. Other kinds have no keys.
func (v Value) Get(key string) (Value, bool) {
	if v.kind == Map {
		if i := v.parts.find(key); i >= 0 {
			return v.Index(i), true
		}
	}
	return Value{}, false
}

// Field is Get with null for a key that is missing.
func (v Value) Field(key string) Value {
	item, _ := v.Get(key)
	return item
}

// Part is Field for a map that may be unknown, any part of which is unknown too.
func (v Value) Part(key string) Value {
	if v.kind == Unknown {
		return NewUnknown(Any).Marked(v.marks).From(v.Origin())
	}
	return v.Field(key)
}

// At follows one step into a list or a map.
func (v Value) At(step syntax.Step) (Value, bool) {
	if !step.IsIndex() {
		return v.Get(step.Key)
	}
	if v.kind != List || step.Index >= v.Len() {
		return Value{}, false
	}
	return v.Index(step.Index), true
}

// Items yields a list's items or a map's values, as Index gives them.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := range v.Len() {
			if !yield(i, v.Index(i)) {
				return
			}
		}
	}
}

// Values returns a fresh slice of what Items yields.
func (v Value) Values() []Value {
	items := make([]Value, v.Len())
	for i := range items {
		items[i] = v.Index(i)
	}
	return items
}

// Entries yields a map's entries in order, as Index gives them.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i, key := range v.Keys() {
			if !yield(key, v.Index(i)) {
				return
			}
		}
	}
}

// MapItems returns the list or map v with f applied to each item, and with v's
// own marks and origin.
func (v Value) MapItems(f func(Value) Value) Value {
	return v.MapIndexed(func(_ int, item Value) Value { return f(item) })
}

// MapIndexed is MapItems for an f that needs each item's position.
func (v Value) MapIndexed(f func(int, Value) Value) Value {
	items := make([]Value, v.Len())
	for i := range items {
		items[i] = f(i, v.Index(i))
	}
	v.parts = newParts(v.parts.keys, items)
	return v
}

// Without returns the map v less some entries.
func (v Value) Without(drop func(key string, item Value) bool) Value {
	var kept MapBuilder
	for key, item := range v.Entries() {
		if !drop(key, item) {
			kept.Set(key, item)
		}
	}
	return kept.Map().From(v.origin).Marked(v.marks)
}
