package functions

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Function is an intrinsic or condition function under the name that a dialect gives it.
type Function struct {
	Name string
	Role Role
	// Removed marks a name that the version still recognises, only to refuse it.
	Removed bool
	// Summary is one line on what the function gives.
	Summary string
	// Signature is the name and the form of the argument: "digest: [algorithm, text]".
	Signature string
	// Arguments are the items of a list argument, the keys of a map argument, or
	// the argument itself.
	Arguments []Argument
	// Keys are those of a map argument.
	Keys []string
	// Choices are the words that the argument may be, where they are fixed.
	Choices []string
	// Snippet is the argument in flow style, as an LSP snippet.
	Snippet string

	// shape checks the argument as it is written. It may be nil.
	shape func(c *call, arg *Expr)
	// gather evaluates an argument that has calls inside. Nil evaluates it as a whole.
	gather func(arg *Expr, s Scope) value.Value
	apply  func(c *call, arg value.Value) value.Value
	// reads gives the marks of the parts that the result depends on without
	// holding them. Nil stands for every part.
	reads func(arg value.Value) value.Mark
	// pieces is set for a function that puts a text together.
	pieces func(arg value.Value, split Splitter) []value.Piece
	// widened is the first version in which this name accepts more than it does here.
	widened string
	// successor is what to write in place of a removed function.
	successor string
}

// Argument describes one part of a function's argument.
type Argument struct{ Name, Summary string }

// Renamed returns the same function under another name, for use in another dialect.
func (f *Function) Renamed(name string) *Function {
	renamed := *f
	renamed.Name, renamed.widened = name, ""
	renamed.Signature = name + strings.TrimPrefix(f.Signature, f.Name)
	return &renamed
}

// removed returns f as a later version knows it.
func (f *Function) removed(successor string) *Function {
	return &Function{
		Name: f.Name, Role: f.Role, Summary: f.Summary, Signature: f.Signature,
		Removed: true, successor: successor,
	}
}

// Table binds names to functions.
type Table map[string]*Function

// NewTable binds each function to its name.
func NewTable(functions ...*Function) Table {
	table := make(Table, len(functions))
	table.bind(functions...)
	return table
}

func (t Table) bind(functions ...*Function) {
	for _, f := range functions {
		t[f.Name] = f
	}
}

// Lookup returns the function with that name, which may be a removed one, or nil.
func (t Table) Lookup(name string) *Function { return t[name] }

// Called returns the function that a node calls, or nil.
func (t Table) Called(node *syntax.Node) *Function {
	if len(node.Entries()) != 1 {
		return nil
	}
	return t[node.Entries()[0].Name]
}

// Names lists the functions that can be called, in alphabetical order.
func (t Table) Names() []string {
	return lists.Filter(slices.Sorted(maps.Keys(t)), t.Offers)
}

// Offers reports whether a function can be called.
func (t Table) Offers(name string) bool { return t[name] != nil && !t[name].Removed }
