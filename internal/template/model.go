// Package template holds one format-neutral model of templates. HOT and
// CloudFormation are dialects that fill it.
package template

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Template is one version of a template file. It is immutable, and as complete
// as the text allows: a definition with a mistake is still listed.
type Template struct {
	File string
	Doc  *syntax.Document
	// Dialect is the vocabulary of the template's version. Where the version is
	// wrong it is the likeliest one.
	Dialect *Dialect
	// VersionText is the version as it is written, which may be an alias of the dialect's date.
	VersionText  string
	VersionPlace syntax.Place
	Description  string

	Parameters Section[*Parameter]
	Conditions Section[*Condition]
	Resources  Section[*Resource]
	Outputs    Section[*Output]
	// Mappings is null where the template has none.
	Mappings value.Value
	// Grouped are the names listed in parameter groups.
	Grouped []Name
	// Misspelt hashes the wrong keys that were read as sections. They are in the
	// path of every place below them, but in no definition's node.
	Misspelt uint64

	// Problems are the mistakes of form that Heat refuses whatever the values.
	// Syntax errors stay in Doc, and those of calls in their expressions.
	Problems []Problem
	// Uploads are the files that the client sends along, wherever they are named.
	Uploads []Upload
}

// Problem is a mistake of form.
type Problem struct {
	diag.Diagnostic
	When When
	// Resource, when set, is the resource that must be enabled for Heat to meet the problem.
	Resource string
}

// When says which uses of a template a problem stops.
type When uint8

// The uses of a template.
const (
	// Instantiated templates are the root of a stack or nested in one.
	Instantiated When = iota
	// Uploaded templates are sent along, used or not.
	Uploaded
	// Nested templates are used as a resource type.
	Nested
)

// Upload is a file reference that the client follows.
type Upload struct {
	Name
	// AsType marks a nested template, as opposed to a get_file target.
	AsType bool
}

// Name is a literal name and where it is written.
type Name struct {
	Text  string
	Place syntax.Place
}

// Definition is what parameters, conditions, resources and outputs share.
type Definition struct {
	Name string
	// Place is the definition's value; Place.AsKey() is its name.
	Place syntax.Place
	// Node's hash identifies the definition's content.
	Node        *syntax.Node
	Description string
}

// Section is the definitions of one kind, in written order.
type Section[T any] struct {
	All   []T
	Names []string
	// Partial says that a mistake already reported may have hidden some, so a
	// name that is not found must not be reported again.
	Partial bool
	byName  map[string]T
}

// Get returns the definition with that name, or nil.
func (s *Section[T]) Get(name string) T { return s.byName[name] }

// Add appends a definition. Only dialects call it.
func (s *Section[T]) Add(name string, definition T) {
	if s.byName == nil {
		s.byName = map[string]T{}
	}
	s.All, s.Names, s.byName[name] = append(s.All, definition), append(s.Names, name), definition
}

// Parameter is an input of a template.
type Parameter struct {
	Definition
	Type      value.ParameterType
	TypePlace syntax.Place
	// Default is as written, with its origin. It is null when there is none, and a
	// failed unknown when a mistake may have hidden it.
	Default value.Value
	// Constraints are the well-formed ones that suit the type.
	Constraints []value.Constraint
	Label       string
	Hidden      bool
	Immutable   bool
}

// Condition is a named condition.
type Condition struct {
	Definition
	Expr *functions.Expr
}

// Resource is a resource definition. An expression is nil where its key is
// missing, and a failed unknown where its form is wrong.
type Resource struct {
	Definition
	// Type has no text where it is missing or malformed.
	Type           Name
	Condition      *functions.Expr
	Properties     *functions.Expr
	Metadata       *functions.Expr
	UpdatePolicy   *functions.Expr
	DeletionPolicy *functions.Expr
	ExternalID     *functions.Expr
	DependsOn      []Name
	// Partial says that a mistake already reported, such as a misspelt key, may
	// have hidden part of the definition.
	Partial bool
}

// Values lists the expressions other than the condition. Any may be nil.
func (r *Resource) Values() []*functions.Expr {
	return []*functions.Expr{r.Properties, r.Metadata, r.UpdatePolicy, r.DeletionPolicy, r.ExternalID}
}

// Output is a result of a template. Value is never nil.
type Output struct {
	Definition
	Value     *functions.Expr
	Condition *functions.Expr
}
