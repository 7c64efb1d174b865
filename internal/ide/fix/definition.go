package fix

import (
	"fmt"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// maxGuesses is how many types may fit some properties before a guess is worthless.
const maxGuesses = 3

// completeDefinition gives a parameter, a resource or an output the key that it needs.
func (s subject) completeDefinition() []proposal {
	site := s.site()
	if site.Role == template.RoleType && site.Node.Is(syntax.Null) {
		site = site.Parent
	}
	if s.file.Template == nil || site.Path == nil || len(site.Path.Steps()) != 2 || site.Node == nil {
		return nil
	}
	role := template.RoleType
	if site.Section == template.RoleOutputs {
		role = template.RoleValue
	}
	name := site.Keys.Name(role)
	if given := site.Node.Get(name); name == "" || given != nil && !given.Is(syntax.Null) {
		return nil
	}
	if !site.Node.Is(syntax.Null) && !site.Node.Is(syntax.Map) || role == template.RoleValue && s.file.Template.Dialect.Language.Values.Called(site.Node) != nil {
		return s.putUnder(site, name)
	}
	switch site.Section {
	case template.RoleParameters:
		return []proposal{addKey(site, name, s.file.Template.Dialect.TypeName(impliedType(site)))}
	case template.RoleResources:
		return s.addType(site, name, site.Keys.Name(template.RoleProperties))
	case template.RoleOutputs:
		return []proposal{addKey(site, name, todo)}
	default:
		return nil
	}
}

func addKey(site *meaning.Site, name, text string) proposal {
	return proposal{title: fmt.Sprintf("Add %q", name), make: func(c *change) {
		c.Put(site.Entry(name).Place(), edit.String(text), site.Keys.Names()...)
	}}
}

// putUnder mends a definition that is written as its type, its default or its value alone.
func (s subject) putUnder(site *meaning.Site, name string) []proposal {
	d := s.file.Template.Dialect
	fields := []edit.Field{{Name: name, Value: edit.Copy(s.file.Doc, site.Node)}}
	switch _, isType := d.ParameterTypes[site.Node.Text]; {
	case site.Node.Is(syntax.Broken), site.Section == template.RoleResources && s.file.Resolve(site.Node.Text, site.Definition).Schema == nil:
		return nil
	case !isType && site.Section != template.RoleResources && site.Node.Style == syntax.Plain && edit.LayoutOf(s.file.Doc).StartsLine(site.Node.Span.Start):
		return nil // a word on a line of its own is a half-typed key
	case site.Section == template.RoleParameters && !isType:
		typ := edit.Field{Name: name, Value: edit.String(d.TypeName(typeOfValue(value.FromNode(site.Node))))}
		name = site.Keys.Name(template.RoleDefault)
		fields = []edit.Field{typ, {Name: name, Value: fields[0].Value}}
	}
	return []proposal{{title: fmt.Sprintf("Put it under %q", name), make: func(c *change) { c.Put(site.Place(), edit.Map(fields...)) }}}
}

// impliedType returns the type that a parameter's constraints or its default call for.
func impliedType(site *meaning.Site) value.ParameterType {
	d := site.File.Template.Dialect
	bounds := func(n *syntax.Node, keys template.Keys) bool {
		return slices.ContainsFunc(n.Entries(), func(e syntax.Entry) bool {
			key := keys.Find(e.Name)
			return key != nil && slices.Contains([]template.Role{template.RoleRange, template.RoleModulo, template.RoleMin, template.RoleMax}, key.Role)
		})
	}
	isNumber := bounds(site.Node, site.Keys)
	if list := site.Node.Get(site.Keys.Name(template.RoleConstraints)); list != nil {
		isNumber = isNumber || slices.ContainsFunc(list.Items(), func(n *syntax.Node) bool { return bounds(n, d.ConstraintKeys) })
	}
	switch given := site.Node.Get(site.Keys.Name(template.RoleDefault)); {
	case isNumber:
		return value.NumberParameter
	case given != nil:
		return typeOfValue(value.FromNode(given))
	}
	return value.StringParameter
}

// addMemberType completes the definition of a group's member.
func (s subject) addMemberType() []proposal {
	site := s.site()
	if typ := site.Entry("type"); site.Function != nil || typ.Node != nil || typ.Value().Kind != meaning.Type {
		return nil
	}
	return s.addType(site, "type", "properties")
}

// addType offers the types that the properties suggest, and a placeholder. Each has
// a caveat, since no type is a harmless guess.
func (s subject) addType(site *meaning.Site, typeKey, propertiesKey string) []proposal {
	put := func(name string) func(*change) {
		return func(c *change) {
			c.Put(site.Entry(typeKey).Place(), edit.String(name), append([]string{typeKey, propertiesKey}, site.Keys.Names()...)...)
		}
	}
	var all []proposal
	for _, name := range typesThatTake(s.file.Catalog(), site.Node.Get(propertiesKey)) {
		all = append(all, proposal{title: "Add the type " + name, caveat: "guessed from the properties", make: put(name)})
	}
	return append(all, proposal{title: fmt.Sprintf("Add %q", typeKey), caveat: "with a placeholder to replace", make: put(todo)})
}

// typesThatTake lists the types that have all of some properties and need no other, if they are few.
func typesThatTake(types *catalog.Catalog, given *syntax.Node) []string {
	if given == nil || len(given.Entries()) == 0 {
		return nil
	}
	names := lists.Filter(types.TypeNames(), func(name string) bool {
		t := types.Type(name)
		return t != nil && t.Name == name && t.Support.Status != catalog.Hidden &&
			!slices.ContainsFunc(given.Entries(), func(e syntax.Entry) bool { return t.Properties[e.Name] == nil }) &&
			!slices.ContainsFunc(t.Properties.Names(), func(key string) bool { return t.Properties[key].Required && given.Entry(key) == nil })
	})
	if len(names) > maxGuesses {
		return nil
	}
	return names
}
