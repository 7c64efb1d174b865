// Package cloudconfig knows cloud-init's cloud-config: its keys, and the mistakes
// that stop it from working. The facts are from cloud-init 22.4 and 25.1.
package cloudconfig

import (
	"slices"

	"heat-ls/internal/syntax"
)

// Key is a key of a cloud-config.
type Key struct {
	Name string
	// Type is what it takes, in words, and Summary what it does, in one sentence.
	Type, Summary string
	// Successor is the key to write instead of an old one, which still works.
	Successor string
	// Keys are the usual ones of its map, or of each map in its list.
	Keys []Key
}

// KeysAt lists the keys of the map at a path of a cloud-config. Nil is the top level.
// The result must not be changed.
func KeysAt(path *syntax.Path) []Key {
	keys := topLevel
	for _, step := range path.Steps() {
		if !step.IsIndex() {
			key, _ := find(keys, step.Key)
			keys = key.Keys
		}
	}
	return keys
}

// Lookup finds the key that a path ends in.
func Lookup(path *syntax.Path) (Key, bool) {
	if path == nil || path.IsIndex() {
		return Key{}, false
	}
	return find(KeysAt(path.Parent), path.Step.Key)
}

func find(keys []Key, name string) (Key, bool) {
	if i := slices.IndexFunc(keys, func(key Key) bool { return key.Name == name }); i >= 0 {
		return keys[i], true
	}
	return Key{}, false
}

// Names lists the keys of the map at a path, without the old ones.
func Names(path *syntax.Path) (names []string) {
	for _, key := range KeysAt(path) {
		if key.Successor == "" {
			names = append(names, key.Name)
		}
	}
	return names
}
