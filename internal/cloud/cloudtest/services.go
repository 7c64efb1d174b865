package cloudtest

import (
	"fmt"
	"net/http"
	"strings"
)

// Where the services of region "north" are, with their versions. The catalog gives Glance and Neutron without.
const (
	GlancePath  = "/image/v2"
	NovaPath    = "/compute/v2.1"
	NeutronPath = "/network/v2.0"
	CinderPath  = "/volume/v3/p1"
)

func image(id, rest string) string {
	return `{"id": "` + id + `-0000-4000-8000-000000000001", "container_format": "bare", "tags": [], "self": "/v2/images/x", ` + rest + `}`
}

var (
	debian = image("aaaaaaaa", `"name": "debian-12", "status": "active", "visibility": "public", "disk_format": "qcow2",
		"size": 446693376, "virtual_size": 3221225472, "min_disk": 4, "min_ram": 512, "Name": "Bookworm", "Size": "small"`)
	queued = image("bbbbbbbb", `"name": "debian-12", "status": "queued", "visibility": "private", "disk_format": null,
		"size": null, "virtual_size": null, "min_disk": 0, "min_ram": 0`)
	community = image("cccccccc", `"name": "alpine", "status": "active", "visibility": "community", "disk_format": "raw", "size": 1024`)
	hidden    = image("eeeeeeee", `"name": null, "status": "active", "visibility": "public", "os_hidden": true`)
)

const groupFields = "fields=id&fields=name&fields=project_id&fields=tenant_id"

// replies holds each service's answers by path and query. The next links name a host
// that cannot be reached, as those of a service behind a proxy do.
var replies = map[string]string{
	GlancePath + "/images?limit=1000":          `{"images": [` + queued + `], "first": "/v2/images", "next": "/v2/images?limit=1000&marker=b", "schema": "/v2/schemas/images"}`,
	GlancePath + "/images?limit=1000&marker=b": `{"images": [` + debian + `], "first": "/v2/images", "schema": "/v2/schemas/images"}`,

	GlancePath + "/images?limit=1000&visibility=all&member_status=all":                `{"images": [` + debian + `,` + queued + `,` + community + `]}`,
	GlancePath + "/images?limit=1000&visibility=all&member_status=all&os_hidden=true": `{"images": [` + hidden + `]}`,

	NovaPath + "/flavors/detail?is_public=None": `{"flavors": [{"id": "2", "name": "m1.small", "vcpus": 1, "ram": 2048, "disk": 20, "swap": "",
		"OS-FLV-EXT-DATA:ephemeral": 0, "OS-FLV-DISABLED:disabled": false, "os-flavor-access:is_public": true, "rxtx_factor": 1.0, "links": []}],
		"flavors_links": [{"rel": "next", "href": "INTERNAL/v2.1/flavors/detail?is_public=None&marker=2"}]}`,
	NovaPath + "/flavors/detail?is_public=None&marker=2": `{"flavors": [{"id": "4", "name": "m1.large", "vcpus": 4, "ram": 8192, "disk": 0, "swap": 512,
		"OS-FLV-EXT-DATA:ephemeral": 40}]}`,
	NovaPath + "/os-keypairs": `{"keypairs": [{"keypair": {"name": "laptop", "fingerprint": "7e:eb", "public_key": "ssh-ed25519 AAAA"}}]}`,
	NovaPath + "/os-availability-zone": `{"availabilityZoneInfo": [{"zoneName": "hall-b", "zoneState": {"available": false}, "hosts": null},
		{"zoneName": "hall-a", "zoneState": {"available": true}, "hosts": null}]}`,
	NovaPath + "/os-quota-sets/p1/detail": `{"quota_set": {"id": "p1", "cores": {"in_use": 6, "limit": 20, "reserved": 0},
		"ram": {"in_use": -1, "limit": -1, "reserved": -1}, "floating_ips": {"in_use": 0, "limit": 10, "reserved": 0}}}`,

	NeutronPath + "/networks": `{"networks": [{"id": "n1", "name": "public", "router:external": true, "shared": false, "subnets": ["s0"], "mtu": 1500}],
		"networks_links": [{"rel": "previous", "href": "INTERNAL/v2.0/networks?marker=n1&page_reverse=True"}, {"rel": "next", "href": "INTERNAL/v2.0/networks?marker=n1"}]}`,
	NeutronPath + "/networks?marker=n1": `{"networks": [{"id": "n2", "name": "office", "router:external": false, "shared": true, "subnets": ["s1"]}],
		"networks_links": [{"rel": "next", "href": "INTERNAL/v2.0/networks?marker=n2"}]}`,
	NeutronPath + "/networks?marker=n2": `{"networks": [], "networks_links": [{"rel": "previous", "href": "INTERNAL/v2.0/networks?page_reverse=True"}]}`,
	NeutronPath + "/subnets": `{"subnets": [{"id": "s1", "name": "office-v4", "network_id": "n2", "cidr": "192.0.2.0/24", "gateway_ip": "192.0.2.1", "ip_version": 4},
		{"id": "s2", "name": "", "network_id": "n2", "cidr": "2001:db8::/64", "gateway_ip": null, "ip_version": 6}]}`,
	NeutronPath + "/security-groups?" + groupFields: `{"security_groups": [{"id": "g1", "name": "default", "tenant_id": "p2"},
		{"id": "g2", "name": "default", "project_id": "p1", "tenant_id": "p1"}, {"id": "g3", "name": "monitoring", "project_id": "p2", "tenant_id": "p2"}]}`,
	NeutronPath + "/quotas/p1/details": `{"quota": {"floatingip": {"limit": 5, "used": 2, "reserved": 0}}}`,

	CinderPath + "/types?is_public=None": `{"volume_types": [{"id": "t1", "name": "ssd", "is_public": true, "description": null}],
		"volume_type_links": [{"rel": "next", "href": "INTERNAL/v3/p1/types?is_public=None&marker=t1"}]}`,
	CinderPath + "/types?is_public=None&marker=t1": `{"volume_types": [{"id": "t2", "name": "__DEFAULT__", "is_public": true}]}`,
	CinderPath + "/os-availability-zone":           `{"availabilityZoneInfo": [{"zoneName": "nova", "zoneState": {"available": true}}]}`,
	CinderPath + "/os-quota-sets/p1?usage=true": `{"quota_set": {"id": "p1", "gigabytes": {"in_use": 120, "limit": 1000, "reserved": 0},
		"volumes_ssd": {"in_use": 1, "limit": -1, "reserved": 0}}}`,
}

// ServeServices answers as Glance, Nova, Neutron and Cinder.
func ServeServices(w http.ResponseWriter, r *http.Request) {
	switch reply := replies[r.URL.RequestURI()]; {
	case r.Header.Get("X-Auth-Token") != Token:
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method != http.MethodGet || reply == "":
		w.WriteHeader(http.StatusTeapot)
	default:
		fmt.Fprint(w, strings.ReplaceAll(reply, "INTERNAL", "http://internal.invalid"))
	}
}
