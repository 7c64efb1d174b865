package services

import (
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// Protocol numbers, and below 0 what stands in the place of one.
const (
	anyProtocol = -1 - iota
	unknownProtocol
	badProtocol

	icmp, tcp, udp, icmpv6 = 1, 6, 17, 58
)

const lastPort = 65535

var (
	protocolNumbers = map[string]int{
		"hopopt": 0, "ip": 0, "icmp": icmp, "igmp": 2, "ipip": 4, "tcp": tcp, "egp": 8, "udp": udp, "dccp": 33, "ipv6-encap": 41, "ipv6-route": 43,
		"ipv6-frag": 44, "rsvp": 46, "gre": 47, "esp": 50, "ah": 51, "icmpv6": icmpv6, "ipv6-icmp": icmpv6, "ipv6-nonxt": 59, "ipv6-opts": 60,
		"ospf": 89, "vrrp": 112, "pgm": 113, "sctp": 132, "udplite": 136,
	}
	portProtocols = []int{tcp, udp, 33, 132, 136}
	ipv6Protocols = []int{41, 43, 44, icmpv6, 59, 60}
)

// SecurityRule is an item of a group's rules, or a rule resource, as Heat sends it to Neutron.
type SecurityRule struct {
	property.Field
	// Prefix is null where Heat drops it.
	Prefix property.Field

	group, protocol, low, high field
	remoteGroup                value.Value
	number                     int
}

// SecurityRules lists the rules of a stack, the inline ones first.
func SecurityRules(index *stack.Index) []*SecurityRule {
	var all []*SecurityRule
	for _, n := range index.OfType(groupType) {
		for _, item := range property.At(n, "rules", "*") {
			r := readRule(item, field{Value: n.Reference(), Node: n})
			switch mode, remote := item.Key("remote_mode"), item.Key("remote_group_id"); {
			case mode.IsUnknown():
				r.Prefix.Value, r.remoteGroup = value.NewUnknown(value.Any), value.NewUnknown(value.Any)
			case mode.Str() == "remote_group_id":
				if r.Prefix.Value, r.remoteGroup = (value.Value{}), remote.Value; remote.IsUnset() {
					r.remoteGroup = n.Reference()
				}
			}
			all = append(all, r)
		}
	}
	for _, n := range index.OfType(ruleType) {
		r := readRule(property.Whole(n), property.Of(n, "security_group"))
		r.remoteGroup = n.Property("remote_group")
		all = append(all, r)
	}
	return all
}

func readRule(at, group field) *SecurityRule {
	r := &SecurityRule{Field: at, group: group}
	r.Prefix, r.protocol, r.low, r.high = r.get("remote_ip_prefix"), r.get("protocol"), r.get("port_range_min"), r.get("port_range_max")
	r.number = protocolNumber(r.protocol.Value)
	return r
}

func protocolNumber(v value.Value) int {
	if v.Is(value.Null) {
		return anyProtocol
	} else if !v.Is(value.String) {
		return unknownProtocol
	}
	if number, ok := protocolNumbers[strings.ToLower(v.Str())]; ok {
		return number
	}
	if number, ok := value.ParseInt(v.Str()); ok && number.Float() >= 0 && number.Float() <= 255 {
		return int(number.Float())
	}
	return badProtocol
}

func (r *SecurityRule) isInline() bool { return r.Node.Type == groupType }

func (r *SecurityRule) get(name string) field {
	if r.isInline() {
		return r.Key(name)
	}
	return property.Of(r.Node, name)
}

// owner is the rule's group if the stack makes that, or nil.
func (r *SecurityRule) owner() *stack.Node {
	if r.isInline() {
		return r.Node
	}
	return r.group.Target(groupType)
}

func (r *SecurityRule) hasPorts() bool { return slices.Contains(portProtocols, r.number) }

// mayBeWholeRange reports whether the ports may be 1 to 65535, which Neutron takes for none.
func (r *SecurityRule) mayBeWholeRange() bool {
	return value.Equal(r.low.Value, value.NewInt(1)) != value.No && value.Equal(r.high.Value, value.NewInt(lastPort)) != value.No && !r.hasPorts()
}

// IsIngress reports whether the rule surely lets traffic in.
func (r *SecurityRule) IsIngress() bool { return r.get("direction").Str() == "ingress" }

// IsForEveryone reports whether the rule surely holds for all remote addresses.
func (r *SecurityRule) IsForEveryone() bool {
	everywhere := prefixOf(r.Prefix.Value).Bits() == 0 && r.get("ethertype").Str() == "IPv"+strconv.Itoa(versionOf(r.Prefix.Value))
	return r.remoteGroup.Truth() == value.No && (r.Prefix.IsUnset() || everywhere)
}

// AllowsTCP says whether the rule covers a TCP port.
func (r *SecurityRule) AllowsTCP(port int64) value.Answer { return r.allows(tcp, port) }

func (r *SecurityRule) allows(protocol int, port int64) value.Answer {
	switch {
	case r.number != protocol && r.number != anyProtocol && r.number != unknownProtocol && r.number != badProtocol && r.number != 0:
		return value.No
	case r.low.Is(value.Int) && r.high.Is(value.Int) && r.low.Float() <= r.high.Float() && (float64(port) < r.low.Float() || r.high.Float() < float64(port)):
		return value.No
	case r.low.Is(value.Null) && r.high.Is(value.Null):
		if r.number == protocol || r.number == anyProtocol {
			return value.Yes
		}
	case r.number == protocol && r.low.Is(value.Int) && r.low.IsSet() && r.high.Is(value.Int) && r.low.Float() <= r.high.Float():
		return value.Yes
	}
	return value.Maybe
}

// identity is the same for rules that Neutron takes for equal, and 0 where that cannot be told.
func (r *SecurityRule) identity() uint64 {
	protocol, low, high, prefix := r.protocol.Value, r.low.Value, r.high.Value, r.Prefix.Value
	if r.number == icmp && r.get("ethertype").Str() == "IPv6" {
		protocol = value.NewString(strconv.Itoa(icmpv6))
	} else if r.number >= 0 {
		protocol = value.NewString(strconv.Itoa(r.number))
	}
	if low.Is(value.Int) && high.Is(value.Int) && low.Float() == 1 && high.Float() == lastPort {
		low, high = value.Value{}, value.Value{}
	}
	if r.Prefix.IsUnset() || prefix.Str() == "0.0.0.0/0" || prefix.Str() == "::/0" {
		prefix = value.Value{}
	}
	return value.NewList(r.get("direction").Value, r.get("ethertype").Value, protocol, low, high, prefix, r.remoteGroup).Identity()
}

// Ports gives both ends of the rule's range, as a list.
func (r *SecurityRule) Ports() value.Value { return value.NewList(r.low.Value, r.high.Value) }
