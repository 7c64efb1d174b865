package inventory

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
)

// Identity is what an item is found by. Key pairs and zones have no ID, and other items may have no name.
type Identity struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
}

func (i Identity) identity() Identity { return i }

// Item is a type that embeds Identity.
type Item interface {
	identity() Identity
	facts() []string
}

// Outcome is what a search for a name tells.
type Outcome uint8

// The outcomes. NotPulled tells nothing, and must give no finding.
const (
	NotPulled Outcome = iota
	Found
	Absent
	Ambiguous
)

func outcomeOf(matches int) Outcome {
	switch matches {
	case 0:
		return Absent
	case 1:
		return Found
	default:
		return Ambiguous
	}
}

// List is all that a service has of one kind. It is immutable. The zero List was not pulled, which an empty one was.
type List[T Item] struct {
	items []T
	// matches holds parts of items, by ID and by name.
	matches map[string][]T
}

// NewList sorts items by name and drops the repeats that shifting pages cause.
func NewList[T Item](items []T) List[T] {
	items = append([]T{}, items...)
	slices.SortStableFunc(items, func(a, b T) int {
		return cmp.Or(cmp.Compare(a.identity().Name, b.identity().Name), cmp.Compare(a.identity().ID, b.identity().ID))
	})
	items = slices.CompactFunc(items, func(a, b T) bool { return a.identity() == b.identity() })
	matches := make(map[string][]T, 2*len(items))
	for i, item := range items {
		name := item.identity().Name
		matches[name] = items[i-len(matches[name]) : i+1 : i+1]
	}
	for i, item := range items {
		matches[item.identity().ID] = items[i : i+1 : i+1]
	}
	delete(matches, "")
	return List[T]{items, matches}
}

// Items returns all items, sorted by name. The caller must not change them.
func (l List[T]) Items() []T { return l.items }

// Find returns the item with that ID, or else all with that name, as Heat looks for them.
func (l List[T]) Find(nameOrID string) ([]T, Outcome) {
	if l.IsZero() {
		return nil, NotPulled
	}
	matches := l.matches[nameOrID]
	return matches, outcomeOf(len(matches))
}

// IsZero reports that the list was not pulled.
func (l List[T]) IsZero() bool { return l.matches == nil }

// MarshalJSON writes an array.
func (l List[T]) MarshalJSON() ([]byte, error) { return json.Marshal(l.items) }

// UnmarshalJSON reads an array in any order, and null as not pulled.
func (l *List[T]) UnmarshalJSON(text []byte) error {
	var items []T
	if err := json.Unmarshal(text, &items); err != nil || items == nil {
		return err
	}
	if !Identified(items) {
		return errors.New("an item has no name or ID")
	}
	*l = NewList(items)
	return nil
}

// Identified reports whether each item has a name or an ID.
func Identified[T Item](items []T) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return item.identity() == Identity{} })
}
