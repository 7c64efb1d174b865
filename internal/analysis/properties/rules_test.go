package properties

import (
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/catalog"
	"heat-ls/internal/value"
)

func TestCommonRules(t *testing.T) {
	const (
		subnet  = "Neutron::Subnet: network: a, "
		ports   = "Neutron::SecurityGroupRule: security_group: a, "
		segment = "Neutron::Segment: network: a, network_type: vlan, physical_network: b, "
		aws     = "AWS::AutoScaling::AutoScalingGroup: AvailabilityZones: [a], "
	)
	checkFindings(t, nil, []findingsCase{
		{subnet + "name: a", "property-rule owner:"},
		{subnet + "cidrr: a", "unknown-property cidrr:"},
		{subnet + "cidr: UNSET", ""},
		{subnet + "cidr: UNSET, prefixlen: 24", "property-rule prefixlen:"},
		{subnet + "cidr: 10.0.0.0/8, subnetpool: a, prefixlen: 24", "property-rule subnetpool:"},
		{subnet + "cidr: {IF: [10.0.0.0/8, ABSENT]}, subnetpool: {IF: [ABSENT, a]}", ""},
		{subnet + "subnetpool: a, ipv6_ra_mode: slaac", "property-rule ipv6_ra_mode:"},
		{subnet + "subnetpool: a, ipv6_ra_mode: slaac, ip_version: ATTR", ""},
		{subnet + "subnetpool: a, ip_version: 6, ipv6_ra_mode: slaac, ipv6_address_mode: dhcpv6-stateful", "property-rule ipv6_address_mode"},
		{subnet + "subnetpool: a, gateway_ip: {IF: ['10.1', auto]}", "property-rule gateway_ip.IF.1"},
		{"Neutron::Subnet@2026.1: network: a, subnetpool: a, gateway_ip: auto", ""},
		{"Neutron::SecurityGroup@2026.2: stateful: false, rules: [{protocol: 112, description: a}]", ""},
		{"Neutron::ProviderNet: network_type: vxlan, segmentation_id: 5, physical_network: a", "property-rule segmentation_id:"},
		{"Neutron::ProviderNet@2024.2: network_type: vxlan, segmentation_id: 5, physical_network: a", ""},
		{"Neutron::ProviderNet@2025.1: network_type: vxlan, segmentation_id: 5, physical_network: a", "property-rule physical_network:"},
		{"Manila::ShareNetwork: nova_network: a", "warning property-rule nova_network:"},
		{ports + "port_range_min: 9, port_range_max: 8", "property-rule port_range_min"},
		{ports + "port_range_min: 9, port_range_max: 8, protocol: icmp", ""},
		{ports + "port_range_min: 9, port_range_max: 8, protocol: UNSET", ""},
		{segment + "segmentation_id: 4094", ""},
		{segment + "segmentation_id: 4095", "property-rule segmentation_id"},
		{aws + "MinSize: -1, MaxSize: 2, InstanceId: a", "property-rule MinSize"},
		{aws + "MinSize: 5, DesiredCapacity: 3, MaxSize: 1, InstanceId: a", "property-rule MinSize"},
		{aws + "MinSize: 1, MaxSize: 2", "property-rule owner:"},
		{"AWS::ElasticLoadBalancing::LoadBalancer: AvailabilityZones: [a], Listeners: [], " +
			"HealthCheck: {Target: a, HealthyThreshold: 1, UnhealthyThreshold: 1, Interval: 9, Timeout: 10}", "property-rule HealthCheck.Timeout"},
		{"Neutron::SecurityGroup: name: default", "property-rule name"},
		{"Neutron::RBACPolicy: action: access_as_external, object_type: qos_policy, object_id: a, target_tenant: b", "property-rule action"},
		{"Barbican::GenericContainer: secrets: [{name: a, ref: ID_a}, {name: b, ref: ID_b}, {name: c, ref: ID_a}]", "property-rule secrets.2.ref"},
		{"Barbican::RSAContainer: private_key_ref: UNSET, public_key_ref: UNSET", ""},
		{"Cinder::Volume: image: a", "property-rule owner:"},
		{"Cinder::Volume: image: a, size: ATTR, snapshot_id: b", "property-rule snapshot_id:"},
		{"Cinder::Volume: backup_id: a", ""},
		{"Octavia::Pool: lb_algorithm: ROUND_ROBIN, protocol: TCP, listener: a, session_persistence: {type: APP_COOKIE}", "property-rule session_persistence:"},
	})
	checkFindings(t, func(in *Input) { in.TypeName = "My::Group" }, []findingsCase{{aws + "MinSize: 1, MaxSize: 2", ""}})
}

