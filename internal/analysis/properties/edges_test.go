package properties

import (
	"fmt"
	"strings"
	"testing"
)

func peer(t testing.TB, name, definition string, dependsOn ...string) Peer {
	t.Helper()
	in := input(t, definition)
	view, _ := Check(in)
	return Peer{Name: name, Type: in.Type.Name, View: view, DependsOn: dependsOn}
}

func TestImplicitEdges(t *testing.T) {
	others := []Peer{
		peer(t, "inner", "Neutron::Subnet: network_id: ID_lan, subnetpool: a"),
		peer(t, "outer", "Neutron::Subnet: network: public, subnetpool: a"),
		peer(t, "vague", "Neutron::Subnet: network: UNSET, subnetpool: a"),
		peer(t, "router", "Neutron::Router: external_gateway_info: {network: public}"),
		peer(t, "link", "Neutron::RouterInterface: router: ID_router, subnet: ID_inner"),
		peer(t, "plug", "Neutron::RouterInterface: router: ID_other, port: a"),
		peer(t, "nic", "Neutron::Port: network: a, fixed_ips: [{subnet: b}, {subnet_id: ID_inner}]"),
		peer(t, "bare", "Neutron::Port: network: a"),
		peer(t, "table", "AWS::EC2::RouteTable: VpcId: ID_vpc"),
		{Name: "child"},
	}
	for _, c := range []struct{ definition, dependsOn, want string }{
		{"Neutron::Port: network: ID_lan", "", "inner"},
		{"Neutron::Port: network: UNSET", "", ""},
		{"Neutron::Router: external_gateway_info: {network: public}", "", "outer"},
		{"Neutron::RouterGateway: router_id: ID_router, network: public", "", "link outer"},
		{"Neutron::ExtraRoute: router_id: ID_router", "", "link"},
		{"Neutron::ExtraRouteSet: router: ID_other", "", "plug"},
		{"Neutron::FloatingIP: floating_network: public", "nic", "router link"},
		{"Neutron::FloatingIP: floating_network: a", "bare", "plug"},
		{"Neutron::FloatingIPAssociation: port_id: ID_nic", "nic bare", ""},
		{"Nova::Server: networks: [{network: ID_lan}, {uuid: ID_lan}]", "", "inner"},
		{"Nova::Server: networks: [{network: public}, {port: a}]", "", "outer inner vague"},
		{"Nova::Server: networks: [{IF: [{port: a}, ABSENT]}]", "", ""},
		{"Nova::Server: networks: []", "", ""},
		{"AWS::EC2::VPCGatewayAttachment: VpcId: ID_vpc", "", "table"},
	} {
		var got []string
		for _, edge := range ImplicitEdges(append([]Peer{peer(t, "it", c.definition, strings.Fields(c.dependsOn)...)}, others...)) {
			if edge.From == "it" {
				got = append(got, edge.To)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s waits for %v, want %s", c.definition, got, c.want)
		}
	}
}

func TestImplicitEdgesAreBounded(t *testing.T) {
	port, subnet := peer(t, "", "Neutron::Port: network: a"), peer(t, "", "Neutron::Subnet: network: a")
	var peers []Peer
	for i := range 400 {
		port.Name, subnet.Name = fmt.Sprint("port", i), fmt.Sprint("subnet", i)
		peers = append(peers, port, subnet)
	}
	if got := len(ImplicitEdges(peers)); got != maxEdges {
		t.Errorf("got %d edges, want %d", got, maxEdges)
	}
}

func BenchmarkImplicitEdges(b *testing.B) {
	var peers []Peer
	for i := range 2000 {
		peers = append(peers,
			peer(b, fmt.Sprint("port", i), fmt.Sprint("Neutron::Port: network: ID_", i)),
			peer(b, fmt.Sprint("subnet", i), fmt.Sprint("Neutron::Subnet: network: ID_", i)))
	}
	for b.Loop() {
		ImplicitEdges(peers)
	}
}
