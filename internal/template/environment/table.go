package environment

import (
	"maps"
	"slices"
	"strings"
)

// Table finds the registry entries that apply to a type name. The zero Table is empty.
type Table struct {
	// wildcards are keyed by their prefix; prefixLengths lists each length once.
	exact, wildcards map[string][]*Entry
	prefixLengths    []int
}

// Add puts an entry after those of its name.
func (t *Table) Add(entry *Entry) {
	if t.exact == nil {
		t.exact, t.wildcards = map[string][]*Entry{}, map[string][]*Entry{}
	}
	prefix, isWildcard := strings.CutSuffix(entry.Type, "*")
	if !isWildcard {
		t.exact[entry.Type] = append(t.exact[entry.Type], entry)
		return
	}
	t.wildcards[prefix] = append(t.wildcards[prefix], entry)
	if at, found := slices.BinarySearch(t.prefixLengths, len(prefix)); !found {
		t.prefixLengths = slices.Insert(t.prefixLengths, at, len(prefix))
	}
}

// Named lists the entries that have this very name, which may be a wildcard. The slice must not be changed.
func (t *Table) Named(name string) []*Entry {
	if prefix, isWildcard := strings.CutSuffix(name, "*"); isWildcard {
		return t.wildcards[prefix]
	}
	return t.exact[name]
}

// Matching lists the wildcard entries whose prefix a type name has.
func (t *Table) Matching(typeName string) []*Entry {
	var entries []*Entry
	for _, length := range t.prefixLengths {
		if length > len(typeName) {
			break
		}
		entries = append(entries, t.wildcards[typeName[:length]]...)
	}
	return entries
}

// For lists the entries for a type name, by that name or by a wildcard.
func (t *Table) For(typeName string) []*Entry {
	return slices.Concat(t.exact[typeName], t.Matching(typeName))
}

// Names lists the names that have entries, sorted.
func (t *Table) Names() []string {
	names := slices.Collect(maps.Keys(t.exact))
	for prefix := range t.wildcards {
		names = append(names, prefix+"*")
	}
	slices.Sort(names)
	return names
}

// All lists the entries, by name.
func (t *Table) All() []*Entry {
	var all []*Entry
	for _, name := range t.Names() {
		all = append(all, t.Named(name)...)
	}
	return all
}
