package policy

import (
	"cmp"
	"slices"
	"strconv"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/settings"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// reading follows a policy's path into one node's properties.
type reading struct {
	*check
	node *stack.Node
	// kind is how the value at the end is compared.
	kind value.PropertyType
}

func (c *check) property(n *stack.Node) {
	path, r := c.policy.Property, reading{c, n, value.AnyProperty}
	if n.Schema != nil {
		schema, _, _ := settings.SchemaAt(n.Schema.Properties, path)
		r.kind = cmp.Or(schema, &catalog.Schema{}).Type
	}
	r.follow(n.Property(path[0]), path[1:], (*syntax.Path)(nil).Key(path[0]), value.Value{})
}

// follow visits each value at the rest of the path. Above is the nearest value that is written.
func (r reading) follow(v value.Value, rest []string, at *syntax.Path, above value.Value) {
	if v.Origin() != nil {
		above = v
	}
	switch {
	case v.Marks()&value.Failed != 0:
	case v.Alternatives() != nil:
		for _, alternative := range v.Alternatives() {
			r.follow(alternative, rest, at, above)
		}
	case len(rest) == 1 && rest[0] == settings.EachItem && v.Is(value.Null|value.Absent):
		r.judge(v, at, above, true)
	case len(rest) == 0 || v.IsUnknown():
		r.judge(v, at, above, len(rest) == 0)
	case rest[0] == settings.EachItem:
		for i, item := range v.Items() {
			if v.Is(value.Map) && v.Marks() == 0 {
				r.follow(item, rest[1:], at.Key(settings.EachItem), above)
			} else {
				r.follow(item, rest[1:], at.Item(i), above)
			}
		}
	case v.Is(value.List):
		index, err := strconv.Atoi(rest[0])
		if err != nil { // a key goes through a list
			r.follow(v, slices.Concat([]string{settings.EachItem}, rest), at, above)
			return
		}
		item, _ := v.At(syntax.Step{Index: max(index, 0)})
		r.follow(item, rest[1:], at.Item(index), above)
	default:
		r.follow(v.Field(rest[0]), rest[1:], at.Key(rest[0]), above)
	}
}

// judge holds a value to the constraints. Unless it is whole, it is an unknown that has the wanted value inside.
func (r reading) judge(v value.Value, at *syntax.Path, above value.Value, whole bool) {
	n := r.node
	about := func(culprit value.Value, format string, args ...any) diag.Diagnostic {
		return diag.New(codePolicy, culprit.Place(n.Place), "%q of %q %s", at.String(), n.Address, diag.Textf(format, args...)).Blaming(culprit)
	}
	switch {
	case v.Is(value.Null | value.Absent):
		if above.Is(value.Null | value.Absent) {
			above = value.Value{}
		}
		r.breach(n, about(above, "is not set"))
	case !whole || v.IsUnknown() && !r.surelyHolds(v):
		r.undecided(n, about(v, "is not known").Advising("give it a value with -e, -P or a variant"))
	case v.IsUnknown():
	default:
		for _, constraint := range r.policy.Constraints {
			switch refusal := properties.Constrain(constraint, v, r.kind, r.spend); {
			case refusal == nil:
				if constraint.Kind == value.AllowedValues && !v.Known() {
					r.undecided(n, about(v, "has an item that is not known"))
				}
				continue
			case refusal.GaveUp || refusal.Unsure:
				r.undecided(n, about(v, "%s", refusal.Reason))
			default:
				d := about(refusal.Culprit, "is %s, but %s", refusal.Culprit, refusal.Reason)
				if constraint.Description != "" {
					d = d.Advising("%s", constraint.Description)
				}
				r.breach(n, d)
			}
			return
		}
	}
}

// surelyHolds reports whether all that an unknown may turn out to be meets the constraints.
func (r reading) surelyHolds(v value.Value) bool {
	holds := func(v value.Value, c value.Constraint) bool {
		return v.Known() && !v.Is(value.Null|value.Absent) && properties.Constrain(c, v, r.kind, r.spend) == nil
	}
	if len(r.policy.Constraints) == 0 {
		return true // it is written, and that is all that is asked
	}
	return !slices.ContainsFunc(r.policy.Constraints, func(c value.Constraint) bool {
		if choices := v.Choices(); choices != nil {
			return slices.ContainsFunc(choices, func(choice value.Value) bool { return !holds(choice, c) })
		}
		t := v.Term()
		return t == nil || t.Kind != value.ParameterTerm || t.Arguments.Len() > 0 || c.Kind != value.Range || !slices.ContainsFunc(t.Constraints, func(own value.Constraint) bool {
			return own.Kind == value.Range && (c.Min.Is(value.Null) || holds(own.Min, c)) && (c.Max.Is(value.Null) || holds(own.Max, c))
		})
	})
}
