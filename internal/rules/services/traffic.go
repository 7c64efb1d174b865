package services

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var (
	codeBlocked  = diag.Define("blocked-traffic", diag.Warning, "A port's security groups stop the traffic that the stack sends its way.")
	codeIsolated = diag.Define("isolated-server", diag.Warning, "A server cannot get its address, or cannot signal Heat.")
)

// rulesOf gives all the rules that hold for a port, and its list of groups. It fails unless the stack decides them.
func (c *checker) rulesOf(p *port) (groups []*securityGroup, list field, ok bool) {
	if security := p.portSecurity(); p.node.Type == balancerType || security.IsUnknown() || isFalse(security) {
		return nil, list, false
	}
	list = property.Of(p.node, "security_groups")
	for _, item := range list.List() {
		n := item.Target(groupType)
		if !c.seesAll(c.looseRules, n) || !c.groups[n].listed {
			return nil, list, false
		}
		groups = append(groups, c.groups[n])
	}
	return groups, list, list.Listed() && len(groups) > 0
}

// question is asked of all rules of a group, for one direction. Port 0 is any traffic.
type question struct {
	direction string
	protocol  int
	port      int64
}

func mayAllow(groups []*securityGroup, q question) bool {
	return slices.ContainsFunc(groups, func(g *securityGroup) bool {
		return g.answers.Get(q, func() bool {
			return slices.ContainsFunc(g.rules, func(r *SecurityRule) bool {
				return !noneOf(q.direction)(r.get("direction").Value) && (q.port == 0 || r.allows(q.protocol, q.port) != value.No)
			})
		})
	})
}

func (c *checker) checkIngress(b binding) {
	if groups, list, ok := c.rulesOf(b.port); ok && !mayAllow(groups, question{direction: "ingress"}) {
		c.Add(codeBlocked, b.at, "no security group of this port has an ingress rule, so nothing can reach it at the floating IP").With(list, "the groups")
	}
}

func (c *checker) checkTraffic() {
	for _, n := range c.OfType(memberType) {
		c.checkMemberTraffic(n)
	}
	signals := map[*stack.Node]field{}
	for _, n := range c.OfType(userdata.DeploymentTypes...) {
		if server := property.Of(n, "server"); noneOf("NO_SIGNAL")(n.Property("signal_transport")) {
			signals[server.Target(serverType)] = server
		}
	}
	for _, n := range c.OfType(serverType) {
		if ports := c.serverPorts(n); len(ports) > 0 {
			c.checkEgress(ports)
			c.checkIsolation(n, ports, signals[n])
		}
	}
}

func (c *checker) checkMemberTraffic(member *stack.Node) {
	source, _, _ := member.Source(member.Property("address"))
	pool := property.Of(member, "pool").Target(poolType)
	if source == nil || pool == nil || !pool.Property("protocol").Is(value.String) || pool.Property("protocol").Str() == "SCTP" {
		return
	}
	ports, protocol := c.portsOf[source], tcp
	if source.Type == serverType {
		ports = c.serverPorts(source)
	}
	if isDatagram(pool.Property("protocol")) {
		protocol = udp
	}
	for _, name := range []string{"protocol_port", "monitor_port"} {
		number := property.Of(member, name)
		wanted, _ := number.Int()
		var list field
		isOpen := func(p *port) bool {
			groups, written, ok := c.rulesOf(p)
			list = written
			return !ok || mayAllow(groups, question{"ingress", protocol, wanted}) || name == "monitor_port" && mayAllow(groups, question{"ingress", tcp, wanted})
		}
		if wanted > 0 && len(ports) > 0 && !slices.ContainsFunc(ports, isOpen) {
			c.Add(codeBlocked, number, "no security group of %q lets the load balancer in on port %v", source.Address, number.Value).With(list, "the groups")
		}
	}
}

// checkEgress finds a server whose groups have lost their default rules, with nothing for DNS in their place.
func (c *checker) checkEgress(ports []*port) {
	var cause field
	for _, p := range ports {
		groups, _, ok := c.rulesOf(p)
		if !ok || mayAllow(groups, question{"egress", udp, 53}) {
			return
		}
		for _, g := range groups {
			if cause = g.egress; cause.Node == nil {
				return
			}
		}
	}
	c.Add(codeBlocked, cause, "an inline egress rule removes the group's default ones, and no other lets %q look up names", ports[0].node.Address).
		Advise("allow egress to udp port 53, and to whatever else the server calls")
}

func (c *checker) checkIsolation(server *stack.Node, ports []*port, signal field) {
	var subnets []*subnet
	for _, p := range ports {
		if !c.hasAllSubnets(p.network) || p.network.node.Type != netType || truthy(p.network.node.Property("value_specs")) || len(p.network.subnets) > maxRivals {
			return
		}
		subnets = append(subnets, p.network.subnets...)
	}
	if len(subnets) == 0 {
		return
	}
	if !slices.ContainsFunc(subnets, func(s *subnet) bool { return !isFalse(s.get("enable_dhcp")) }) && empty(server.Property("config_drive")) {
		c.Add(codeIsolated, property.Of(server, "networks"), "no subnet of %q has DHCP, and without a config drive it cannot learn its address", server.Address).
			Advise("set config_drive: true").With(subnets[0].get("enable_dhcp"), "DHCP is off")
	}
	if slices.ContainsFunc(subnets, func(s *subnet) bool { return len(s.interfaces) > 0 || !c.hasAllInterfaces(s) || s.mayHaveOwnRouter() }) {
		return
	}
	if signal.Node == nil {
		signal = waitHandleIn(property.Of(server, "user_data"))
	}
	if signal.Node != nil {
		c.Add(codeIsolated, signal, "Heat waits for a signal from %q, but no router is on its subnet", server.Address).With(property.Whole(subnets[0].node), "the subnet")
	}
}

// mayHaveOwnRouter reports whether a server of the stack may route for a subnet.
func (s *subnet) mayHaveOwnRouter() bool {
	return s.get("gateway_ip").IsSet() || !s.get("host_routes").IsUnset()
}

// waitHandleIn returns user data if that is made from a wait condition's handle, and otherwise the zero field.
func waitHandleIn(data field) field {
	for term := range data.Terms() {
		if n := data.Node.At(term.Address); n != nil && slices.Contains(userdata.HandleTypes, n.Type) {
			return data
		}
	}
	return field{}
}
