package lint

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
)

// floatingIPRaces finds floating IPs that nothing orders after the router interface
// of their port's subnet. Neutron refuses the address if it comes first. Heat adds
// that order by itself only when the address refers directly to a Port.
func floatingIPRaces(p *pass) {
	var addresses []*template.Resource
	interfaces := map[string][]*template.Resource{} // by subnet, and by its network
	for _, r := range p.Template.Resources.All {
		switch p.typeName(r.Name) {
		case "OS::Neutron::FloatingIP", "OS::Neutron::FloatingIPAssociation", "OS::Neutron::FloatingIPPortForward":
			addresses = append(addresses, r)
		case "OS::Neutron::RouterInterface":
			for _, subnet := range p.namesIn(r.Properties.Key("subnet"), r.Properties.Key("subnet_id")) {
				for _, name := range append(p.networkOf(subnet), subnet) {
					interfaces[name] = append(interfaces[name], r)
				}
			}
		case "OS::Neutron::RouterGateway":
			return // Heat makes addresses wait for it, and it for the interfaces
		}
	}
	if len(interfaces) == 0 {
		return
	}
	order := ordering{pass: p, waits: map[[2]string]bool{}}
	for _, address := range addresses {
		for _, owner := range p.namesIn(address.Properties.Key("port_id"), address.Properties.Key("internal_port")) {
			if uplink := order.missedUplink(address, owner, interfaces); uplink != nil {
				p.report(address.Node, diag.New(diag.FloatingIPRace, address.Place.AsKey(),
					"%q may be created before %q joins its subnet to the router, and then fails; make it depend on %[2]q", address.Name, uplink.Name).
					Relating(uplink.Place.AsKey(), "the router interface"))
			}
		}
	}
}

func (p *pass) networkOf(subnet string) []string {
	r := p.Template.Resources.Get(subnet)
	if r == nil {
		return nil
	}
	return p.namesIn(r.Properties.Key("network"), r.Properties.Key("network_id"))
}

// namesIn lists the resources that expressions refer to, and the parameters that they read whole.
func (p *pass) namesIn(exprs ...*functions.Expr) []string {
	var names []string
	for _, e := range exprs {
		for _, r := range functions.References(e) {
			reads := r.Role == functions.ReadsResource || r.Role == functions.ReadsAttribute || r.Role == functions.ReadsEither
			if reads && p.Template.Resources.Get(r.Name) != nil || p.parameterRead(r.Call) != nil {
				names = append(names, r.Name)
			}
		}
	}
	return names
}

// ordering answers whether one resource is created after another.
type ordering struct {
	*pass
	waits map[[2]string]bool
}

// missedUplink returns an interface of the owner's subnet, unless the address waits for one.
func (o ordering) missedUplink(address *template.Resource, ownerName string, interfaces map[string][]*template.Resource) *template.Resource {
	owner := o.Template.Resources.Get(ownerName)
	if owner == nil || o.typeName(ownerName) == "" {
		return nil
	}
	// For an association or a forwarded port, Heat finds the subnet only in the port's fixed_ips.
	if o.typeName(ownerName) == "OS::Neutron::Port" && (o.typeName(address.Name) == "OS::Neutron::FloatingIP" || owner.Properties.Key("fixed_ips") != nil) {
		return nil
	}
	var uplinks []*template.Resource
	for _, used := range o.namesIn(owner.Properties) {
		uplinks = append(uplinks, interfaces[used]...)
	}
	if len(uplinks) == 0 || slices.ContainsFunc(uplinks, func(uplink *template.Resource) bool { return o.waitsFor(address.Name, uplink.Name) }) {
		return nil
	}
	return uplinks[0]
}

func (o ordering) waitsFor(name, target string) bool {
	key, r := [2]string{name, target}, o.Template.Resources.Get(name)
	if waits, known := o.waits[key]; known || name == target || r == nil {
		return waits || name == target
	}
	o.waits[key] = false // ends a cycle
	needs := o.namesIn(r.Properties, r.Metadata)
	for _, dependency := range r.DependsOn {
		needs = append(needs, dependency.Text)
	}
	o.waits[key] = slices.ContainsFunc(needs, func(need string) bool { return o.waitsFor(need, target) })
	return o.waits[key]
}
