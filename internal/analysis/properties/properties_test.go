package properties

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func TestNames(t *testing.T) {
	checkFindings(t, nil, []findingsCase{
		{"Neutron::Port: network: a", ""},
		{"Neutron::Port: ", "missing-property owner:"},
		{"Neutron::Port: network: null", ""},
		{"Neutron::Port: netwrk: a", "unknown-property netwrk:"},
		{"Neutron::Port: netwrk_id: a", "unknown-property netwrk_id:"},
		{"Neutron::Port: colour: a", "unknown-property colour:, missing-property owner:"},
		{"Neutron::Port: network: a, fixed_ips: [{}, {subnt: b}]", "unknown-property fixed_ips.1.subnt:"},
		{"Neutron::Port: network: a, fixed_ips: {PARAM: [{subnt: b}]}", "unknown-property fixed_ips"},
		{"Neutron::Subnet: network: a, cidr: 10.0.0.0/8, allocation_pools: [{}]", "missing-property allocation_pools.0:"},
		{"Neutron::Subnet: network: a, cidr: 10.0.0.0/8, allocation_pools: [null]", "missing-property allocation_pools.0:"},
		{"Neutron::Subnet: network: a, cidr: 10.0.0.0/8, allocation_pools: [ATTR]", ""},
		{"AWS::EC2::VPC: InstanceTenancy: other", "unknown-property InstanceTenancy:"},
		{"AWS::EC2::VPC: ", ""},
		{"AWS::EC2::InternetGateway: Tags: [{Key: a, Value: b}]", "unknown-property Tags:"},
		{"AWS::EC2::InternetGateway: Tags: []", ""},
		{"Heat::None: anything: 1", ""},
	})
	checkFindings(t, func(in *Input) { in.Partial = true }, []findingsCase{
		{"Nova::Server: flavr: a", "unknown-property flavr:"},
		{"Neutron::Subnet: name: a", ""},
	})
}

func TestValues(t *testing.T) {
	const rule = "Neutron::SecurityGroupRule: security_group: a, "
	checkFindings(t, nil, []findingsCase{
		{rule + "port_range_min: '22', protocol: 6", ""},
		{rule + "port_range_min: many, protocol: 1.5", "wrong-type port_range_min, wrong-type protocol"},
		{rule + "port_range_min: 70000, port_range_max: 1", "out-of-range port_range_min"},
		{rule + "direction: sideways", "not-allowed direction"},
		{rule + "direction: null", ""},
		{rule + "remote_ip_prefix: null", "bad-format remote_ip_prefix"},
		{rule + "direction: UNSET, port_range_min: ATTR, ethertype: FAILED", ""},
		{rule + "direction: {IF: [egress, sideways]}", "not-allowed direction.IF.1"},
		{rule + "direction: {IF: [egress, ABSENT]}", ""},
		{"Neutron::Port: network: {IF: [a, ABSENT]}", "missing-property owner:"},
		{"Neutron::Port: network: a, fixed_ips: UNSET", "wrong-type fixed_ips"},
		{"Neutron::Port: network: a, fixed_ips: [{IF: [{ip_address: x}, ABSENT]}]", "bad-format fixed_ips.0.IF.0.ip_address"},
		{"Neutron::Subnet: IF: [{network: a}, {network: a, cidr: x}]", "bad-format IF.1.cidr, property-rule owner:"},
		{"Sahara::Job: type: Pig, mains: [a, b]", "bad-length mains"},
		{"Sahara::Job: type: Pig, mains: [{IF: [a, ABSENT]}, {IF: [ABSENT, b]}]", ""},
		{"Heat::Value: type: json, value: [1]", "wrong-type value"},
		{"Heat::Value: type: comma_delimited_list, value: 'a,b'", "wrong-type value"},
		{"Heat::Value: type: jsn, value: [1]", "not-allowed type"},
		{"Heat::Value: type: UNSET, value: [1]", ""},
		{"Heat::Value: type: UNSET", "missing-property owner:"},
	})
}

