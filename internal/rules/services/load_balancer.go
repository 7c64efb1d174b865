package services

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

var codeBalancer = diag.Define("refused-load-balancer", diag.Error, "Octavia refuses a part of a load balancer.")

const (
	listenerType = "OS::Octavia::Listener"
	poolType     = "OS::Octavia::Pool"
	monitorType  = "OS::Octavia::HealthMonitor"
	l7PolicyType = "OS::Octavia::L7Policy"

	// hangs ends the reason for a conflict, which Heat takes for a busy load balancer.
	hangs   = ", and Heat retries until the stack times out"
	amphora = "the default provider, amphora, "
)

// poolProtocols lists those that each protocol of a listener takes.
var poolProtocols = map[string][]string{
	"HTTP":             {"HTTP", "PROXY", "PROXYV2"},
	"TERMINATED_HTTPS": {"HTTP", "PROXY", "PROXYV2"},
	"HTTPS":            {"HTTPS", "TCP", "PROXY", "PROXYV2"},
	"TCP":              {"TCP", "HTTP", "HTTPS", "PROXY", "PROXYV2"},
	"UDP":              {"UDP"},
	"SCTP":             {"SCTP"},
}

func init() {
	isHTTP, notHTTP := beside("type", oneOf("HTTP", "HTTPS")), beside("type", noneOf("HTTP", "HTTPS"))
	for _, name := range []string{"url_path", "http_method", "expected_codes"} {
		addRows(monitorType, row{code: codeBalancer, path: name, refused: truthy, when: notHTTP, reason: "only a monitor of type HTTP or HTTPS takes it"})
	}
	mayBeHTTP := func(f field) bool { return isHTTP(f) || f.IsUnset() || f.Beside("type").IsUnknown() }
	addRows(monitorType,
		row{code: codeBalancer, path: "url_path", refused: unlike(`^/\S*$`), when: mayBeHTTP, reason: "it must begin with a slash, and have no space"},
		row{code: codeBalancer, path: "expected_codes", refused: unlike(`^(\d{3}(\s*,\s*\d{3})*|\d{3}-\d{3})\n?$`), when: mayBeHTTP,
			reason: "it must be one code, codes with commas between them, or one range such as 200-204"},
		row{code: codeSetting, path: "delay", refused: below(3), when: beside("type", oneOf("UDP-CONNECT")),
			reason: "it is under 3, the default of udp_connect_min_interval_health_monitor"},
	)
	notTerminated := beside("protocol", noneOf("TERMINATED_HTTPS"))
	addRows(listenerType,
		row{code: codeBalancer, path: "protocol", refused: oneOf("PROXY"), reason: "only a pool can have it, though Heat allows it here"},
		row{code: codeBalancer, path: "default_tls_container_ref", refused: truthy, when: notTerminated, reason: "only protocol TERMINATED_HTTPS takes a certificate"},
		row{code: codeBalancer, path: "sni_container_refs", refused: truthy, when: notTerminated, reason: "only protocol TERMINATED_HTTPS takes a certificate"},
	)
	addRows(poolType,
		row{code: codeBalancer, path: "protocol", refused: oneOf("TERMINATED_HTTPS"), reason: "only a listener can have it, though Heat allows it here", advice: "use HTTP"},
		row{code: codeBalancer, path: "session_persistence.cookie_name", refused: truthy, when: beside("type", oneOf("HTTP_COOKIE")), reason: "only APP_COOKIE takes a name"},
		row{code: codeBalancer, path: "session_persistence.cookie_name", refused: like(`[\x00-\x20"(),/:-@\[-\]{}\x7f]`), when: beside("type", oneOf("APP_COOKIE")),
			reason: "it has a space or a separator"},
		row{code: codeBalancer, path: "session_persistence.cookie_name", refused: oneOf(""), when: beside("type", noneOf("APP_COOKIE")),
			reason: "Heat sends an empty one as it is", advice: "leave it out"},
		row{code: codeBalancer, path: "session_persistence.type", refused: isCookie, reason: "UDP and SCTP have no cookies",
			when: func(f field) bool { return isDatagram(f.Node.Property("protocol")) }},
		row{code: codeSetting, path: "lb_algorithm", refused: oneOf("SOURCE_IP_PORT"), reason: amphora + "lacks it",
			when: func(f field) bool { return mayBeAmphora(balancerOf(f.Node)) }},
	)
	addRows(l7PolicyType, row{code: codeBalancer, path: "redirect_url", refused: unlike(`^(?i:https?)://[^/?#\s]\S*$`),
		when: beside("action", oneOf("REDIRECT_TO_URL")), reason: "it must be a whole http or https URL"})
	plain := func(f field) bool { return noneOf("REGEX")(f.Beside("compare_type").Value) }
	addRows("OS::Octavia::L7Rule",
		row{code: codeBalancer, path: "value", refused: text(func(s string) bool { return value.CompilePattern(s) != nil }), when: beside("compare_type", oneOf("REGEX")),
			reason: "it is not a regular expression that Python can read"},
		row{code: codeBalancer, path: "compare_type", refused: noneOf("EQUAL_TO", "REGEX"), when: beside("type", oneOf("FILE_TYPE")), reason: "FILE_TYPE takes only EQUAL_TO or REGEX"},
		row{code: codeBalancer, path: "key", refused: like(`\s`), when: beside("type", oneOf("HEADER", "COOKIE")), reason: "it has a space"},
		row{code: codeBalancer, path: "value", refused: like(`\s`), reason: "it has a space, which needs double quotes inside the value, and which a cookie cannot have",
			when: func(f field) bool { return plain(f) && (!isQuoted(f.Str()) || f.Beside("type").Str() == "COOKIE") }},
	)
}

