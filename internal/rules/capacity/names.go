// Package capacity holds a stack against the inventory of its project: the names that it
// uses, the sizes of its images, and the quotas. Its findings are warnings, as the cloud may
// have changed since the pull.
package capacity

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/inventory"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/rules"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var codeName = diag.Define("not-in-inventory", diag.Warning, "The inventory has nothing of this name that can be used here, or has several.")

const (
	serverType = "OS::Nova::Server"
	volumeType = "OS::Cinder::Volume"
)

// makers are the types with which a stack makes what an inventory lists.
var makers = map[*inventory.Kind][]string{
	inventory.Images:       {"OS::Glance::Image", "OS::Glance::WebImage"},
	inventory.Groups:       {"OS::Neutron::SecurityGroup"},
	inventory.Flavors:      {"OS::Nova::Flavor"},
	inventory.Networks:     {"OS::Neutron::Net", "OS::Neutron::ProviderNet"},
	inventory.Subnets:      {"OS::Neutron::Subnet"},
	inventory.KeyPairs:     {"OS::Nova::KeyPair"},
	inventory.VolumeTypes:  {"OS::Cinder::VolumeType"},
	inventory.ComputeZones: {"OS::Nova::HostAggregate"},
}

type checker struct {
	property.Findings
	// made has the names that the stack gives, by kind. Under "" is one that is not known.
	made map[*inventory.Kind]map[string]bool
	// near keeps the near misses, which are slow to find.
	near memo.Map[[2]string, string]
}

func init() { rules.Register(check) }

func check(p *rules.Pass) {
	if p.Inventory == nil {
		return
	}
	c := &checker{property.Findings{Pass: p}, namesMade(p), map[[2]string]string{}}
	for _, n := range p.All {
		if n.Type == "" || n.Schema == nil || n.External || property.Remote(n) != nil || p.Cancelled() {
			continue
		}
		for _, name := range n.Schema.Properties.Names() {
			if n.Has(name) {
				c.checkNames(property.Of(n, name), n.Schema.Properties[name], []string{name})
			}
		}
		c.checkSizes(n)
	}
	c.Flush()
	c.checkParameters()
	c.checkQuotas()
}

func namesMade(p *rules.Pass) map[*inventory.Kind]map[string]bool {
	made := map[*inventory.Kind]map[string]bool{}
	for kind, types := range makers {
		made[kind] = map[string]bool{}
		for _, n := range p.OfType(types...) {
			for _, key := range []string{"name", "id", "flavorid", "availability_zone"} {
				if n.Has(key) && n.Property(key).Truth() != value.No {
					made[kind][n.Property(key).Str()] = true
				}
			}
		}
	}
	return made
}

func (c *checker) checkNames(f property.Field, schema *catalog.Schema, path []string) {
	for _, alternative := range f.Alternatives() {
		branch := f
		branch.Value = alternative
		c.checkNames(branch, schema, path)
	}
	switch {
	case f.Is(value.List):
		for _, item := range f.List() {
			c.checkNames(item, cmp.Or(schema.Item, schema), path)
		}
	case f.Is(value.Map):
		for _, key := range schema.Keys.Names() {
			c.checkNames(f.Key(key), schema.Keys[key], append(slices.Clip(path), key))
		}
	case f.Is(value.String) && f.IsSet():
		kind := inventory.KindFor(schema.Constraints, f.Node.Type, path)
		// A project is often not shown the subnets of an external network.
		if kind == nil || kind == inventory.Subnets && (path[0] == "floating_subnet" || path[0] == "external_gateway_info") {
			return
		}
		if d, wrong := c.lookUp(kind, f.Value); wrong {
			found := c.Add(codeName, f, "%s", d.Message)
			found.Advice, found.Repair = d.Advice, d.Repair
		} else {
			c.checkUse(kind, f, path)
		}
	}
}

// lookUp gives a finding, without a place, for a name that is absent or ambiguous.
func (c *checker) lookUp(kind *inventory.Kind, written value.Value) (diag.Diagnostic, bool) {
	name := written.Str()
	if kind == inventory.ComputeZones {
		name, _, _ = strings.Cut(name, ":") // a host may follow
	}
	entries, outcome := kind.Find(c.Inventory, name)
	switch {
	case name == "" || c.made[kind][name] || c.made[kind][""]:
	case outcome == inventory.Ambiguous:
		return diag.New(codeName, syntax.Place{}, "%d %ss are named %v in the inventory %s", len(entries), kind.Noun, written, c.Inventory.Source()).
			Advising("give the ID of one"), true
	case outcome == inventory.Absent:
		d := diag.New(codeName, syntax.Place{}, "there is no %s %v in the inventory %s", kind.Noun, written, c.Inventory.Source())
		if near := c.nearMiss(kind, name); near != "" && written.Marks()&value.Hidden == 0 {
			d = d.Meaning(near)
		}
		return d, true
	}
	return diag.Diagnostic{}, false
}

func (c *checker) nearMiss(kind *inventory.Kind, name string) string {
	return c.near.Get([2]string{kind.Noun, name}, func() string {
		return diag.NearMiss(name, lists.Map(kind.All(c.Inventory), func(entry inventory.Entry) string { return entry.Name }))
	})
}

// checkUse is for what the inventory has, but in a state that does not suit the property.
func (c *checker) checkUse(kind *inventory.Kind, f property.Field, path []string) {
	unfit := func(why string) {
		c.Add(codeName, f, "the %s %v %s in the inventory %s", kind.Noun, f.Value, why, c.Inventory.Source())
	}
	zones := map[*inventory.Kind]inventory.List[inventory.Zone]{inventory.ComputeZones: c.Inventory.ComputeZones, inventory.VolumeZones: c.Inventory.VolumeZones}
	if zone, ok := one(zones[kind].Find(f.Str())); ok && !zone.Available {
		unfit("is not available")
	}
	if image, ok := one(c.Inventory.FindImage(f.Str())); ok && kind == inventory.Images && image.Status != "active" {
		unfit("is not active")
	}
	if network, ok := one(c.Inventory.Networks.Find(f.Str())); ok && kind == inventory.Networks && !c.made[kind][f.Str()] {
		switch needsExternal := path[0] == "floating_network" || path[0] == "external_gateway_info"; {
		case needsExternal && !network.External:
			unfit("is not external")
		case network.External && !network.Shared && (f.Node.Type == serverType || f.Node.Type == "OS::Neutron::Port"):
			unfit("takes only an administrator's ports, as it is external and not shared")
		}
	}
}

func one[T any](matches []T, outcome inventory.Outcome) (item T, found bool) {
	if outcome != inventory.Found {
		return item, false
	}
	return matches[0], true
}

// checkParameters looks up the root's values that a custom constraint makes Heat look up, used or not.
func (c *checker) checkParameters() {
	for _, p := range c.Root.Template.Parameters.All {
		kind := inventory.KindFor(p.Constraints, "", nil)
		if kind == nil || !c.Root.Parameter(p.Name).Is(value.String) {
			continue
		}
		v := c.Root.Parameter(p.Name)
		if d, wrong := c.lookUp(kind, v); wrong {
			d.Place = p.Place.AsKey()
			c.Report(nil, c.Root.Trace(d.Blaming(v)))
		}
	}
}