func TestModes(t *testing.T) {
	const subnet = "Neutron::Subnet: network: a, "
	checkFindings(t, func(in *Input) { in.Mode = Placeholders }, []findingsCase{
		{subnet + "cidr: PLACEHOLDER", "property-rule cidr"},
		{subnet + "cidr: 10.0.0.0/8, allocation_pools: [PLACEHOLDER]", "missing-property allocation_pools.0"},
		{subnet + "cidr: 10.0.0.0/8, dns_nameservers: name", "wrong-type dns_nameservers"},
		{subnet + "cidr: x, prefixlen: 8, allocation_pools: [{strt: a, end: b}]", ""},
		{"Neutron::Port: network: a, network_id: PLACEHOLDER", ""},
		{"Neutron::Port: network: a, network_id: b", "property-rule network_id:"},
	})
	checkFindings(t, func(in *Input) { in.Mode = Preview }, []findingsCase{
		{subnet + "cidr: {PARAM: ''}", "property-rule cidr"},
		{"Neutron::Subnet: cidr: 10.0.0.0/8, dns_nameservers: name, allocation_pools: [{}]", ""},
		{"Heat::Delay: min_wait: 5000", ""},
	})
}

func TestMessages(t *testing.T) {
	for _, c := range []findingsCase{
		{"Neutron::Port: network: a, fixed_ips: [{subnt: b}]", `OS::Neutron::Port has no property "fixed_ips.0.subnt"; did you mean "subnet"?`},
		{"Neutron::Port@train: network: a, no_fixed_ips: true", `OS::Neutron::Port has no property "no_fixed_ips" in this release; it exists in `},
		{"Octavia::PoolMember: pool: a", `OS::Octavia::PoolMember needs the properties "address" and "protocol_port"`},
		{"Neutron::Port: network_id: [a]", `property "network_id" is ["a"], but must be a string`},
		{"Neutron::Port: network_id: a", `property "network_id" is deprecated; use "network"`},
		{"Neutron::SecurityGroup: rules: [{direction: ingres}]", `not an allowed value; did you mean "ingress"?`},
		{"Neutron::RouterInterface: router: a, subnet_id: b, port: c", `takes only one of "subnet_id" and "port"`},
		{"Nova::Server: flavor: a, image: b, networks: [{}]", `property "networks.0" needs "network", "port", "subnet" or "allocate_network"`},
		{"Designate::Zone: name: a.", `OS::Designate::Zone needs "email" when "type" is "PRIMARY" by default`},
		{"Neutron::Router: l3_agent_ids: [a, b]", `property "l3_agent_ids" can have only one item when "ha" is not given`},
		{"Heat::AutoScalingGroup: resource: {}, min_size: 3, max_size: 2", `property "min_size" is 3, but cannot be more than "max_size", which is 2`},
	} {
		_, found := Check(input(t, c.given))
		if !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return strings.Contains(d.Text().String(), c.want) }) {
			t.Errorf("%s\n got %v\nwant %s", c.given, found, c.want)
		}
	}
}

func TestHiddenValuesStayOutOfMessages(t *testing.T) {
	for secret, given := range map[string]string{
		"gress":     "Neutron::SecurityGroup: rules: [{ethertype: {HIDDEN: ingress}}]",
		"directon":  "Neutron::SecurityGroup: rules: {HIDDEN: [{directon: a}]}",
		"SECONDARY": "Designate::Zone: name: a., type: {HIDDEN: SECONDARY}",
		"77":        "Heat::RandomString: length: 5, character_classes: [{min: {HIDDEN: 77}}]",
		"shared":    "Neutron::Net: value_specs: {HIDDEN: {shared: true}}",
		"sesame":    "Barbican::Secret: payload_content_type: application/octet-stream, payload_content_encoding: base64, payload: {HIDDEN: sesame}",
	} {
		_, found := Check(input(t, given))
		if len(found) != 1 || strings.Contains(found[0].Text().String()+found[0].Repair.NearMiss, secret) {
			t.Errorf("%s: want one finding without %q, got %v", given, secret, found)
		}
	}
}