var (
	isCookie   = oneOf("HTTP_COOKIE", "APP_COOKIE")
	isDatagram = oneOf("UDP", "SCTP")
	isQuoted   = lazily(`^".*"$`)
)

// balancerOf returns the load balancer of a listener or a pool if the stack makes it, or nil. It takes nil too.
func balancerOf(n *stack.Node) *stack.Node {
	if n == nil {
		return nil
	}
	if own := property.Of(n, "loadbalancer"); !own.IsUnset() || n.Type != poolType {
		return own.Target(balancerType)
	}
	return balancerOf(property.Of(n, "listener").Target(listenerType))
}

func mayBeAmphora(balancer *stack.Node) bool {
	return balancer == nil || empty(balancer.Property("provider")) || oneOf("amphora", "amphorav2", "octavia")(balancer.Property("provider"))
}

// vipVersion is the IP version of a load balancer, which may be nil; or 0.
func (c *checker) vipVersion(balancer *stack.Node) (int, field) {
	for _, p := range c.portsOf[balancer] {
		for _, r := range p.requests {
			return r.version(), r.link
		}
	}
	return 0, field{}
}

func (c *checker) checkLoadBalancers() {
	for _, n := range c.OfType(balancerType) {
		if vip := c.portsOf[n][0]; isFalse(vip.portSecurity()) && mayBeAmphora(n) {
			c.Refuse(codeSetting, vip.link, amphora+"needs port security on its network").With(vip.portSecurity(), "port security")
		}
	}
	ports, defaults := claims{}, claims{}
	for _, n := range c.OfType(listenerType) {
		c.checkListener(n, ports)
		if pool := property.Of(n, "default_pool"); pool.IsSet() {
			defaults.rival(pool, n.Reference().Identity())
			c.checkProtocols(n, pool.Target(poolType), pool)
		}
	}
	for _, n := range c.OfType(poolType) {
		listener := property.Of(n, "listener")
		if earlier, ok := defaults.rival(listener, identity(listener)); ok && listener.IsSet() {
			c.Refuse(codeBalancer, listener, "it has a pool already"+hangs).Advise("give further pools loadbalancer instead").Against(earlier, "the other pool")
		} else if property.Of(n, "loadbalancer").IsUnset() { // with both, Octavia does not compare them
			c.checkProtocols(listener.Target(listenerType), n, property.Of(n, "protocol"))
		}
		for _, kind := range property.At(n, "session_persistence", "type") {
			if protocol := property.Of(n, "protocol"); isCookie(kind.Value) && oneOf("TCP", "HTTPS")(protocol.Value) {
				c.Add(codeUseless, kind, "a pool of protocol %v cannot see cookies", protocol.Value).Advise("use SOURCE_IP").With(protocol, "the protocol")
			}
		}
	}
	for _, n := range c.OfType(l7PolicyType) {
		link, pool := property.Of(n, "listener"), property.Of(n, "redirect_pool")
		listener := link.Target(listenerType)
		c.checkProtocols(listener, pool.Target(poolType), pool)
		if listener != nil && noneOf("HTTP", "TERMINATED_HTTPS")(listener.Property("protocol")) && mayBeAmphora(balancerOf(listener)) {
			c.Refuse(codeSetting, link, amphora+"has L7 policies only for HTTP and TERMINATED_HTTPS").With(property.Of(listener, "protocol"), "the protocol")
		}
	}
	c.checkMonitors()
	c.checkMembers()
}

