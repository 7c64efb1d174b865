package diag

import (
	"slices"
	"sort"
	"strings"
	"sync"
)

// NameIndex finds the names that are near another without looking at them all.
type NameIndex struct {
	names []string
	// sorted is walked as a tree of prefixes.
	sorted []indexedName
}

type indexedName struct {
	lower []rune
	name  string
}

// NewNameIndex indexes a copy of some names.
func NewNameIndex(names []string) *NameIndex {
	x := &NameIndex{slices.Clone(names), make([]indexedName, len(names))}
	for i, name := range names {
		x.sorted[i] = indexedName{[]rune(strings.ToLower(name)), name}
	}
	slices.SortFunc(x.sorted, func(a, b indexedName) int { return slices.Compare(a.lower, b.lower) })
	return x
}

// Within lists the names that lie within some Edits of one, whatever their case.
func (x *NameIndex) Within(name string, limit int) []string {
	lower := strings.ToLower(name)
	s := prefixSearch{wanted: []rune(lower), limit: limit}
	for i := range s.row(0) {
		s.rows[0][i] = i
	}
	s.descend(x.sorted, 0)
	return slices.DeleteFunc(s.found, func(near string) bool { return Edits(lower, strings.ToLower(near)) > limit })
}

// prefixSearch counts every swap as one edit, so it finds all that Edits would, and a few more.
type prefixSearch struct {
	wanted []rune
	limit  int
	// rows[n][i] is the distance from the present prefix of length n to wanted[:i].
	// Where the lengths alone differ by more than the limit, it is not worked out.
	rows  [][]int
	found []string
}

func (s *prefixSearch) row(n int) []int {
	if n == len(s.rows) {
		s.rows = append(s.rows, slices.Repeat([]int{s.limit + 1}, len(s.wanted)+1))
	}
	return s.rows[n]
}

// descend searches names that share a prefix of length n.
func (s *prefixSearch) descend(names []indexedName, n int) {
	above := s.rows[n]
	for ; len(names) > 0 && len(names[0].lower) == n; names = names[1:] {
		if above[len(s.wanted)] <= s.limit {
			s.found = append(s.found, names[0].name)
		}
	}
	for len(names) > 0 {
		prefix, row := names[0].lower, s.row(n+1)
		row[0] = n + 1
		least := row[0]
		for i := max(n-s.limit, 0); i < min(n+s.limit+1, len(s.wanted)); i++ {
			letter := s.wanted[i]
			row[i+1] = 1 + min(row[i], above[i], above[i+1])
			if letter == prefix[n] {
				row[i+1] = above[i]
			} else if i > 0 && n > 0 && letter == prefix[n-1] && s.wanted[i-1] == prefix[n] {
				row[i+1] = min(row[i+1], 1+s.rows[n-1][i-1])
			}
			least = min(least, row[i+1])
		}
		count := sort.Search(len(names), func(i int) bool { return names[i].lower[n] != prefix[n] })
		if least <= s.limit {
			s.descend(names[:count], n+1)
		}
		names = names[count:]
	}
}

// recentIndexes serve a file with many mistakes, each of which asks about the same names.
var recentIndexes struct {
	sync.Mutex
	all  [8]*NameIndex
	next int
}

func indexOf(names []string) *NameIndex {
	recent := &recentIndexes
	recent.Lock()
	defer recent.Unlock()
	for _, x := range recent.all {
		if x != nil && slices.Equal(x.names, names) {
			return x
		}
	}
	x := NewNameIndex(names)
	recent.all[recent.next], recent.next = x, (recent.next+1)%len(recent.all)
	return x
}
