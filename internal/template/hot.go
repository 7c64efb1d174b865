package template

import (
	"maps"
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// hotDialects lists the versions of HOT, each built on the one before.
func hotDialects() []*Dialect {
	var all []*Dialect
	d := firstHOT()
	release := func(date string, aliases ...string) {
		d.Date, d.Aliases, d.Language = date, aliases, functions.HOT(date)
		all = append(all, NewDialect(d))
	}
	for _, date := range []string{"2013-05-23", "2014-10-16", "2015-04-30", "2015-10-15", "2016-04-08"} {
		release(date)
	}

	resources := slices.Index(d.TopKeys.Names(), "resources")
	d.TopKeys = slices.Concat(d.TopKeys[:resources], Keys{{"conditions", RoleConditions, aboutConditions}}, d.TopKeys[resources:])
	d.ResourceKeys = slices.Concat(d.ResourceKeys, Keys{
		{"condition", RoleCondition, aboutCondition},
		{"external_id", RoleExternalID, "The ID of an existing resource to refer to, which Heat neither creates nor deletes."},
	})
	d.OutputKeys = slices.Concat(d.OutputKeys, Keys{{"condition", RoleCondition, aboutOutputIf}})
	d.DeletionPolicies = map[string]string{"delete": "Delete", "retain": "Retain", "snapshot": "Snapshot"}
	maps.Copy(d.DeletionPolicies, capitalisedPolicies())
	release("2016-10-14", "newton")

	d.ConstraintKeys = slices.Concat(Keys{{"modulo", RoleModulo, "The number must be a multiple of step, plus offset."}}, d.ConstraintKeys)
	d.ModuloKeys = Keys{
		{"step", RoleStep, "The distance between allowed numbers."},
		{"offset", RoleOffset, "The remainder that allowed numbers leave."},
	}
	release("2017-02-24", "ocata")
	release("2017-09-01", "pike")

	d.ParameterKeys = slices.Concat(d.ParameterKeys, Keys{{"tags", RoleTags, "A list of categories, for tools that sort parameters."}})
	release("2018-03-02", "queens")
	release("2018-08-31", "rocky")
	release("2021-04-16", "wallaby")
	return all
}

func capitalisedPolicies() map[string]string {
	return map[string]string{"Delete": "Delete", "Retain": "Retain", "Snapshot": "Snapshot"}
}

func firstHOT() Dialect {
	return Dialect{
		Format:     "HOT",
		VersionKey: "heat_template_version",
		TopKeys: Keys{
			{"heat_template_version", RoleVersion, aboutVersion},
			{"description", RoleDescription, aboutTemplate},
			{"parameter_groups", RoleGroups, "How a form groups and orders the parameters."},
			{"parameters", RoleParameters, aboutParameters},
			{"resources", RoleResources, aboutResources},
			{"outputs", RoleOutputs, aboutOutputs},
		},
		ParameterKeys: Keys{
			{"type", RoleType, aboutParameterType},
			{"label", RoleLabel, aboutLabel},
			{"description", RoleDescription, aboutParameter},
			{"default", RoleDefault, aboutDefault},
			{"hidden", RoleHidden, aboutHidden},
			{"immutable", RoleImmutable, "Whether an update that changes the value is refused."},
			{"constraints", RoleConstraints, "A list of rules that the value must meet."},
			{"schema", RoleNone, "Accepted, and never read."},
		},
		ConstraintKeys: Keys{
			{"range", RoleRange, "Inclusive bounds for a number."},
			{"length", RoleLength, "Inclusive bounds for the length of a string, list or map."},
			{"allowed_values", RoleAllowedValues, aboutAllowedValues},
			{"allowed_pattern", RoleAllowedPattern, aboutAllowedPattern},
			{"custom_constraint", RoleCustomConstraint, "A named check, such as ip_addr or nova.flavor."},
			{"description", RoleConstraintDescription, aboutRefusal},
		},
		BoundKeys: Keys{
			{"min", RoleMin, "The least that is allowed."},
			{"max", RoleMax, "The most that is allowed."},
		},
		GroupKeys: Keys{
			{"label", RoleLabel, "The group's heading."},
			{"description", RoleDescription, "What the group's parameters have in common."},
			{"parameters", RoleParameters, "The names of the parameters in the group, in order."},
		},
		ResourceKeys: Keys{
			{"type", RoleType, aboutResourceType},
			{"properties", RoleProperties, aboutProperties},
			{"depends_on", RoleDependsOn, aboutDependsOn},
			{"metadata", RoleMetadata, aboutMetadata},
			{"update_policy", RoleUpdatePolicy, aboutUpdatePolicy},
			{"deletion_policy", RoleDeletionPolicy, aboutDeletionPolicy},
			{"description", RoleDescription, aboutResource},
		},
		OutputKeys: Keys{
			{"value", RoleValue, aboutValue},
			{"description", RoleDescription, aboutOutput},
		},
		ParameterTypes: map[string]value.ParameterType{
			"string":               value.StringParameter,
			"number":               value.NumberParameter,
			"boolean":              value.BooleanParameter,
			"comma_delimited_list": value.ListParameter,
			"json":                 value.JSONParameter,
		},
		DeletionPolicies: capitalisedPolicies(),
		PseudoParameters: []string{"OS::stack_id", "OS::stack_name", "OS::project_id"},
		// Heat checks groups before the stack has a name.
		GroupablePseudoParameters: []string{"OS::stack_id", "OS::project_id"},
		ParameterFunction:         "get_param",
		ResourceFunction:          "get_resource",
		AttributeFunction:         "get_attr",
	}
}
