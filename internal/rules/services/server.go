package services

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var codeServer = diag.Define("refused-server", diag.Error, "Nova refuses a server, a server group or a key pair.")

const keyPairType = "OS::Nova::KeyPair"

func init() {
	notUUID := unlike(`^(urn:)?(uuid:)?\{?([[:xdigit:]]-*){32}\}?$`)
	addRows(serverType,
		row{code: codeServer, path: "name", refused: longerThan(maxLabel), reason: overLabel},
		row{code: codeServer, path: "name", refused: text(isBadName), reason: "it begins or ends with a space, or has a control character"},
		row{code: codeServer, path: "tags.*", refused: longerThan(60), reason: "it is longer than 60 characters"},
		row{code: codeServer, path: "tags.*", refused: like(`^$|[/,]`), reason: "a tag cannot be empty, or have a slash or a comma"},
		row{code: codeServer, path: "tags", refused: moreThan(50), reason: "a server can have 50 tags"},
		row{code: codeServer, path: "scheduler_hints.group", refused: notUUID, reason: "it must be a server group's ID", advice: "use get_resource"},
		row{code: codeServer, path: "scheduler_hints.different_host", refused: notUUID, reason: "it must be a server's ID"},
		row{code: codeServer, path: "scheduler_hints.different_host.*", refused: notUUID, reason: "it must be a server's ID"},
		// The API tests same_host only in a list.
		row{code: codeSetting, path: "scheduler_hints.same_host", refused: notUUID, when: field.IsSet,
			reason: "it is no server's ID, so SameHostFilter, which enabled_filters has by default, finds no host"},
		row{code: codeServer, path: "scheduler_hints.same_host.*", refused: notUUID, reason: "it must be a server's ID"},
		row{code: codeSetting, path: "personality", refused: truthy, advice: "write the files with user_data",
			reason: "it went in microversion 2.57, so Heat's max_nova_api_microversion would have to be lower"},
	)
	addRows("OS::Nova::ServerGroup",
		row{code: codeServer, path: "policies", refused: empty, reason: "a group needs a policy"},
		row{code: codeServer, path: "rules", refused: truthy, reason: "only the policy anti-affinity takes rules", when: func(f field) bool {
			policies := f.Beside("policies")
			return policies.Len() > 0 && noneOf("anti-affinity")(policies.Index(0))
		}},
	)
	addRows(keyPairType,
		row{code: codeServer, path: "name", refused: like(`[^a-zA-Z0-9 _@.\n-]`), reason: "a key pair's name takes only letters, digits, spaces and -_@."},
		row{code: codeSetting, path: "name", refused: like(`^[a-zA-Z0-9 _-]*[@.][a-zA-Z0-9 _@.-]*$`), reason: "@ and . need microversion 2.92, of Zed",
			when: func(f field) bool { return !f.Node.Stack.Catalog.AtLeast("zed") }},
		row{code: codeServer, path: "public_key", refused: unlike(`^$|(?m:^\s*(ssh|ecdsa|sk)-\S+\s+AAAA)`), unquoted: true,
			reason: "it is not the text of an OpenSSH public key", advice: "to read a file, use get_file",
			when: func(f field) bool { return f.Beside("type").IsUnset() || f.Beside("type").Str() == "ssh" }},
	)
}

func isBadName(name string) bool {
	name = strings.TrimSuffix(name, "\n") // Python's $ allows it
	return strings.TrimSpace(name) != name || strings.ContainsFunc(name, unicode.IsControl)
}

var isMetadataKey = lazily(`^[a-zA-Z0-9 _:.-]{1,255}\n?$`)

func (c *checker) checkServers() {
	attached, configs := claims{}, map[*stack.Node]int{}
	for _, i := range c.interfaces {
		if i.link.Name == "port" {
			attached.rival(i.link, identity(i.link))
		}
	}
	for _, n := range c.OfType(serverType) {
		if networks := property.Of(n, "networks"); networks.IsUnset() {
			c.Refuse(codeSetting, networks, "microversion 2.37 and later need them, unless Heat's max_nova_api_microversion is lower").
				Of("a server without networks").Advise("name one, or write networks: [allocate_network: auto]")
		}
		for _, used := range property.At(n, "networks", "*", "port") {
			c.checkAttachedPort(used, attached)
		}
		for _, p := range c.portsOf[n] {
			c.checkServerNetwork(p)
		}
		for _, entry := range property.At(n, "metadata", "*") {
			c.checkServerMetadata(entry)
		}
		for _, hint := range property.At(n, "scheduler_hints", "*") {
			if hint.Is(value.Null) && slices.Contains([]string{"group", "different_host", "same_host"}, hint.Name) {
				c.Refuse(codeServer, hint, "it is null, and must be an ID").Of("the hint %q", hint.Name).Advise("leave the key out")
			}
		}
		c.checkUserData(n, configs)
		c.checkBlockDevices(n)
	}
	c.checkKeyPairs()
}

func (c *checker) checkAttachedPort(used field, attached claims) {
	if earlier, ok := attached.rival(used, identity(used)); ok && used.IsSet() {
		c.Refuse(codeServer, used, "%q uses it already", earlier.Node.Address).Against(earlier, "the other use")
	}
	n := used.Target(portType)
	if n == nil {
		return
	}
	if device := property.Of(n, "device_id"); device.IsSet() {
		c.Refuse(codeServer, used, "it has a device_id, so it counts as in use").With(device, "the device")
	}
	if p := c.portsOf[n][0]; p.isAutomatic() && c.hasNoSubnet(p.network) {
		c.Refuse(codeServer, used, "its network %q has no subnet", p.network.node.Address).With(p.link, "the port's network")
	}
	name, dnsName := used.Node.Property("name"), property.Of(n, "dns_name")
	if isPlainName(name.Str()) && dnsName.Is(value.String) && dnsName.IsSet() && !strings.Contains(dnsName.Str(), ".") && hostName(name.Str()) != dnsName.Str() {
		c.Refuse(codeSetting, used, "its dns_name %v is not the server's host name, which matters where Neutron has the DNS extension", dnsName.Value).
			With(dnsName, "the port's name").With(property.Of(used.Node, "name"), "the server's name")
	}
}

