package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/cloud"
	"heat-ls/internal/inventory"
	"heat-ls/internal/wording"
)

const defaultInventoryFile = "heat-inventory.json"

func (a *app) inventoryCommand() *cobra.Command {
	pull := &cobra.Command{
		Short: "Save what your project has in its cloud to a file",
		Long: "Save your project's images, flavors, networks, subnets, key pairs, security groups, volume types,\n" +
			"availability zones and quotas to a file.",
	}
	return pullCommand("inventory", "Work with what your project has in its cloud", defaultInventoryFile, pull, a.pullInventory)
}

func (a *app) pullInventory(ctx context.Context, r *pullRequest) error {
	path := r.absolute(cmp.Or(r.output, r.settings.Inventory.Path, defaultInventoryFile))
	pulled, err := download[*inventory.Inventory]{
		fetch: (*cloud.Connection).Inventory, steps: "lists and sets of quotas", kind: "an inventory", isKind: inventory.Resembles, path: path,
	}.run(ctx, a, r)
	if err != nil {
		return err
	}
	a.notePassedOver(pulled.PassedOver)
	_, err = fmt.Fprintln(a.stdout, visible(fmt.Sprintf("Saved the inventory of project %s (%s) to %s.", pulled.Project, summarizeInventory(pulled), r.relative(path))))
	if !r.settings.NamesPulled(path) {
		a.adviseSetting(r, "inventory", path)
	}
	return err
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

func summarizeInventory(pulled *inventory.Inventory) string {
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
	return cmp.Or(strings.Join(counts, ", "), "empty")
}
