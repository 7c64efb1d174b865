// Package catalog holds facts about the resource types of each OpenStack release.
package catalog

import (
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Status is how far Heat still supports something.
type Status string

// The statuses. The zero Status means supported.
const (
	Deprecated  Status = "DEPRECATED"
	Hidden      Status = "HIDDEN"
	Unsupported Status = "UNSUPPORTED"
)

// Support is a status, the Heat version since which it holds, and the type to use instead.
type Support struct {
	Status     Status
	Version    string
	Substitute string
	// InPlace says that Heat itself names the substitute, and so changes to it without a replacement.
	InPlace bool
}

// Type is a resource type. It is immutable.
type Type struct {
	Name         string
	Support      Support
	Properties   Schemas
	UpdatePolicy Schemas
	Attributes   map[string]*Attribute
	// DynamicAttributes, when set, says which names beyond Attributes Heat accepts.
	DynamicAttributes string `json:"dynamic_attributes"`
	// AnyProperties marks OS::Heat::None and retired types.
	AnyProperties  bool `json:"any_properties"`
	SnapshotPolicy bool `json:"snapshot_policy"`
	Translations   []Translation
	// Unavailable marks a built-in type that the user's own cloud lacks.
	Unavailable bool
	// Vendor marks a type known only from a cloud's API, which does not tell of
	// hidden properties, translation rules or an update policy.
	Vendor bool
	// Description is the cloud's own text, in a catalog made from a Cloud.
	Description string
}

// IsRetired reports whether Heat keeps the type only as a stub that creates nothing.
// What is hidden and still works is called deprecated.
func (t *Type) IsRetired() bool { return t.AnyProperties && t.Name != "OS::Heat::None" }

// Attribute is what get_attr can read from a resource.
type Attribute struct {
	// Type is as declared, which Heat does not enforce. It may be empty.
	Type    value.PropertyType
	Support Support
	// Description is the cloud's own text, in a catalog made from a Cloud.
	Description string
}

// Schemas are the properties of a type, or the keys of a map, by name.
type Schemas map[string]*Schema

// Schema describes one property, key or list item.
type Schema struct {
	Type     value.PropertyType
	Required bool
	// Default is null when there is none.
	Default         value.Value
	Constraints     []value.Constraint
	UpdateAllowed   bool `json:"update_allowed"`
	Immutable       bool
	NotImplemented  bool
	AllowConversion bool `json:"allow_conversion"`
	Support         Support
	Keys            Schemas
	Item            *Schema
	// ReplacedBy is the path to use instead of a deprecated or hidden property.
	ReplacedBy []string `json:"replaced_by"`
	// Declared is the parameter that a nested template's property is made from.
	Declared syntax.Place
	// Secret marks a property made from a hidden parameter.
	Secret bool
	// Description is the cloud's own text, in a catalog made from a Cloud.
	Description string
	// CommonKeys, in an attribute's shape, are the usual keys of a map that may have others.
	CommonKeys Schemas
}

// Translation is a rule that rewrites properties as they are read.
type Translation struct {
	// Rule is Add, Replace, Resolve or Delete.
	Rule string
	// Target skips list indexes, as do the other paths.
	Target []string `json:"translation_path"`
	// The source is one of ValuePath (from the top), ValueName (a sibling of the
	// target) and Value. CustomValuePath leads further into it.
	ValuePath       []string `json:"value_path"`
	ValueName       string   `json:"value_name"`
	CustomValuePath []string `json:"custom_value_path"`
	// Value may hold {"$property": name}, which stands for that property's value.
	Value value.Value
	// WhenTruthy names a property without which the rule does not exist.
	WhenTruthy string `json:"when_truthy"`
	// Dangling marks a rule whose target is not in the type's schema.
	Dangling bool
}

// IsOld reports whether Heat has deprecated the thing, or hides it.
func (s Support) IsOld() bool { return s.Status == Deprecated || s.Status == Hidden }
