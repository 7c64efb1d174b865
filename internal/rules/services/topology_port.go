package services

import (
	"net/netip"
	"slices"

	"heat-ls/internal/rules"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// port is an OS::Neutron::Port, or the port that is made for a server's network or a load balancer's VIP.
type port struct {
	node *stack.Node
	// link names the network, or else the subnet.
	link     field
	network  *network
	requests []request
	// listed says that there can be no other requests. With none, the port gets an address of each version.
	listed bool
	// addressless says that it has no_fixed_ips.
	addressless bool
}

// request asks for one address.
type request struct {
	item, link, address field
	// subnet is nil unless one is named.
	subnet *subnet
}

func (t *topology) addPorts(p *rules.Pass) {
	for _, n := range p.OfType(portType) {
		list, none := property.Of(n, "fixed_ips"), property.Of(n, "no_fixed_ips")
		made := &port{node: n, link: property.Of(n, "network"), listed: list.Listed() && none.Known(), addressless: none.IsSet()}
		for _, item := range list.List() {
			made.requests = append(made.requests, t.request(item, item.Key("subnet"), item.Key("ip_address")))
		}
		t.addPort(made)
	}
	for _, n := range p.OfType(serverType) {
		for _, item := range property.At(n, "networks", "*") {
			if item.Key("port").IsUnset() && item.Key("allocate_network").IsUnset() {
				t.addImplicitPort(item.Key("network"), t.request(item, item.Key("subnet"), item.Key("fixed_ip")))
			}
		}
	}
	for _, n := range p.OfType(balancerType) {
		t.addImplicitPort(property.Whole(n), t.request(property.Whole(n), property.Of(n, "vip_subnet"), property.Of(n, "vip_address")))
	}
}

func (t *topology) request(item, link, address field) request {
	r := request{item: item, link: link, address: address}
	if !link.IsUnset() {
		r.subnet = t.subnet(identity(link))
	}
	return r
}

func (t *topology) addImplicitPort(network field, r request) {
	made := &port{node: network.Node, link: network, listed: true}
	if r.subnet != nil || !r.address.IsUnset() {
		made.requests = []request{r}
	}
	if network.IsUnset() && r.subnet != nil {
		made.link, made.network = r.link, r.subnet.network
	}
	t.addPort(made)
}

func (t *topology) addPort(p *port) {
	if p.network == nil {
		p.network = t.network(identity(p.link))
	}
	t.ports, t.portsOf[p.node] = append(t.ports, p), append(t.portsOf[p.node], p)
}

// portAt returns the port that a value is the ID of, or nil.
func (t *topology) portAt(id field) *port {
	n := id.Target(portType)
	if source, attribute, _ := id.Node.Source(id.Value); source != nil && source.Type == balancerType && attribute == "vip_port_id" {
		n = source
	} else if source != nil && source.Type == serverType && attribute == "addresses" {
		if ports := t.serverPorts(source); len(ports) == 1 {
			return ports[0]
		}
	}
	if ports := t.portsOf[n]; len(ports) == 1 {
		return ports[0]
	}
	return nil
}

// serverPorts lists all the ports of a server, or none if one of them is not known.
func (t *topology) serverPorts(server *stack.Node) []*port {
	networks, ports := property.Of(server, "networks"), slices.Clip(t.portsOf[server])
	for _, item := range networks.List() {
		ports = append(ports, t.portsOf[item.Key("port").Target(portType)]...)
	}
	if len(ports) != networks.Len() {
		return nil
	}
	return ports
}

// subnetOf returns the subnet that a request surely takes its address from, or nil.
func (p *port) subnetOf(r request) *subnet {
	if r.subnet != nil {
		return r.subnet
	}
	if found := p.network.containing(r.ip()); len(found) == 1 && p.node.Implies(found[0].node) {
		return found[0]
	}
	return nil
}

func (r request) ip() netip.Addr { return addressOf(r.address.Value) }

// version is 0 if it is not known.
func (r request) version() int {
	if r.ip().IsValid() || r.subnet == nil {
		return version(r.ip())
	}
	return r.subnet.version
}

// sureSubnets lists the subnets that the port's requests are known to be on.
func (p *port) sureSubnets() []*subnet {
	var subnets []*subnet
	for _, r := range p.requests {
		if s := p.subnetOf(r); s != nil {
			subnets = append(subnets, s)
		}
	}
	return subnets
}

// isAutomatic reports whether the port surely leaves the choice of its subnets to Neutron.
func (p *port) isAutomatic() bool { return p.listed && len(p.requests) == 0 && !p.addressless }

// ipv4Subnets lists the subnets that a port's IPv4 addresses may be on, and says whether there can be no other.
func (t *topology) ipv4Subnets(p *port) (subnets []*subnet, all bool) {
	switch {
	case p.addressless:
		return nil, true
	case !p.listed || p.isAutomatic():
		return p.network.ipv4, t.hasAllSubnets(p.network)
	}
	for _, r := range p.requests {
		switch s := p.subnetOf(r); {
		case r.version() == 6:
		case s == nil:
			return p.network.ipv4, t.hasAllSubnets(p.network) && !r.ip().IsValid()
		default:
			subnets = append(subnets, s)
		}
	}
	return subnets, true
}

// portSecurity gives the value that switches a port's security on or off. It is null where the cloud decides.
func (p *port) portSecurity() field {
	var own field
	if p.node.Type == portType {
		own = property.Of(p.node, "port_security_enabled")
	}
	if own.Is(value.Null) && p.network.node != nil {
		return property.Of(p.network.node, "port_security_enabled")
	}
	return own
}

func isFalse(f field) bool { return f.Is(value.Bool) && !f.Bool() }
