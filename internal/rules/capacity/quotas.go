package capacity

import (
	"maps"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/inventory"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var codeQuota = diag.Define("over-quota", diag.Warning, "A stack needs more than the project's quota allows.")

// quota is one of a service's limits, under the service's own name for it.
type quota struct {
	name, unit string
	// counts is the type of which each resource takes one.
	counts string
}

var quotas = []quota{
	{"instances", "servers", serverType}, {"cores", "cores", ""}, {"ram", "MiB of memory", ""},
	{"key_pairs", "key pairs", "OS::Nova::KeyPair"}, {"server_groups", "server groups", "OS::Nova::ServerGroup"},
	{"volumes", "volumes", ""}, {"gigabytes", "GiB of volumes", ""},
	{"network", "networks", "OS::Neutron::Net"}, {"subnet", "subnets", "OS::Neutron::Subnet"}, {"port", "ports", "OS::Neutron::Port"},
	{"router", "routers", "OS::Neutron::Router"}, {"floatingip", "floating IPs", "OS::Neutron::FloatingIP"},
	{"security_group", "security groups", "OS::Neutron::SecurityGroup"}, {"security_group_rule", "security group rules", "OS::Neutron::SecurityGroupRule"},
}

// usage returns a measure for [stack.Stack.Total] of what nodes take from a project's quotas.
// What the services add by themselves, such as DHCP ports, is left out.
func usage(pulled *inventory.Inventory) func(*stack.Node, stack.Totals) {
	sizes := map[string]func(*stack.Node) (stack.Range, bool){"cores": Cores(pulled), "ram": Memory(pulled)}
	return func(n *stack.Node, sums stack.Totals) {
		if n.External || n.Type == "" || property.Remote(n) != nil {
			return
		}
		if i := slices.IndexFunc(quotas, func(q quota) bool { return q.counts == n.Type }); i >= 0 {
			sums.Add(quotas[i].name, stack.Exactly(1))
		}
		for name, of := range sizes {
			if size, ok := of(n); ok {
				sums.Add(name, size)
			}
		}
		if count, size := stack.Volumes(n); count.Max > 0 {
			sums.Add("volumes", count)
			sums.Add("gigabytes", size)
		}
		switch n.Type {
		case serverType:
			for _, item := range property.At(n, "networks", "*") {
				if item.Key("port").IsUnset() && item.Key("allocate_network").IsUnset() { // then one is made for it
					sums.Add("port", stack.Exactly(1))
				}
			}
		case "OS::Neutron::SecurityGroup":
			distinct := map[uint64]bool{}
			for _, rule := range property.At(n, "rules", "*") {
				distinct[rule.Identity()] = true
			}
			sums.Add("security_group_rule", stack.Exactly(int64(len(distinct))))
		}
	}
}

// Cores returns what gives a server's cores, and false for any other node.
func Cores(pulled *inventory.Inventory) func(*stack.Node) (stack.Range, bool) {
	return ofFlavor(pulled, "vcpus", func(f inventory.Flavor) int64 { return f.Cores })
}

// Memory is Cores for its memory, in MiB.
func Memory(pulled *inventory.Inventory) func(*stack.Node) (stack.Range, bool) {
	return ofFlavor(pulled, "ram", func(f inventory.Flavor) int64 { return f.MemoryMiB })
}

// ofFlavor reads a flavor of the inventory, or a property of one that the stack makes.
func ofFlavor(pulled *inventory.Inventory, key string, read func(inventory.Flavor) int64) func(*stack.Node) (stack.Range, bool) {
	return func(n *stack.Node) (stack.Range, bool) {
		if n.Type != serverType {
			return stack.Range{}, false
		}
		name := property.Of(n, "flavor")
		if flavor, ok := one(pulled.Flavors.Find(name.Str())); ok && property.Remote(n) == nil {
			return stack.Exactly(max(read(flavor), 0)), true
		}
		if made := name.Target("OS::Nova::Flavor"); made != nil {
			return stack.RangeOf(made.Property(key)), true
		}
		return stack.Range{Max: stack.Unbounded}, true
	}
}

func (c *checker) checkQuotas() {
	limits := map[string]inventory.Quota{}
	for _, service := range []map[string]inventory.Quota{c.Inventory.ComputeQuotas, c.Inventory.VolumeQuotas, c.Inventory.NetworkQuotas} {
		maps.Copy(limits, service)
	}
	if len(limits) == 0 {
		return
	}
	measure := usage(c.Inventory)
	needs := c.Root.Total(measure)
	// What was in use at the pull may be this very stack, if there is enough of everything.
	mayBeDeployed := !slices.ContainsFunc(quotas, func(q quota) bool {
		limit, known := limits[q.name]
		return known && q.name != "key_pairs" && limit.Used < needs[q.name].Min // Nova counts no use of key pairs
	})
	for _, q := range quotas {
		limit, known := limits[q.name]
		need := needs[q.name]
		if !known || limit.Limit < 0 || need.Min == 0 || need.Min <= limit.Limit-limit.Used {
			continue
		}
		least := ""
		if !need.IsExact() {
			least = "at least "
		}
		d := diag.New(codeQuota, c.mainUser(q.name, measure), "the stack needs %s%d %s, and the quota is %d", least, need.Min, q.unit, limit.Limit)
		if need.Min <= limit.Limit {
			if d = d.Adding(" with %d in use", limit.Used); mayBeDeployed {
				d = d.Adding(", perhaps by this stack itself").AtMost(diag.Hint)
			}
		}
		c.ReportEach(nil, d.Adding(", in the inventory %s", c.Inventory.Source()))
	}
}

// mainUser gives the place of the root's resource that takes most of a quota.
func (c *checker) mainUser(name string, measure func(*stack.Node, stack.Totals)) syntax.Place {
	place, most := c.Root.Template.Doc.Top(c.Root.Template.File), int64(0)
	for _, n := range c.Root.Nodes() {
		if own := n.Total(measure)[name].Min; n.Exists == value.Yes && own > most {
			place, most = n.Place, own
		}
	}
	return place
}
