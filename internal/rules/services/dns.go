package services

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

var codeDNS = diag.Define("refused-dns", diag.Error, "Designate refuses a zone or a record set.")

const (
	zoneType      = "OS::Designate::Zone"
	recordSetType = "OS::Designate::RecordSet"
)

func init() {
	addRows(zoneType,
		row{code: codeDNS, path: "name", refused: unlike(`\.$`), reason: "a zone's name ends in a dot"},
		row{code: codeDNS, path: "name", refused: like(`^[^.]+\.$`), reason: "a zone's name needs more than one label"},
		row{code: codeDNS, path: "email", refused: like(`^[^@]+$|\.$`), reason: "it must be a mail address, with no final dot"},
	)
	records := func(refused func(value.Value) bool, reason string, types ...string) row {
		return row{code: codeDNS, path: "records.*", refused: refused, reason: reason,
			when: func(f field) bool { return slices.Contains(types, f.Node.Property("type").Str()) }}
	}
	notOfVersion := func(want int) func(value.Value) bool {
		return func(v value.Value) bool { return v.Is(value.String) && version(addressOf(v)) != want }
	}
	addRows(recordSetType,
		records(notOfVersion(4), "an A record is one IPv4 address", "A"),
		records(notOfVersion(6), "an AAAA record is one IPv6 address", "AAAA"),
		records(unlike(`^\S*\.$`), "the target must be a name that ends in a dot", "CNAME", "NS", "PTR"),
		records(unlike(`^\d+ \S*\.$`), "an MX record is a priority and a name that ends in a dot", "MX"),
		records(unlike(`^\d+ \d+ \d+ \S*\.$`), "an SRV record is a priority, a weight, a port and a name that ends in a dot", "SRV"),
		records(like(`^[^"].*\s|^".*\s.*[^"]$`), "text with a space needs double quotes inside the value", "TXT"),
		records(like(`^[^"]{256,}$|^("[^"]*"\s*)*"[^"\\]{256,}"`), "one string of a TXT record has at most 255 characters", "TXT"),
		row{code: codeDNS, path: "name", refused: like(`@|.\*|^\*[^.]`), reason: "it cannot have @, and * only as its first label", advice: "for the zone itself, write the zone's name"},
		row{code: codeDNS, path: "name", refused: unlike(`^_[^.]+\._[^.]+(\.|$)`), when: beside("type", oneOf("SRV")), reason: "an SRV name begins with _service._protocol"},
		row{code: codeDNS, path: "type", refused: oneOf("SOA"), reason: "it makes a zone's SOA record itself"},
		row{code: codeDNS, path: "records", refused: moreThan(1), when: beside("type", oneOf("CNAME")), reason: "a CNAME has one record"},
	)
}

func (c *checker) checkDNS() {
	zones := claims{}
	for _, n := range c.OfType(zoneType) {
		name := property.Of(n, "name")
		if earlier, ok := zones.rival(name, identity(name)); ok {
			c.Refuse(codeDNS, name, "%q is the same zone", earlier.Node.Address).Against(earlier, "the other zone")
		}
	}
	sets, names := claims{}, claims{}
	for _, n := range c.OfType(recordSetType) {
		zone, name, kind := property.Of(n, "zone"), property.Of(n, "name"), property.Of(n, "type")
		whole := c.checkRecordName(n, zone, name)
		earlier, shared := names.rival(name, identity(zone), whole)
		if same, ok := sets.rival(name, identity(zone), whole, identity(kind)); ok {
			c.Refuse(codeDNS, name, "%q has the same name and type", same.Node.Address).Advise("list all records in one set").Against(same, "the other set")
		} else if shared && (kind.Str() == "CNAME" || earlier.Node.Property("type").Str() == "CNAME") {
			c.Refuse(codeDNS, name, "a CNAME cannot share its name with %q", earlier.Node.Address).Against(earlier, "the other set")
		}
	}
}

// checkRecordName returns the identity of the set's whole name.
func (c *checker) checkRecordName(n *stack.Node, zone, name field) uint64 {
	if made := zone.Target(zoneType); made != nil {
		zone = property.Of(made, "name")
	}
	if !name.Is(value.String) || name.IsUnset() || !strings.HasSuffix(zone.Str(), ".") {
		return identity(name)
	}
	whole, suffix := strings.ToLower(name.Str()), "."+strings.ToLower(zone.Str())
	if !strings.HasSuffix(whole, ".") {
		if strings.HasSuffix("."+whole+".", suffix) {
			c.Add(codeUseless, name, "%v has no final dot, so the zone's name is added to it a second time", name.Value).Advise("end it with a dot").With(zone, "the zone")
		}
		whole += suffix
	}
	if !strings.HasSuffix("."+whole, suffix) {
		c.Refuse(codeDNS, name, "it is outside the zone %v", zone.Value).With(zone, "the zone")
	} else if "."+whole == suffix && n.Property("type").Str() == "CNAME" {
		c.Refuse(codeDNS, name, "a CNAME cannot stand at the zone's own name").With(zone, "the zone")
	}
	return identityOfText(whole)
}
