package catalog

import (
	"cmp"
	"strings"
	"sync"

	"heat-ls/internal/value"
)

// AttributeShape describes what is inside an attribute, or returns nil if that
// is not recorded. Item describes a list's items, or the values of a map whose
// keys are free. Keys is set only where no other key occurs; where a cloud's
// extensions add more, the usual ones are in CommonKeys.
func AttributeShape(typeName, attribute string) *Schema { return shapes()[typeName][attribute] }

// AttributeAt returns what is known of the value at a path, which starts with an
// attribute's name, or nil. A step that is computed is "".
func (t *Type) AttributeAt(path []string) *Schema {
	declared := t.Attributes[path[0]]
	if declared == nil {
		return nil
	}
	shape := cmp.Or(AttributeShape(t.Name, path[0]), &Schema{Type: declared.Type})
	for _, step := range path[1:] {
		if _, isIndex := value.ParseInt(step); shape == nil || shape.Type == value.ListProperty && !isIndex && step != "" {
			return nil
		}
		shape = shape.Below(step)
	}
	return shape
}

// Below takes one step into an attribute's shape, which may be nil. It gives nil for what is not recorded.
func (s *Schema) Below(step string) *Schema {
	if s == nil {
		return nil
	}
	return cmp.Or(s.Keys[step], s.CommonKeys[step], s.Item)
}

func listOf(item *Schema) *Schema    { return &Schema{Type: value.ListProperty, Item: item} }
func mapOf(item *Schema) *Schema     { return &Schema{Type: value.MapProperty, Item: item} }
func closedMap(keys Schemas) *Schema { return &Schema{Type: value.MapProperty, Keys: keys} }
func openMap(keys Schemas) *Schema   { return &Schema{Type: value.MapProperty, CommonKeys: keys} }

// withTexts adds keys that hold strings.
func withTexts(names string, keys Schemas) Schemas {
	for name := range strings.FieldsSeq(names) {
		keys[name] = &Schema{Type: value.StringProperty}
	}
	return keys
}

var shapes = sync.OnceValue(func() map[string]Schemas {
	var (
		text    = &Schema{Type: value.StringProperty}
		integer = &Schema{Type: value.IntegerProperty}
		boolean = &Schema{Type: value.BooleanProperty}
		texts   = listOf(text)

		fixedIPs   = listOf(closedMap(withTexts("ip_address subnet_id", Schemas{})))
		pools      = listOf(closedMap(withTexts("start end", Schemas{})))
		routes     = listOf(closedMap(withTexts("destination nexthop", Schemas{})))
		references = listOf(closedMap(Schemas{"id": text}))
		segments   = listOf(openMap(withTexts("id name network_id network_type physical_network", Schemas{"segmentation_id": integer})))

		subnets = listOf(openMap(withTexts(
			"id name description cidr gateway_ip network_id project_id tenant_id subnetpool_id ipv6_address_mode ipv6_ra_mode",
			Schemas{
				"allocation_pools": pools, "dns_nameservers": texts, "enable_dhcp": boolean,
				"host_routes": routes, "ip_version": integer, "tags": texts,
			})))
		network = openMap(withTexts("id name description status dns_domain project_id tenant_id", Schemas{
			"admin_state_up": boolean, "mtu": integer, "port_security_enabled": boolean,
			"router:external": boolean, "shared": boolean, "subnets": texts, "tags": texts,
		}))
		address = closedMap(withTexts("addr port OS-EXT-IPS:type OS-EXT-IPS-MAC:mac_addr", Schemas{
			"version": integer, "subnets": subnets, "network": network,
		}))
	)
	return map[string]Schemas{
		"OS::Neutron::Port": {
			"fixed_ips": fixedIPs, "subnets": subnets, "network": network, "security_groups": texts,
			"allowed_address_pairs": listOf(openMap(withTexts("ip_address mac_address", Schemas{}))),
			"dns_assignment":        listOf(closedMap(withTexts("fqdn hostname ip_address", Schemas{}))),
		},
		"OS::Neutron::Subnet":      {"allocation_pools": pools, "host_routes": routes, "dns_nameservers": texts},
		"OS::Neutron::Net":         {"subnets": texts, "segments": segments},
		"OS::Neutron::ProviderNet": {"subnets": texts, "segments": segments},
		"OS::Neutron::Router": {
			"external_gateway_info": closedMap(withTexts("network_id qos_policy_id", Schemas{"enable_snat": boolean, "external_fixed_ips": fixedIPs})),
		},
		"OS::Nova::Server": {
			"networks": mapOf(texts), "addresses": mapOf(listOf(address)), "tags": texts,
			"console_urls": openMap(withTexts("novnc xvpvnc spice-html5 rdp-html5 serial webmks", Schemas{})),
		},
		"OS::Cinder::Volume": {
			"attachments_list": listOf(openMap(withTexts("id attachment_id attached_at device host_name server_id volume_id", Schemas{}))),
			"metadata_values":  mapOf(text),
		},
		"OS::Octavia::LoadBalancer":  {"pools": references},
		"OS::Octavia::Listener":      {"loadbalancers": references},
		"OS::Octavia::Pool":          {"listeners": references, "members": references},
		"OS::Octavia::HealthMonitor": {"pools": references},
		"OS::Heat::SoftwareDeploymentGroup": {
			"deploy_stdouts": mapOf(text), "deploy_stderrs": mapOf(text), "deploy_status_codes": mapOf(integer),
		},
	}
})
