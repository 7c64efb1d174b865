package meaning

import (
	"maps"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/userdata/cloudconfig"
	"heat-ls/internal/value"
)

// memberKeys are those of a member's definition, which Heat spells one way in every dialect.
var memberKeys = template.Keys{
	{Name: "type", Role: template.RoleType, Summary: "The type of each member: built in, from the registry, or a template file."},
	{Name: "properties", Role: template.RoleProperties, Summary: "The properties of each member."},
	{Name: "metadata", Role: template.RoleMetadata, Summary: "The metadata of each member."},
}

// expectProperties makes the site the map of properties that all of owners are given.
func (s *Site) expectProperties(owners ...*Member) {
	owners = lists.Filter(owners, func(m *Member) bool { return m != nil })
	if len(owners) == 0 {
		s.expectMap(Data, func(*Site) {})
		return
	}
	s.Properties, s.PropertiesOf = sharedProperties(owners), owners[0]
	s.expectMap(Property, func(child *Site) {
		name := child.name()
		owner := owners[max(0, slices.IndexFunc(owners, func(m *Member) bool { return m.properties()[name] != nil }))]
		child.expectSchema(owner, owner.properties()[name], []string{name})
		child.expectNesting(owner)
	})
}

// AsPropertiesOf returns the site of a resource's or a member's properties as it
// would be under another type.
func (s *Site) AsPropertiesOf(typeName string) *Site {
	site := *s
	site.expectProperties(&Member{Resource: s.Definition, TypeName: typeName, file: s.File})
	return &site
}

func sharedProperties(owners []*Member) catalog.Schemas {
	if len(owners) == 1 {
		return owners[0].properties()
	}
	all := catalog.Schemas{}
	for _, owner := range slices.Backward(owners) {
		maps.Copy(all, owner.properties())
	}
	return all
}

// expectNesting describes the properties through which a type nests others.
func (s *Site) expectNesting(owner *Member) {
	nesting, name := owner.nesting(), s.name()
	switch name {
	case "":
	case nesting.Definition:
		s.Properties = nil
		s.expectFields(memberKeys, func(field *Site) {
			switch field.Role {
			case template.RoleType:
				field.expectScalar(Type)
			case template.RoleProperties:
				field.expectProperties(owner.Members()...)
			default:
				field.Shape = MapShape
			}
		})
	case nesting.Types:
		s.expectListOf(Type)
	case nesting.Properties:
		s.expectProperties(owner.Members()...)
	}
}

func (s *Site) expectSchema(owner *Member, schema *catalog.Schema, path []string) {
	s.Owner, s.Schema, s.PropertyPath = owner, schema, path
	if schema == nil {
		return
	}
	switch schema.Type {
	case value.MapProperty:
		s.Shape = MapShape
		if isCloudConfig(owner, path) {
			s.expectCloudConfig(cloudconfig.KeysAt(nil))
		} else if len(schema.Keys) > 0 {
			s.Properties, s.PropertiesOf = schema.Keys, owner
			s.expectMap(Property, func(child *Site) {
				child.expectSchema(owner, schema.Keys[child.name()], append(slices.Clip(path), child.name()))
			})
		}
	case value.ListProperty:
		s.expectList(func(item *Site) { item.expectSchema(owner, schema.Item, path) })
	case value.AnyProperty:
	default:
		s.Shape = ScalarShape
	}
}

func itemSchema(list *catalog.Schema) *catalog.Schema {
	if list == nil {
		return nil
	}
	return list.Item
}
