package services

import (
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/memo"
	"heat-ls/internal/rules"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

var (
	codeSecurityRule = diag.Define("refused-security-rule", diag.Error, "Neutron refuses a security group's rule.")
	codeRemoteGroup  = diag.Define("ignored-remote-group", diag.Warning, "A rule's remote group is dropped for want of remote_mode.")
	codeMixedRules   = diag.Define("mixed-security-rules", diag.Warning, "A rule resource adds to a group whose inline rules can delete it.")
	codeUnusedGroup  = diag.Define("unused-security-group", diag.Warning, "A security group lets traffic in, but nothing is in it.")
)

// securityGroup is one that the stack makes.
type securityGroup struct {
	rules []*SecurityRule
	// listed says that all of its inline rules are among them.
	listed bool
	// egress is an inline rule that removes the default ones, or the zero field.
	egress  field
	answers memo.Map[question, bool]
}

func (t *topology) addSecurityGroups(p *rules.Pass) {
	t.groups, t.rules = map[*stack.Node]*securityGroup{}, SecurityRules(p.Index)
	for _, n := range p.OfType(groupType) {
		t.groups[n] = &securityGroup{listed: property.Of(n, "rules").Listed()}
	}
	for _, r := range t.rules {
		if group := t.groups[r.owner()]; group != nil {
			if group.rules = append(group.rules, r); r.isInline() && r.get("direction").Str() == "egress" {
				group.egress = r.get("direction")
			}
		} else {
			t.looseRules.add(r.group)
		}
	}
}

func (c *checker) checkSecurityRules() {
	seen := claims{}
	for _, r := range c.rules {
		c.checkRulePorts(r)
		c.checkRuleFamily(r)
		earlier, repeated := seen.rival(r.Field, identity(r.group), r.identity())
		switch {
		case !repeated:
		case !r.isInline():
			c.Refuse(codeSecurityRule, r.Field, "its group has the same rule already").Against(earlier, "the same rule")
		case c.Root.Catalog.AtLeast("2026.1"):
			c.Refuse(codeSetting, r.Field, "the group has the same rule already, which Heat overlooks only before version 26.0.1").With(earlier, "the same rule")
		}
		if r.isInline() && r.Key("remote_group_id").IsSet() && r.Key("remote_mode").Str() == "remote_ip_prefix" {
			open := ""
			if r.Prefix.IsUnset() {
				open = ", so the rule is open to every address"
			}
			c.Add(codeRemoteGroup, r.Key("remote_group_id"), "Heat drops remote_group_id here%s", open).Advise("add remote_mode: remote_group_id")
		}
		if owner := r.owner(); !r.isInline() && !repeated && owner != nil && property.Of(owner, "rules").IsSet() {
			c.Add(codeMixedRules, r.group, "an update to the inline rules of %q deletes this rule, and Heat does not notice", owner.Name).
				Advise("write all of the group's rules in one way").With(property.Of(owner, "rules"), "the inline rules")
		}
	}
}

func (c *checker) checkRulePorts(r *SecurityRule) {
	low, high := r.low, r.high
	some := low
	if !some.IsGiven() {
		some = high
	}
	switch {
	case r.number == badProtocol:
		c.Refuse(codeSecurityRule, r.protocol, "it is neither a protocol's name, such as tcp, nor a number from 0 to 255").
			Advise("to allow every protocol, leave it out")
	case r.number == unknownProtocol, !some.IsGiven(), r.mayBeWholeRange():
	case r.number == anyProtocol:
		c.Refuse(codeSecurityRule, some, "a rule with ports needs a protocol").Advise("add protocol: tcp, or udp")
	case r.hasPorts():
		c.checkPortRange(low, high, some, r.isInline())
	case r.number != icmp && r.number != icmpv6:
		c.Refuse(codeSecurityRule, some, "protocol %v has no ports", r.protocol.Value).With(r.protocol, "the protocol")
	case low.Is(value.Null):
		c.Refuse(codeSecurityRule, high, "for ICMP this is the code, which needs a type in port_range_min")
	default:
		for _, end := range []field{low, high} {
			if end.Is(value.Int) && end.Float() > 255 {
				c.Refuse(codeSecurityRule, end, "for ICMP the ports are a type and a code, which end at 255").With(r.protocol, "the protocol")
			}
		}
	}
}

func (c *checker) checkPortRange(low, high, some field, inline bool) {
	for _, end := range []field{low, high} {
		if end.Is(value.Int) && end.Float() == 0 {
			c.Refuse(codeSecurityRule, end, "ports start at 1").Advise("to allow all, leave both ends out")
			return
		}
	}
	if low.Is(value.Null) || high.Is(value.Null) {
		c.Refuse(codeSecurityRule, some, "a range needs both port_range_min and port_range_max")
	} else if inline && exceeds(low, high) { // Heat itself checks a rule resource
		c.Refuse(codeSecurityRule, low, "it is above port_range_max %v", high.Value).With(high, "the range's end")
	}
}

func (c *checker) checkRuleFamily(r *SecurityRule) {
	ethertype := r.get("ethertype")
	if !ethertype.Is(value.String) {
		return
	}
	if v := versionOf(r.Prefix.Value); v != 0 && ethertype.Str() != "IPv"+strconv.Itoa(v) {
		c.Refuse(codeSecurityRule, r.Prefix, "the rule's ethertype is %v", ethertype.Value).Advise("set ethertype: IPv%d", v).With(ethertype, "the ethertype")
	} else if ethertype.Str() == "IPv4" && slices.Contains(ipv6Protocols, r.number) {
		c.Refuse(codeSecurityRule, r.protocol, "it is part of IPv6, and the rule's ethertype is IPv4").Advise("set ethertype: IPv6")
	}
}

// checkUnusedGroups goes by what is written, so that a use under a false condition counts.
func (c *checker) checkUnusedGroups() {
	if len(c.OfType(serverType)) == 0 {
		return
	}
	var used memo.Map[*template.Template, map[string]bool]
	for _, n := range c.OfType(groupType) {
		t := n.Stack.Template
		if n.Position >= 0 || n.Has("name") || t.Resources.Partial || t.Outputs.Partial || !slices.ContainsFunc(c.groups[n].rules, (*SecurityRule).IsIngress) {
			continue
		}
		if !used.Get(t, func() map[string]bool { return usedResources(t) })[n.Name] && !isReadFromAbove(n.Stack) {
			c.Add(codeUnusedGroup, property.Whole(n), "no server or port is in %q, so its rules let nothing in", n.Name).Advise("add it to their security_groups")
		}
	}
}

// usedResources names those that a template refers to, other than as the group or the remote group of a rule.
func usedResources(t *template.Template) map[string]bool {
	used := map[string]bool{}
	for e := range t.Expressions() {
		for _, reference := range functions.References(e) {
			isOfRule := func(step syntax.Step) bool {
				return step.Key == "security_group" || strings.HasPrefix(step.Key, "remote_group")
			}
			steps := reference.Place.Path.Steps()
			if !slices.ContainsFunc(steps, isOfRule) || len(steps) < 2 || !isRuleOrGroup(t.Resources.Get(steps[1].Key)) {
				used[reference.Name] = true
			}
		}
	}
	return used
}

func isRuleOrGroup(r *template.Resource) bool {
	return r != nil && (r.Type.Text == ruleType || r.Type.Text == groupType)
}

// isReadFromAbove reports whether a caller may reach into a stack with an attribute "resource.NAME".
func isReadFromAbove(s *stack.Stack) bool {
	return s.Parent != nil && strings.Contains(s.Parent.Stack.Template.Doc.Text, "resource.")
}
