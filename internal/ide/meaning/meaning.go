// Package meaning says what stands at a path of a template, an environment or a
// settings file. It reads a dialect's tables, and never asks which format it has.
//
// Open a File, then ask it for the Word at an offset, for the Site at a path, or
// for all its Words. A Site follows from its parent alone, so it can also be had
// for a path that is not written yet.
package meaning

import (
	"slices"

	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// Kind is what a key or a scalar stands for.
type Kind uint8

// The kinds of word. Each comment names the parts of the Site that tell more.
const (
	// Data has no meaning of its own. Schema may say what it has to be.
	Data Kind = iota
	// Keyword is a section or another fixed key: one of Parent.Keys.
	Keyword
	// Choice is one of the fixed Choices.
	Choice
	Version
	ParameterType
	CustomConstraint

	// Parameter, Resource, Condition, Output and Mapping are this template's own.
	Parameter
	Resource
	Condition
	Output
	Mapping
	// ParameterKey and MappingKey lead into the value of Subject, after Steps.
	ParameterKey
	MappingKey
	// Attribute is an attribute of the resource Subject, a nested template's output,
	// or a key below either. See Site.Reading.
	Attribute

	// Type is a built-in type, a registry name or a template file, also as the target
	// of a registry entry. A registry entry's key is a Type that Defines.
	Type
	// Property is a property or a key below one, with its Owner, PropertyPath and
	// Schema. If the owner nests a template, it is that template's parameter.
	Property
	// Function is the name of the Parent.Function that is called.
	Function
	// Argument is a key of a function's map argument. See Site.Call.
	Argument
	// FileName is a path, relative to the file that has it.
	FileName

	// Setting is a template's parameter, named in an environment or the settings.
	// See Site.Declarations and Site.RootOnly.
	Setting
	// RegistryResource is a resource's name or pattern under a registry's "resources".
	RegistryResource
)

// Word is a key or a scalar value.
type Word struct {
	Kind Kind
	Name string
	// Defines says that the name is declared here, not referred to.
	Defines bool
	OnKey   bool
	// Node is the key or the scalar. It is nil at a path that is not written.
	Node *syntax.Node
	// Site is the value itself, or the one under the key.
	Site *Site
}

// Place returns where the word is written.
func (w Word) Place() syntax.Place {
	if w.OnKey {
		return w.Site.Place().AsKey()
	}
	return w.Site.Place()
}

// Span returns the word's text in the file, without its quotes.
func (w Word) Span() syntax.Span { return w.Site.File.Unquoted(w.Node) }

// IsAllowed reports whether a Choice is one of its site's, in any spelling that Heat accepts.
func (w Word) IsAllowed() bool {
	name := w.Name
	if w.Site.Role == template.RoleDeletionPolicy {
		name = w.Site.dialect().DeletionPolicies[name]
	}
	return slices.Contains(w.Site.Choices, name)
}
