package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Catalog is what one release, or one cloud, offers. It is immutable and safe
// for concurrent use. The maps and slices that it returns must not be changed.
type Catalog struct {
	age   int
	facts func() *facts
	// types decode themselves when first asked for: a template uses only a few.
	types map[string]func() *Type
	names func() []string
}

// facts are the parts of a release other than its types.
type facts struct {
	Constraints []string                     `json:"custom_constraints"`
	Aliases     map[string]string            `json:"registry"`
	Versions    map[string]map[string]string `json:"template_versions"`
}

func newCatalog(facts func() *facts, types map[string]func() *Type) *Catalog {
	names := sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(types)) })
	return &Catalog{facts: facts, types: types, names: names}
}

// Type returns the type with that name, or nil. It does not follow aliases,
// except those that stand for a template shipped with Heat.
func (c *Catalog) Type(name string) *Type {
	if load := c.types[name]; load != nil {
		return load()
	}
	return nil
}

// Has reports whether Type finds name.
func (c *Catalog) Has(name string) bool { return c.types[name] != nil }

// TypeNames returns the sorted names of all types, hidden and unavailable ones included.
func (c *Catalog) TypeNames() []string { return c.names() }

// Aliases returns Heat's default registry. A final "*" maps a prefix. The
// targets that are file URLs are known to Type under the alias's own name.
func (c *Catalog) Aliases() map[string]string { return c.facts().Aliases }

// HasConstraint reports whether a custom constraint exists.
func (c *Catalog) HasConstraint(name string) bool { return slices.Contains(c.ConstraintNames(), name) }

// ConstraintNames returns the sorted names of the custom constraints.
func (c *Catalog) ConstraintNames() []string { return c.facts().Constraints }

// HasVersion reports whether a template may give version under key, such as heat_template_version.
func (c *Catalog) HasVersion(key, version string) bool { return c.facts().Versions[key][version] != "" }

// FillsNamespace reports whether c has types beside typeName, in its namespace.
// A missing type is a mistake there, and elsewhere may be a vendor's.
func (c *Catalog) FillsNamespace(typeName string) bool {
	namespace := NamespaceOf(typeName)
	isBeside := func(name string) bool { return NamespaceOf(name) == namespace && !strings.HasSuffix(name, "*") }
	return namespace != "" &&
		(slices.ContainsFunc(c.TypeNames(), isBeside) || slices.ContainsFunc(slices.Collect(maps.Keys(c.Aliases())), isBeside))
}

// NamespaceOf gives what stands before a type's last "::".
func NamespaceOf(typeName string) string { return typeName[:max(strings.LastIndex(typeName, "::"), 0)] }

// Names returns the sorted names.
func (s Schemas) Names() []string {
	names := slices.AppendSeq(make([]string, 0, len(s)), maps.Keys(s))
	slices.Sort(names)
	return names
}

// At returns the schema at a path of keys, which leaves out list indexes, or nil.
func (s Schemas) At(path ...string) *Schema {
	var found *Schema
	for _, key := range path {
		if found = s[key]; found == nil {
			return nil
		}
		inner := found
		for inner.Item != nil {
			inner = inner.Item
		}
		s = inner.Keys
	}
	return found
}
