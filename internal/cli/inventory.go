package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/cloud"
	"heat-ls/internal/inventory"
	"heat-ls/internal/settings"
	"heat-ls/internal/wording"
)

var inventoryPull = pull[*inventory.Inventory]{
	name: "inventory", kind: "an inventory", steps: "lists and sets of quotas",
	about: "Work with what your project has in its cloud",
	short: "Save what your project has in its cloud to a file",
	long: "Save your project's images, flavors, networks, subnets, key pairs, security groups, volume types,\n" +
		"availability zones and quotas to a file.",
	setting: func(f *settings.File) settings.Ref { return f.Inventory },
	fetch:   (*cloud.Connection).Inventory, isKind: inventory.Resembles, describe: (*app).describeInventory,
}

var passedOverBecause = map[inventory.Reason]string{
	inventory.NoService:   "the cloud has no such service",
	inventory.Unsupported: "the service does not offer them",
	inventory.Forbidden:   "the account may not read them",
}

func (a *app) notePassedOver(reasons map[string]inventory.Reason) {
	parts := map[inventory.Reason][]string{}
	for _, key := range slices.Sorted(maps.Keys(reasons)) {
		parts[reasons[key]] = append(parts[reasons[key]], strings.ReplaceAll(key, "_", " "))
	}
	for _, reason := range slices.Sorted(maps.Keys(parts)) {
		a.note("passed over %s: %s", strings.Join(parts[reason], ", "), passedOverBecause[reason])
	}
}

// describeInventory also notes what the pull passed over.
func (a *app) describeInventory(pulled *inventory.Inventory) string {
	a.notePassedOver(pulled.PassedOver)
	var counts []string
	count := func(n int, noun string) {
		if n > 0 {
			counts = append(counts, wording.Count(n, noun))
		}
	}
	count(len(pulled.Images.Items())+len(pulled.UnlistedImages.Items()), "image")
	count(len(pulled.Flavors.Items()), "flavor")
	count(len(pulled.Networks.Items()), "network")
	count(len(pulled.Subnets.Items()), "subnet")
	count(len(pulled.SecurityGroups.Items()), "security group")
	count(len(pulled.KeyPairs.Items()), "key pair")
	count(len(pulled.VolumeTypes.Items()), "volume type")
	count(len(pulled.ComputeZones.Items())+len(pulled.VolumeZones.Items()), "zone")
	count(len(pulled.ComputeQuotas)+len(pulled.NetworkQuotas)+len(pulled.VolumeQuotas), "quota")
	return fmt.Sprintf("the inventory of project %s (%s)", pulled.Project, cmp.Or(strings.Join(counts, ", "), "empty"))
}
