package cloud

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gophercloud/gophercloud/v2"

	"heat-ls/internal/inventory"
	"heat-ls/internal/lists"
)

// part is a list or a set of quotas.
type part struct {
	// key is the part's name in the file.
	key  string
	api  *api
	read reader
}

// reader fills in one field of an inventory, and leaves it alone if it fails.
type reader func(context.Context, *service) error

// inventoryParts asks at each service's lowest microversion, which every cloud has.
func inventoryParts(into *inventory.Inventory, projectID string) []part {
	project := url.PathEscape(projectID)
	securityGroup := func(g securityGroupReply) inventory.SecurityGroup {
		return inventory.SecurityGroup{Identity: g.Identity, Foreign: cmp.Or(g.ProjectID, g.TenantID, projectID) != projectID}
	}
	return []part{
		{"images", glance, listInto(&into.Images, "images?limit=1000", "images", imageReply.item)},
		{"unlisted_images", glance, everyImageInto(&into.UnlistedImages)},
		{"flavors", nova, listInto(&into.Flavors, "flavors/detail?is_public=None", "flavors", flavorReply.item)},
		{"key_pairs", nova, listInto(&into.KeyPairs, "os-keypairs", "keypairs", keyPairReply.item)},
		{"compute_zones", nova, listInto(&into.ComputeZones, "os-availability-zone", "availabilityZoneInfo", zoneReply.item)},
		{"networks", neutron, listInto(&into.Networks, "networks", "networks", networkReply.item)},
		{"subnets", neutron, listInto(&into.Subnets, "subnets", "subnets", unchanged)},
		{"security_groups", neutron, listInto(&into.SecurityGroups,
			"security-groups?fields=id&fields=name&fields=project_id&fields=tenant_id", "security_groups", securityGroup)},
		{"volume_types", cinder, listInto(&into.VolumeTypes, "types?is_public=None", "volume_types", unchanged)},
		{"volume_zones", cinder, listInto(&into.VolumeZones, "os-availability-zone", "availabilityZoneInfo", zoneReply.item)},
		// Nova still reports quotas of its former networking, which limit nothing.
		{"compute_quotas", nova, quotasInto(&into.ComputeQuotas, "os-quota-sets/"+project+"/detail", "quota_set",
			"fixed_ips", "floating_ips", "networks", "security_groups", "security_group_rules")},
		{"network_quotas", neutron, quotasInto(&into.NetworkQuotas, "quotas/"+project+"/details", "quota")},
		{"volume_quotas", cinder, quotasInto(&into.VolumeQuotas, "os-quota-sets/"+project+"?usage=true", "quota_set")},
	}
}

func listInto[Reply any, T inventory.Item](into *inventory.List[T], path, key string, convert func(Reply) T) reader {
	return func(ctx context.Context, s *service) error {
		replies, err := listAll[Reply](ctx, s, path, key)
		if err != nil {
			return err
		}
		items := lists.Map(replies, convert)
		if !inventory.Identified(items) {
			return errBadReply
		}
		*into = inventory.NewList(items)
		return nil
	}
}

// unchanged serves the items whose keys in the file are the API's own.
func unchanged[T any](item T) T { return item }

func everyImageInto(into *inventory.List[inventory.Image]) reader {
	const every = "images?limit=1000&visibility=all&member_status=all"
	return func(ctx context.Context, s *service) error {
		var shown, hidden inventory.List[inventory.Image]
		err := listInto(&shown, every, "images", imageReply.item)(ctx, s)
		if err == nil {
			err = listInto(&hidden, every+"&os_hidden=true", "images", imageReply.item)(ctx, s)
		}
		if gophercloud.ResponseCodeIs(err, http.StatusBadRequest) {
			return errors.ErrUnsupported // an old Glance lacks these filters
		}
		if err == nil {
			*into = inventory.NewList(slices.Concat(shown.Items(), hidden.Items()))
		}
		return err
	}
}

func quotasInto(into *map[string]inventory.Quota, path, key string, ignored ...string) reader {
	return func(ctx context.Context, s *service) error {
		var reply map[string]map[string]json.RawMessage
		if err := s.get(ctx, path, &reply); err != nil {
			return err
		}
		if reply[key] == nil {
			return errBadReply
		}
		quotas := map[string]inventory.Quota{}
		for name, text := range reply[key] {
			var quota struct {
				Limit *int64
				Used  int64
				InUse int64 `json:"in_use"`
			}
			// The project's ID stands among the quotas. A driver that does not count gives a use of -1.
			if json.Unmarshal(text, &quota) == nil && quota.Limit != nil && !slices.Contains(ignored, name) {
				quotas[name] = inventory.Quota{Limit: *quota.Limit, Used: max(quota.Used, quota.InUse, 0)}
			}
		}
		*into = quotas
		return nil
	}
}

type imageReply struct{ image inventory.Image }

func (r imageReply) item() inventory.Image { return r.image }

// UnmarshalJSON drops the keys with capitals. Glance puts an owner's own properties
// beside its fields, and encoding/json would take "Name" or "Size" for one of those.
func (r *imageReply) UnmarshalJSON(text []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	maps.DeleteFunc(fields, func(key string, _ json.RawMessage) bool { return key != strings.ToLower(key) })
	text, err := json.Marshal(fields)
	return cmp.Or(err, json.Unmarshal(text, &r.image))
}

type flavorReply struct {
	inventory.Flavor
	Ephemeral int64 `json:"OS-FLV-EXT-DATA:ephemeral"`
}

func (r flavorReply) item() inventory.Flavor {
	r.EphemeralGiB = r.Ephemeral
	return r.Flavor
}

type keyPairReply struct {
	KeyPair struct{ Name string }
}

func (r keyPairReply) item() inventory.Identity { return inventory.Identity{Name: r.KeyPair.Name} }

type zoneReply struct {
	ZoneName  string
	ZoneState struct{ Available bool }
}

func (r zoneReply) item() inventory.Zone {
	return inventory.Zone{Identity: inventory.Identity{Name: r.ZoneName}, Available: r.ZoneState.Available}
}

type networkReply struct {
	inventory.Identity
	External bool `json:"router:external"`
	Shared   bool
}

func (r networkReply) item() inventory.Network {
	return inventory.Network{Identity: r.Identity, External: r.External, Shared: r.Shared}
}

type securityGroupReply struct {
	inventory.Identity
	ProjectID string `json:"project_id"`
	TenantID  string `json:"tenant_id"`
}
