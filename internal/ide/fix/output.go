package fix

import (
	"fmt"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/template"
)

func (s subject) declareOutput() []proposal {
	name, path := s.Repair.Text, s.Repair.File
	if s.file.Snapshot.Kind(path) != files.Template {
		return nil
	}
	declare := func(c *change, v edit.Value) {
		t := c.snapshot.File(path).Template()
		c.define(t, t.Dialect.Outputs, name, edit.Map(edit.Field{Name: t.Dialect.OutputKeys.Name(template.RoleValue), Value: v}))
	}
	return []proposal{{title: fmt.Sprintf("Declare the output %q%s", name, whereIn(path, s.file)), make: func(c *change) {
		declare(c, firstToFit(s, s.outputValues(c.open(path), name), declare))
	}}}
}

// outputValues lists reads of what has the output's name in the child, and then placeholders.
func (s subject) outputValues(child *meaning.File, name string) (values []edit.Value) {
	t := child.Template
	if t.Resources.Get(name) != nil {
		values = append(values, edit.Call(t.Dialect.ResourceFunction, edit.String(name)))
	}
	var owners []string
	for _, resource := range t.Resources.Names {
		if typ := child.Member(resource).Type(); typ != nil && typ.Attributes[name] != nil {
			owners = append(owners, resource)
		}
	}
	if len(owners) == 1 {
		values = append(values, edit.Call(t.Dialect.AttributeFunction, edit.List(edit.String(owners[0]), edit.String(name))))
	}
	if p := t.Parameters.Get(name); p != nil && !p.Hidden {
		values = append(values, edit.Call(t.Dialect.ParameterFunction, edit.String(name)))
	}
	if call := s.site().Call; call != nil && call.Schema != nil {
		values = append(values, placeholder(call.Schema))
	}
	return append(values, edit.String(todo), edit.List(), edit.Map(), edit.Literal("null"))
}