func TestServerRules(t *testing.T) {
	const bare, server = "Nova::Server: flavor: a, ", "Nova::Server: flavor: a, image: b, "
	checkFindings(t, nil, []findingsCase{
		{bare, "property-rule owner:"},
		{bare + "imge: b", "unknown-property imge:"},
		{bare + "block_device_mapping: [{device_name: vda, volume_id: b}]", ""},
		{bare + "block_device_mapping: [{device_name: vdb, volume_id: b}]", "property-rule owner:"},
		{bare + "block_device_mapping_v2: ATTR", ""},
		{bare + "block_device_mapping_v2: [{boot_index: 0}]", "property-rule block_device_mapping_v2.0:"},
		{bare + "block_device_mapping_v2: [{volume_id: b}, {ephemeral_size: 1, ephemeral_format: ext4}]", ""},
		{"Nova::Server@2026.1: flavor: a, image: b, networks: [{network: a, floating_ip: b, port_extra_properties: {admin_state_up: true}}]", "property-rule networks.0.floating_ip:"},
		{"Nova::Server@2026.2: flavor: a, image: b, networks: [{network: a, floating_ip: b, port_extra_properties: {admin_state_up: true}}]", ""},
		{"Nova::Server@2026.2: flavor: a, image: b, networks: [{network: a, floating_ip: b}]", "property-rule networks.0.floating_ip:"},
		{server + "block_device_mapping_v2: [{volume_id: b}]", "property-rule block_device_mapping_v2.0:"},
		{server + "block_device_mapping_v2: [{volume_id: b, boot_index: -1}]", ""},
		{server + "block_device_mapping_v2: [{IF: [{volume_id: b}, ABSENT]}]", ""},
		{server + "networks: [{netwrk: a}]", "unknown-property networks.0.netwrk:"},
		{server + "networks: {IF: [[{network: a}], [{tag: b}]]}", "property-rule networks.IF.1.0:"},
		{server + "networks: [{network: a}, {port: ID_a}], security_groups: [b]", "property-rule security_groups:"},
		{server + "networks: [{IF: [{port: a}, ABSENT]}], security_groups: [b]", ""},
		{server + "networks: [{port: a}], security_groups: [{IF: [b, ABSENT]}]", ""},
		{server + "networks: [{allocate_network: auto}, {network: a}]", "property-rule networks"},
		{server + "networks: [{allocate_network: auto, tag: a}]", "property-rule networks.0.tag:"},
	})
}

func TestSpecialRules(t *testing.T) {
	const trove = "Trove::Instance: flavor: a, size: 1, users: [{name: me, password: pw, databases: [shop]}], "
	checkFindings(t, nil, []findingsCase{
		{"Nova::Quota: project: a", "property-rule owner:"},
		{"Nova::Quota: project: a, cores: 0", ""},
		{"Heat::Delay: min_wait: 3000, max_jitter: 400, jitter_multiplier: 2", "heat-limit owner:"},
		{"Heat::Delay: min_wait: 3600", ""},
		{"Heat::RandomString: length: 3, character_sequences: [{sequence: a, min: 3}]", "property-rule length"},
		{"Heat::RandomString: length: 4, character_sequences: [{sequence: a, min: 3}]", ""},
		{"Heat::SoftwareComponent: configs: [{config: a, tool: b}, {config: a, tool: b, actions: [DELETE, UPDATE]}]", "property-rule configs.1.actions.1"},
		{"Heat::SoftwareComponent: configs: [{config: a, tool: b, actions: [DELETE, DELETE]}, {config: a, tool: b}]", ""},
		{"Neutron::Net: value_specs: {mtu: 1400, name: a}", "property-rule value_specs.name:"},
		{"Neutron::Router: value_specs: {name: a}", ""},
		{trove + "databases: [{name: shops}]", "property-rule users.0.databases.0"},
		{trove + "databases: [{name: UNSET}]", ""},
		{trove, "property-rule owner:"},
	})
}

