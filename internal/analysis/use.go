package analysis

import (
	"context"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Use is a template at one place in a tree of stacks. It is safe for concurrent use.
type Use struct {
	File string
	// Caller is nil for the root. Resource is the caller's resource that nests the template.
	Caller   *Use
	Resource string
	// Dormant marks a use under a false condition or in an empty group.
	Dormant bool
	// Given is the stack that the use is part of.
	Given *Stack

	instance *instance
	call     *call
	files    Files
	setting  *setting
}

// Uses returns one use of a template for each distinct set of inputs, live ones first.
func (r *Result) Uses(path string) []*Use { return r.uses[path] }

// walk visits each instance of a tree once: first those that are live, callers before their callees.
func (u *Use) walk(visit func(*Use)) {
	seen := map[*instance]bool{}
	queue := []*Use{u}
	var enter func(*Use)
	enter = func(u *Use) {
		if seen[u.instance] {
			return
		}
		seen[u.instance] = true
		visit(u)
		for _, nested := range u.Children() {
			if nested.Dormant && !u.Dormant {
				queue = append(queue, nested)
			} else {
				enter(nested)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		enter(queue[i])
	}
}

// Version is equal for uses in which every expression has the same value. The use may be nil.
func (u *Use) Version() uint64 {
	if u == nil {
		return 0
	}
	return u.instance.version
}

// Children returns the uses of the templates that this one nests directly.
func (u *Use) Children() []*Use {
	var children []*Use
	for _, c := range u.instance.children {
		if c.role != asPreview {
			children = append(children, u.child(c))
		}
	}
	return children
}

func (u *Use) child(c child) *Use {
	return &Use{c.file, u, c.resource, u.Dormant || c.dormant, u.Given, c.instance, c.call, u.files, u.setting}
}

// builder returns one that only reads the finished instance.
func (u *Use) builder() *builder {
	b := newRun(context.Background(), nil, u.files, u.setting).newBuilder(u.instance)
	b.finished = true
	return b
}

func (u *Use) scope() *scope { return u.builder().newEvaluation(&unit{}).newScope() }

// Scope returns what Eval reads from, for a caller that wants to see the reads.
// It is for one goroutine, and what is reported to it is dropped.
func (u *Use) Scope() functions.Scope { return u.scope() }

// Eval evaluates an expression of the template.
func (u *Use) Eval(expr *functions.Expr) (value.Value, []diag.Diagnostic) {
	s := u.scope()
	v := s.eval(expr)
	return v, diagnosticsOf(s.unit.findings)
}

// Parameter returns a parameter's value.
func (u *Use) Parameter(name string) value.Value {
	var at syntax.Place
	if p := u.instance.template.Parameters.Get(name); p != nil {
		at = p.Place.AsKey()
	}
	return u.scope().Parameter(value.NewString(name), at)
}

// Condition returns a named condition's value.
func (u *Use) Condition(name string) value.Value {
	return u.scope().Condition(value.NewString(name), syntax.Place{})
}

// Decide evaluates the condition of a resource or an output. Nil holds.
func (u *Use) Decide(condition *functions.Expr) value.Answer {
	_, holds := u.scope().under(condition)
	return holds
}

// SourceKind says who supplies a parameter.
type SourceKind uint8

// The suppliers of a parameter.
const (
	FromDefault SourceKind = iota
	FromEnvironment
	FromCaller
	FromArgument
	Unset
)

// Source is where one parameter gets its value. An argument's and an unset
// parameter's place is the declaration.
type Source struct {
	Kind  SourceKind
	Place syntax.Place
}

// Trail says who sets a parameter, and goes on up for as long as a caller only
// hands over a parameter of its own. It is empty if there is no such parameter.
func (u *Use) Trail(name string) []Source {
	p := u.instance.template.Parameters.Get(name)
	if p == nil {
		return nil
	}
	given := u.call.inputs.Field(name)
	supplied := firstGiven(given, u.instance.defaultOf(p))
	source := Source{Place: supplied.Place(p.Place.AsKey())}
	switch passed := !given.Is(value.Null); {
	case passed && u.Caller != nil:
		source.Kind, source.Place = FromCaller, given.Place(u.call.place)
		if origin := given.Origin(); origin.Is(value.Parameter) && !origin.Secret && origin.Place.File == u.Caller.File {
			return append([]Source{source}, u.Caller.Trail(origin.Name)...)
		}
	case passed && given.Origin() == nil:
		source.Kind = FromArgument
	case supplied.Is(value.Null) || !passed && slices.Contains(u.setting.deferred, name):
		source.Kind, source.Place = Unset, p.Place.AsKey()
	case source.Place.File != u.File:
		source.Kind = FromEnvironment
	}
	return []Source{source}
}

func (t *target) public() stack.Target {
	return stack.Target{Written: t.written, Type: t.builtIn(), File: t.file, Schema: t.typ, Entries: t.resolution.Entries}
}

// Resolve looks a type up as it would be for a resource of that name.
func (u *Use) Resolve(typeName, resourceName string) stack.Target {
	return u.builder().resolveType(typeName, resourceName, u.instance.registry).public()
}

// BuiltIn returns a resource's built-in type, or nil if it has none or it is not known.
func (u *Use) BuiltIn(name string) *catalog.Type {
	for _, kind := range []unitKind{resourceUnit, blindResourceUnit} {
		if unit := u.instance.units[unitID{kind, name}]; unit != nil && unit.member != nil && unit.member.target.file == "" {
			return unit.member.target.typ
		}
	}
	return nil
}
