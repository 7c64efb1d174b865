// Package lists has what the program needs of slices, and the standard library lacks.
package lists

import (
	"cmp"
	"slices"
)

// Map converts each item. The result is never nil, so JSON has it as a list.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter lists the items that pass a test, or gives nil. It leaves the slice as it is.
func Filter[T any](items []T, passes func(T) bool) (passed []T) {
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// SortedSet sorts a slice and drops its repeats, in place.
func SortedSet[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}

// Distinct drops repeats in place, and keeps the order.
func Distinct[T comparable](items []T) []T {
	return DistinctBy(items, func(item T) T { return item })
}

// DistinctBy keeps the first item with each key.
func DistinctBy[T any, Key comparable](items []T, key func(T) Key) []T {
	seen := make(map[Key]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		k := key(item)
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

// ByKey sorts the items under their keys.
func ByKey[T any, Key comparable](items []T, key func(T) Key) map[Key][]T {
	groups := map[Key][]T{}
	for _, item := range items {
		k := key(item)
		groups[k] = append(groups[k], item)
	}
	return groups
}

// Groups puts together the items with one key, in the order of the first of each.
func Groups[T any, Key comparable](items []T, key func(T) Key) [][]T {
	groups, indexes := [][]T{}, map[Key]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := indexes[k]; !seen {
			indexes[k], groups = len(groups), append(groups, nil)
		}
		groups[indexes[k]] = append(groups[indexes[k]], item)
	}
	return groups
}

// Reach lists some items and all that they lead to, each once and the nearest first.
func Reach[T comparable](start []T, next func(T) []T) (reached []T) {
	seen := map[T]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if item := queue[0]; !seen[item] {
			seen[item], reached, queue = true, append(reached, item), append(queue, next(item)...)
		}
	}
	return reached
}
