package edit

import (
	"slices"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Value is something to write. It takes the layout of the place where it lands.
type Value struct {
	// kind is String, List, Map, or Null for any other scalar.
	kind   syntax.Kind
	text   string
	items  []Value
	fields []Field
	inline bool
	// A copy keeps its text where it can.
	doc  *syntax.Document
	node *syntax.Node
}

// Field is one entry of a map.
type Field struct {
	Name  string
	Value Value
}

// String returns a string, which is quoted if it needs to be.
func String(text string) Value { return Value{kind: syntax.String, text: text} }

// Literal returns a number, a boolean or null, given as JSON.
func Literal(text string) Value { return Value{text: text} }

// List returns a list, which is written in brackets unless it holds just the copy of a block.
func List(items ...Value) Value { return Value{kind: syntax.List, items: items} }

// Map returns a map, with a line for each entry where the layout allows it.
func Map(fields ...Field) Value { return Value{kind: syntax.Map, fields: fields} }

// Call returns a map of one entry, on one line.
func Call(function string, argument Value) Value {
	return Value{kind: syntax.Map, fields: []Field{{function, argument}}, inline: true}
}

// Copy returns a value of a document. It keeps its comments and its style, unless
// it would then be read differently in its new place.
func Copy(doc *syntax.Document, node *syntax.Node) Value {
	v := Value{kind: node.Kind, text: node.Text, doc: doc, node: doc.Anchored(node)}
	switch node.Kind {
	case syntax.List:
		v.items = lists.Map(node.Items(), func(item *syntax.Node) Value { return Copy(doc, item) })
	case syntax.Map:
		v.fields = lists.Map(node.Entries(), func(entry syntax.Entry) Field { return Field{entry.Name, Copy(doc, entry.Value)} })
	case syntax.Null:
		v.text = "null"
	case syntax.String:
	default:
		v.kind = syntax.Null
	}
	return v
}

// Known converts a known value. A translation rule's {"$property": name} in it becomes hole.
func Known(v value.Value, hole Value) Value {
	if _, isHole := v.Get("$property"); isHole {
		return hole
	}
	switch {
	case v.Is(value.String):
		return String(v.Str())
	case v.Is(value.List):
		return List(lists.Map(v.Values(), func(item value.Value) Value { return Known(item, hole) })...)
	case v.Is(value.Map):
		var fields []Field
		for name, inner := range v.Entries() {
			fields = append(fields, Field{Name: name, Value: Known(inner, hole)})
		}
		return Map(fields...)
	}
	text, _ := value.JSONText(v)
	return Literal(text)
}

// matches reports whether a node is what v was meant to be read as.
func (v Value) matches(node *syntax.Node) bool {
	switch {
	case node == nil:
		return false
	case v.node != nil && v.kind == syntax.Null:
		return node.Hash == v.node.Hash
	case v.kind == syntax.Null:
		return node.Kind < syntax.String
	case v.kind == syntax.String:
		return node.Is(syntax.String) && node.Text == v.text
	}
	return node.Is(v.kind) && slices.EqualFunc(v.items, node.Items(), Value.matches) &&
		slices.EqualFunc(v.fields, node.Entries(), func(f Field, entry syntax.Entry) bool { return f.Name == entry.Name && f.Value.matches(entry.Value) })
}
