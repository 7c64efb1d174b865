package services

import (
	"net/netip"
	"slices"
	"strconv"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

var (
	codePort        = diag.Define("refused-port", diag.Error, "Neutron refuses a port, its address or a trunk.")
	codeAddressRace = diag.Define("address-in-pool", diag.Warning, "A written address lies in an allocation pool, where another port may take it first.")
	codeTrunkOrder  = diag.Define("trunk-race", diag.Warning, "Nothing orders a server after the trunk on its port.")
)

func init() {
	noMAC := like(`^(00[:-]){5}00$|^(?i:(ff[:-]){5}ff)$`)
	addRows(portType,
		row{code: codePort, path: "mac_address", refused: noMAC, reason: "no port can have all zeros or all ones"},
		row{code: codePort, path: "allowed_address_pairs.*.mac_address", refused: noMAC, reason: "no port can have all zeros or all ones"},
		row{code: codeSetting, path: "allowed_address_pairs", refused: moreThan(10), reason: "it has over 10 items, the default of max_allowed_address_pair"},
	)
}

func (c *checker) checkPorts() {
	macs := claims{}
	for _, n := range c.OfType(portType) {
		p, mac := c.portsOf[n][0], property.Of(n, "mac_address")
		if earlier, ok := macs.rival(mac, p.network.id, identity(mac)); ok && mac.IsSet() {
			c.Refuse(codePort, mac, "%q has it, on the same network", earlier.Node.Address).Against(earlier, "the other port")
		}
		for _, name := range []string{"security_groups", "allowed_address_pairs"} {
			if !n.Has(name) {
				continue
			}
			list := property.Of(n, name)
			c.checkRepeats(codePort, list)
			if security := p.portSecurity(); isFalse(security) && len(list.List()) > 0 && (name != "security_groups" || property.Of(n, "no_fixed_ips").IsUnset()) {
				c.Refuse(codePort, list, "port security is off").Of("%s", name).With(security, "port security")
			}
		}
	}
}

func (c *checker) checkAddresses() {
	taken, demand := claims{}, map[*subnet][]field{}
	claim := func(f field, net *network, address uint64) bool {
		earlier, clash := taken.rival(f, net.id, address)
		if clash {
			found := c.Refuse(codePort, f, "%q has the same address, on the same network", earlier.Node.Address).Against(earlier, "the other use")
			if f.Node.Type == interfaceType {
				found.Of("the gateway address of %s", f.Subject())
			} else if f.Node != earlier.Node && f.Node.Definition == earlier.Node.Definition {
				found.Advise("give each its own, as with %%index%% in a group")
			}
		}
		return !clash
	}
	for _, p := range c.ports {
		if subnets, all := c.ipv4Subnets(p); all && p.isAutomatic() && len(subnets) == 1 {
			demand[subnets[0]] = append(demand[subnets[0]], p.link)
		}
		for _, r := range p.requests {
			if !c.checkRequest(p, r) || r.address.IsGiven() && !claim(r.address, p.network, identityOfAddress(r.address)) {
				continue
			}
			if s := p.subnetOf(r); s != nil && r.address.IsUnset() {
				demand[s] = append(demand[s], r.link)
			} else if s != nil && s.allocates(r.ip()) {
				demand[s] = append(demand[s], r.address)
			}
		}
	}
	for _, i := range c.interfaces {
		if s := i.subnets; i.link.Name == "subnet" && s[0].gateway.IsValid() && i == s[0].interfaces[0] {
			claim(i.link, s[0].network, identityOfText(s[0].gateway.String()))
		}
	}
	for _, s := range c.ownSubnets {
		c.checkDemand(s, demand[s])
	}
}

// checkRequest reports whether Neutron may grant a request, if the address is free.
func (c *checker) checkRequest(p *port, r request) bool {
	ip, named, placed := r.ip(), r.subnet, p.subnetOf(r)
	unusable := func(s *subnet) bool { return !s.prefix.Contains(ip) || s.prefix.Bits() <= 30 && isEdge(s.prefix, ip) }
	switch {
	case p.node.Type == portType && oneOf("")(r.link.Value) && (r.address.Is(value.Null) || !mayUseSubnetID(p.node)):
		c.Refuse(codePort, r.link, "it is empty").Advise("name a subnet, or leave it out")
	case named == nil && r.address.Is(value.Null):
		c.Refuse(codePort, r.item, "it has neither subnet nor ip_address")
	case named != nil && named.node != nil && areDifferent(named.network, p.network, named.get("network"), p.link):
		c.Refuse(codePort, r.link, "it is on another network").With(named.get("network"), "the subnet's network").With(p.link, "the port's network")
	case !ip.IsValid():
		return true
	case placed != nil && placed.prefix.IsValid() && unusable(placed):
		usable := placed.usable()
		c.Refuse(codePort, r.address, "the addresses of %q run from %s to %s", placed.node.Address, shown(usable.first, placed.cidr), shown(usable.last, placed.cidr)).
			With(placed.cidr, "the subnet")
	case named == nil && c.hasAllSubnets(p.network) && p.network.unplaced == 0 && len(p.network.containing(ip)) == 0:
		found := c.Refuse(codePort, r.address, "it is in no subnet of %q", p.network.node.Address)
		for _, s := range p.network.subnets[:min(len(p.network.subnets), maxRivals)] {
			found.With(s.cidr, "a subnet of the network")
		}
	case placed != nil && placed.node != nil && placed.isAutoconfigured() && (p.node.Type != portType || property.Of(p.node, "device_owner").IsUnset()):
		c.Refuse(codePort, r.address, "in %q addresses are made from MAC addresses", placed.node.Address).Advise("give only the subnet").With(placed.cidr, "the subnet")
	default:
		return true
	}
	return false
}

// mayUseSubnetID reports whether a port may give a subnet under the old key, whose empty value Heat drops.
func mayUseSubnetID(port *stack.Node) bool {
	written := port.AsWritten().Field("fixed_ips")
	for _, item := range written.Items() {
		if _, has := item.Get("subnet_id"); has || !item.Is(value.Map) {
			return true
		}
	}
	return !written.Is(value.List)
}

// areDifferent reports whether two networks surely are not one. A name may be that of a network of the stack.
func areDifferent(a, b *network, linkToA, linkToB field) bool {
	isElsewhere := func(link field, own *network) bool {
		return own.node != nil && link.Is(value.String) && value.Equal(own.node.Property("name"), link.Value) == value.No
	}
	return a != b && (a.node != nil && b.node != nil || isElsewhere(linkToA, b) || isElsewhere(linkToB, a))
}

// allocates reports whether Neutron may hand an address out by itself.
func (s *subnet) allocates(address netip.Addr) bool {
	if s.node != nil && s.get("allocation_pools").Is(value.Null) {
		return s.prefix.Contains(address) && address != s.gateway
	}
	return slices.ContainsFunc(s.pools, func(pool span) bool { return pool.holds(address) })
}

// capacity counts the addresses that an IPv4 subnet can hand out, if that is known.
func (s *subnet) capacity() (int64, bool) {
	pools, count := s.get("allocation_pools"), int64(0)
	if pools.Is(value.Null) && s.prefix.IsValid() {
		if count = s.usable().size(); s.prefix.Contains(s.gateway) {
			count--
		}
	}
	for _, pool := range s.pools {
		count += pool.size()
		if pool.last.Less(pool.first) {
			return 0, false
		}
	}
	return count, s.version == 4 && count > 0 && len(s.pools) == pools.Len()
}

// checkDemand takes the values that each ask for one address of a subnet's pools.
func (c *checker) checkDemand(s *subnet, demand []field) {
	demand = slices.DeleteFunc(demand, func(f field) bool { return !s.node.Implies(f.Node) })
	isWritten := func(f field) bool { return addressOf(f.Value).IsValid() }
	first, pools, dhcp := slices.IndexFunc(demand, func(f field) bool { return !isWritten(f) }), s.get("allocation_pools"), s.get("enable_dhcp").IsSet()
	if capacity, known := s.capacity(); known && first >= 0 && int64(len(demand)) >= capacity {
		source := s.cidr
		if pools.IsSet() {
			source = pools
		}
		room := diag.Detail{Of: source.Value, Shown: strconv.FormatInt(capacity, 10), Instead: "too few"}
		last := demand[len(demand)-1]
		if int64(len(demand)) > capacity {
			c.Refuse(codePort, last, "%d ports need an address of %q, which has %s to give", len(demand), s.node.Address, room).
				Of("a port of %q", last.Node.Address).With(source, "the addresses")
		} else if dhcp {
			c.Refuse(codeSetting, last, "the ports need every address of %q, and its DHCP servers take some (dhcp_agents_per_network)", s.node.Address).
				Of("a port of %q", last.Node.Address).With(source, "the addresses")
		}
	}
	if !dhcp && first < 0 {
		return
	}
	for _, f := range demand {
		if isWritten(f) && s.version == 4 {
			found := c.Add(codeAddressRace, f, "%v is in an allocation pool of %q, so another port may get it first", f.Value, s.node.Address)
			if pools.IsSet() {
				found.Advise("choose an address outside the pools").With(pools, "the pools")
			} else {
				found.Advise("give the subnet allocation_pools that leave it out").With(s.cidr, "the subnet").Severity = diag.Hint
			}
		}
	}
}

func (c *checker) checkTrunks() {
	parents, trunkOn := claims{}, map[uint64]field{}
	for _, n := range c.OfType(trunkType) {
		parent, tags := property.Of(n, "port"), claims{}
		if earlier, ok := parents.rival(parent, identity(parent)); ok {
			c.Refuse(codePort, parent, "the trunk %q has it already", earlier.Node.Address).Against(earlier, "the other trunk")
		}
		trunkOn[identity(parent)] = parent
		for _, item := range property.At(n, "sub_ports", "*") {
			child, tag := item.Key("port"), item.Key("segmentation_id")
			if earlier, ok := parents.rival(child, identity(child)); ok {
				c.Refuse(codePort, child, "the trunk %q has it already", earlier.Node.Address).Against(earlier, "the other use")
			}
			if earlier, ok := tags.rival(tag, identity(tag)); ok && item.Key("segmentation_type").Str() == "vlan" {
				c.Refuse(codePort, tag, "another subport has it").With(earlier, "the other subport")
			}
		}
	}
	if delete(trunkOn, 0); len(trunkOn) == 0 {
		return
	}
	for _, server := range c.OfType(serverType) {
		for _, used := range property.At(server, "networks", "*", "port") {
			if parent, ok := trunkOn[identity(used)]; ok && together(server, parent.Node) && !server.WaitsFor(parent.Node) && !parent.Node.WaitsFor(server) {
				c.Add(codeTrunkOrder, used, "nothing orders the server and the trunk %q on this port, so creating or deleting them may fail", parent.Node.Address).
					Advise("use the trunk's attribute port_id, or depend on the trunk").With(parent, "the trunk")
			}
		}
	}
}
