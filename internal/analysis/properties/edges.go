package properties

import (
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// maxEdges bounds the result, since every port of a network waits for each of
// its subnets. Leaving edges out can only hide a cycle.
const maxEdges = 100_000

// Edge is a dependency that a resource type adds by itself: From waits for To.
type Edge struct {
	From, To string
	// Reason completes "From waits for To because".
	Reason string
	// Place is the value of From that causes the edge. It is zero if there is none.
	Place syntax.Place
}

const (
	portType      = "OS::Neutron::Port"
	subnetType    = "OS::Neutron::Subnet"
	routerType    = "OS::Neutron::Router"
	interfaceType = "OS::Neutron::RouterInterface"
	gatewayType   = "OS::Neutron::RouterGateway"
)

// match makes a resource wait for those of another type that have the same value.
type match struct {
	path, otherType, otherPath, reason string
}

const (
	sameRouter  = "both are on the same router"
	sameNetwork = "the subnet is on its network"
	wayOut      = "that is a router's way to the floating network"
)

var matches = map[string][]match{
	"AWS::EC2::VPCGatewayAttachment": {{"VpcId", "AWS::EC2::RouteTable", "VpcId", "both are in the same VPC"}},
	"OS::Neutron::ExtraRoute":        {{"router_id", interfaceType, "router", sameRouter}, {"router_id", gatewayType, "router_id", sameRouter}},
	"OS::Neutron::ExtraRouteSet":     {{"router", interfaceType, "router", sameRouter}},
	"OS::Neutron::FloatingIP": {
		{"floating_network", gatewayType, "network", wayOut},
		{"floating_network", routerType, "external_gateway_info.network", wayOut},
	},
	"OS::Nova::Server": {{"networks.network", subnetType, "network", sameNetwork}},
	portType:           {{"network", subnetType, "network", sameNetwork}},
	routerType:         {{"external_gateway_info.network", subnetType, "network", "the subnet is on its external network"}},
	gatewayType:        {{"router_id", interfaceType, "router", sameRouter}, {"network", subnetType, "network", sameNetwork}},
}

// ImplicitEdges returns the dependencies that the resources' types surely add.
func ImplicitEdges(peers []Peer) []Edge {
	f := edgeFinder{peers: peers, byValue: map[[2]string]map[identity][]string{}, ports: map[string]*Peer{}, linked: map[string]*Peer{}}
	for i, peer := range peers {
		switch peer.Type {
		case portType:
			f.ports[peer.Name] = &peers[i]
		case subnetType:
			f.subnets = append(f.subnets, peer.Name)
		}
	}
	for i := range peers {
		peer := &peers[i]
		for _, m := range matches[peer.Type] {
			for _, v := range valuesAt(peer.View, m.path) {
				if v.Truth() != value.No {
					f.link(peer, f.having(m.otherType, m.otherPath, v), m.reason, v)
				}
			}
		}
		switch peer.Type {
		case "OS::Nova::Server":
			f.linkUnnamedNetworks(peer)
		case "OS::Neutron::FloatingIP":
			f.linkInterfaces(peer, false)
		case "OS::Neutron::FloatingIPAssociation", "OS::Neutron::FloatingIPPortForward":
			f.linkInterfaces(peer, true)
		}
	}
	return f.edges
}

// edgeFinder builds each index of byValue when it is first asked for.
type edgeFinder struct {
	peers   []Peer
	byValue map[[2]string]map[identity][]string
	ports   map[string]*Peer
	subnets []string
	// linked gives the last resource that was made to wait for another.
	linked map[string]*Peer
	edges  []Edge
}

func (f *edgeFinder) link(from *Peer, targets []string, reason string, cause value.Value) {
	for _, to := range targets {
		if len(f.edges) >= maxEdges {
			return
		}
		if f.linked[to] != from {
			f.linked[to] = from
			f.edges = append(f.edges, Edge{from.Name, to, reason, cause.Place(syntax.Place{})})
		}
	}
}

// having returns the resources of a type whose value at path surely equals v.
func (f *edgeFinder) having(typeName, path string, v value.Value) []string {
	index := f.byValue[[2]string{typeName, path}]
	if index == nil {
		index = map[identity][]string{}
		for _, peer := range f.peers {
			if peer.Type != typeName {
				continue
			}
			for _, own := range valuesAt(peer.View, path) {
				if id, identified := identify(own); identified {
					index[id] = append(index[id], peer.Name)
				}
			}
		}
		f.byValue[[2]string{typeName, path}] = index
	}
	if id, identified := identify(v); identified {
		return index[id]
	}
	return nil
}

// linkUnnamedNetworks makes a server wait for every subnet that it cannot tell to be elsewhere.
func (f *edgeFinder) linkUnnamedNetworks(server *Peer) {
	networks := server.View.Unresolved("networks")
	if sureLen(networks) == 0 {
		return
	}
	f.link(server, f.having(subnetType, "network", value.NewString("")), "the subnet names no network", networks)
	for _, item := range networks.Items() {
		if field(item, "network").Truth() == value.No {
			f.link(server, f.subnets, `an item of its "networks" names no network, so it waits for every subnet`, item)
			return
		}
	}
}

// linkInterfaces makes a floating IP wait for the router interfaces on the subnets of its ports.
func (f *edgeFinder) linkInterfaces(floating *Peer, firstOnly bool) {
	for _, name := range floating.DependsOn {
		port := f.ports[name]
		if port == nil {
			continue
		}
		subnets := valuesAt(port.View, "fixed_ips.subnet")
		if firstOnly {
			subnets = subnets[:min(1, len(subnets))]
			if !port.View.Unresolved("fixed_ips").Is(value.List) {
				continue
			}
		} else if port.View.Unresolved("fixed_ips").Truth() == value.No {
			subnets = []value.Value{{}}
		}
		for _, subnet := range subnets {
			reason := "that is the router's interface on the subnet of its port"
			if subnet.Is(value.Null) {
				reason = "neither its port nor that interface names a subnet"
			}
			f.link(floating, f.having(interfaceType, "subnet", subnet), reason, floating.View.Unresolved("port_id"))
		}
	}
}

// valuesAt returns the values at a path of one or two keys, with a list between them spread out.
func valuesAt(view View, path string) []value.Value {
	name, key, nested := strings.Cut(path, ".")
	v := view.Unresolved(name)
	switch {
	case !nested:
		return []value.Value{v}
	case v.Is(value.List):
		return lists.Map(v.Values(), func(item value.Value) value.Value { return field(item, key) })
	default:
		return []value.Value{field(v, key)}
	}
}
