package extract

import (
	"cmp"
	"path/filepath"
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

func (m *move) writeNested() string {
	d := m.Dialect
	section := func(name string) edit.Section { return edit.Section{Field: edit.Field{Name: name}} }
	parameters, conditions, resources, outputs := section(d.Parameters), section(d.Conditions), section(d.Resources), section(d.Outputs)
	add := func(s *edit.Section, name string, v edit.Value, comments ...string) {
		s.Definitions = append(s.Definitions, edit.Definition{Field: edit.Field{Name: name, Value: v}, Comments: comments})
	}
	moved := func(path *syntax.Path) edit.Value { return edit.Copy(m.inner.Doc(), m.inner.Doc().Node(path)) }
	for _, in := range m.inputs {
		add(&parameters, in.name, m.definition(in))
	}
	for _, c := range m.Conditions.All {
		if slices.Contains(m.conditions, c.Name) {
			add(&conditions, c.Name, moved(c.Place.Path))
		}
	}
	for _, name := range m.names {
		path := m.Resources.Get(name).Place.Path
		add(&resources, name, moved(path), m.outer.CutComments(path)...)
	}
	for _, o := range m.outputs {
		fields := []edit.Field{{Name: d.OutputKeys.Name(template.RoleValue), Value: o.value}}
		if guard := o.resource.Condition; guard != nil {
			fields = append(fields, edit.Field{Name: d.OutputKeys.Name(template.RoleCondition), Value: moved(guard.Place.Path)})
		}
		add(&outputs, o.name, edit.Map(fields...))
	}
	version := edit.Section{Field: edit.Field{Name: d.VersionKey, Value: moved(m.VersionPlace.Path)}}
	text, err := edit.NewDocument(m.Doc, version, parameters, conditions, resources, outputs)
	m.check(err)
	return text
}

// writeCaller puts the new resource where the first of the moved ones stood.
func (m *move) writeCaller() {
	keys := m.Dialect.ResourceKeys
	fields := []edit.Field{{Name: keys.Name(template.RoleType), Value: edit.String(filepath.Base(m.newFile(m.nest)))}}
	if m.waits != nil {
		fields = append(fields, edit.Field{Name: keys.Name(template.RoleDependsOn), Value: needsValue(m.waits)})
	}
	if m.inputs != nil {
		arguments := lists.Map(m.inputs, func(in *input) edit.Field { return edit.Field{Name: in.name, Value: m.argument(in)} })
		fields = append(fields, edit.Field{Name: keys.Name(template.RoleProperties), Value: edit.Map(arguments...)})
	}
	var err error
	// It goes last if a block scalar would otherwise end the file, and lose its final break.
	for _, order := range [][]string{{m.nest, m.names[0]}, nil} {
		e := m.outer
		e.ThroughAliases = false
		err = e.Put(m.Resources.Get(m.names[0]).Place.Path.Parent.Key(m.nest), edit.Map(fields...), order...)
		for _, name := range slices.Backward(m.names) { // aliases go before their anchors
			err = cmp.Or(err, e.Remove(m.Resources.Get(name).Place.Path))
		}
		if err == nil {
			m.outer = e
			break
		}
	}
	m.check(err)
	m.dropConditions()
}

// dropConditions removes the conditions that have moved, unless something still names them.
func (m *move) dropConditions() {
	for dropped := m.conditions != nil; dropped; {
		dropped = false
		t := m.Dialect.Read(m.File, m.outer.Doc())
		named := map[string]bool{}
		for e := range t.Expressions() {
			for _, r := range functions.References(e) {
				named[r.Name] = named[r.Name] || r.Role == functions.Chooses
			}
		}
		for _, c := range t.Conditions.All {
			if !named[c.Name] && slices.Contains(m.conditions, c.Name) {
				dropped = m.outer.Prune(c.Place.Path) == nil || dropped
			}
		}
	}
}