// stack has a launch configuration that the resource depends on,
// one that it does not, and three servers.
type stack struct{ t testing.TB }

func (s stack) Resource(nameOrID value.Value) (Peer, value.Answer) {
	name := nameOrID.Str() + strings.TrimPrefix(nameOrID.Symbol(), "id of ")
	switch name {
	case "":
		return Peer{}, value.Maybe
	case "linked", "loose":
		return Peer{Name: name}, value.Yes
	case "plain":
		return peer(s.t, name, "Nova::Server: flavor: a, image: b"), value.Yes
	case "raw":
		return peer(s.t, name, "Nova::Server: flavor: a, image: b, user_data_format: RAW"), value.Yes
	case "ready":
		return peer(s.t, name, "Nova::Server: flavor: a, image: b, user_data_format: SOFTWARE_CONFIG"), value.Yes
	}
	return Peer{}, value.No
}

func (s stack) DependsOn(name string) bool { return name == "linked" }

func TestRulesBeyondTheProperties(t *testing.T) {
	const group = "Heat::InstanceGroup: AvailabilityZones: [a], Size: 1, LaunchConfigurationName: "
	within := func(metadata, policy string) func(*Input) {
		return func(in *Input) {
			in.Context = &Context{Resource: stack{t}.Resource, DependsOn: stack{t}.DependsOn, Metadata: evaluated(t, metadata), UpdatePolicy: evaluated(t, policy)}
		}
	}
	checkFindings(t, within("deployments: []", "RollingUpdate: {PauseTime: PT59M60S}"), []findingsCase{
		{group + "ID_linked", ""},
		{group + "UNSET", ""},
		{group + "loose", "property-rule LaunchConfigurationName"},
		{group + "other", "property-rule LaunchConfigurationName"},
		{"Heat::AccessPolicy: AllowedResources: [loose, other]", "property-rule AllowedResources.1"},
		{"Heat::SoftwareDeployment: server: ID_plain", "warning property-rule server"},
		{"Heat::SoftwareDeployment: server: ID_raw", "property-rule server"},
		{"Heat::SoftwareDeployment: server: ID_ready", ""},
		{"Heat::SoftwareDeployment: server: other", ""},
		{"Nova::Server: flavor: a, image: b", ""},
		{"Nova::Server: flavor: a, image: b, user_data_format: SOFTWARE_CONFIG", "property-rule deployments:"},
	})
	for _, pause := range []string{"PT1H1S", "5M", "30"} {
		checkFindings(t, within("", "RollingUpdate: {PauseTime: "+pause+"}"), []findingsCase{{group + "ID_linked", "property-rule RollingUpdate.PauseTime"}})
	}
}

// hasPath reports whether a rule's path is in the schemas, with "[]" on just the lists that it enters.
func hasPath(schemas catalog.Schemas, path string) bool {
	step, rest, deeper := strings.Cut(path, ".")
	name, isList := strings.CutSuffix(step, "[]")
	schema := schemas[name]
	if schema != nil && isList {
		schema = schema.Item
	}
	if schema == nil || !deeper {
		return schema != nil
	}
	return schema.Type == value.MapProperty && (schema.Keys == nil || hasPath(schema.Keys, rest))
}

// A path may be younger than its rule, and then reads as null; but a rule must
// never demand what a release does not have.
func TestRulePathsAreInTheCatalog(t *testing.T) {
	exists := map[string]bool{}
	for _, name := range catalog.Releases() {
		c := release(t, name)
		for _, typeName := range c.TypeNames() {
			typ := c.Type(typeName)
			for _, rule := range catalog.OwnRules(typeName) {
				if typ.AnyProperties || !inRelease(rule, c) {
					continue
				}
				for i, test := range slices.Concat(rule.Terms, rule.When) {
					path := test.Path
					if strings.HasPrefix(path, ".") {
						path = rule.Each + path
					}
					has := hasPath(typ.Properties, path)
					exists[typeName+" "+path] = exists[typeName+" "+path] || has
					if !has && rule.Kind == catalog.AllPresent && i < len(rule.Terms) {
						t.Errorf("%s: a rule of %s demands %s, which it does not have", name, typeName, path)
					}
				}
			}
		}
	}
	if len(exists) == 0 {
		t.Error("no type has a rule")
	}
	for path, found := range exists {
		if !found {
			t.Errorf("no release has %s", path)
		}
	}
}
