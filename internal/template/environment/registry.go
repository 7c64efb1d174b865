package environment

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// Registry maps type names for one stack. It is immutable.
type Registry struct {
	user, defaults *table
	// resources holds the per-resource entries that reach this stack, or is nil.
	resources *resourceNode
	// removed names the entries that selected this stack's template and those of its ancestors.
	// It goes by name, because a cached resolution may come from an equal registry.
	removed     []string
	removedHash uint64
}

// NewRegistry merges the registries of files, in order, over the default aliases.
func NewRegistry(files []*File, defaults map[string]string) *Registry {
	r := &Registry{}
	general := map[string]*Entry{}
	for _, file := range files {
		if file.hasResources {
			r.resources = nil // a later map replaces an earlier one whole
		}
		for i := range file.Entries {
			if entry := &file.Entries[i]; entry.IsGeneral() {
				general[entry.Type] = entry
			} else {
				r.resources = r.resources.with(entry.Resources, entry.Hash(), func(n *resourceNode) { n.types[entry.Type] = entry })
			}
		}
	}
	aliases := make(map[string]*Entry, len(defaults))
	for name, target := range defaults {
		if !template.IsFileType(target) { // a template shipped with Heat counts as a built-in type
			aliases[name] = &Entry{Type: name, Target: target}
		}
	}
	r.user, r.defaults = newTable(general), newTable(aliases)
	return r
}

// Hash covers the entries in force and their places.
func (r *Registry) Hash() uint64 {
	var resources uint64
	if r.resources != nil {
		resources = r.resources.hash
	}
	return value.Mix(r.user.hash, r.defaults.hash, resources, r.removedHash)
}

// ForChild returns the registry for the stack nested in a resource, whose type
// resolved to used. It is r itself where nothing changes.
func (r *Registry) ForChild(resourceName string, used Resolution) *Registry {
	child := *r
	child.resources = r.resources.below(resourceName)
	if used.Kind == Template && len(used.Entries) > 0 {
		if entry := used.Entries[len(used.Entries)-1]; entry.IsGeneral() && entry.Target == used.Name && !slices.Contains(r.removed, entry.Type) {
			child.removed, child.removedHash = append(slices.Clip(r.removed), entry.Type), r.removedHash+entry.Hash()
		}
	}
	if child.resources == r.resources && len(child.removed) == len(r.removed) {
		return r
	}
	return &child
}

// SinglesOut reports whether some entry is for a resource of that name, or for those of its nested stack.
func (r *Registry) SinglesOut(resourceName string) bool {
	return r.resources != nil && (r.resources.children[resourceName] != nil || r.resources.below(resourceName) != nil)
}

// SinglesOutAny reports whether some entry is for one resource only.
func (r *Registry) SinglesOutAny() bool { return r.resources != nil }

// FillsNamespace reports whether the registry defines types beside typeName: with
// the same text before the last "::", or through a wildcard that matches it.
func (r *Registry) FillsNamespace(typeName string) bool {
	return r.user.fills(typeName) || r.defaults.fills(typeName)
}

// TypeNames lists the names that general entries and default aliases define, sorted.
func (r *Registry) TypeNames() []string {
	names := slices.Collect(maps.Keys(r.defaults.exact))
	for name := range r.user.exact {
		if !slices.Contains(r.removed, name) {
			names = append(names, name)
		}
	}
	return lists.SortedSet(names)
}

// Hash covers the mapping and its place.
func (e *Entry) Hash() uint64 {
	hash := value.Mix(value.HashText(e.Type), value.HashText(e.Target), value.HashText(e.Base), value.HashText(e.Place.File))
	for p := e.Place.Path; p != nil; p = p.Parent {
		hash = value.Mix(hash, value.HashText(p.Step.Key))
	}
	return hash
}

// table holds the general entries in force: one of each name.
type table struct {
	Table
	namespaces map[string]bool
	hash       uint64
}

func newTable(entries map[string]*Entry) *table {
	t := &table{namespaces: map[string]bool{}}
	for name, entry := range entries {
		t.Add(entry)
		t.hash += entry.Hash()
		if namespace := catalog.NamespaceOf(name); namespace != "" && !strings.HasSuffix(name, "*") {
			t.namespaces[namespace] = true
		}
	}
	return t
}

// entry returns the one for exactly that type, or nil.
func (t *table) entry(typeName string) *Entry {
	if entries := t.exact[typeName]; entries != nil {
		return entries[0]
	}
	return nil
}

func (t *table) fills(typeName string) bool {
	return t.namespaces[catalog.NamespaceOf(typeName)] || len(t.Matching(typeName)) > 0
}

// resourceNode holds the entries for one resource, and for those of its nested stack.
type resourceNode struct {
	types    map[string]*Entry
	children map[string]*resourceNode
	// patterns are the children's names that have wildcards, in written order.
	patterns []string
	survival *Survival
	hash     uint64
}

// with adds something, which has a hash, at the end of names. The node may be nil.
func (n *resourceNode) with(names []string, hash uint64, add func(*resourceNode)) *resourceNode {
	if n == nil {
		n = &resourceNode{types: map[string]*Entry{}, children: map[string]*resourceNode{}}
	}
	n.hash = value.Mix(n.hash, hash)
	if len(names) == 0 {
		add(n)
	} else {
		n.set(names[0], n.children[names[0]].with(names[1:], hash, add))
	}
	return n
}

func (n *resourceNode) set(name string, child *resourceNode) {
	if n.children[name] == nil && IsPattern(name) {
		n.patterns = append(n.patterns, name)
	}
	n.children[name] = child
}

// entry returns the mapping for one resource. Patterns do not count here.
func (n *resourceNode) entry(resourceName, typeName string) *Entry {
	if n == nil || n.children[resourceName] == nil {
		return nil
	}
	return n.children[resourceName].types[typeName]
}

// below returns the node for a resource's nested stack: that of each pattern that
// matches, and last its own, with a later one replacing a child's entries whole.
func (n *resourceNode) below(resourceName string) *resourceNode {
	if n == nil {
		return nil
	}
	var sources []*resourceNode
	add := func(name string) {
		if child := n.children[name]; child != nil && len(child.children) > 0 {
			sources = append(sources, child)
		}
	}
	for _, pattern := range n.patterns {
		if pattern != resourceName && Matches(pattern, resourceName) {
			add(pattern)
		}
	}
	add(resourceName)
	switch len(sources) {
	case 0:
		return nil
	case 1:
		return sources[0]
	}
	merged := &resourceNode{children: map[string]*resourceNode{}}
	for _, source := range sources {
		merged.hash = value.Mix(merged.hash, source.hash)
		for _, pattern := range source.patterns {
			merged.set(pattern, source.children[pattern])
		}
		maps.Copy(merged.children, source.children)
	}
	return merged
}
