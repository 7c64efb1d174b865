// Package lists has what the editor's features need of slices, and the standard library lacks.
package lists

import "slices"

// Map converts each item. The result is never nil, so JSON has it as a list.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Distinct drops repeats in place, and keeps the order.
func Distinct[T comparable](items []T) []T {
	return DistinctBy(items, func(item T) T { return item })
}

// DistinctBy keeps the first item with each key.
func DistinctBy[T any, Key comparable](items []T, key func(T) Key) []T {
	seen := make(map[Key]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[key(item)]
		seen[key(item)] = true
		return repeated
	})
}

// Reach lists some names and all that they lead to, each once and the nearest first.
func Reach(start []string, next func(string) []string) (reached []string) {
	seen := map[string]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !seen[name] {
			seen[name], reached, queue = true, append(reached, name), append(queue, next(name)...)
		}
	}
	return reached
}
