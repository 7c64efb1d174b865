package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

func model(t *testing.T, texts map[string]string) (*project, *stack.Stack) {
	t.Helper()
	for name, text := range texts {
		if strings.HasSuffix(name, ".yaml") && name != "env.yaml" {
			texts[name] = header + text
		}
	}
	p := newProject(t, texts)
	if found := slices.DeleteFunc(p.check(), func(f string) bool { return !strings.HasPrefix(f, "error") }); len(found) > 0 {
		t.Fatal(found)
	}
	return p, p.result.Stack()
}

func nodeAt(t *testing.T, root *stack.Stack, address string) *stack.Node {
	t.Helper()
	n, rest := root.Find(address)
	if rest != "" {
		t.Fatalf("there is no %s", address)
	}
	return n
}

// spell shows a value with its terms.
func spell(v value.Value) string {
	var parts []string
	switch term := v.Term(); {
	case term != nil && term.Kind == value.TextTerm:
		for _, piece := range value.Joined(term.Pieces) {
			parts = append(parts, spell(piece.Value))
		}
		return strings.Join(parts, "+")
	case term != nil && term.Kind == value.CallTerm:
		return term.Name + "(" + spell(term.Arguments) + ")"
	case v.Known() || v.IsUnknown():
		text, _ := value.Text(v)
		return text + map[bool]string{true: value.Show(v)}[v.IsUnknown()]
	}
	for _, item := range v.Items() {
		parts = append(parts, spell(item))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

const nestedPort = `
parameters:
  net: {type: string}
  groups: {type: comma_delimited_list, default: []}
  name: {type: string, default: x}
resources:
  port: {type: OS::Neutron::Port, properties: {network_id: {get_param: net}, security_groups: {get_param: groups}, name: {get_param: name}}}
outputs:
  port: {value: {get_resource: port}}
  facts: {value: {ip: {get_attr: [port, fixed_ips, 0, ip_address]}, net: {get_param: net}}}
`

func TestReferencesKeepTheirIdentity(t *testing.T) {
	reads := map[string]string{
		`{get_resource: net}`:                                 "<id of net>",
		`{get_resource: one}`:                                 "<id of one>",
		`{get_resource: facade}`:                              "<id of facade/inner>",
		`{get_attr: [one, port]}`:                             "<id of one/port>",
		`{get_attr: [one, resource.port]}`:                    "<id of one/port>",
		`{get_attr: [one, resource.port.name]}`:               "<one/port.name>",
		`{get_attr: [one, facts]}`:                            "[<one/port.fixed_ips.0.ip_address>, <id of net>]",
		`{get_attr: [one, facts, net]}`:                       "<id of net>",
		`{get_attr: [web, port]}`:                             "[<id of web/0/port>, <id of web/2/port>]",
		`{get_attr: [web, facts, net]}`:                       "[<id of net>, <id of net>]",
		`{get_attr: [web, refs]}`:                             "[<id of web/0>, <id of web/2>]",
		`{get_attr: [web, refs, 1]}`:                          "<id of web/2>",
		`{get_attr: [web, refs, -1]}`:                         "<id of web/2>",
		`{get_attr: [web, attributes, port]}`:                 "[<id of web/0/port>, <id of web/2/port>]",
		`{get_attr: [web, resource.2.port]}`:                  "<id of web/2/port>",
		`{get_attr: [scaling, outputs_list, port]}`:           "<scaling.outputs_list.port>",
		`{get_attr: [kept, value, a]}`:                        "<id of net>",
		`{get_param: [open, a, 0]}`:                           "<parameter open.a.0>",
		`{get_param: OS::stack_name}`:                         "<OS::stack_name>",
		`{list_concat: [{get_attr: [web, port]}]}`:            "[<id of web/0/port>, <id of web/2/port>]",
		`{list_join: [":", {get_attr: [web, port]}]}`:         "<id of web/0/port>+:+<id of web/2/port>",
		`{str_split: [",", {get_attr: [one, facts, ip]}, 0]}`: "str_split([,, <one/port.fixed_ips.0.ip_address>, 0])",
		`{repeat: {for_each: {X: [a, b]}, template: {list_join: ["", [X, {get_resource: net}]]}}}`: "[a+<id of net>, b+<id of net>]",
		`{repeat: {for_each: {X: {get_attr: [web, port]}}, template: {port: X, text: is X}}}`:      "[[<id of web/0/port>, is +<id of web/0/port>], [<id of web/2/port>, is +<id of web/2/port>]]",
	}
	for expression, want := range reads {
		_, root := model(t, map[string]string{
			"port.yaml":   nestedPort,
			"facade.yaml": "resources: {inner: {type: OS::Neutron::Net}}\noutputs: {OS::stack_id: {value: {get_resource: inner}}}",
			"main.yaml": `
parameters: {open: {type: json}}
resources:
  net: {type: OS::Neutron::Net}
  facade: {type: facade.yaml}
  kept: {type: OS::Heat::Value, properties: {value: {a: {get_resource: net}}}}
  one: {type: port.yaml, properties: {net: {get_resource: net}}}
  web:
    type: OS::Heat::ResourceGroup
    properties: {count: 2, removal_policies: [{resource_list: [1]}], resource_def: {type: port.yaml, properties: {net: {get_resource: net}}}}
  scaling:
    type: OS::Heat::AutoScalingGroup
    properties: {min_size: 1, max_size: 2, resource: {type: port.yaml, properties: {net: {get_resource: net}}}}
  probe: {type: OS::Heat::Value, properties: {value: ` + expression + `}}
`})
		if got := spell(nodeAt(t, root, "probe").Property("value")); got != want {
			t.Errorf("%s gives %s, want %s", expression, got, want)
		}
	}
}

func TestEqualMembersShareAPassAndKeepTheirOwnValues(t *testing.T) {
	p, root := model(t, map[string]string{"port.yaml": nestedPort, "main.yaml": `
resources:
  a: {type: OS::Neutron::Net}
  b: {type: OS::Neutron::Net}
  sg: {type: OS::Neutron::SecurityGroup}
  web:
    type: OS::Heat::ResourceGroup
    properties:
      count: 900
      resource_def:
        type: port.yaml
        properties:
          net: {get_resource: a}
          groups: [{get_resource: sg}, default]
          name: {list_join: ["-", [{get_param: OS::stack_name}, "%index%"]]}
  other:
    type: port.yaml
    properties:
      net: {get_resource: b}
      groups: [{get_resource: sg}, default]
      name: {list_join: ["-", [{get_param: OS::stack_name}, db]]}
`})
	if p.work.Strict != 2 {
		t.Errorf("the root and its 901 equal children took %d passes, want 2", p.work.Strict)
	}
	for address, want := range map[string]string{
		"web/0/port":   "[<OS::stack_name>+-0, <id of a>, [<id of sg>, default]]",
		"web/899/port": "[<OS::stack_name>+-899, <id of a>, [<id of sg>, default]]",
		"other/port":   "[<OS::stack_name>+-db, <id of b>, [<id of sg>, default]]",
	} {
		if got := spell(nodeAt(t, root, address).Properties()); got != want {
			t.Errorf("%s has %s, want %s", address, got, want)
		}
	}
	first, second := nodeAt(t, root, "web/0/port"), nodeAt(t, root, "web/1/port")
	if value.Equal(first.Property("network"), second.Property("network")) != value.Yes {
		t.Error("two references to one network are not known to be equal")
	}
	if value.Equal(first.Property("name"), second.Property("name")) == value.Yes || value.Equal(first.Reference(), second.Reference()) == value.Yes {
		t.Error("two members are taken for one")
	}
	if !first.WaitsFor(root.Node("a")) || first.WaitsFor(root.Node("b")) || first.WaitsFor(second) {
		t.Error("a member does not wait for just what its group does")
	}
	if got := len(stack.NewIndex(root).OfType("OS::Neutron::Port")); got != 901 {
		t.Errorf("the index has %d ports", got)
	}
}

func TestTextKeepsItsPieces(t *testing.T) {
	p, root := model(t, map[string]string{
		"boot.sh":  "#!/bin/sh\nrun HOST PW N\n",
		"env.yaml": "parameters: {password: s3cret}",
		"node.yaml": `
parameters: {script: {type: string}}
resources:
  config: {type: OS::Heat::SoftwareConfig, properties: {config: {list_join: ["", [{get_param: script}, "exit\n"]]}}}`,
		"main.yaml": `
parameters: {password: {type: string, hidden: true}}
resources:
  port: {type: OS::Neutron::Port, properties: {network: n}}
  web:
    type: OS::Heat::ResourceGroup
    properties:
      count: 2
      resource_def:
        type: node.yaml
        properties:
          script:
            str_replace:
              template: {get_file: boot.sh}
              params: {HOST: {get_attr: [port, name]}, PW: {get_param: password}, "N": "n%index%."}`,
	})
	n := nodeAt(t, root, "web/1/config")
	var got []string
	for _, piece := range n.Text(n.Property("config")) {
		source := ""
		if file := p.files[piece.Place.File]; piece.Exact {
			source = file.Doc().Source(file.Doc().Range(piece.Place))
		}
		got = append(got, fmt.Sprintf("%s %s %q %d", piece.Value, piece.Place.File, source, len(piece.Inserted)))
	}
	want := []string{
		`"#!/bin/sh\nrun " boot.sh "#!/bin/sh\nrun " 0`, `<port.name> main.yaml "" 1`, `" " boot.sh " " 0`, `<hidden> env.yaml "s3cret" 1`, `" " boot.sh " " 0`,
		`"n" main.yaml "n" 1`, `"1" main.yaml "" 2`, `"." main.yaml "." 1`, `"\n" boot.sh "\n" 0`, `"exit\n" node.yaml "exit\\n" 0`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestSharedChildTracesToItsOwnCaller(t *testing.T) {
	_, root := model(t, map[string]string{"port.yaml": nestedPort, "env.yaml": "parameters: {net: lan}", "main.yaml": `
parameters: {net: {type: string}}
resources:
  a: {type: port.yaml, properties: {net: lan}}
  b: {type: port.yaml, properties: {net: {get_param: net}}}`})
	for address, want := range map[string]string{"a/port": "main.yaml resources.a.properties.net", "b/port": "env.yaml parameters.net"} {
		n := nodeAt(t, root, address)
		d := n.Trace(diag.New(diag.WrongType, n.Place, "").Blaming(n.Property("network")))
		piece := n.Text(n.Property("network"))[0]
		if got := d.Place.File + " " + d.Place.Path.String(); got != want || !piece.Place.Path.Equal(d.Place.Path) {
			t.Errorf("%s is traced to %s and its text to %s, want %s", address, got, piece.Place.Path, want)
		}
	}
}

func TestTotals(t *testing.T) {
	for count, want := range map[string]string{
		"3": "3", "0": "0", "2000000000": "2000000000", "{get_param: free}": "0 or more", "{get_param: few}": "2 to 5", "{if: [open, 1, 4]}": "1 to 4",
	} {
		for _, name := range []string{"x", `"x%index%"`} {
			if count == "2000000000" && name != "x" {
				want = "2000 or more"
			}
			_, root := model(t, map[string]string{"port.yaml": nestedPort, "main.yaml": `
parameters:
  free: {type: number}
  few: {type: number, constraints: [{range: {min: 2, max: 5}}]}
conditions: {open: {equals: [{get_param: free}, 1]}}
resources:
  web:
    type: OS::Heat::ResourceGroup
    properties: {count: ` + count + `, resource_def: {type: port.yaml, properties: {net: lan, name: ` + name + `}}}
  perhaps: {type: OS::Neutron::Net, condition: open}
  never: {type: OS::Neutron::Net, condition: false}`})
			totals := root.Total(func(n *stack.Node, t stack.Totals) { t.Add(n.Type, stack.Exactly(1)) })
			if got := totals["OS::Neutron::Port"].String(); got != want || totals["OS::Neutron::Net"].String() != "0 to 1" {
				t.Errorf("count %s, name %s: %v, want %s ports", count, name, totals, want)
			}
			if index := stack.NewIndex(root); index.Folded != (count == "2000000000") {
				t.Errorf("count %s: folded is %v", count, index.Folded)
			}
		}
	}
}

func TestInstanceGroupsHaveMembers(t *testing.T) {
	_, root := model(t, map[string]string{"main.yaml": `
resources:
  config: {type: AWS::AutoScaling::LaunchConfiguration, properties: {ImageId: debian, InstanceType: small}}
  pool: {type: OS::Heat::InstanceGroup, properties: {AvailabilityZones: [a], LaunchConfigurationName: {get_resource: config}, Size: 2}}`})
	if n := nodeAt(t, root, "pool/#1"); n.Type != "AWS::EC2::Instance" || root.Count() != stack.Exactly(4) {
		t.Errorf("the member is a %s, among %s resources", n.Type, root.Count())
	}
}
