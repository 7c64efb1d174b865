package extract

import (
	"cmp"
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/template"
	"heat-ls/internal/wording"
)

// output is an output of the new template: a moved resource's reference, or one of its attributes.
type output struct {
	name     string
	resource *template.Resource
	// key tells it from the others.
	key   string
	value edit.Value
}

// readOutputs has some expressions that stay read the moved resources through outputs.
func (m *move) readOutputs(expressions ...*functions.Expr) {
	var calls []*functions.Expr
	for _, root := range expressions {
		root.Walk(func(e *functions.Expr) bool {
			if e.Form == functions.Call {
				calls = append(calls, e)
			}
			return true
		})
	}
	for _, call := range slices.Backward(calls) { // a call's arguments first
		if r, ok := m.readsResource(call); ok && m.moves(r.Name) {
			m.readOutput(call, r)
		}
	}
}

// readOutput leaves the computed end of a path where it is, to be taken from the output.
func (m *move) readOutput(call *functions.Expr, r *template.Resource) {
	words := wordsOf(call)
	path := []edit.Value{edit.String(m.nest), edit.String(m.outputFor(call, r, words))}
	doc := m.outer.Doc()
	written := doc.Node(call.Place.Path)
	if written == nil || written.Get(call.Function.Name) == nil || subjectOf(written).Text != r.Name {
		return // an alias of a call that has been changed
	}
	if steps := written.Entries()[0].Value.Items(); len(steps) > len(words) {
		for _, step := range steps[len(words):] {
			path = append(path, edit.Copy(doc, step))
		}
	}
	// Changing the call's parts keeps its style, and an anchor on it.
	argument := call.Place.Key(call.Function.Name)
	m.check(m.outer.Put(argument.Path, edit.List(path...)))
	if call.Function.Name != m.Dialect.AttributeFunction {
		m.check(m.outer.Reword(argument.AsKey(), m.Dialect.AttributeFunction))
	}
}

func (m *move) outputFor(call *functions.Expr, r *template.Resource, words []string) string {
	o := &output{resource: r, value: edit.Call(m.Dialect.ResourceFunction, edit.String(r.Name))}
	if call.Function.Role == functions.ReadsAttribute {
		var path []edit.Value
		for _, step := range call.Parts[0].Node.Items()[:min(len(words), call.Parts[0].Node.Len())] {
			path, o.key = append(path, edit.Copy(m.Doc, step)), o.key+"\x00"+m.Doc.Source(step.Span)
		}
		o.value = edit.Call(call.Function.Name, edit.List(path...))
	} else {
		words = append(words, "id")
	}
	if i := slices.IndexFunc(m.outputs, func(other *output) bool { return other.resource == r && other.key == o.key }); i >= 0 {
		return m.outputs[i].name
	}
	o.name = wording.Numbered(cmp.Or(asName(words...), "output"), func(name string) bool {
		return name == "show" || slices.ContainsFunc(m.outputs, func(other *output) bool { return other.name == name })
	})
	m.outputs = append(m.outputs, o)
	return o.name
}
