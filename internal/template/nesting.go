package template

import (
	"strconv"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// The built-in types that nest others.
const (
	ResourceGroup    = "OS::Heat::ResourceGroup"
	ResourceChain    = "OS::Heat::ResourceChain"
	AutoScalingGroup = "OS::Heat::AutoScalingGroup"
	RemoteStack      = "OS::Heat::Stack"
)

const (
	// ReferenceOutput is the output that Heat takes for a nested stack's own reference.
	ReferenceOutput = "OS::stack_id"
	// MemberPrefix starts an attribute that reaches into a group or a nested stack.
	MemberPrefix = "resource."
)

// Nesting says how a built-in type nests others. One of Definition, Types,
// Template and MemberType is set.
type Nesting struct {
	Type string
	// Definition is the property that holds a type and its properties.
	Definition string
	// Types is the property that lists types, and Template the one that reads a file.
	// Properties is the one that holds what they are given.
	Types, Template, Properties string
	// MemberType is that of a member for each of the resource's servers, or if it scales, for each that it launches.
	MemberType string
	// Scaling is set for a group whose size changes, and whose members have random names.
	Scaling *Scaling

	// Gathers are the attributes that a member's attribute follows.
	Gathers []string
	// Forwards says that a member's attribute may also be read directly.
	Forwards bool
}

// Scaling names the properties that size a group. Without the desired size it starts at the least.
type Scaling struct {
	Desired, Min, Max string
	// RollingPolicy is the key in update_policy of a group that has a launch configuration.
	RollingPolicy string
}

// Nestings lists every built-in type that nests others.
var Nestings = []Nesting{
	{Type: ResourceGroup, Definition: "resource_def", Gathers: []string{"attributes"}, Forwards: true},
	{Type: ResourceChain, Types: "resources", Properties: "resource_properties", Gathers: []string{"attributes"}, Forwards: true},
	{Type: AutoScalingGroup, Definition: "resource", Gathers: []string{"outputs", "outputs_list"}, Scaling: &Scaling{"desired_capacity", "min_size", "max_size", ""}},
	{Type: "OS::Heat::InstanceGroup", MemberType: "AWS::EC2::Instance", Scaling: &Scaling{"Size", "Size", "Size", "RollingUpdate"}},
	{Type: "AWS::AutoScaling::AutoScalingGroup", MemberType: "AWS::EC2::Instance", Scaling: &Scaling{"DesiredCapacity", "MinSize", "MaxSize", "AutoScalingRollingUpdate"}},
	{Type: RemoteStack, Template: "template", Properties: "parameters", Gathers: []string{"outputs"}},
	{Type: "OS::Heat::SoftwareDeploymentGroup", MemberType: "OS::Heat::SoftwareDeployment"},
	{Type: "OS::Heat::SoftwareDeployments", MemberType: "OS::Heat::SoftwareDeployment"},
	{Type: "OS::Heat::StructuredDeploymentGroup", MemberType: "OS::Heat::StructuredDeployment"},
	{Type: "OS::Heat::StructuredDeployments", MemberType: "OS::Heat::StructuredDeployment"},
}

// NestingOf returns how a built-in type nests others, or nil if it does not.
func NestingOf(typeName string) *Nesting {
	for i := range Nestings {
		if Nestings[i].Type == typeName {
			return &Nestings[i]
		}
	}
	return nil
}

// Part is a node, which may be nil, and its place.
type Part struct {
	Node  *syntax.Node
	Place syntax.Place
}

// Key returns the part under a key.
func (p Part) Key(name string) Part { return Part{p.Node.Get(name), p.Place.Key(name)} }

// Written finds in a resource's properties what names its members' types, and what
// they are given. For Types, that is a list or a call.
func (n *Nesting) Written(properties Part) (types, given Part) {
	switch {
	case properties.Node.Get(n.Definition+n.Types+n.Template) == nil:
		return Part{}, Part{}
	case n.Definition != "":
		return properties.Key(n.Definition).Key("type"), properties.Key(n.Definition).Key("properties")
	case n.Template != "":
		return properties.Key(n.Template).Key("get_file"), properties.Key(n.Properties)
	default:
		return properties.Key(n.Types), properties.Key(n.Properties)
	}
}

// RemovedMembers lists, sorted, the numbers in a ResourceGroup's removal_policies.
// Any other name matches no member of a new group.
func RemovedMembers(policies value.Value) (removed []int) {
	for _, policy := range policies.Items() {
		for _, item := range policy.Field("resource_list").Items() {
			name, _ := value.Text(item)
			if number, err := strconv.Atoi(name); err == nil && number >= 0 && strconv.Itoa(number) == name {
				removed = append(removed, number)
			}
		}
	}
	return lists.SortedSet(removed)
}
