package lint

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
)

var codeFloatingIPRace = diag.Rule{
	Code: "floating-ip-race", Severity: diag.Warning,
	Summary: "A floating IP may be attached before its subnet is joined to the router.",
}.Define()

func init() { register(rule{template: floatingIPRaces}) }

// floatingIPRaces finds floating IPs that nothing orders after the router interface
// of their port's subnet. Neutron refuses the address if it comes first. Heat adds
// that order by itself only when the address refers directly to a Port.
func floatingIPRaces(p *pass) {
	if !strings.Contains(p.doc.Text, "FloatingIP") {
		return
	}
	var addresses []*template.Resource
	interfaces := map[string][]*template.Resource{} // by subnet, and by its network
	for _, r := range p.Template.Resources.All {
		if _, created := p.needs(r.Name); !created {
			continue
		}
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
	for _, address := range addresses {
		for _, owner := range p.namesIn(address.Properties.Key("port_id"), address.Properties.Key("internal_port")) {
			if uplink := p.missedUplink(address, owner, interfaces); uplink != nil {
				p.report(address.Node, diag.New(codeFloatingIPRace, address.Place.AsKey(),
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

// missedUplink returns an interface of the owner's subnet, unless the address waits for one.
func (p *pass) missedUplink(address *template.Resource, ownerName string, interfaces map[string][]*template.Resource) *template.Resource {
	owner := p.Template.Resources.Get(ownerName)
	if owner == nil || p.typeName(ownerName) == "" {
		return nil
	}
	// For an association or a forwarded port, Heat finds the subnet only in the port's fixed_ips.
	if p.typeName(ownerName) == "OS::Neutron::Port" && (p.typeName(address.Name) == "OS::Neutron::FloatingIP" || owner.Properties.Key("fixed_ips") != nil) {
		return nil
	}
	var uplinks []*template.Resource
	for _, used := range p.namesIn(owner.Properties) {
		uplinks = append(uplinks, interfaces[used]...)
	}
	if len(uplinks) == 0 || p.waitsForAny(address.Name, uplinks) {
		return nil
	}
	return uplinks[0]
}

func (p *pass) needs(resource string) (names []string, created bool) {
	if p.Needs == nil {
		return nil, true
	}
	return p.Needs(resource)
}

func (p *pass) waitsForAny(name string, others []*template.Resource) bool {
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		needs, _ := p.needs(queue[0])
		for _, need := range needs {
			if !seen[need] {
				seen[need], queue = true, append(queue, need)
			}
		}
	}
	return slices.ContainsFunc(others, func(other *template.Resource) bool { return seen[other.Name] })
}
