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
	// Context may be nil, which leaves out the rules that need it.
	Context *Context
	// Spend counts costly work, as functions.Scope does. It may be nil.
	Spend func(work float64, at syntax.Place) bool
}

// Context is what a type's own rules can see beyond the properties.
type Context struct {
	// Resource finds a resource of the same stack by its name or its reference.
	// The answer is No only if there is surely none.
	Resource func(nameOrID value.Value) (Peer, value.Answer)
	// Metadata and UpdatePolicy are the resource's own, evaluated.
	Metadata, UpdatePolicy value.Value
	// DependsOn reports whether the resource may depend directly on the named one,
	// through depends_on or a reference.
	DependsOn func(name string) bool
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

// Check returns the properties as the resource reads them, and what Heat would
// refuse. Every error of a type's own rules has the code diag.PropertyRule.
func Check(in Input) (View, []diag.Diagnostic) {
	if in.Type.AnyProperties {
		return View{typ: in.Type, given: in.Given, values: in.Given}, nil
	}
	c := &checker{Input: in}
	if c.Noun == "" {
		c.Noun = propertyNoun
	}
	root := c.read(&catalog.Schema{Type: value.MapProperty, Keys: in.Type.Properties}, in.Given, site{place: in.Place, key: in.Owner, here: true})
	if c.ownProperties() {
		for variant := range root.variants() {
			c.applyRules(variant)
		}
	}
	return View{typ: in.Type, given: in.Given, values: root.value}, c.found
}

const propertyNoun = "property"

// checker holds the state of one call of Check.
type checker struct {
	Input
	found []diag.Diagnostic
}

// ownProperties reports whether the values are the properties of a built-in type.
func (c *checker) ownProperties() bool { return !c.Nested && c.Noun == propertyNoun }

func (c *checker) report(d diag.Diagnostic) { c.found = append(c.found, d) }

// reportStrict adds a finding that only the strict look at a resource gives.
func (c *checker) reportStrict(d diag.Diagnostic) {
	if c.Mode == Strict {
		c.report(d)
	}
}

// reportEarly adds a finding that placeholders can cause too.
func (c *checker) reportEarly(d diag.Diagnostic) {
	if c.Mode == Strict || c.Mode == Placeholders && d.IsError() {
		c.report(d)
	}
}
