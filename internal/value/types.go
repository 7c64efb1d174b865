package value

import (
	"time"

	"heat-ls/internal/syntax"
)

// PropertyType is the type of a resource's property.
type PropertyType string

// The property types.
const (
	StringProperty  PropertyType = "String"
	IntegerProperty PropertyType = "Integer"
	NumberProperty  PropertyType = "Number"
	BooleanProperty PropertyType = "Boolean"
	ListProperty    PropertyType = "List"
	MapProperty     PropertyType = "Map"
	AnyProperty     PropertyType = "Any"
)

// ParameterType is the type of a template's parameter, by its name in HOT. It is
// empty where the definition gives no valid type.
type ParameterType string

// The parameter types.
const (
	StringParameter  ParameterType = "string"
	NumberParameter  ParameterType = "number"
	BooleanParameter ParameterType = "boolean"
	ListParameter    ParameterType = "comma_delimited_list"
	JSONParameter    ParameterType = "json"
)

// ConstraintKind is a kind of constraint, by its name in HOT.
type ConstraintKind string

// The kinds of constraint.
const (
	Range          ConstraintKind = "range"
	Length         ConstraintKind = "length"
	Modulo         ConstraintKind = "modulo"
	AllowedValues  ConstraintKind = "allowed_values"
	AllowedPattern ConstraintKind = "allowed_pattern"
	Custom         ConstraintKind = "custom_constraint"
)

// Constraint restricts a parameter or a property.
type Constraint struct {
	Kind ConstraintKind
	// Min and Max are inclusive numbers, or null.
	Min, Max     Value
	Step, Offset Value
	Allowed      []Value
	// Text is the Python pattern, or the custom constraint's name.
	Text string
	// Description is the author's own explanation.
	Description string
	// Place is where a template declares the constraint.
	Place syntax.Place
}

// Refusal says why a value fails a conversion or a constraint.
type Refusal struct {
	// Reason completes a sentence about the refused value, which it never
	// repeats: "must be from 1 to 65535".
	Reason string
	// Culprit is the value, or the item of it, that is refused.
	Culprit Value
	// ByKind says that no value of the culprit's kind would pass.
	ByKind bool
	// Unsure says that Heat may accept the value after all: it is an attribute
	// whose declared type does not fit, or it depends on the date or on the cloud.
	Unsure bool
	// GaveUp says that the check ran into a limit, which Reason names, and decided nothing.
	GaveUp bool
	// NotBefore is set for a time that is refused once it has passed.
	NotBefore time.Time
	// Found adds to Reason what the culprit has instead, such as its length.
	Found string
	// NearMiss is the allowed text that was probably meant.
	NearMiss string
}
