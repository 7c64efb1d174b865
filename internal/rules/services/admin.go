package services

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
)

// forAdmins words a refusal by a service's default policy.
func forAdmins(policy string) string {
	return "by default, the policy " + policy + " allows it only to administrators"
}

func init() {
	addRows(routerType,
		row{code: codeAdmin, path: "external_gateway_info.enable_snat", refused: anything,
			reason: forAdmins("create_router:external_gateway_info:enable_snat"), advice: "leave it out, which enables SNAT"},
		row{code: codeAdmin, path: "external_gateway_info.external_fixed_ips.*.ip_address", refused: truthy,
			reason: forAdmins("create_router:external_gateway_info:external_fixed_ips")},
		row{code: codeAdmin, path: "ha", refused: anything, reason: forAdmins("create_router:ha")},
		row{code: codeAdmin, path: "distributed", refused: anything, reason: forAdmins("create_router:distributed")},
	)
	addRows(netType, row{code: codeAdmin, path: "shared", refused: truthy, reason: forAdmins("create_network:shared")})
	addRows(floatingIPType, row{code: codeAdmin, path: "floating_ip_address", refused: truthy, reason: forAdmins("create_floatingip:floating_ip_address")})
	addRows(serverType, row{code: codeAdmin, path: "availability_zone", refused: like(`:+[^:]`), reason: forAdmins("os_compute_api:servers:create:forced_host")})
}

// checkAdminTypes gives hints: who writes such a type mostly means an administrator to make it.
func (c *checker) checkAdminTypes() {
	for _, n := range c.OfType(providerNetType) {
		c.Refuse(codeAdmin, property.Whole(n), "%s", forAdmins("create_network:provider:network_type")).Severity = diag.Hint
	}
	for _, n := range c.OfType("OS::Neutron::QoSPolicy") {
		c.Refuse(codeAdmin, property.Whole(n), "%s", forAdmins("create_policy")).Severity = diag.Hint
	}
}
