package meaning

import (
	"maps"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

func (s *Site) dialect() *template.Dialect { return s.File.Template.Dialect }

func templateSection(s *Site) {
	d := s.dialect()
	s.Section = s.Role
	switch s.Role {
	case template.RoleVersion:
		s.expectScalar(Version)
	case template.RoleGroups:
		s.expectList(func(group *Site) { group.expectFields(d.GroupKeys, groupField) })
	case template.RoleParameters:
		s.expectDefinitions(Parameter, func(p *Site) { p.expectFields(d.ParameterKeys, parameterField) })
	case template.RoleMappings:
		s.expectDefinitions(Mapping, func(mapping *Site) { mapping.Shape = MapShape })
	case template.RoleConditions:
		s.expectDefinitions(Condition, func(c *Site) { c.expectExpression(true) })
	case template.RoleResources:
		s.expectDefinitions(Resource, func(r *Site) { r.expectFields(d.ResourceKeys, resourceField) })
	case template.RoleOutputs:
		s.expectDefinitions(Output, func(o *Site) { o.expectFields(d.OutputKeys, resourceField) })
	default:
		s.Shape = ScalarShape
	}
}

func (s *Site) expectDefinitions(kind Kind, describe func(*Site)) {
	s.expectMap(kind, func(definition *Site) {
		definition.Definition, definition.defines = definition.name(), true
		describe(definition)
	})
}

func groupField(s *Site) {
	s.Shape = ScalarShape
	if s.Role == template.RoleParameters {
		s.expectListOf(Parameter)
	}
}

// parameterField describes the keys of a parameter and of its constraints.
func parameterField(s *Site) {
	switch s.Role {
	case template.RoleType:
		s.expectScalar(ParameterType)
	case template.RoleHidden, template.RoleNoEcho, template.RoleImmutable:
		s.expectChoice("true", "false")
	case template.RoleTags:
		s.expectListOf(Data)
	case template.RoleDefault:
	default:
		constraintField(s, s.dialect())
	}
}

// constraintField describes a list of constraints, and the keys below it.
func constraintField(s *Site, d *template.Dialect) {
	inner := func(s *Site) { constraintField(s, d) }
	switch s.Role {
	case template.RoleConstraints:
		s.expectList(func(item *Site) { item.expectFields(d.ConstraintKeys, inner) })
	case template.RoleRange, template.RoleLength:
		s.expectFields(d.BoundKeys, inner)
	case template.RoleModulo:
		s.expectFields(d.ModuloKeys, inner)
	case template.RoleCustomConstraint:
		s.expectScalar(CustomConstraint)
	case template.RoleAllowedValues:
		s.expectListOf(Data)
	default:
		s.Shape = ScalarShape
	}
}

// resourceField describes the keys of a resource and of an output.
func resourceField(s *Site) {
	switch s.Role {
	case template.RoleType:
		s.expectScalar(Type)
	case template.RoleProperties:
		s.expectExpression(false)
		s.expectProperties(s.File.Member(s.Definition))
	case template.RoleUpdatePolicy:
		s.expectExpression(false)
		s.Shape = MapShape
		if owner := s.File.Member(s.Definition); owner != nil && owner.Type() != nil {
			s.expectSchema(owner, &catalog.Schema{Type: value.MapProperty, Keys: owner.Type().UpdatePolicy}, nil)
		}
	case template.RoleMetadata:
		s.expectExpression(false)
		s.Shape = MapShape
	case template.RoleDeletionPolicy:
		s.expectExpression(false)
		s.expectChoice(slices.Compact(slices.Sorted(maps.Values(s.dialect().DeletionPolicies)))...)
	case template.RoleExternalID, template.RoleValue:
		s.expectExpression(false)
	case template.RoleCondition:
		s.expectCondition()
	case template.RoleDependsOn:
		s.expectOneOrMore(func(name *Site) { name.expectScalar(Resource) })
	default:
		s.Shape = ScalarShape
	}
}
