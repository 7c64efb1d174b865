package inventory

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"heat-ls/internal/value"
)

// Kind is one sort of thing that templates name and an inventory lists.
type Kind struct {
	Noun string
	// constraint is Heat's custom constraint for such a name. Properties take one without having it.
	constraint string
	properties []string

	// All lists what can be given by name, and Find looks as Heat does.
	All  func(*Inventory) []Entry
	Find func(i *Inventory, nameOrID string) ([]Entry, Outcome)
}

// Entry is an item of any kind.
type Entry struct {
	Identity
	// Facts is what tells it from others, as in "2 cores, 4 GiB of memory".
	Facts string
}

// The kinds.
var (
	Images = kindOf("image", "glance.image", func(i *Inventory) List[Image] { return i.Images }, (*Inventory).FindImage)
	Groups = kindOf("security group", "neutron.security_group", func(i *Inventory) List[SecurityGroup] { return i.SecurityGroups }, (*Inventory).FindSecurityGroup,
		"OS::Nova::Server security_groups", "OS::Neutron::Port security_groups")
	Flavors      = kindOf("flavor", "nova.flavor", func(i *Inventory) List[Flavor] { return i.Flavors }, nil)
	Networks     = kindOf("network", "neutron.network", func(i *Inventory) List[Network] { return i.Networks }, nil, "OS::Neutron::Router external_gateway_info.network")
	Subnets      = kindOf("subnet", "neutron.subnet", func(i *Inventory) List[Subnet] { return i.Subnets }, nil, "OS::Nova::Server networks.subnet")
	KeyPairs     = kindOf("key pair", "nova.keypair", func(i *Inventory) List[Identity] { return i.KeyPairs }, nil)
	VolumeTypes  = kindOf("volume type", "cinder.vtype", func(i *Inventory) List[Identity] { return i.VolumeTypes }, nil)
	ComputeZones = kindOf("compute zone", "", func(i *Inventory) List[Zone] { return i.ComputeZones }, nil, "OS::Nova::Server availability_zone")
	VolumeZones  = kindOf("volume zone", "", func(i *Inventory) List[Zone] { return i.VolumeZones }, nil, "OS::Cinder::Volume availability_zone")

	kinds = []*Kind{Images, Groups, Flavors, Networks, Subnets, KeyPairs, VolumeTypes, ComputeZones, VolumeZones}
)

// kindOf takes nil for find where the list's own search will do.
func kindOf[T Item](noun, constraint string, list func(*Inventory) List[T], find func(*Inventory, string) ([]T, Outcome), properties ...string) *Kind {
	if find == nil {
		find = func(i *Inventory, name string) ([]T, Outcome) { return list(i).Find(name) }
	}
	entries := func(items []T) []Entry {
		all := make([]Entry, len(items))
		for i, item := range items {
			all[i] = Entry{item.identity(), strings.Join(slices.DeleteFunc(item.facts(), func(fact string) bool { return fact == "" }), ", ")}
		}
		return all
	}
	return &Kind{
		Noun: noun, constraint: constraint, properties: properties,
		All: func(i *Inventory) []Entry { return entries(list(i).Items()) },
		Find: func(i *Inventory, name string) ([]Entry, Outcome) {
			items, outcome := find(i, name)
			return entries(items), outcome
		},
	}
}

// KindFor returns what a value with these constraints names, or nil. For a property it
// also takes the type, and the path without list indexes.
func KindFor(constraints []value.Constraint, typeName string, path []string) *Kind {
	property := typeName + " " + strings.Join(path, ".")
	for _, kind := range kinds {
		named := func(c value.Constraint) bool { return c.Kind == value.Custom && c.Text == kind.constraint }
		if kind.constraint != "" && slices.ContainsFunc(constraints, named) || slices.Contains(kind.properties, property) {
			return kind
		}
	}
	return nil
}

// Source completes "in the inventory ...".
func (i *Inventory) Source() string {
	pulled := "pulled on " + i.Pulled.UTC().Format(time.DateOnly)
	if i.Project == "" {
		return pulled
	}
	return "of project " + i.Project + ", " + pulled
}

// Memory writes a size in the unit that suits it.
func Memory(mebibytes int64) string {
	if mebibytes >= 1024 && mebibytes%512 == 0 {
		return fmt.Sprintf("%g GiB", float64(mebibytes)/1024)
	}
	return fmt.Sprintf("%d MiB", mebibytes)
}

func when(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func (Identity) facts() []string { return nil }

func (i Image) facts() []string {
	return []string{when(i.Status != "active", "%s", i.Status), i.DiskFormat, when(i.DiskGiB() > 0, "needs %d GiB of disk", i.DiskGiB()),
		when(i.MinMemoryMiB > 0, "needs %s of memory", Memory(i.MinMemoryMiB))}
}

// DiskGiB is the size of the smallest disk that takes the image.
func (i Image) DiskGiB() int64 {
	const gibibyte = 1 << 30
	return max(i.MinDiskGiB, (max(i.Bytes, i.VirtualBytes)+gibibyte-1)/gibibyte)
}

func (f Flavor) facts() []string {
	return []string{when(f.Cores == 1, "1 core"), when(f.Cores != 1, "%d cores", f.Cores), Memory(f.MemoryMiB) + " of memory",
		when(f.DiskGiB > 0, "%d GiB of disk", f.DiskGiB), when(f.EphemeralGiB > 0, "%d GiB ephemeral", f.EphemeralGiB)}
}

func (n Network) facts() []string {
	return []string{when(n.External, "external"), when(n.Shared, "shared")}
}

func (s Subnet) facts() []string {
	return []string{s.CIDR, when(s.Gateway != "", "gateway %s", s.Gateway)}
}

func (g SecurityGroup) facts() []string { return []string{when(g.Foreign, "another project's")} }

func (z Zone) facts() []string { return []string{when(!z.Available, "not available")} }
