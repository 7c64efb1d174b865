// Package properties checks a resource's evaluated properties against its type:
// names, conversions, constraints, translation rules and the type's own rules.
// It works on values only, and knows no template, dialect or function.
package properties

import (
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Mode says which of Heat's looks at a resource is imitated.
type Mode uint8

const (
	// Strict checks the values that the resource is created with.
	Strict Mode = iota
	// Placeholders is validation before the resources that the values mention
	// exist. It leaves out constraints and unknown nested keys.
	Placeholders
	// Preview is a nested stack's validation from its root: the type's own rules only.
	Preview
)

// Input is one set of properties to check.
type Input struct {
	Catalog *catalog.Catalog
	// TypeName is what messages call the type.
	TypeName string
	Type     *catalog.Type
	// Nested marks a Type that is made from a template's parameters.
	Nested bool
	// Noun is what messages call an entry. It is "property" unless set.
	Noun string
	// Given is a map, null or an unknown.
	Given value.Value
	// Place is that of the map, for values that have no origin.
	Place syntax.Place
	// Owner takes the findings that have no single culprit.
	Owner syntax.Place
	// Partial says that keys may have been lost, so that nothing counts as missing.
	Partial bool
	Mode    Mode
	// SkipRules leaves out the type's own rules, which Heat never applies to real attribute values.
	SkipRules bool
	// Context may be nil, which leaves out the rules that need it.
	Context Context
}

// Context is what a type's own rules can see beyond the properties.
type Context interface {
	// Resource finds a resource of the same stack by its name or its reference.
	// The answer is No only if there is surely none.
	Resource(nameOrID value.Value) (Peer, value.Answer)
	// Metadata returns the resource's evaluated metadata section.
	Metadata() value.Value
	// UpdatePolicy returns the resource's evaluated update policy.
	UpdatePolicy() value.Value
	// DependsOn reports whether the resource may depend directly on the named one,
	// through depends_on or a reference.
	DependsOn(name string) bool
}

// Peer is a resource as the others of its stack see it.
type Peer struct {
	Name string
	// Type is the name of the built-in type, or "".
	Type string
	View View
	// DependsOn names the resources that it depends on directly, through depends_on or a reference.
	DependsOn []string
}

// Edge is a dependency that a resource type adds by itself: From waits for To.
type Edge struct {
	From, To string
	// Reason completes "From waits for To because".
	Reason string
	// Place is the value of From that causes the edge.
	Place syntax.Place
}

// View is the properties as the resource reads them. The zero View knows nothing.
type View struct{}

// Get returns a property translated, defaulted and converted. It is null when
// omitted, and unknown when refused.
func (v View) Get(name string) value.Value { return value.NewUnknown(value.Any) }

// Given reports whether the property is, or may be, written under this or an older name.
func (v View) Given(name string) bool { return false }

// Check returns the properties as the resource reads them, and what Heat would refuse.
func Check(in Input) (View, []diag.Diagnostic) { return View{}, nil }

// ImplicitEdges returns the dependencies that the resources' types surely add.
func ImplicitEdges(peers []Peer) []Edge { return nil }
