// Package functions parses and evaluates Heat's expressions: plain data with
// calls of intrinsic and condition functions in it.
package functions

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions/yaql"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Form is what an expression is made of.
type Form uint8

// The forms of expression.
const (
	// Constant is data with no call anywhere inside.
	Constant Form = iota
	// ListOf and MapOf are collections with a call somewhere inside. The list
	// that an "if" chooses from is always a ListOf.
	ListOf
	MapOf
	// Call is a map whose one key names a function of the template's version.
	Call
)

// Expr is an immutable expression.
type Expr struct {
	Node *syntax.Node
	// Parts parallels Node.Items or Node.Entries. A call's only part is its argument.
	Parts []*Expr
	*content
}

// content is all of an expression that stays the same when its text moves.
type content struct {
	Form Form
	// condition marks an expression that stands where a condition's name may.
	condition bool

	Place syntax.Place
	// Value is a constant's value, with its origin.
	Value value.Value
	// Function is what a call calls.
	Function *Function
	// Problems are what is wrong with a call as it is written, whatever the values.
	Problems []Problem

	language *Language
	// query is a yaql call's expression, if that is written in the call.
	query *yaql.Expression
}

// Failed returns the expression for a value whose mistake is reported already.
func Failed(node *syntax.Node, place syntax.Place) *Expr {
	return &Expr{Node: node, content: &content{Place: place, Value: value.NewFailed()}}
}

// Stage is when Heat notices a mistake in an expression. Which stages an
// expression reaches depends on where it stands.
type Stage uint8

// The stages, in order.
const (
	Parsing Stage = iota
	Checking
	Evaluating
)

// Problem is a finding and the stage at which Heat would meet it.
type Problem struct {
	Stage Stage
	diag.Diagnostic
}

// Role says what a function's argument refers to, so that tools need not know
// what each dialect calls the function.
type Role uint8

// The roles of function.
const (
	Computes        Role = iota
	ReadsParameter       // get_param, and Ref in a condition
	ReadsResource        // get_resource
	ReadsEither          // Ref: a resource if one has the name, else a parameter
	ReadsAttribute       // get_attr, Fn::GetAtt
	ReadsFile            // get_file
	ReadsMapping         // Fn::FindInMap
	Chooses              // if, Fn::If: the first argument is a condition
	JoinsConditions      // and, or, not and their Fn:: forms: the arguments are conditions
	Compares             // equals, Fn::Equals
	Substitutes          // the str_replace family, Fn::Replace
)

// Scope is all that an expression can read. Every read goes through it, so that
// it can be recorded. A name is a known string that carries its origin; at is the
// call. A scope reports a name that it lacks by itself, and gives a failed unknown.
type Scope interface {
	Parameter(name value.Value, at syntax.Place) value.Value
	// Either gives the reference of the resource with that name, or else the parameter.
	Either(name value.Value, at syntax.Place) value.Value
	Resource(name value.Value, at syntax.Place) value.Value
	// Attribute follows path, which starts with the attribute's name and may hold
	// unknowns. With an empty path it gives the map of all attributes.
	Attribute(resource value.Value, path []value.Value, at syntax.Place) value.Value
	// Condition gives a named condition's value: a boolean, perhaps unknown.
	Condition(name value.Value, at syntax.Place) value.Value
	// File gives a file's text. Literal says that the name is written in the call,
	// which is the only case in which the client uploads the file.
	File(name value.Value, literal bool, at syntax.Place) value.Value
	// Mappings gives the template's Mappings section.
	Mappings() value.Value
	// Facade gives "metadata", "deletion_policy" or "update_policy" of the parent resource.
	Facade(part string, at syntax.Place) value.Value
	// Zones gives the cloud's availability zones.
	Zones() value.Value

	// Assume returns the scope for a branch under a condition that cannot be decided.
	Assume(condition *Expr, holds bool) Scope
	// Skip is told of a branch that a decided condition leaves out.
	Skip(branch *Expr)
	Report(Problem)
	// Spend counts costly work, of which 1 is a string as large as the limits allow.
	// False means that the stack has had its share, which Spend has then reported.
	Spend(work float64, at syntax.Place) bool
}

// MayReadParameter holds for get_param, and for Ref.
func (r Role) MayReadParameter() bool { return r == ReadsParameter || r == ReadsEither }

// MayReadResource holds for the functions that read a resource's reference or attribute.
func (r Role) MayReadResource() bool {
	return r == ReadsResource || r == ReadsAttribute || r == ReadsEither
}