func TestBlameLeadsIntoAParameter(t *testing.T) {
	_, found := Check(input(t, "Neutron::Port: network: a, fixed_ips: {PARAM: [{subnt: b}, {ip_address: [c]}]}"))
	type blame struct {
		Steps     string
		Key, Kind bool
	}
	var got []blame
	for _, d := range found {
		got = append(got, blame{d.Blame.Origin.Steps.String(), d.Blame.Key, d.Blame.Kind})
	}
	if diff := cmp.Diff([]blame{{"0.subnt", true, false}, {"1.ip_address", false, true}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestNestedTemplate(t *testing.T) {
	child := syntax.Place{File: "child.yaml"}
	typ := &catalog.Type{Name: "child.yaml", Properties: catalog.Schemas{
		"image": {Type: value.StringProperty, Required: true, Declared: child.Key("image")},
		"size":  {Type: value.NumberProperty, Required: true},
		"zones": {Type: value.ListProperty, AllowConversion: true},
		"password": {Type: value.StringProperty, Secret: true, Constraints: []value.Constraint{
			{Kind: value.Length, Min: value.NewInt(8), Place: child.Key("length")},
		}},
	}}
	view, found := Check(Input{
		TypeName: "child.yaml", Type: typ, Nested: true, Place: propertiesPlace, Owner: ownerPlace,
		Given: evaluated(t, "colour: red, password: sesame, zones: 'a,b'"),
	})
	want := "unknown-property colour:, bad-length password, missing-parameter owner:, missing-parameter owner:"
	if got := summary(found); got != want {
		t.Fatalf("got %s\nwant %s", got, want)
	}
	wantRepairs := []diag.Repair{
		{Action: diag.DeclareParameter, Text: "colour", File: "child.yaml"},
		{},
		{Action: diag.SupplyParameters, Names: []string{"image"}, File: "child.yaml"},
		{Action: diag.SupplyParameters, Names: []string{"size"}, File: "child.yaml"},
	}
	for i, d := range found {
		if diff := cmp.Diff(wantRepairs[i], d.Repair); diff != "" {
			t.Errorf("%s: %s", d.Text().String(), diff)
		}
	}
	if short := found[1]; strings.Contains(short.Text().String(), "sesame") || !short.Related[0].Place.Equal(child.Key("length")) {
		t.Errorf("want the constraint related and the secret left out, got %v", short)
	}
	if got := value.Show(view.Get("zones")); got != `["a", "b"]` {
		t.Errorf("zones = %s", got)
	}
}

func TestView(t *testing.T) {
	for _, c := range []struct {
		given, name, want string
		written           bool
	}{
		{"Heat::RandomString: length: '8'", "length", "8", true},
		{"Heat::RandomString: ", "length", "32", false},
		{"Heat::RandomString: length: null", "length", "32", true},
		{"Heat::RandomString: ", "salt", "null", false},
		{"Heat::RandomString: salt: null", "salt", `""`, true},
		{"Heat::RandomString: length: 0", "length", "<unknown>", true},
		{"Heat::RandomString: sequence: digits", "character_classes", `[{"class": "digits", "min": 1}]`, true},
		{"Heat::RandomString: sequence: digits", "sequence", "null", true},
		{"Heat::Value: type: number, value: '2.5'", "value", "2.5", true},
		{"Heat::Value: value: '2.5'", "value", `"2.5"`, true},
		{"Heat::Value: value: 1, type: UNSET", "value", "<unknown>", true},
		{"Neutron::Port: network_id: ID_lan", "network", "<id of lan>", true},
		{"Neutron::Port: network_id: ID_lan", "network_id", "null", true},
		{"Neutron::Port: network: lan", "network", "<unknown string>", true},
		{"Neutron::Port: network: ''", "network", `""`, true},
		{"Neutron::Port: network: lan, network_id: ''", "network", `""`, true},
	} {
		view, _ := Check(input(t, c.given))
		if got := value.Show(view.Get(c.name)); got != c.want || view.Given(c.name) != c.written {
			t.Errorf("%s: %s is %s, given %t; want %s, %t", c.given, c.name, got, view.Given(c.name), c.want, c.written)
		}
	}
	if got := (View{}).Get("name"); !got.IsUnknown() {
		t.Errorf("the zero View gives %s", value.Show(got))
	}
}

func BenchmarkCheckServer(b *testing.B) {
	in := input(b, "Nova::Server: flavor: a, image: b, user_data_format: RAW, networks: [{port: ID_a}, {network: c}]")
	for b.Loop() {
		Check(in)
	}
}
