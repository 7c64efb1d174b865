package services

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/memo"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/value"
)

var codeFloatingIP = diag.Define("refused-floating-ip", diag.Error, "Neutron refuses a floating IP, or cannot lead it to its port.")

const (
	associationType = "OS::Neutron::FloatingIPAssociation"
	portForwardType = "OS::Neutron::FloatingIPPortForward"
)

func init() {
	addRows(floatingIPType, row{code: codeSetting, path: "dns_domain", refused: truthy, when: beside("dns_name", empty),
		reason: "with an external_dns_driver it needs a dns_name"})
}

// binding leads a floating IP to a port.
type binding struct {
	// at is the value that names the port, or a server's floating_ip.
	at, fixed field
	floating  value.Value
	// port is nil unless the stack makes it. PortID identifies it in either case.
	port   *port
	portID uint64
}

func (c *checker) bindings() []binding {
	var all []binding
	add := func(id, fixed field, floating value.Value) {
		if !id.IsUnset() {
			all = append(all, binding{id, fixed, floating, c.portAt(id), identity(id)})
		}
	}
	for _, n := range c.OfType(floatingIPType) {
		add(property.Of(n, "port_id"), property.Of(n, "fixed_ip_address"), n.Reference())
	}
	for _, n := range c.OfType(associationType) {
		add(property.Of(n, "port_id"), property.Of(n, "fixed_ip_address"), n.Property("floatingip_id"))
	}
	for _, n := range c.OfType(serverType) {
		for _, floating := range property.At(n, "networks", "*", "floating_ip") {
			if !floating.IsSet() {
				continue
			}
			b := binding{floating, floating.Beside("fixed_ip"), floating.Value, c.portAt(floating.Beside("port")), identity(floating.Beside("port"))}
			for _, p := range c.portsOf[n] {
				if subnet := identity(floating.Beside("subnet")); len(p.requests) == 1 && subnet != 0 && identity(p.requests[0].link) == subnet {
					b.port = p
				}
			}
			all = append(all, b)
		}
	}
	return all
}

func (c *checker) checkFloatingIPs() {
	var routings memo.Map[subnetList, routing]
	for _, n := range c.OfType(floatingIPType) {
		c.checkExternal(codeFloatingIP, property.Of(n, "floating_network"))
	}
	all, uses := c.bindings(), map[uint64]int{}
	for _, b := range all {
		uses[b.floating.Identity()]++
	}
	addresses, bound := claims{}, claims{}
	for _, b := range all {
		if b.port != nil && c.checkFixedAddress(b) && c.checkRouted(b, &routings) {
			c.checkFloatingOrder(b)
			c.checkIngress(b)
		}
		floating := b.at.Node.Referent(b.floating)
		if earlier, ok := bound.rival(b.at, b.floating.Identity()); ok && b.port != nil && c.portAt(earlier) != nil && c.portAt(earlier) != b.port && b.floating.Truth() == value.Yes {
			c.Add(codeUseless, b.at, "%q binds the same floating IP, and only the later of the two holds", earlier.Node.Address).With(earlier, "the other port")
		} else if floating != nil && floating.Type == floatingIPType && !floating.External && uses[b.floating.Identity()] == 1 {
			fixed := b.fixed.Identity()
			if b.port != nil && b.port.listed && len(b.port.requests) <= 1 {
				fixed = 1
			}
			if earlier, ok := addresses.rival(b.at, b.portID, fixed, identity(property.Of(floating, "floating_network"))); ok && b.at.IsSet() {
				c.Refuse(codeFloatingIP, b.at, "%q gives that address a floating IP of the same network", earlier.Node.Address).By("Neutron").Against(earlier, "the other floating IP")
			}
		}
	}
	for _, n := range c.OfType(portForwardType) {
		id := property.Of(n, "internal_port")
		if b := (binding{at: id, port: c.portAt(id)}); b.port != nil {
			c.checkFloatingOrder(b)
		}
	}
}

// checkFixedAddress reports whether the port may have the one IPv4 address that the floating IP needs.
func (c *checker) checkFixedAddress(b binding) bool {
	p, fixed := b.port, addressOf(b.fixed.Value)
	subnets, all := c.ipv4Subnets(p)
	mayBeFixed := func(r request) bool { return !r.ip().IsValid() || r.ip() == fixed }
	chosenByNeutron := p.listed && !slices.ContainsFunc(p.requests, func(r request) bool { return !r.address.IsUnset() })
	mayHoldFixed := func(s *subnet) bool {
		if chosenByNeutron && len(s.pools) > 0 && s.get("allocation_pools").Known() {
			return s.allocates(fixed)
		}
		return !s.prefix.IsValid() || s.prefix.Contains(fixed)
	}
	var found *property.Finding
	switch {
	case all && len(subnets) == 0:
		found = c.Refuse(codeFloatingIP, b.at, "the port has no IPv4 address")
	case len(p.ipv4Requests()) > 1 && b.fixed.IsUnset():
		found = c.Refuse(codeFloatingIP, b.at, "the port has several IPv4 addresses").Advise("choose one with fixed_ip_address")
	case fixed.IsValid() && b.at.Node.Type != serverType &&
		(p.listed && len(p.requests) > 0 && !slices.ContainsFunc(p.requests, mayBeFixed) || all && !slices.ContainsFunc(subnets, mayHoldFixed)):
		found = c.Refuse(codeFloatingIP, b.fixed, "the port has no such address")
	default:
		return true
	}
	found.By("Neutron").With(property.Whole(p.node), "the port")
	return false
}

// checkRouted reports whether a router may join the port's subnet to an external network.
func (c *checker) checkRouted(b binding, routings *memo.Map[subnetList, routing]) bool {
	subnets, all := c.ipv4Subnets(b.port)
	if fixed := addressOf(b.fixed.Value); fixed.IsValid() && len(b.port.network.containing(fixed)) > 0 {
		subnets = b.port.network.containing(fixed)
	}
	if !all || len(subnets) == 0 {
		return true
	}
	// Most ports may take any subnet of their network, and so share one list.
	routed := routings.Get(subnetList{&subnets[0], len(subnets)}, func() routing { return c.routingOf(subnets) })
	switch internal := routed.internal; {
	case routed.mayLeadOut:
		return true
	case internal == nil:
		c.Refuse(codeFloatingIP, b.at, "no router is on the port's subnet, %q", subnets[0].node.Address).By("Neutron").
			Advise("add an OS::Neutron::RouterInterface").With(property.Whole(subnets[0].node), "the subnet")
	default:
		router := internal.router.Target(routerType)
		c.Refuse(codeFloatingIP, b.at, "the router of the port's subnet, %q, has no external gateway", router.Address).By("Neutron").
			Advise("give it external_gateway_info").With(property.Whole(router), "the router")
	}
	return false
}

type subnetList struct {
	first **subnet
	count int
}

// routing says whether a router may lead out of some subnets, and else has an interface of one that does not.
type routing struct {
	mayLeadOut bool
	internal   *routerInterface
}

func (t *topology) routingOf(subnets []*subnet) (r routing) {
	for _, s := range subnets {
		if s.node == nil || !t.hasAllInterfaces(s) {
			return routing{mayLeadOut: true}
		}
		for _, r.internal = range s.interfaces {
			if !t.isInternal(r.internal.router) {
				return routing{mayLeadOut: true}
			}
		}
	}
	return r
}
