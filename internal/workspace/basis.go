package workspace

import (
	"maps"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
)

// basis is what a plan was made from.
type basis struct {
	// cache is new after each change of options, folders or settings.
	cache    *analysis.Cache
	schemas  map[string]*catalog.Cloud
	loaded   bool
	known    []string
	kinds    map[string]Kind
	readable map[string]bool
	outlines map[view]uint64
	jinja    map[string]*analysis.File
}

func newBasis(s *Snapshot) basis {
	b := basis{
		cache: s.engine.cache, schemas: map[string]*catalog.Cloud{}, loaded: s.Loaded(), known: s.known(),
		kinds: map[string]Kind{}, readable: map[string]bool{}, outlines: map[view]uint64{}, jinja: map[string]*analysis.File{},
	}
	for _, file := range s.allSettings() {
		b.schemas[file.Path] = s.schemaOf(file).cloud
	}
	return b
}

func (b *basis) holdsFor(s *Snapshot) bool {
	if b.cache != s.engine.cache || b.loaded != s.Loaded() || !slices.Equal(b.known, s.known()) {
		return false
	}
	for path, cloud := range b.schemas {
		if s.schemaOf(s.settingsSource(path).settings()).cloud != cloud {
			return false
		}
	}
	for path, kind := range b.kinds {
		if s.discoveredKind(path) != kind {
			return false
		}
	}
	for path, readable := range b.readable {
		if (s.File(path).Unreadable == "") != readable {
			return false
		}
	}
	for path, file := range b.jinja {
		if s.File(path) != file {
			return false
		}
	}
	for v, hash := range b.outlines {
		if s.outline(v).hash != hash {
			return false
		}
	}
	return true
}

// holdsForEdit is holdsFor where only the text of one file can have changed.
func (b *basis) holdsForEdit(s *Snapshot, path string) bool {
	for _, v := range []view{{path, false}, {path, true}} {
		if hash, ok := b.outlines[v]; ok && s.outline(v).hash != hash {
			return false
		}
	}
	kind, known := b.kinds[path]
	return known && (kind == Template || kind == Environment) && s.discoveredKind(path) == kind
}

// checkedPlan is a plan, and the last state that it was found to hold for.
type checkedPlan struct {
	*plan
	state state
}

// holdsFor spares a keystroke the look at every file.
func (c *checkedPlan) holdsFor(s *Snapshot) bool {
	onlyEdits := c.state.disk == s.disk && c.state.inventory == s.inventory && c.state.engine.cache == s.engine.cache
	if onlyEdits && maps.EqualFunc(c.state.buffers, s.buffers, func(old, now *source) bool { return old == now || c.basis.holdsForEdit(s, now.Path) }) {
		return true
	}
	return c.basis.holdsFor(s)
}
