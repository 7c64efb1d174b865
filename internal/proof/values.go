package proof

import (
	"cmp"
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// values reports whether b is what a was, as far as the claim allows.
func (c *comparison) values(a, b value.Value) bool {
	switch {
	case a.IsUnknown() && a.Marks()&value.Failed != 0: // there was no value to keep
		return true
	case a.Known() && a.Hash() == b.Hash(): // parts may be shared too often to walk; a hash does not tell all unknowns apart
		return true
	case c.alike(unwrapped(a), unwrapped(b)):
		return true
	case c.Move != nil && c.alike(unwrapped(a), unguarded(b)):
		return true
	}
	return c.readsSuccessor(b)
}

func (c *comparison) alike(a, b value.Value) bool {
	switch {
	case a.Kind() != b.Kind() || a.Len() != b.Len():
		return false
	case a.IsUnknown():
		return c.unknowns(a, b)
	case a.Is(value.List):
		return slices.EqualFunc(itemsOf(a), itemsOf(b), c.values)
	case a.Is(value.Map):
		return !slices.ContainsFunc(a.Keys(), func(key string) bool {
			edited, ok := b.Get(key)
			return !ok || !c.values(a.Field(key), edited)
		})
	}
	return value.Equal(a, b) == value.Yes
}

// unknowns are the same if they are made in the same way of the same things. Of two
// that stand for nothing that can be named, only the kinds can be compared.
func (c *comparison) unknowns(a, b value.Value) bool {
	pair := [2]*value.Term{a.Term(), b.Term()}
	if pair[0] == nil || pair[1] == nil {
		return pair[0] == pair[1] && a.Possible()&b.Possible() != 0
	}
	return c.same.Get(pair, func() bool { return c.terms(normal(*pair[0]), normal(*pair[1])) || c.rereads(pair[0], b) })
}

func (c *comparison) terms(a, b value.Term) bool {
	if a.Kind != b.Kind || a.Name != b.Name || c.addressAfter(a.Address) != b.Address || !c.values(a.Arguments, b.Arguments) {
		return false
	}
	return slices.EqualFunc(value.Joined(a.Pieces), value.Joined(b.Pieces), func(old, edited value.Piece) bool { return c.values(old.Value, edited.Value) })
}

// unwrapped sees through the calls that hand their argument on.
func unwrapped(v value.Value) value.Value {
	switch t := v.Term(); {
	case t == nil || t.Kind != value.CallTerm:
		return v
	case t.Name == "convert":
		return unwrapped(t.Arguments.Index(0))
	case t.Name == "Fn::Base64":
		return unwrapped(t.Arguments)
	}
	return v
}

// unguarded takes the value out of a choice between it and null. That is how a resource with
// a condition is read across stacks. Heat refused to read it while off, so the null is never used.
func unguarded(v value.Value) value.Value {
	v = unwrapped(v)
	t := v.Term()
	if t == nil || t.Kind != value.CallTerm {
		return v
	}
	switch arguments := itemsOf(t.Arguments); {
	case t.Name == "select":
		v = v.StandingFor(value.Term{Kind: t.Kind, Name: t.Name, Arguments: value.NewList(append([]value.Value{unguarded(arguments[0])}, arguments[1:]...)...)})
	case (t.Name == "if" || t.Name == "either") && len(arguments) > 1 && arguments[len(arguments)-1].Is(value.Null):
		v = unguarded(arguments[len(arguments)-2])
	}
	return v
}

// laterNames are the functions that do what a removed one did, with the same arguments.
var laterNames = map[string]string{"Fn::Join": "list_join", "Fn::Split": "str_split"}

// normal writes a term as the newest version would: with a path in place of each selection.
func normal(t value.Term) value.Term {
	if t.Kind != value.CallTerm {
		return t
	}
	t.Name = cmp.Or(laterNames[t.Name], t.Name)
	var from value.Value
	var steps []value.Value
	switch arguments := itemsOf(t.Arguments); {
	case t.Name == "Fn::Replace" && len(arguments) == 2:
		t.Name, t.Arguments = "str_replace", value.NewMap([]string{"template", "params"}, []value.Value{arguments[1], arguments[0]})
		return t
	case t.Name == "Fn::Select" && len(arguments) == 2:
		from, steps = unwrapped(arguments[1]), arguments[:1]
		if position, ok := value.ParseInt(steps[0].Str()); ok && from.MayBe(value.List) {
			steps[0] = position
		}
	case t.Name == "Fn::ResourceFacade" && t.Arguments.Is(value.String):
		t.Name, t.Arguments = "resource_facade", value.NewString(functions.FacadePart(t.Arguments.Str()))
		return t
	case t.Name == "select":
		from, steps = unwrapped(arguments[0]), arguments[1:]
	default:
		return t
	}
	if from.Term() == nil {
		return t
	}
	inner := normal(*from.Term())
	if inner.Kind == value.AttributeTerm || inner.Kind == value.ParameterTerm || inner.Name == "str_split" || inner.Name == "select" {
		inner.Arguments = value.NewList(slices.Concat(itemsOf(inner.Arguments), steps)...)
		return inner
	}
	return t
}

func itemsOf(list value.Value) []value.Value {
	if !list.Is(value.List) {
		return nil
	}
	return list.Values()
}

// rereads reports whether b is made from the attribute that takes the place of the one that a reads.
func (c *comparison) rereads(a *value.Term, b value.Value) bool {
	if a.Kind != value.AttributeTerm {
		return false
	}
	for t := range b.Terms() {
		if t.Address == a.Address && slices.Contains(c.Attributes, Succession{a.Attribute(), t.Attribute()}) {
			return true
		}
	}
	return false
}

// readsSuccessor reports whether the unknown v is made from a resource whose type has changed.
// Before, that may have been null, since a retired type creates nothing.
func (c *comparison) readsSuccessor(v value.Value) bool {
	if c.Successors == nil || !v.IsUnknown() {
		return false
	}
	for t := range v.Terms() {
		if !t.ReadsResource() {
			continue
		}
		a, _ := c.before.Find(t.Address)
		b, _ := c.after.Find(t.Address)
		if a != nil && b != nil && slices.Contains(c.Successors, Succession{a.Type, b.Type}) {
			return true
		}
	}
	return false
}
