package template

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// cfnDialects lists Heat's own CloudFormation version, then Amazon's, which adds conditions.
func cfnDialects() []*Dialect {
	heat := cfn("HeatTemplateFormatVersion", "2012-12-12")
	aws := cfn("AWSTemplateFormatVersion", "2010-09-09")
	aws.TopKeys = slices.Insert(aws.TopKeys, slices.Index(aws.TopKeys.Names(), "Resources"), Key{"Conditions", RoleConditions, aboutConditions})
	aws.ResourceKeys = append(aws.ResourceKeys, Key{"Condition", RoleCondition, aboutCondition})
	aws.OutputKeys = append(aws.OutputKeys, Key{"Condition", RoleCondition, aboutOutputIf})
	return []*Dialect{NewDialect(heat), NewDialect(aws)}
}

func cfn(versionKey, date string) Dialect {
	return Dialect{
		Format:     "CloudFormation",
		VersionKey: versionKey,
		Date:       date,
		Language:   functions.CFN(date),
		TopKeys: Keys{
			{versionKey, RoleVersion, aboutVersion},
			{"Description", RoleDescription, aboutTemplate},
			{"Parameters", RoleParameters, aboutParameters},
			{"Mappings", RoleMappings, "Fixed tables of two levels, read with Fn::FindInMap."},
			{"Resources", RoleResources, aboutResources},
			{"Outputs", RoleOutputs, aboutOutputs},
		},
		ParameterKeys: Keys{
			{"Type", RoleType, aboutParameterType},
			{"Label", RoleLabel, aboutLabel},
			{"Description", RoleDescription, aboutParameter},
			{"Default", RoleDefault, aboutDefault},
			{"NoEcho", RoleNoEcho, aboutHidden},
			{"AllowedValues", RoleAllowedValues, aboutAllowedValues},
			{"AllowedPattern", RoleAllowedPattern, aboutAllowedPattern},
			{"MinLength", RoleMinLength, "The shortest length that is allowed."},
			{"MaxLength", RoleMaxLength, "The longest length that is allowed."},
			{"MinValue", RoleMin, "The smallest number that is allowed."},
			{"MaxValue", RoleMax, "The largest number that is allowed."},
			{"ConstraintDescription", RoleConstraintDescription, aboutRefusal},
		},
		ResourceKeys: Keys{
			{"Type", RoleType, aboutResourceType},
			{"Properties", RoleProperties, aboutProperties},
			{"DependsOn", RoleDependsOn, aboutDependsOn},
			{"Metadata", RoleMetadata, aboutMetadata},
			{"UpdatePolicy", RoleUpdatePolicy, aboutUpdatePolicy},
			{"DeletionPolicy", RoleDeletionPolicy, aboutDeletionPolicy},
			{"Description", RoleDescription, aboutResource},
		},
		OutputKeys: Keys{
			{"Value", RoleValue, aboutValue},
			{"Description", RoleDescription, aboutOutput},
		},
		IgnoresUnknownKeys: true,
		ParameterTypes: map[string]value.ParameterType{
			"String":             value.StringParameter,
			"Number":             value.NumberParameter,
			"Boolean":            value.BooleanParameter,
			"CommaDelimitedList": value.ListParameter,
			"Json":               value.JSONParameter,
		},
		DeletionPolicies:  capitalisedPolicies(),
		PseudoParameters:  []string{"AWS::StackId", "AWS::StackName", "AWS::Region"},
		ParameterFunction: "Ref",
		ResourceFunction:  "Ref",
		AttributeFunction: "Fn::GetAtt",
	}
}