// isPlainName recognises the names that hostName is sure of.
var isPlainName = lazily(`^[a-zA-Z0-9]([a-zA-Z0-9 _.-]{0,61}[a-zA-Z0-9])?$`)

func hostName(name string) string {
	return strings.NewReplacer(" ", "-", "_", "-", ".", "-").Replace(strings.ToLower(name))
}

func (c *checker) checkServerNetwork(p *port) {
	if len(p.requests) == 0 && c.hasNoSubnet(p.network) {
		c.Refuse(codeServer, p.link, "it has no subnet").With(property.Whole(p.network.node), "the network")
	}
	groups, security := property.Of(p.node, "security_groups"), p.portSecurity()
	if !isFalse(security) || len(groups.List()) == 0 || !p.link.Beside("port_extra_properties").IsUnset() {
		return
	}
	mayBeDefault := groups.Len() == 1 && value.Equal(groups.Index(0), value.NewString("default")) != value.No && groups.List()[0].Target(groupType) == nil
	if !mayBeDefault || p.link.Beside("subnet").IsSet() {
		c.Refuse(codeServer, groups, "port security is off on %q", p.network.node.Address).Of("security_groups").With(security, "port security").With(p.link, "the network")
	}
}

func (c *checker) checkServerMetadata(entry field) {
	if !isMetadataKey(entry.Name) {
		c.Refuse(codeServer, entry, "a key takes only 1 to 255 letters, digits, spaces and -_:.").Of("the metadata key %q", entry.Name)
	} else if isLongMetadata(entry.Value) {
		c.Refuse(codeServer, entry, overLabel).Of("the metadata under %q", entry.Name)
	}
}

// isLongMetadata measures what is no text as the JSON that Heat makes of it.
func isLongMetadata(v value.Value) bool {
	if v.Is(value.String) || !v.Known() {
		return longerThan(maxLabel)(v)
	}
	if v.Size() > 10*maxLabel {
		return true
	}
	asJSON, _ := value.JSONText(v)
	return len(asJSON) > maxLabel
}

// maxUserData is the most bytes whose base64 form fits Nova's 65,535.
const maxUserData = 49149

// wrapping is about what Heat adds to user data of a format.
var wrapping = map[string]int{"HEAT_CFNTOOLS": 8130, "SOFTWARE_CONFIG": 3140}

func (c *checker) checkUserData(n *stack.Node, configs map[*stack.Node]int) {
	if !n.Has("user_data") {
		return
	}
	data, format := property.Of(n, "user_data"), n.Property("user_data_format").Str()
	size := leastSize(data, format == "RAW" || format == "SOFTWARE_CONFIG", configs)
	bytes := diag.Detail{Of: data.Value, Shown: strconv.Itoa(size), Instead: "too many"}
	if size > maxUserData {
		c.Refuse(codeServer, data, "it has at least %s bytes, and at most %d fit", bytes, maxUserData).Of("user_data").OnKey()
	} else if size+wrapping[format] > maxUserData {
		c.Refuse(codeSetting, data, "it has %s bytes, Heat adds about %d in this format, and at most %d fit", bytes, wrapping[format], maxUserData).Of("user_data").OnKey()
	}
}

// maxWalked bounds the collections that are measured, whose parts may be shared many times over.
const maxWalked = 1 << 20

// leastSize counts the bytes that are sure to be in a value, or in the config that it refers to.
// Configs keeps the size of each config.
func leastSize(f field, followsConfigs bool, configs map[*stack.Node]int) int {
	if f.Is(value.List|value.Map) && f.Size() > maxWalked {
		return 0
	}
	size := len(f.Str())
	for _, item := range f.List() {
		size += leastSize(item, followsConfigs, configs)
	}
	if t := f.Term(); t != nil && t.Kind == value.TextTerm {
		for _, piece := range t.Pieces {
			size += len(piece.Value.Str())
		}
	}
	config := f.Target(userdata.SoftwareConfig, userdata.CloudConfig, userdata.MultipartMime)
	if config == nil || !followsConfigs {
		return size
	}
	if _, seen := configs[config]; !seen {
		configs[config], size = 0, 0
		for _, part := range slices.Concat(property.At(config, "config"), property.At(config, "parts", "*", "config")) {
			size += leastSize(part, true, configs)
		}
		for _, content := range property.At(config, "cloud_config") {
			size += leastSize(content, false, configs)
		}
		configs[config] = min(size, math.MaxInt32)
	}
	return configs[config]
}

func (c *checker) checkKeyPairs() {
	names := claims{}
	for _, n := range c.OfType(keyPairType) {
		name := property.Of(n, "name")
		if earlier, ok := names.rival(name, identity(name), n.Property("user").Identity()); ok {
			c.Refuse(codeServer, name, "the key pair %q has it", earlier.Node.Address).Against(earlier, "the other key pair")
		}
		if key := property.Of(n, "public_key"); key.IsUnset() && c.Root.Catalog.AtLeast("zed") {
			if key.Is(value.Null) {
				key = property.Type(n)
			}
			c.Refuse(codeSetting, key, "from microversion 2.92 it makes no keys, so Heat's max_nova_api_microversion would have to be lower").
				Of("a key pair without public_key").With(property.Whole(n), "the key pair")
		}
	}
}
