// Package property gives rules the parts of a node's properties, each with its name and
// its place, and collects findings about them.
package property

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// Field is a property, or a key or an item below one. What is omitted is null.
type Field struct {
	value.Value
	Node *stack.Node
	// Name is the nearest key. It is "" for the node as a whole.
	Name string

	parent *Field
}

// Whole stands for a node itself.
func Whole(n *stack.Node) Field { return Field{Node: n} }

// Type stands for a node's type, as the place of what that type lacks.
func Type(n *stack.Node) Field {
	return Field{Value: value.NewString(n.Written).Written(n.Definition.Type.Place), Node: n, Name: "type"}
}

// Of returns a property. It is unknown if value_specs may send something else under its name.
func Of(n *stack.Node, name string) Field {
	f := Field{Value: n.Property(name), Node: n, Name: name}
	if name != "value_specs" && InValueSpecs(n, name) {
		f.Value = value.NewUnknown(value.Any)
	}
	return f
}

// InValueSpecs reports whether a node's value_specs may have a key.
func InValueSpecs(n *stack.Node, key string) bool {
	if !strings.HasPrefix(n.Type, "OS::Neutron::") || n.Schema == nil || n.Schema.Properties["value_specs"] == nil {
		return false
	}
	specs := n.Property("value_specs")
	_, has := specs.Get(key)
	return has || specs.IsUnknown()
}

// Key returns the value under a key, which is unknown if f is.
func (f Field) Key(name string) Field { return Field{f.Part(name), f.Node, name, &f} }

// Beside returns another key of the map, or another property of the node, that f is in.
func (f Field) Beside(name string) Field {
	if f.parent == nil {
		return Of(f.Node, name)
	}
	return f.parent.Key(name)
}

// List gives the items of a list or the values of a map, without those that a condition may remove.
func (f Field) List() []Field {
	items := make([]Field, 0, f.Len())
	for i, item := range f.Items() {
		if name := f.Name; !item.MayBe(value.Absent) {
			if f.Is(value.Map) {
				name = f.Keys()[i]
			}
			items = append(items, Field{item, f.Node, name, &f})
		}
	}
	return items
}

// Listed reports whether List gives all the items that there can be.
func (f Field) Listed() bool {
	for _, item := range f.Items() {
		if item.MayBe(value.Absent) {
			return false
		}
	}
	return !f.IsUnknown()
}

// At lists the fields at a path of keys, in which "*" is every item, as in rules.*.protocol.
func At(n *stack.Node, path ...string) []Field {
	if !n.Has(path[0]) {
		return nil
	}
	fields := []Field{Of(n, path[0])}
	for _, step := range path[1:] {
		var below []Field
		for _, f := range fields {
			if step == "*" {
				below = append(below, f.List()...)
			} else {
				below = append(below, f.Key(step))
			}
		}
		fields = below
	}
	return fields
}

// IsSet reports whether f surely has a value that is not empty, false or 0.
func (f Field) IsSet() bool { return f.Truth() == value.Yes }

// IsUnset reports whether f is surely omitted, empty, false or 0.
func (f Field) IsUnset() bool { return f.Truth() == value.No }

// IsGiven reports whether f surely has a value, if only an empty one. A refused value has none.
func (f Field) IsGiven() bool {
	return !f.MayBe(value.Null|value.Absent) && f.Marks()&value.Failed == 0
}

// Target returns the node of one of some types that f refers to, if Heat creates it; or nil.
func (f Field) Target(types ...string) *stack.Node {
	if target := f.Node.Referent(f.Value); target != nil && !target.External && slices.Contains(types, target.Type) {
		return target
	}
	return nil
}

// locate gives a finding the place of f, or of the nearest thing around it that is written.
func (f Field) locate(d diag.Diagnostic) diag.Diagnostic {
	for at := &f; at != nil; at = at.parent {
		if at.Origin() != nil && !at.Is(value.Null) {
			d.Place = at.Place(syntax.Place{})
			if at.Is(value.List|value.Map) && at.Origin().IsWritten() && !d.Place.Path.IsIndex() {
				d.Place = d.Place.AsKey() // a block would start on the next line
				return d
			}
			return d.Blaming(at.Value)
		}
	}
	d.Place = f.Node.Place
	return d
}

// maxQuoted is the length from which a value is left out of a subject.
const maxQuoted = 64

// Subject names f in a message, with its value if that is short.
func (f Field) Subject() diag.Text {
	address, isReference := f.Reference()
	switch {
	case f.Name == "":
		return diag.Textf("%q", f.Node.Name)
	case isReference:
		return diag.Textf("%s %q", f.Name, address)
	case f.Is(value.String|value.Number|value.Bool) && f.Size() <= maxQuoted:
		return diag.Textf("%s %v", f.Name, f.Value)
	case f.parent != nil && f.parent.Is(value.List):
		return diag.Textf("this item of %s", f.Name)
	}
	return diag.Textf("this %s", f.Name)
}

// Remote returns the nearest stack resource above a node that is made in another region or cloud, or nil.
func Remote(n *stack.Node) *stack.Node {
	for n = n.Parent; n != nil; n = n.Parent {
		if n.Type == template.RemoteStack && n.Property("context").Truth() != value.No {
			break
		}
	}
	return n
}