func (c *checker) checkListener(n *stack.Node, ports claims) {
	number, transport := property.Of(n, "protocol_port"), n.Property("protocol")
	if noneOf("UDP", "SCTP")(transport) {
		transport = value.NewString("TCP")
	}
	if earlier, ok := ports.rival(number, identity(property.Of(n, "loadbalancer")), identity(number), transport.Identity()); ok {
		c.Refuse(codeBalancer, number, "%q listens there"+hangs, earlier.Node.Address).Against(earlier, "the other listener")
	}
	want, vip := c.vipVersion(balancerOf(n))
	for _, cidr := range property.At(n, "allowed_cidrs", "*") {
		if v := versionOf(cidr.Value); v != 0 && want != 0 && v != want {
			c.Refuse(codeBalancer, cidr, "the load balancer's address is IPv%d", want).With(vip, "the load balancer's subnet")
		}
	}
}

// checkProtocols takes nil for a listener or a pool that the stack does not make.
func (c *checker) checkProtocols(listener, pool *stack.Node, at field) {
	if listener == nil || pool == nil {
		return
	}
	front, back := property.Of(listener, "protocol"), property.Of(pool, "protocol")
	if allowed := poolProtocols[front.Str()]; allowed != nil && noneOf("TERMINATED_HTTPS")(back.Value) && !slices.Contains(allowed, back.Str()) {
		c.Refuse(codeBalancer, at, "a listener of protocol %v takes only a pool of %s", front.Value, diag.OneOf(allowed)).
			With(front, "the listener's protocol").With(back, "the pool's protocol")
	}
}

func (c *checker) checkMonitors() {
	watched := claims{}
	for _, n := range c.OfType(monitorType) {
		link, kind := property.Of(n, "pool"), property.Of(n, "type")
		if earlier, ok := watched.rival(link, identity(link)); ok {
			c.Refuse(codeBalancer, link, "%q monitors it already"+hangs, earlier.Node.Address).Against(earlier, "the other monitor")
		}
		if pool := link.Target(poolType); pool != nil {
			switch protocol := property.Of(pool, "protocol"); {
			case kind.Str() == "UDP-CONNECT" && noneOf("UDP", "SCTP")(protocol.Value):
				c.Refuse(codeBalancer, kind, "the pool's protocol is %v", protocol.Value).With(protocol, "the pool's protocol")
			case isDatagram(protocol.Value) && oneOf("PING", "HTTPS", "TLS-HELLO")(kind.Value):
				c.Refuse(codeBalancer, kind, "a pool of protocol %v takes UDP-CONNECT, TCP or HTTP", protocol.Value).With(protocol, "the pool's protocol")
			}
		}
		if timeout, delay := property.Of(n, "timeout"), property.Of(n, "delay"); exceeds(timeout, delay) {
			c.Add(codeUseless, timeout, "the timeout is above the delay, %v, so the next check is due before this one has failed", delay.Value).With(delay, "the delay")
		}
	}
}

func (c *checker) checkMembers() {
	members := claims{}
	for _, n := range c.OfType(memberType) {
		link, address := property.Of(n, "pool"), property.Of(n, "address")
		if earlier, ok := members.rival(address, identity(link), identity(address), identity(property.Of(n, "protocol_port"))); ok {
			c.Refuse(codeBalancer, address, "the pool has that address and port already, from %q"+hangs, earlier.Node.Address).Against(earlier, "the other member")
		}
		pool := link.Target(poolType)
		if want, vip := c.vipVersion(balancerOf(pool)); want != 0 && versionOf(address.Value) != 0 && versionOf(address.Value) != want &&
			isDatagram(pool.Property("protocol")) && mayBeAmphora(balancerOf(pool)) {
			c.Refuse(codeSetting, address, amphora+"cannot mix IP versions for UDP").With(vip, "the load balancer's subnet")
		}
	}
}
