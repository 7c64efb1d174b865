package fix

import (
	"testing"

	"heat-ls/internal/catalog"
)

func TestIsSlip(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Flavor", "flavor"}: true, {"flavr", "flavor"}: true, {"flavour", "flavor"}: true, {"falvor", "flavor"}: true,
		{"imagee", "image"}: true, {"nmae", "name"}: true, {"key_nme", "key_name"}: true, {"bastin_ip", "bastion_ip"}: true,
		{"port1", "port2"}: false, {"port", "port2"}: false, {"port12", "port21"}: false, {"net_a", "net_b"}: false,
		{"subnets", "subnet"}: false, {"net_a_id", "net_ab_id"}: false, {"a_net", "b_net"}: false, {"vnet", "net"}: false,
		{"db_host", "db_port"}: false, {"ip", "ipv"}: false, {"nett_aa", "net_a"}: false,
		{"vxlan_id", "vlan_id"}: false, {"VlanId", "VxlanId"}: false, {"pod_net", "prod_net"}: false, {"min_size", "main_size"}: false,
		{"ntfs_share", "nfs_share"}: false, {"ssd_size", "sd_size"}: false, {"https_port", "http_port"}: false, {"VolumeSize", "VolumeSzie"}: false,
	} {
		if got := isSlip(pair[0], pair[1], vocabularyOf(catalog.Default()).has); got != want {
			t.Errorf("isSlip(%q, %q) = %t", pair[0], pair[1], got)
		}
	}
}
