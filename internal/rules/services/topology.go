package services

import (
	"net/netip"
	"slices"

	"heat-ls/internal/lists"
	"heat-ls/internal/rules"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// topology links what a stack makes in Neutron. It is keyed by the identities of values, so
// a network or subnet that exists already is in it too, with no node.
type topology struct {
	networks map[uint64]*network
	subnets  map[uint64]*subnet
	// ports are in the order of the stack, and portsOf has those of each node.
	ports      []*port
	portsOf    map[*stack.Node][]*port
	ownSubnets []*subnet
	interfaces []*routerInterface
	gateways   map[*stack.Node]bool
	groups     map[*stack.Node]*securityGroup
	rules      []*SecurityRule

	// partial says that the stack may make things which the model does not show.
	partial bool
	// These tell of links whose other end cannot be told.
	looseSubnets, looseInterfaces, looseRouters, looseGateways, looseRules looseLinks
	// open says that the root's caller may link things to it by name.
	open bool
}

// looseLinks remembers the links that are no references. A vague one may lead to any node,
// a parameter to any that has a name, and a text to the one of that name.
type looseLinks struct {
	vague, parameter bool
	names            map[string]bool
}

func (l *looseLinks) add(link field) {
	switch t := link.Term(); {
	case link.Known():
		if l.names == nil {
			l.names = map[string]bool{}
		}
		l.names[link.Str()] = true
	case t != nil && t.Kind == value.ParameterTerm:
		l.parameter = true
	default:
		l.vague = true
	}
}

// seesAll reports whether all links of one sort that lead to a node are known. The node may be nil.
func (t *topology) seesAll(links looseLinks, n *stack.Node) bool {
	if n == nil || t.partial || links.vague {
		return false
	}
	name := n.Property("name")
	return empty(name) || !links.parameter && !t.open && (len(links.names) == 0 || name.Known() && !links.names[name.Str()])
}

type network struct {
	id      uint64
	node    *stack.Node
	subnets []*subnet
	// byPrefix has the subnets whose CIDR is known, and lengths their distinct lengths.
	byPrefix map[netip.Prefix][]*subnet
	lengths  []int
	// ipv4 lists the subnets that may be of that version, and unplaced counts those without a known CIDR.
	ipv4     []*subnet
	unplaced int
	// interfaces are the routers' on any of its subnets.
	interfaces []*routerInterface
}

type subnet struct {
	id         uint64
	node       *stack.Node
	network    *network
	interfaces []*routerInterface

	// The rest is zero where it is not known.
	version int
	cidr    field
	prefix  netip.Prefix
	gateway netip.Addr
	pools   []span
}

type routerInterface struct {
	router field
	// link is its subnet or its port, and subnets are those that it is surely on.
	link    field
	port    *port
	subnets []*subnet
}

func newTopology(p *rules.Pass) *topology {
	t := &topology{
		networks: map[uint64]*network{}, subnets: map[uint64]*subnet{}, portsOf: map[*stack.Node][]*port{}, gateways: map[*stack.Node]bool{},
		open: p.Open, partial: p.Folded || slices.ContainsFunc(p.All, isOpaque),
	}
	for _, n := range p.OfType(netType, providerNetType) {
		t.network(n.Reference().Identity()).node = n
	}
	for _, n := range p.OfType(subnetType) {
		t.addSubnet(n)
	}
	t.addPorts(p)
	for _, n := range p.OfType(interfaceType) {
		t.addInterface(n)
	}
	for _, n := range p.OfType(gatewayType) {
		router := property.Of(n, "router_id")
		if t.gateways[router.Target(routerType)] = true; router.Target(routerType) == nil {
			t.looseGateways.add(router)
		}
	}
	t.addSecurityGroups(p)
	return t
}

// isOpaque reports whether a node may stand for resources that are not in the model.
func isOpaque(n *stack.Node) bool {
	switch {
	case n.Stack.Template.Resources.Partial:
		return true
	case n.Nested() != nil:
		return n.Nested().Template.Resources.Partial
	case n.Group != nil:
		return n.Group.Size.Max > 0 && n.Member(0) == nil
	}
	return n.Type == "" || n.Schema == nil || n.Schema.Vendor || template.NestingOf(n.Type) != nil ||
		n.Type == "AWS::EC2::Subnet" || n.Type == "AWS::EC2::SubnetRouteTableAssociation"
}

// network and subnet give a new one each time for the identity 0.
func (t *topology) network(id uint64) *network {
	if id == 0 || t.networks[id] == nil {
		t.networks[id] = &network{id: id}
	}
	return t.networks[id]
}

func (t *topology) subnet(id uint64) *subnet {
	if id == 0 || t.subnets[id] == nil {
		t.subnets[id] = &subnet{id: id}
	}
	return t.subnets[id]
}

func (t *topology) addSubnet(n *stack.Node) {
	s, link := t.subnet(n.Reference().Identity()), property.Of(n, "network")
	s.read(n)
	net := t.network(identity(link))
	if net.node == nil {
		t.looseSubnets.add(link)
	}
	s.network, net.subnets, t.ownSubnets = net, append(net.subnets, s), append(t.ownSubnets, s)
	if s.version != 6 {
		net.ipv4 = append(net.ipv4, s)
	}
	net.place(s)
}

// place lets a subnet be found by its addresses.
func (net *network) place(s *subnet) {
	if !s.prefix.IsValid() {
		net.unplaced++
		return
	}
	if net.byPrefix == nil {
		net.byPrefix = map[netip.Prefix][]*subnet{}
	}
	if net.byPrefix[s.prefix] = append(net.byPrefix[s.prefix], s); !slices.Contains(net.lengths, s.prefix.Bits()) {
		net.lengths = append(net.lengths, s.prefix.Bits())
	}
}

// containing lists the subnets that are known to hold an address.
func (net *network) containing(address netip.Addr) []*subnet {
	var found []*subnet
	for _, length := range net.lengths {
		if prefix, err := address.Prefix(length); err == nil {
			same := net.byPrefix[prefix]
			found = append(found, same[:min(len(same), maxRivals)]...)
		}
	}
	return found
}

// hasAllSubnets reports whether a network has no subnets but those that it lists.
func (t *topology) hasAllSubnets(net *network) bool { return t.seesAll(t.looseSubnets, net.node) }

func (t *topology) hasNoSubnet(net *network) bool {
	return t.hasAllSubnets(net) && len(net.subnets) == 0
}

func (t *topology) addInterface(n *stack.Node) {
	i := &routerInterface{router: property.Of(n, "router"), link: property.Of(n, "subnet")}
	t.interfaces = append(t.interfaces, i)
	if i.router.Target(routerType) == nil {
		t.looseRouters.add(i.router)
	}
	var possible []*subnet
	if i.link.IsUnset() {
		i.link = property.Of(n, "port")
		if i.port = t.portAt(i.link); i.port != nil {
			possible, i.subnets = i.port.network.subnets, i.port.sureSubnets()
			if len(i.subnets) == len(i.port.requests) && i.port.listed && len(i.subnets) > 0 {
				possible = i.subnets
			}
		}
		if i.port == nil {
			t.looseInterfaces.vague = true // a port that is found by name may be on any network
		} else if i.port.network.node == nil {
			t.looseInterfaces.add(i.port.link)
		}
	} else {
		i.subnets = []*subnet{t.subnet(identity(i.link))}
		if possible = i.subnets; i.subnets[0].node == nil {
			t.looseInterfaces.add(i.link)
		}
	}
	for _, s := range possible {
		if s.interfaces = append(s.interfaces, i); s.network != nil {
			s.network.interfaces = append(s.network.interfaces, i)
		}
	}
}

// hasAllInterfaces reports whether no router is on a subnet but those that it lists.
func (t *topology) hasAllInterfaces(s *subnet) bool {
	return t.seesAll(t.looseInterfaces, s.node) && t.seesAll(t.looseInterfaces, s.network.node)
}

// isInternal reports whether a router surely has no way to an external network.
func (t *topology) isInternal(router field) bool {
	n := router.Target(routerType)
	return t.seesAll(t.looseGateways, n) && !t.gateways[n] && property.Of(n, "external_gateway_info").IsUnset()
}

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

// ipv4Requests lists those that are known to be for an address of that version.
func (p *port) ipv4Requests() []request {
	return lists.Filter(p.requests, func(r request) bool { return r.version() == 4 })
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
