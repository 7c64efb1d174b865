package plan

import (
	"net/netip"
	"slices"

	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// claim is something that only one resource can have. Heat makes a replacement
// before it deletes the original, so the two must not claim the same.
type claim struct {
	service, what string
	// of identifies the thing.
	of []value.Value
	// cidr, if set, has to overlap too.
	cidr value.Value
	// released says that Heat takes it from an original before it makes the replacement.
	released bool
	// odds is the chance that the service refuses a second claim.
	odds chance
}

// claimRule claims the values of some properties, which are all set.
type claimRule struct {
	service, what string
	properties    []string
	released      bool
}

var claimRules = map[string][]claimRule{
	port:                           {{"neutron", "the MAC address", []string{"mac_address", "network"}, false}},
	"OS::Neutron::FloatingIP":      {{"neutron", "the floating address", []string{"floating_ip_address"}, false}, {"neutron", "the port's floating IP", []string{"port_id", "floating_network"}, false}},
	"OS::Neutron::RouterInterface": {{"neutron", "the subnet's gateway address", []string{"subnet"}, false}, {"neutron", "the port", []string{"port"}, false}},
	"OS::Neutron::Trunk":           {{"neutron", "the parent port", []string{"port"}, false}},
	"OS::Neutron::ProviderNet":     {{"neutron", "the segment", []string{"segmentation_id", "physical_network"}, false}},
	keyPair:                        {{"nova", "the name", []string{"name"}, true}},
	"OS::Nova::Flavor":             {{"nova", "the name", []string{"name"}, false}, {"nova", "the ID", []string{"flavorid"}, false}},
	"OS::Nova::HostAggregate":      {{"nova", "the name", []string{"name"}, false}},
	"OS::Cinder::VolumeType":       {{"cinder", "the name", []string{"name"}, false}},
	"OS::Octavia::LoadBalancer":    {{"octavia", "the address", []string{"vip_address", "vip_subnet"}, false}},
	"OS::Octavia::Pool":            {{"octavia", "the listener", []string{"listener"}, false}},
	"OS::Octavia::HealthMonitor":   {{"octavia", "the pool", []string{"pool"}, false}},
	"OS::Octavia::PoolMember":      {{"octavia", "the address and port", []string{"address", "protocol_port", "pool"}, false}},
	"OS::Designate::Zone":          {{"designate", "the name", []string{"name"}, false}},
	"OS::Designate::RecordSet":     {{"designate", "the name and type", []string{"name", "type", "zone"}, false}},
}

func claimsOf(n *stack.Node) []claim {
	var claims []claim
	add := func(c claim, of ...value.Value) {
		if !slices.ContainsFunc(of, func(v value.Value) bool { return v.Truth() == value.No }) {
			c.of = append(c.of, of...)
			claims = append(claims, c)
		}
	}
	values := func(names ...string) []value.Value { return lists.Map(names, n.Property) }
	items := func(property, key string) (of []value.Value) {
		for _, item := range n.Property(property).Items() {
			if !item.IsUnknown() {
				of = append(of, field(item, key))
			}
		}
		return of
	}
	attach := func(id value.Value) {
		add(claim{service: "nova", what: "the volume", odds: exclusiveness(n.Referent(id))}, id)
	}
	for _, rule := range claimRules[n.Type] {
		add(claim{service: rule.service, what: rule.what, released: rule.released, odds: surely}, values(rule.properties...)...)
	}
	switch n.Type {
	case server:
		for _, id := range slices.Concat(items("block_device_mapping", "volume_id"), items("block_device_mapping_v2", "volume_id")) {
			attach(id)
		}
		for _, id := range items("networks", "port") {
			add(claim{service: "nova", what: "the port", released: true, odds: surely}, id)
		}
	case "OS::Cinder::VolumeAttachment":
		attach(n.Property("volume_id"))
	case port:
		for _, address := range items("fixed_ips", "ip_address") {
			add(claim{service: "neutron", what: "the address", released: true, odds: surely}, address, n.Property("network"))
		}
	case "OS::Neutron::Subnet":
		if cidr := n.Property("cidr"); cidr.Truth() != value.No {
			add(claim{service: "neutron", what: "the range of addresses", cidr: cidr, odds: surely}, n.Property("network"))
		}
	case groupRule:
		rule := values("direction", "ethertype", "protocol", "port_range_min", "port_range_max", "remote_group", "remote_ip_prefix")
		add(claim{service: "neutron", what: "the rule", of: rule, odds: surely}, n.Property("security_group"))
	case "OS::Octavia::Listener":
		datagrams := value.Equal(n.Property("protocol"), value.NewString("UDP")).Value()
		add(claim{service: "octavia", what: "the port", of: []value.Value{datagrams}, odds: surely}, values("protocol_port", "loadbalancer")...)
	}
	return claims
}

// exclusiveness is the chance that a volume, which may be nil, takes only one server. Its type may allow more.
func exclusiveness(n *stack.Node) chance {
	switch {
	case n == nil || n.Type != volume || n.External:
		return likely
	case n.Property("multiattach").Truth() != value.No:
		return chanceOf(n.Property("multiattach").Truth().Not())
	case n.Property("volume_type").Truth() != value.No:
		return likely
	}
	return surely
}

func (c claim) key() uint64 {
	return value.HashTexts(value.NewList(c.of...).Identity(), c.service, c.what)
}

// findCollisions fails what is made while another resource, which the update deletes later, has its claim.
func (u *update) findCollisions() {
	type held struct {
		claim
		by *pair
	}
	holders := map[uint64][]held{}
	for _, p := range u.all {
		if p.old != nil && !p.launched && !p.old.External && (p.new == nil || p.strongest(Replace).chance > never) {
			for _, c := range claimsOf(p.old) {
				holders[c.key()] = append(holders[c.key()], held{c, p})
			}
		}
	}
	for _, p := range u.all {
		made := p.strongest(Add)
		if p.inBoth() {
			made = p.strongest(Replace)
		}
		if len(holders) == 0 || made.chance == never || p.launched || p.new.External {
			continue
		}
		for _, c := range claimsOf(p.new) {
			for _, h := range holders[c.key()] {
				odds := min(c.odds, u.compare(value.NewList(h.of...), value.NewList(c.of...)).not(), u.overlap(h.cidr, c.cidr), u.outlasts(h.by, p, h.released))
				holder := "the original"
				if h.by != p {
					holder = u.name(h.by)
				}
				o := made.failing("so Heat makes a new %s while %s still holds %s", Noun(p.typeName(), false), holder, c.what)
				o.difference, o.refusedBy = made.atMost(odds), c.service
				if o.chance > p.strongest(Fail).chance {
					p.expect(o)
				}
			}
		}
	}
}

func (u *update) overlap(old, new value.Value) chance {
	a, errA := netip.ParsePrefix(old.Str())
	b, errB := netip.ParsePrefix(new.Str())
	if errA == nil && errB == nil {
		return chanceOf(value.AnswerOf(a.Overlaps(b)))
	}
	return u.compare(old, new).not()
}

// outlasts is the chance that an original still has its claim when another resource is made. Its deletion
// waits only for its own replacement and for what depended on it, and otherwise races with the rest.
func (u *update) outlasts(holder, made *pair, released bool) chance {
	switch {
	case holder == made && released && (holder.parent == nil || holder.parent.strongest(Replace).chance < likely):
		return never
	case holder == made || holder.retained():
		return surely
	}
	for _, p := range u.all {
		if p.inBoth() && !p.launched && p.old.WaitsFor(holder.old) && p.new.WaitsFor(made.new) {
			return min(likely, max(holder.strongest(Delete).chance, holder.strongest(Replace).chance))
		}
	}
	return unlikely
}
