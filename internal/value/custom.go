package value

import (
	"fmt"
	"strings"
)

// textRule is a custom constraint that can be decided without a cloud.
type textRule struct {
	// wanted completes "must be".
	wanted string
	// optional lets every falsy value pass.
	optional bool
	// accepts says Maybe for text that only some clouds refuse.
	accepts func(string) Answer
}

var textRules = map[string]textRule{
	"ip_addr":         {"an IPv4 or IPv6 address", false, isIPAddress},
	"net_cidr":        {"a network in CIDR form, such as 192.0.2.0/24", false, isCIDR},
	"ip_or_cidr":      {"an IP address or a network in CIDR form", false, isIPOrCIDR},
	"mac_addr":        {"a MAC address, such as fa:16:3e:00:12:34", false, isMACAddress},
	"dns_name":        {"a DNS name of lower-case letters, digits, hyphens and dots", true, isDNSName},
	"rel_dns_name":    {"a lower-case DNS name with no final dot", true, isRelativeDNSName},
	"dns_domain":      {"a lower-case DNS name that ends in a dot", true, isDNSDomain},
	"iso_8601":        {"an ISO 8601 time, such as 2030-01-31T12:00:00Z", false, isTimestamp},
	"expiration":      {"an ISO 8601 time in the future", true, isFutureTimestamp},
	"cron_expression": {`a cron expression, such as "30 2 * * 1-5"`, true, isCronExpression},
	"timezone":        {"the name of a time zone, such as Europe/Paris", true, isTimeZone},
	"json_string":     {"JSON text", true, isJSONText},
}

// IsDecidedOffline reports whether a custom constraint can be checked without a cloud.
func IsDecidedOffline(name string) bool {
	_, offline := textRules[name]
	return offline
}

// isDelay reports whether Heat takes the value as seconds to sleep, and checks nothing.
func isDelay(name string) bool { return name == "test_constr" || name == "nova.network" }

func describeCustom(name string) string {
	if rule, ok := textRules[name]; ok {
		return "must be " + rule.wanted
	}
	if isDelay(name) {
		return fmt.Sprintf("must be a number, because Heat's %s constraint only waits that many seconds", name)
	}
	if service, thing, ok := strings.Cut(name, "."); ok {
		return fmt.Sprintf("must name an existing %s in %s", strings.NewReplacer("_", " ", ".", " ").Replace(thing), service)
	}
	return "must satisfy the constraint " + Show(NewString(name))
}

func (c Constraint) checkCustom(v Value) *Refusal {
	if isDelay(c.Text) {
		refusal := refuseUnless(v, Number|Bool, c.Describe)
		if refusal != nil {
			refusal.Unsure = true // some clouds still have the real nova.network
		}
		return refusal
	}
	rule, offline := textRules[c.Text]
	if !offline || rule.optional && v.Truth() != Yes {
		return nil
	}
	if v.kind != String {
		return refuseUnless(v, String, c.Describe)
	}
	answer := rule.accepts(v.text)
	if answer == Yes {
		return nil
	}
	refusal := c.refuse(v)
	refusal.Unsure = answer == Maybe
	switch lower := strings.ToLower(v.text); {
	case c.Text == "expiration" && refusal.Unsure:
		refusal.NotBefore, _ = expiry(v.text)
	case c.Text == "timezone":
		refusal.NearMiss = timeZones()[lower]
	case rule.accepts(lower) == Yes:
		refusal.NearMiss = lower
	}
	return refusal
}

func isJSONText(text string) Answer {
	_, err := ParseJSON(text)
	return AnswerOf(err == nil)
}

// onlyOf reports whether text has from least to most characters, all among the ASCII chars.
func onlyOf(text, chars string, least, most int) bool {
	return least <= len(text) && len(text) <= most && strings.Trim(text, chars) == ""
}
