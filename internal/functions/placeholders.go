package functions

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Match is where the key with that index starts in a text.
type Match struct{ Start, Key int }

// FindPlaceholders returns the matches that str_replace replaces, in the order of
// the text, and how many each key has. Longer keys claim text first, then those
// that sort first, each from left to right. An empty key matches nothing.
//
// One pass over the text finds the longest key at each position, so the cost
// hardly depends on the number of keys. A position that its key cannot claim
// passes to the next shorter key that starts there.
func FindPlaceholders(text string, keys []string) (matches []Match, uses []int) {
	index := newKeyIndex(keys)
	starts := make([][]int, len(keys))
	for i := range len(text) {
		if index.mayStart(text[i:]) {
			if key := index.longestPrefix(text[i:]); key >= 0 {
				starts[key] = append(starts[key], i)
			}
		}
	}
	uses = make([]int, len(keys))
	claimed := make([]bool, len(text))
	for _, key := range index.byPriority() {
		slices.Sort(starts[key])
		for _, start := range starts[key] {
			// No earlier claim is shorter, so one that overlaps covers an end.
			switch span := claimed[start : start+len(keys[key])]; {
			case span[0]:
			case !span[len(span)-1]:
				for i := range span {
					span[i] = true
				}
				matches = append(matches, Match{start, key})
				uses[key]++
			case index.shorter[key] >= 0:
				starts[index.shorter[key]] = append(starts[index.shorter[key]], start)
			}
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	return matches, uses
}

// keyIndex finds keys, which it knows by their indexes, at the start of a text.
type keyIndex struct {
	keys   []string
	sorted []int
	// shorter gives the longest other key that a key starts with, or -1.
	shorter []int
	// followers has, for each first byte modulo 32, a bit for each second byte modulo 64.
	followers [32]uint64
}

func newKeyIndex(keys []string) *keyIndex {
	x := &keyIndex{keys: keys, sorted: make([]int, 0, len(keys)), shorter: make([]int, len(keys))}
	for i, key := range keys {
		if key != "" {
			x.sorted = append(x.sorted, i)
			x.followers[key[0]%32] |= secondByteBits(key)
		}
	}
	slices.SortFunc(x.sorted, func(a, b int) int { return strings.Compare(keys[a], keys[b]) })
	previous := -1
	for _, key := range x.sorted {
		x.shorter[key] = x.shorten(previous, keys[key])
		previous = key
	}
	return x
}

func secondByteBits(s string) uint64 {
	if len(s) == 1 {
		return ^uint64(0)
	}
	return 1 << (s[1] % 64)
}

func (x *keyIndex) mayStart(text string) bool {
	return x.followers[text[0]%32]&secondByteBits(text) != 0
}

// longestPrefix returns the longest key that text starts with, or -1. Every such
// key is a prefix of the last key that does not sort after the text.
func (x *keyIndex) longestPrefix(text string) int {
	after := sort.Search(len(x.sorted), func(i int) bool { return x.keys[x.sorted[i]] > text })
	if after == 0 {
		return -1
	}
	return x.shorten(x.sorted[after-1], text)
}

func (x *keyIndex) shorten(key int, text string) int {
	for key >= 0 && !strings.HasPrefix(text, x.keys[key]) {
		key = x.shorter[key]
	}
	return key
}

func (x *keyIndex) byPriority() []int {
	lengths := make([]int, len(x.keys))
	for i, key := range x.keys {
		lengths[i] = utf8.RuneCountInString(key)
	}
	order := slices.Clone(x.sorted)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lengths[b], lengths[a]) })
	return order
}
