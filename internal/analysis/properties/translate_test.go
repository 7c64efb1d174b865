package properties

import (
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/catalog"
	"heat-ls/internal/value"
)

func TestTranslation(t *testing.T) {
	const task = "Mistral::Workflow: type: direct, tasks: [{name: a, action: b, "
	checkFindings(t, nil, []findingsCase{
		{"Neutron::Port: network_id: a", "deprecated-property network_id:"},
		{"Neutron::Port: network_id: 1.5", "wrong-type network_id"},
		{"Neutron::Port: network_id: ID_a, network: b", "property-rule network_id:"},
		{"Neutron::Port: network_id: a, network: ''", "deprecated-property network_id:"},
		{"Neutron::Port: network_id: a, network: UNSET", "warning property-rule network_id:, deprecated-property network_id:"},
		{"Neutron::Port: network_id: UNSET, network: b", "property-rule network_id:"},
		{"Neutron::Port: network_id: UNSET, network: UNSET", "deprecated-property network_id:"},
		{"Neutron::Port: network_id: a, network: FAILED", "deprecated-property network_id:"},
		{"Neutron::Port: network_id: {IF: [a, ABSENT]}, network: {IF: [ABSENT, b]}", "deprecated-property network_id:"},
		{"Neutron::Port: network_id: {IF: [a, ABSENT]}", "deprecated-property network_id:, missing-property owner:"},
		{"Neutron::Port: network: a, fixed_ips: [{subnet: b}, {subnet: b, subnet_id: c}]", "property-rule fixed_ips.1.subnet_id:"},
		{"Neutron::Port: network: a, fixed_ips: [{subnet_id: [c]}]", "deprecated-property fixed_ips.0.subnet_id:, wrong-type fixed_ips.0.subnet_id"},
		{"Nova::Server: flavor: a, image: b, networks: [{uuid: ATTR}]", "deprecated-property networks.0.uuid:"},
		{"Nova::Server: flavor: a, image: b, networks: [{uuid: ATTR, port: c, floating_ip: d}]", "deprecated-property networks.0.uuid:"},
		{"Nova::Server: flavor: a, image: b, networks: [{uuid: null}]", "deprecated-property networks.0.uuid:, property-rule networks.0:"},
		{"Heat::RandomString: sequence: unheard", "deprecated-property sequence:"},
		{"Heat::RandomString: sequence: ''", "deprecated-property sequence:, not-allowed sequence"},
		{"Heat::RandomString: sequence: digits, character_classes: []", "property-rule sequence:"},
		{"Heat::RandomString: sequence: UNSET, character_classes: []", "deprecated-property sequence:"},
		{"Neutron::Router: l3_agent_id: a, distributed: true", "deprecated-property l3_agent_id:, property-rule l3_agent_id:"},
		{"Magnum::BayModel: image: a, keypair: b, external_network: c, coe: swarm, ssh_authorized_key: d", "unknown-property ssh_authorized_key:"},
		{"Designate::Zone: name: a., type: SECONDARY, primaries: [b]", ""},
		{task + "policies: {timeout: 5, other: 1}}]", "deprecated-property tasks.0.policies:"},
		{task + "policies: ATTR}]", "deprecated-property tasks.0.policies:"},
		{task + "timeout: 4, policies: {timeout: 5}}]", "property-rule tasks.0.policies.timeout:, deprecated-property tasks.0.policies:"},
	})
}

// nest returns the properties that have v at a path, with one item in each list on the way.
func nest(schemas catalog.Schemas, path []string, v value.Value) value.Value {
	schema := schemas[path[0]]
	switch {
	case len(path) == 1:
	case schema.Item != nil:
		v = value.NewList(nest(schema.Item.Keys, path[1:], v))
	default:
		v = nest(schema.Keys, path[1:], v)
	}
	return value.NewMap(path[:1], []value.Value{v})
}

// leaf returns what the view has at a path, going into the first item of each list.
func leaf(view View, path []string) value.Value {
	v := view.Get(path[0])
	for _, name := range path[1:] {
		if v.Is(value.List) {
			v = v.Index(0)
		}
		v = field(v, name)
	}
	if v.Is(value.List) {
		return v.Index(0)
	}
	return v
}

func sample(schema *catalog.Schema) value.Value {
	return map[value.PropertyType]value.Value{
		value.StringProperty:  value.NewString("sample"),
		value.IntegerProperty: value.NewInt(7),
		value.BooleanProperty: value.NewBool(true),
		value.ListProperty:    value.NewList(value.NewString("sample")),
		value.MapProperty:     value.NewMap([]string{"count"}, []value.Value{value.NewInt(7)}),
	}[schema.Type]
}

func TestEveryTranslationOfEveryRelease(t *testing.T) {
	walked := map[string]int{}
	for _, name := range catalog.Releases() {
		c := release(t, name)
		for _, typeName := range c.TypeNames() {
			typ := c.Type(typeName)
			for _, rule := range typ.Translations {
				if !rule.Dangling && !typ.AnyProperties {
					walked[rule.Rule]++
					if problem := tryTranslation(c, typ, rule); problem != "" {
						t.Errorf("%s %s: %s %s: %s", name, typeName, rule.Rule, strings.Join(rule.Target, "."), problem)
					}
				}
			}
		}
	}
	if len(walked) != 4 {
		t.Errorf("walked %v, want all four kinds of rule", walked)
	}
}

func tryTranslation(c *catalog.Catalog, typ *catalog.Type, rule catalog.Translation) string {
	source, given := rule.Target, sample(typ.Properties.At(rule.Target...))
	switch {
	case rule.Rule == "Add":
		source, given = []string{rule.WhenTruthy}, value.NewString("sample")
	case rule.ValuePath != nil:
		source = rule.ValuePath
	case rule.ValueName != "":
		source = append(slices.Clone(rule.Target[:len(rule.Target)-1]), rule.ValueName)
	}
	given = given.Written(propertiesPlace.Key("source"))
	for _, name := range rule.CustomValuePath {
		given = value.NewMap([]string{name}, []value.Value{given})
	}
	view, _ := Check(Input{Catalog: c, TypeName: typ.Name, Type: typ, Given: nest(typ.Properties, source, given)})
	switch target := leaf(view, rule.Target); {
	case rule.Rule != "Resolve" && !leaf(view, source).Is(value.Null):
		return "the source can still be read"
	case rule.Rule == "Delete":
		return ""
	case target.Truth() != value.Yes || target.Place(ownerPlace).Path.Steps()[0].Key != "source":
		return "the target lacks the source's value or origin: " + value.Show(target)
	case rule.Rule == "Resolve" && (!target.IsUnknown() || target.Possible() != value.String):
		return "the target is not an unknown string: " + value.Show(target)
	}
	return ""
}
