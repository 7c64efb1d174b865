package template

import "heat-ls/internal/lists"

// Role says what a key holds, whatever a dialect calls it.
type Role uint8

// The roles of key.
const (
	// RoleNone marks a key that Heat accepts and does nothing with.
	RoleNone Role = iota
	RoleDescription
	RoleLabel
	RoleType
	RoleCondition

	// Sections. RoleParameters is also a group's list of names.
	RoleVersion
	RoleGroups
	RoleParameters
	RoleMappings
	RoleConditions
	RoleResources
	RoleOutputs

	// Parameters.
	RoleDefault
	RoleHidden // set by any truthy value
	RoleNoEcho // as RoleHidden, but set only by true or "true"
	RoleImmutable
	RoleTags
	RoleConstraints

	// Constraints, in a list of them or directly on a parameter.
	RoleConstraintDescription
	RoleModulo
	RoleRange
	RoleLength
	RoleAllowedValues
	RoleAllowedPattern
	RoleCustomConstraint
	RoleMin
	RoleMax
	RoleMinLength // directly on a parameter, where RoleMin bounds the value
	RoleMaxLength
	RoleStep
	RoleOffset

	// Resources.
	RoleProperties
	RoleMetadata
	RoleDependsOn
	RoleUpdatePolicy
	RoleDeletionPolicy
	RoleExternalID

	// Outputs.
	RoleValue

	roleCount
)

// Key is a key that a dialect allows somewhere.
type Key struct {
	Name    string
	Role    Role
	Summary string
}

// Keys are the keys allowed in one kind of map.
type Keys []Key

// Find returns the key with that name, or nil.
func (keys Keys) Find(name string) *Key {
	for i := range keys {
		if keys[i].Name == name {
			return &keys[i]
		}
	}
	return nil
}

// Name returns the name of the key with that role, or "".
func (keys Keys) Name(role Role) string {
	for _, key := range keys {
		if key.Role == role {
			return key.Name
		}
	}
	return ""
}

// Names lists the names in order.
func (keys Keys) Names() []string { return lists.Map(keys, func(key Key) string { return key.Name }) }

// The summaries that both formats share.
const (
	aboutVersion        = "The template's version, which decides the keys and functions that it may use."
	aboutTemplate       = "What the template is for."
	aboutParameters     = "The inputs, set by an environment, the command line or a parent stack."
	aboutConditions     = "Named tests on parameters, which switch resources, outputs and values."
	aboutResources      = "The things to create, by name."
	aboutOutputs        = "The results, which a parent stack reads as attributes."
	aboutParameterType  = "The type that the value is converted to."
	aboutParameter      = "What the parameter is for."
	aboutLabel          = "A short name for forms and dashboards."
	aboutDefault        = "The value when none is given. Without one, the parameter is required."
	aboutHidden         = "Whether the value is masked when the stack is shown."
	aboutAllowedValues  = "The only values that are accepted."
	aboutAllowedPattern = "A Python regular expression that the whole string must match."
	aboutRefusal        = "The message for a value that is refused."
	aboutResourceType   = "A built-in type, a name from the registry, or a .yaml or .template file."
	aboutResource       = "What the resource is for."
	aboutProperties     = "The settings that the resource's type defines."
	aboutMetadata       = "Free-form data kept with the resource, which a server can poll."
	aboutDependsOn      = "Resources to create first, beyond those that this one refers to."
	aboutUpdatePolicy   = "How a group rolls out a change to its members."
	aboutDeletionPolicy = "What happens to the real resource when it leaves the stack."
	aboutCondition      = "The resource exists only if this condition holds."
	aboutValue          = "The output's value."
	aboutOutput         = "What the output is for."
	aboutOutputIf       = "The output is null unless this condition holds."
)
