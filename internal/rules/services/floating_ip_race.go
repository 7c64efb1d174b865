package services

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
)

var codeFloatingIPRace = diag.Define("floating-ip-race", diag.Warning, "A floating IP may be attached before its subnet is joined to the router.")

// checkFloatingOrder finds a floating IP that nothing orders after the router interface
// of its port's subnet. Neutron refuses the address if it comes first.
func (c *checker) checkFloatingOrder(b binding) {
	address := b.at.Node
	if len(c.gateways) > 0 || address.Type == serverType { // Heat makes addresses wait for a RouterGateway, and that for the interfaces
		return
	}
	subnets, _ := c.ipv4Subnets(b.port)
	var missed *stack.Node
	for _, s := range subnets {
		for _, i := range s.interfaces {
			uplink := i.link.Node
			if address.WaitsFor(uplink) || isOrderedByHeat(address, b.port.node, uplink) {
				return
			}
			if missed == nil && together(address, uplink) {
				missed = uplink
			}
		}
	}
	if missed == nil {
		return
	}
	// The order can only be written in the template where the two part ways.
	own, other := address.Lineage(), missed.Lineage()
	for len(own) > 1 && len(other) > 1 && own[0] == other[0] {
		own, other = own[1:], other[1:]
	}
	waiter := diag.Textf("it")
	if own[0] != address {
		waiter = diag.Textf("%q", own[0].Name)
	}
	c.Add(codeFloatingIPRace, property.Whole(own[0]), "%q may be created before %q joins its subnet to the router, and then fails", address.Name, missed.Name).
		Advise("make %s depend on %q", waiter, other[0].Name).With(property.Whole(missed), "the router interface")
}

// isOrderedByHeat reports whether Heat adds the order by itself, which it does for a Port of the same template.
// For an association or a forwarded port, it finds the subnet only in the port's fixed_ips.
func isOrderedByHeat(address, port, uplink *stack.Node) bool {
	return port.Type == portType && address.Parent == port.Parent && address.Parent == uplink.Parent && (address.Type == floatingIPType || port.Has("fixed_ips"))
}
