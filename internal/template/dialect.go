package template

import (
	"slices"
	"sync"

	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// Dialect is the vocabulary of one version of a template format. It is plain
// data, which the reader and the tools follow without asking which format it is.
// Make one with NewDialect.
type Dialect struct {
	// Format is the name for messages, such as HOT.
	Format           string
	VersionKey, Date string
	Aliases          []string
	// Newer is the version to move to for more keys and functions, or nil.
	Newer    *Dialect
	Language *functions.Language
	SectionNames

	// The keys of the top level and of each kind of definition, in their usual order.
	TopKeys, ParameterKeys, GroupKeys, ResourceKeys, OutputKeys Keys
	// ConstraintKeys are those of one item in a parameter's list of constraints,
	// in order of precedence. BoundKeys go below a range or a length, and
	// ModuloKeys below a modulo.
	ConstraintKeys, BoundKeys, ModuloKeys Keys
	// IgnoresUnknownKeys says that resources and outputs may have any other key.
	IgnoresUnknownKeys bool

	ParameterTypes map[string]value.ParameterType
	// DeletionPolicies maps each accepted spelling to Delete, Retain or Snapshot.
	DeletionPolicies map[string]string
	PseudoParameters []string
	// GroupablePseudoParameters may be listed in a parameter group.
	GroupablePseudoParameters []string
	// The names of the functions that read a parameter, a resource's reference and an attribute.
	ParameterFunction, ResourceFunction, AttributeFunction string
}

// SectionNames are the names of a dialect's sections, "" for those that it lacks.
type SectionNames struct {
	Description, Parameters, Mappings, Conditions, Resources, Outputs string
}

// NewDialect completes d by taking its section names from its top-level keys.
func NewDialect(d Dialect) *Dialect {
	name := d.TopKeys.Name
	d.SectionNames = SectionNames{
		Description: name(RoleDescription),
		Parameters:  name(RoleParameters),
		Mappings:    name(RoleMappings),
		Conditions:  name(RoleConditions),
		Resources:   name(RoleResources),
		Outputs:     name(RoleOutputs),
	}
	return &d
}

var dialects = sync.OnceValue(func() []*Dialect {
	var all []*Dialect
	for _, versions := range [][]*Dialect{hotDialects(), cfnDialects()} {
		for i, older := range versions[:len(versions)-1] {
			older.Newer = versions[i+1]
		}
		all = append(all, versions...)
	}
	return all
})

// Dialects lists Heat's dialects: HOT from oldest to newest, then CloudFormation.
// The result must not be changed.
func Dialects() []*Dialect { return dialects() }

// IsNamed reports whether version is the dialect's date or one of its aliases.
func (d *Dialect) IsNamed(version string) bool {
	return version == d.Date || slices.Contains(d.Aliases, version)
}

// Since returns the first version after d of which has is true, or nil.
func (d *Dialect) Since(has func(*Dialect) bool) *Dialect {
	for d = d.Newer; d != nil && !has(d); {
		d = d.Newer
	}
	return d
}

// TypeName returns how the dialect spells a parameter type, or "".
func (d *Dialect) TypeName(parameterType value.ParameterType) string {
	for name, t := range d.ParameterTypes {
		if t == parameterType {
			return name
		}
	}
	return ""
}
