// Package inventory holds what one project had in its cloud on one day, and the
// file that it is saved as. It does not use the network.
package inventory

import (
	"regexp"
	"time"

	"heat-ls/internal/lists"
)

// Inventory is the result of one pull. It must not be changed once it is shared.
// A part that was not pulled has its zero value, and says nothing of the cloud.
type Inventory struct {
	Pulled  time.Time `json:"pulled"`
	Project string    `json:"project,omitempty"`
	Region  string    `json:"region,omitempty"`
	// PassedOver says why a part was not pulled, by its key in the file.
	PassedOver map[string]Reason `json:"passed_over,omitempty"`

	// Images and UnlistedImages are searched with FindImage.
	Images List[Image] `json:"images,omitzero"`
	// UnlistedImages work only by ID: community and hidden images, and shares that were not accepted.
	UnlistedImages List[Image]   `json:"unlisted_images,omitzero"`
	Flavors        List[Flavor]  `json:"flavors,omitzero"`
	Networks       List[Network] `json:"networks,omitzero"`
	Subnets        List[Subnet]  `json:"subnets,omitzero"`
	// SecurityGroups are searched with FindSecurityGroup.
	SecurityGroups List[SecurityGroup] `json:"security_groups,omitzero"`
	// KeyPairs belong to the user who pulled, not to the project.
	KeyPairs     List[Identity] `json:"key_pairs,omitzero"`
	VolumeTypes  List[Identity] `json:"volume_types,omitzero"`
	ComputeZones List[Zone]     `json:"compute_zones,omitzero"`
	VolumeZones  List[Zone]     `json:"volume_zones,omitzero"`

	// Quotas have their services' own names, such as cores, floatingip and gigabytes.
	ComputeQuotas map[string]Quota `json:"compute_quotas,omitzero"`
	NetworkQuotas map[string]Quota `json:"network_quotas,omitzero"`
	VolumeQuotas  map[string]Quota `json:"volume_quotas,omitzero"`
}

// Reason is why a part was not pulled.
type Reason string

// The reasons.
const (
	NoService   Reason = "no service"
	Unsupported Reason = "unsupported"
	Forbidden   Reason = "forbidden"
)

// Image is one of Glance's. A size of 0 is not known, and a minimum of 0 is not set.
type Image struct {
	Identity
	// Status is "active" for an image that can be used.
	Status     string `json:"status"`
	DiskFormat string `json:"disk_format,omitempty"`
	// Bytes is the size as stored, and VirtualBytes that of the disk that it makes.
	Bytes        int64 `json:"size,omitempty"`
	VirtualBytes int64 `json:"virtual_size,omitempty"`
	MinDiskGiB   int64 `json:"min_disk,omitempty"`
	MinMemoryMiB int64 `json:"min_ram,omitempty"`
}

// Flavor is one of Nova's.
type Flavor struct {
	Identity
	Cores     int64 `json:"vcpus"`
	MemoryMiB int64 `json:"ram"`
	// DiskGiB is 0 for a flavor whose root disk has the image's size, or is a volume.
	DiskGiB      int64 `json:"disk"`
	EphemeralGiB int64 `json:"ephemeral,omitempty"`
}

// Network is one of Neutron's.
type Network struct {
	Identity
	External bool `json:"external,omitempty"`
	Shared   bool `json:"shared,omitempty"`
}

// Subnet is one of Neutron's. Those of an external network are often hidden from the project.
type Subnet struct {
	Identity
	NetworkID string `json:"network_id"`
	CIDR      string `json:"cidr"`
	Gateway   string `json:"gateway_ip,omitempty"`
}

// SecurityGroup is one of Neutron's.
type SecurityGroup struct {
	Identity
	// Foreign marks another project's group, which is shared or was seen by an administrator.
	Foreign bool `json:"foreign,omitempty"`
}

// Zone is an availability zone.
type Zone struct {
	Identity
	Available bool `json:"available"`
}

// Quota is a limit, with what was in use at the pull. A negative Limit is none.
type Quota struct {
	Limit int64 `json:"limit"`
	Used  int64 `json:"used"`
}

var uuidLike = regexp.MustCompile(`^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$`)

// FindImage also finds an unlisted image by its ID.
func (i *Inventory) FindImage(nameOrID string) ([]Image, Outcome) {
	matches, outcome := i.Images.Find(nameOrID)
	if outcome == Absent && uuidLike.MatchString(nameOrID) {
		return i.UnlistedImages.Find(nameOrID)
	}
	return matches, outcome
}

// FindSecurityGroup prefers the project's own groups, as Heat does for a port: every project has a "default".
func (i *Inventory) FindSecurityGroup(nameOrID string) ([]SecurityGroup, Outcome) {
	matches, outcome := i.SecurityGroups.Find(nameOrID)
	if own := lists.Filter(matches, func(g SecurityGroup) bool { return !g.Foreign }); len(own) > 0 {
		return own, outcomeOf(len(own))
	}
	return matches, outcome
}
