package fix

import "testing"

func TestIsSlip(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Flavor", "flavor"}: true, {"flavr", "flavor"}: true, {"flavour", "flavor"}: true, {"falvor", "flavor"}: true,
		{"imagee", "image"}: true, {"nmae", "name"}: true,
		{"port1", "port2"}: false, {"port", "port2"}: false, {"port12", "port21"}: false, {"net_a", "net_b"}: false,
		{"subnets", "subnet"}: false, {"net_a_id", "net_ab_id"}: false, {"a_net", "b_net"}: false, {"vnet", "net"}: false,
		{"db_host", "db_port"}: false, {"ip", "ipv"}: false, {"nett_aa", "net_a"}: false,
	} {
		if got := isSlip(pair[0], pair[1]); got != want {
			t.Errorf("isSlip(%q, %q) = %t", pair[0], pair[1], got)
		}
	}
}
