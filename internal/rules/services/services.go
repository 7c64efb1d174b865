// Package services finds what Neutron, Nova, Octavia, Cinder and Designate refuse in a stack
// that Heat accepts, and what they create although it cannot work.
//
// A rule on one value is a row of a table. The others read the topology, which links the
// stack's networks, subnets, routers and ports. All stay silent where an unknown value, or
// something that exists outside the stack, could change the answer.
package services

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/rules"
	"heat-ls/internal/rules/property"
)

// The codes that rules of several services share.
var (
	codeAdmin   = diag.Define("needs-admin", diag.Warning, "By its default policy, a service allows this only to administrators.")
	codeSetting = diag.Define("cloud-dependent", diag.Warning, "A service refuses this unless the operator has changed a setting.")
	codeUseless = diag.Define("ineffective-value", diag.Warning, "A service accepts a value that cannot do what it says.")
)

// The types that several files name.
const (
	netType         = "OS::Neutron::Net"
	providerNetType = "OS::Neutron::ProviderNet"
	subnetType      = "OS::Neutron::Subnet"
	portType        = "OS::Neutron::Port"
	routerType      = "OS::Neutron::Router"
	interfaceType   = "OS::Neutron::RouterInterface"
	gatewayType     = "OS::Neutron::RouterGateway"
	floatingIPType  = "OS::Neutron::FloatingIP"
	groupType       = "OS::Neutron::SecurityGroup"
	ruleType        = "OS::Neutron::SecurityGroupRule"
	trunkType       = "OS::Neutron::Trunk"
	serverType      = "OS::Nova::Server"
	balancerType    = "OS::Octavia::LoadBalancer"
	memberType      = "OS::Octavia::PoolMember"
	volumeType      = "OS::Cinder::Volume"
)

type field = property.Field

// checker is one run over one stack.
type checker struct {
	*property.Findings
	*topology
}

func init() { rules.Register(check) }

func check(p *rules.Pass) {
	c := &checker{&property.Findings{Pass: p}, newTopology(p)}
	for _, family := range []func(){
		c.checkRows, c.checkAdminTypes, c.checkSecurityRules, c.checkSubnets, c.checkSubnetPools, c.checkPorts, c.checkAddresses, c.checkTrunks, c.checkRouters,
		c.checkFloatingIPs, c.checkServers, c.checkVolumes, c.checkLoadBalancers, c.checkDNS, c.checkLabels, c.checkTraffic, c.checkUnusedGroups,
	} {
		if p.Cancelled() {
			return
		}
		family()
	}
	c.Flush()
}
