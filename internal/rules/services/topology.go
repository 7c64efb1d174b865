package services

import (
	"net/netip"
	"slices"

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
