package services

import (
	"net/netip"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

var codeSubnet = diag.Define("refused-subnet", diag.Error, "Neutron refuses a subnet or a subnet pool.")

const subnetPoolType = "OS::Neutron::SubnetPool"

var isAutoconfigured = oneOf("slaac", "dhcpv6-stateless")

func init() {
	withDHCP := func(f field) bool { return f.Beside("enable_dhcp").IsSet() && prefixOf(f.Value).Bits() > 0 }
	withoutDHCP := func(f field) bool { // Heat itself refuses a mode for IPv4
		return isFalse(f.Beside("enable_dhcp")) && value.Equal(f.Beside("ip_version").Value, value.NewInt(4)) != value.Yes
	}
	prefix := func(refused func(netip.Prefix) bool) func(value.Value) bool {
		return func(v value.Value) bool { return prefixOf(v).IsValid() && refused(prefixOf(v).Masked()) }
	}
	loopback := prefix(func(p netip.Prefix) bool { return p.Addr().IsLoopback() && lastOf(p).IsLoopback() })
	addRows(subnetType,
		row{code: codeSubnet, path: "cidr", refused: prefix(func(p netip.Prefix) bool { return p.Bits() == 0 }), reason: "a subnet cannot hold every address"},
		row{code: codeSubnet, path: "cidr", refused: prefix(func(p netip.Prefix) bool { return p.Addr().BitLen()-p.Bits() < 2 }), when: withDHCP,
			reason: "it is too small for DHCP", advice: "widen it, or set enable_dhcp: false"},
		row{code: codeSubnet, path: "cidr", refused: loopback, when: withDHCP, reason: "DHCP cannot serve loopback addresses"},
		row{code: codeSubnet, path: "cidr", refused: prefix(func(p netip.Prefix) bool { return p.Addr().IsMulticast() && lastOf(p).IsMulticast() }), when: withDHCP,
			reason: "DHCP cannot serve multicast addresses"},
		row{code: codeSubnet, path: "cidr", refused: prefix(func(p netip.Prefix) bool { return p.Addr() == netip.IPv4Unspecified() }), when: withDHCP,
			reason: "DHCP cannot serve a subnet that starts at 0.0.0.0"},
		row{code: codeSubnet, path: "gateway_ip", refused: oneOf("~"), reason: "it is text, and no address", advice: "for no gateway, write null"},
		row{code: codeSubnet, path: "dns_nameservers.*", refused: func(v value.Value) bool { return v.Is(value.String) && !addressOf(v).IsValid() },
			reason: "each item must be one IP address, with nothing around it"},
		row{code: codeSubnet, path: "host_routes.*.destination", refused: hasHostBits, reason: hostBits},
		row{code: codeSubnet, path: "host_routes.*.destination", refused: loopback, reason: "loopback addresses cannot be routed"},
		row{code: codeSubnet, path: "ipv6_ra_mode", refused: truthy, when: withoutDHCP, reason: "an IPv6 mode needs enable_dhcp"},
		row{code: codeSubnet, path: "ipv6_address_mode", refused: truthy, when: func(f field) bool { return withoutDHCP(f) && !f.Beside("ipv6_ra_mode").IsSet() },
			reason: "an IPv6 mode needs enable_dhcp"},
		row{code: codeSubnet, path: "allocation_pools", refused: truthy, when: func(f field) bool { return f.Beside("subnetpool").IsSet() && f.Beside("cidr").IsUnset() },
			reason: "a subnet from a subnetpool has no CIDR yet to place them in"},
		row{code: codeSetting, path: "dns_nameservers", refused: moreThan(5), reason: "it has over 5 items, the default of max_dns_nameservers"},
		row{code: codeSetting, path: "host_routes", refused: moreThan(20), reason: "it has over 20 items, the default of max_subnet_host_routes"},
	)
}

const hostBits = "a route's destination must be the first address of its network"

func (s *subnet) read(n *stack.Node) {
	s.node, s.cidr = n, property.Of(n, "cidr")
	s.prefix = prefixOf(s.cidr.Value).Masked()
	if s.version = version(s.prefix.Addr()); s.version == 0 && property.Of(n, "subnetpool").IsUnset() {
		declared, _ := property.Of(n, "ip_version").Int()
		s.version = int(declared)
	}
	switch gateway := s.get("gateway_ip"); {
	case !gateway.Is(value.Null) && gateway.Str() != "auto":
		s.gateway = addressOf(gateway.Value)
	case s.version == 4:
		s.gateway = s.prefix.Addr().Next()
	default:
		s.gateway = s.prefix.Addr()
	}
	for _, item := range s.get("allocation_pools").List() {
		if pool := (span{addressOf(item.Key("start").Value), addressOf(item.Key("end").Value), item}); pool.first.IsValid() && pool.last.IsValid() {
			s.pools = append(s.pools, pool)
		}
	}
}

func (s *subnet) get(name string) field { return property.Of(s.node, name) }

// gatewaySource is the value that the gateway follows from.
func (s *subnet) gatewaySource() field {
	if written := s.get("gateway_ip"); addressOf(written.Value).IsValid() {
		return written
	}
	return s.cidr
}

func (s *subnet) isAutoconfigured() bool {
	return isAutoconfigured(s.get("ipv6_ra_mode").Value) || isAutoconfigured(s.get("ipv6_address_mode").Value)
}

func (c *checker) checkSubnets() {
	for _, s := range c.ownSubnets {
		if c.checkVersions(s) && s.prefix.IsValid() {
			c.checkGateway(s)
			c.checkAllocationPools(s)
			if s.version == 6 && s.prefix.Bits() != 64 && s.isAutoconfigured() {
				c.Refuse(codeSubnet, s.cidr, "slaac and dhcpv6-stateless need a /64")
			}
		}
		for _, list := range []string{"dns_nameservers", "host_routes"} {
			c.checkRepeats(codeSubnet, s.get(list))
		}
		if s == s.network.subnets[0] {
			c.checkNeighbours(s.network)
		}
	}
}

// checkVersions reports whether all the subnet's addresses are of its ip_version.
func (c *checker) checkVersions(s *subnet) bool {
	declared := s.get("ip_version")
	want, known := declared.Int()
	if !known || !s.get("subnetpool").IsUnset() {
		return true
	}
	addresses := slices.Concat([]field{s.cidr, s.get("gateway_ip")}, property.At(s.node, "dns_nameservers", "*"),
		property.At(s.node, "host_routes", "*", "destination"), property.At(s.node, "host_routes", "*", "nexthop"))
	for _, f := range addresses {
		if v := versionOf(f.Value); v != 0 && v != int(want) {
			found := c.Refuse(codeSubnet, f, "it is IPv%d, and the subnet's ip_version is %v", v, declared.Value).With(declared, "the version")
			if f.Name == "cidr" {
				found.Advise("set ip_version: %d", v)
			}
			return false
		}
	}
	return true
}

func (c *checker) checkGateway(s *subnet) {
	written := s.get("gateway_ip")
	switch outside := s.gateway.IsValid() && !s.prefix.Contains(s.gateway); {
	case s.prefix.Bits() == 0:
	case !addressOf(written.Value).IsValid():
		if s.prefix.Bits() == 31 && s.gateway.Is4() && isFalse(s.get("enable_dhcp")) {
			c.Refuse(codeSubnet, s.cidr, "it has no room for a gateway").Advise("set gateway_ip: null")
		}
	case isEdge(s.prefix, s.gateway):
		c.Refuse(codeSubnet, written, "it is the first or last address of %v", s.cidr.Value).With(s.cidr, "the CIDR")
	case outside && !s.gateway.IsLinkLocalUnicast() && len(s.interfaces) == 0:
		c.Add(codeUseless, written, "the gateway %v is outside %v, so servers cannot reach it", written.Value, s.cidr.Value).With(s.cidr, "the CIDR")
	}
	for _, hop := range property.At(s.node, "host_routes", "*", "nexthop") {
		if address := addressOf(hop.Value); address.IsGlobalUnicast() && len(s.network.containing(address)) == 0 && s.network.unplaced == 0 {
			c.Add(codeUseless, hop, "the next hop %v is outside %v, so servers cannot reach it", hop.Value, s.cidr.Value).With(s.cidr, "the CIDR")
		}
	}
}

// usable gives the addresses that an allocation pool may hold.
func (s *subnet) usable() span {
	all := spanOf(s.prefix, s.cidr)
	if s.version == 6 {
		all.first = all.first.Next()
	} else if s.prefix.Bits() <= 30 {
		all.first, all.last = all.first.Next(), all.last.Prev()
	}
	return all
}

func (c *checker) checkAllocationPools(s *subnet) {
	usable, from := s.usable(), s.gatewaySource()
	var sound []span
	for _, pool := range s.pools {
		start, end := pool.Key("start"), pool.Key("end")
		switch {
		case !usable.holds(pool.first) || !usable.holds(pool.last):
			if !usable.holds(pool.first) {
				end = start
			}
			c.Refuse(codeSubnet, end, "a pool in %v must lie between %s and %s", s.cidr.Value, shown(usable.first, s.cidr), shown(usable.last, s.cidr)).With(s.cidr, "the CIDR")
		case pool.last.Less(pool.first):
			c.Refuse(codeSubnet, start, "it is above the pool's end, %v", end.Value).With(end, "the end")
		case s.gateway.IsValid() && pool.holds(s.gateway):
			if pool.last == s.gateway {
				start = end
			}
			c.Refuse(codeSubnet, start, "the pool holds the subnet's gateway, %s", shown(s.gateway, from)).With(from, "the gateway follows from this").With(pool.Key("end"), "the end of the pool")
		default:
			sound = append(sound, pool)
		}
	}
	overlaps(sound, func(later, earlier span) {
		c.Refuse(codeSubnet, later.Key("start"), "the pool overlaps the one from %v to %v", earlier.Key("start").Value, earlier.Key("end").Value).
			With(earlier.Key("end"), "the other pool")
	})
}

func (c *checker) checkNeighbours(net *network) {
	var spans []span
	// The first subnet of each version says where the others must come from.
	first := map[int64]*subnet{}
	for _, s := range net.subnets {
		if s.prefix.Bits() > 0 {
			spans = append(spans, spanOf(s.prefix, s.cidr))
		}
		v := int64(s.version)
		if pool := s.get("subnetpool").Target(subnetPoolType); pool != nil {
			v = int64(poolVersion(pool))
		}
		if other := first[v]; other == nil {
			first[v] = s
		} else if a, b := s.get("subnetpool"), other.get("subnetpool"); v != 0 && together(s.node, other.node) && (a.IsSet() && b.IsUnset() || a.IsUnset() && b.IsSet()) {
			c.Refuse(codeSubnet, s.origin(), "a network's IPv%d subnets must all come from a subnetpool, or none", v).Against(other.origin(), "the other subnet")
		}
	}
	overlaps(spans, func(later, earlier span) {
		c.Refuse(codeSubnet, later.field, "it overlaps %v of %q, on the same network", earlier.Value, earlier.Node.Address).Against(earlier.field, "the other subnet")
	})
}

// origin is the subnet's pool, or else its CIDR.
func (s *subnet) origin() field {
	if pool := s.get("subnetpool"); pool.IsSet() {
		return pool
	}
	return s.cidr
}
