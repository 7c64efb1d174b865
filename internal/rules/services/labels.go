package services

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
)

var codeLabel = diag.Define("refused-name", diag.Error, "Neutron or Octavia refuses a name, a description or a tag.")

const (
	maxLabel  = 255
	overLabel = "it is longer than 255 characters"
)

var (
	taggedTypes = []string{netType, providerNetType, subnetType, subnetPoolType, portType, routerType}
	namedTypes  = slices.Concat(taggedTypes, []string{
		groupType, ruleType, trunkType, "OS::Neutron::AddressScope", "OS::Neutron::QoSPolicy",
		balancerType, listenerType, poolType, l7PolicyType,
	})
)

// extensionKeys are what Neutron's own extensions add to networks, subnets, ports, routers and floating IPs,
// and the keys that Heat has under another name.
var extensionKeys = strings.Fields(`admin_state_up allocation_pools allowed_address_pairs availability_zone_hints cidr description device_id device_owner
	device_profile distributed dns_domain dns_name dns_nameservers dns_publish_fixed_ip enable_default_route_bfd enable_default_route_ecmp enable_dhcp
	enable_ndp_proxy external_gateway_info extra_dhcp_opts fixed_ip_address fixed_ips flavor_id floating_ip_address floating_network_id gateway_ip ha
	hardware_offload_type hints host_routes ip_version ipv6_address_mode ipv6_ra_mode is_default mac_address mtu name network_id numa_affinity_policy port_id
	port_security_enabled prefixlen project_id propagate_uplink_status qinq qos_policy_id security_groups segment_id segments service_types shared subnet_id
	subnetpool_id tags tenant_id trusted use_default_subnetpool vlan_transparent`)

// isVendorKey recognises the keys that are no slip for one of those.
var isVendorKey = lazily(`:|^[A-Z_]+$`)

func init() {
	for _, name := range namedTypes {
		addRows(name,
			row{code: codeLabel, path: "name", refused: longerThan(maxLabel), reason: overLabel},
			row{code: codeLabel, path: "description", refused: longerThan(maxLabel), reason: overLabel})
	}
	for _, name := range taggedTypes {
		addRows(name, row{code: codeLabel, path: "tags.*", refused: longerThan(maxLabel), reason: overLabel})
	}
	addRows(groupType, row{code: codeLabel, path: "name", reason: "every project has its own default group",
		refused: text(func(name string) bool { return name != "default" && strings.EqualFold(name, "default") })}) // Heat refuses "default" itself
}

func (c *checker) checkLabels() {
	for _, n := range c.OfType(taggedTypes...) {
		for _, tags := range property.At(n, "tags") {
			c.checkRepeats(codeLabel, tags)
		}
	}
	for _, n := range c.OfType(netType, subnetType, portType, routerType, floatingIPType) {
		for _, spec := range property.At(n, "value_specs", "*") {
			if !isVendorKey(spec.Name) && !slices.Contains(extensionKeys, spec.Name) {
				found := c.Refuse(codeSetting, spec, "it is unknown, unless an extension of your cloud adds it").Of("the key %q", spec.Name)
				if near := diag.NearMiss(spec.Name, extensionKeys); near != "" {
					found.Advise("did you mean %q?", near)
				}
			}
		}
	}
}
