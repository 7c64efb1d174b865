package services

import (
	"net/netip"

	"heat-ls/internal/diag"
	"heat-ls/internal/memo"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/value"
)

var codeRouter = diag.Define("refused-router", diag.Error, "Neutron refuses a router's gateway, interface or route.")

const extraRouteType = "OS::Neutron::ExtraRoute"

func init() {
	// An ExtraRouteSet uses another request, which takes host bits.
	addRows(extraRouteType, row{code: codeRouter, path: "destination", refused: hasHostBits, reason: hostBits})
}

func (c *checker) checkRouters() {
	joined, gateways := claims{}, claims{}
	spans, byRouter := map[uint64][]span{}, map[uint64][]*routerInterface{}
	var routers []uint64
	for _, i := range c.interfaces {
		router := identity(i.router)
		if byRouter[router] = append(byRouter[router], i); len(byRouter[router]) == 1 && router != 0 {
			routers = append(routers, router)
		}
		if !c.checkInterface(i) {
			continue
		}
		for _, s := range i.subnets {
			if earlier, ok := joined.rival(i.link, router, s.id); ok {
				c.Refuse(codeRouter, i.link, "the router is on that subnet already, by %q", earlier.Node.Address).Against(earlier, "the other interface")
			} else if s.prefix.Bits() > 0 {
				spans[router] = append(spans[router], spanOf(s.prefix, i.link))
			}
		}
		if i.link.Name != "subnet" {
			continue
		}
		if earlier, ok := gateways.rival(i.link, i.subnets[0].id); ok && i.link.IsSet() {
			c.Refuse(codeRouter, i.link, "%q has taken its gateway address", earlier.Node.Address).
				Advise("join a second router by a port").Against(earlier, "the other interface")
		}
	}
	for _, router := range routers {
		overlaps(spans[router], func(later, earlier span) {
			// Subnets of one network are refused before they come to a router.
			if a, b := c.subnets[later.Identity()], c.subnets[earlier.Identity()]; a == nil || b == nil || a.network != b.network {
				found := c.Refuse(codeRouter, later.field, "it overlaps the subnet that %q joins to the same router", earlier.Node.Address).Against(earlier.field, "the other interface")
				if a != nil && b != nil {
					found.With(a.cidr, "this subnet").With(b.cidr, "the other subnet")
				}
			}
		})
	}
	for _, n := range c.OfType(routerType) {
		for _, network := range property.At(n, "external_gateway_info", "network") {
			c.checkExternal(codeRouter, network)
		}
	}
	for _, n := range c.OfType(gatewayType) {
		c.checkExternal(codeRouter, property.Of(n, "network"))
	}
	c.checkRoutes(byRouter)
}

// checkInterface reports whether the interface is sound on its own.
func (c *checker) checkInterface(i *routerInterface) bool {
	if p := i.port; p != nil {
		switch {
		case p.addressless || p.isAutomatic() && c.hasNoSubnet(p.network):
			c.Refuse(codeRouter, i.link, "the port has no address").With(property.Whole(p.node), "the port")
		case len(p.ipv4Requests()) > 1:
			c.Refuse(codeRouter, i.link, "a router's port can have only one IPv4 address").With(p.requests[1].item, "a second address")
		default:
			return true
		}
		return false
	}
	if len(i.subnets) == 0 || i.subnets[0].node == nil {
		return true
	}
	s := i.subnets[0]
	switch gateway, mode := s.get("gateway_ip"), s.get("ipv6_address_mode"); {
	case gateway.Is(value.String) && gateway.IsUnset() && s.get("subnetpool").IsUnset(): // older Neutrons give a pool's subnet one regardless
		c.Refuse(codeRouter, i.link, "the subnet has no gateway address for the router to take").Advise("give it one, or join it by a port").With(gateway, "no gateway")
	case gateway.IsSet() && s.prefix.IsValid() && version(s.gateway) == s.version && !s.prefix.Contains(s.gateway):
		c.Refuse(codeRouter, i.link, "its gateway %v is outside %v", gateway.Value, s.cidr.Value).With(gateway, "the gateway").With(s.cidr, "the CIDR")
	case mode.IsSet() && s.get("ipv6_ra_mode").Is(value.Null):
		c.Refuse(codeRouter, i.link, "with ipv6_address_mode alone, the subnet expects an outside router").Advise("set its ipv6_ra_mode too").With(mode, "the mode")
	default:
		return true
	}
	return false
}

// checkExternal refuses a network of the stack where an external one is needed.
func (c *checker) checkExternal(code diag.Code, network field) {
	if n := network.Target(netType); n != nil && !c.partial && !property.InValueSpecs(n, "router:external") && len(c.OfType("OS::Neutron::RBACPolicy")) == 0 {
		c.Refuse(code, network, "it is not an external network").Advise("name one of the cloud's").With(property.Whole(n), "the network")
	}
}

// routerView is what a router's next hops are checked against.
type routerView struct {
	network
	// own has the addresses of its interfaces.
	own map[netip.Addr]field
	// complete says that it is on no other subnet.
	complete bool
}

func (c *checker) viewOf(router field, interfaces []*routerInterface) *routerView {
	view := &routerView{own: map[netip.Addr]field{}, complete: c.isInternal(router) && c.seesAll(c.looseRouters, router.Target(routerType))}
	for _, i := range interfaces {
		if i.port != nil {
			for _, r := range i.port.requests {
				view.own[r.ip()] = r.address
			}
		}
		view.complete = view.complete && len(i.subnets) > 0 && (i.port == nil || len(i.subnets) == len(i.port.requests) && i.port.listed)
		for _, s := range i.subnets {
			if view.place(s); i.port == nil && s.gateway.IsValid() && i.link.Node.Exists == value.Yes {
				view.own[s.gateway] = s.gatewaySource()
			}
		}
	}
	return view
}

func (c *checker) checkRoutes(byRouter map[uint64][]*routerInterface) {
	var views memo.Map[uint64, *routerView]
	check := func(router, hop field) {
		id, address := identity(router), addressOf(hop.Value)
		if id == 0 || !address.IsValid() {
			return
		}
		view := views.Get(id, func() *routerView { return c.viewOf(router, byRouter[id]) })
		if own, ok := view.own[address]; ok && hop.Node.Implies(own.Node) {
			c.Refuse(codeRouter, hop, "it is the router's own address").With(own, "the router's address follows from this")
		} else if view.complete && view.unplaced == 0 && len(view.containing(address)) == 0 {
			c.Refuse(codeRouter, hop, "it is in no subnet of the router").With(router, "the router")
		}
	}
	for _, n := range c.OfType(extraRouteType) {
		check(property.Of(n, "router_id"), property.Of(n, "nexthop"))
	}
	for _, n := range c.OfType("OS::Neutron::ExtraRouteSet") {
		for _, hop := range property.At(n, "routes", "*", "nexthop") {
			check(property.Of(n, "router"), hop)
		}
	}
}
