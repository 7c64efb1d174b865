package analysis_test

import (
	"fmt"
	"testing"
)

const portTemplate = header + `
parameters:
  address: {type: string}
resources:
  nic:
    type: OS::Neutron::Port
    properties: {network: lan, fixed_ips: [{ip_address: {get_param: address}}]}
`

// nest returns a stack in which each template passes a length to the next, and the last one uses it.
func nest(levels int) map[string]string {
	files := map[string]string{}
	name := "main.yaml"
	for level := 1; level <= levels; level++ {
		next := fmt.Sprintf("level%d.yaml", level+1)
		kind := next
		if level == levels {
			kind = "OS::Heat::RandomString"
		}
		files[name] = header + "parameters:\n  length: {type: number, default: 8}\nresources:\n" +
			"  inner: {type: " + kind + ", properties: {length: {get_param: length}}}\n"
		name = next
	}
	return files
}

func group(count int, address string) map[string]string {
	return map[string]string{"port.yaml": portTemplate, "main.yaml": header + fmt.Sprintf(`
resources:
  nics:
    type: OS::Heat::ResourceGroup
    properties:
      count: %d
      resource_def: {type: port.yaml, properties: {address: "%s"}}
`, count, address)}
}

func TestFiveLevelsCostFivePasses(t *testing.T) {
	p := newProject(t, nest(5))
	p.want()
	p.wantPasses(5, 5)

	p.edit("main.yaml", "default: 8", "default: 9999")
	p.want("error out-of-range main.yaml parameters.length.default")
	p.wantPasses(1, 5)
	if hops := len(p.mistakes()[0].Related); hops != 5 {
		t.Errorf("the finding has %d related places, want one for each level", hops)
	}
}

func TestIdenticalMembersCostOnePass(t *testing.T) {
	p := newProject(t, group(900, "192.0.2.1"))
	p.want("warning heat-limit main.yaml heat_template_version")
	p.wantPasses(2, 2)
}

func TestOnlyTheSeventhMemberIsWrong(t *testing.T) {
	p := newProject(t, group(6, "192.0.2.25%index%"))
	p.want()
	p.wantPasses(2, 7)

	p.edit("main.yaml", "count: 6", "count: 7")
	p.want("error bad-format main.yaml resources.nics.properties.resource_def.properties.address")
	p.wantPasses(1, 2)
}

func TestEqualCallsShareAPassButNotTheirBlame(t *testing.T) {
	p := newProject(t, map[string]string{"port.yaml": portTemplate, "main.yaml": header + `
resources:
  a: {type: port.yaml, properties: {address: nowhere}}
  b: {type: port.yaml, properties: {address: nowhere}}
`})
	p.want("error bad-format main.yaml resources.a.properties.address", "error bad-format main.yaml resources.b.properties.address")
	p.wantPasses(2, 2)
}

func TestOnlyPlaceholdersCostAPreview(t *testing.T) {
	p := newProject(t, group(1, "192.0.2.1"))
	p.want()
	if p.work.Previews != 0 {
		t.Errorf("literal inputs cost %d previews", p.work.Previews)
	}
	p.edit("main.yaml", `"192.0.2.1"}}`, "{get_attr: [vip, value]}}}\n  vip: {type: OS::Heat::RandomString}")
	p.want()
	if p.work.Previews != 1 {
		t.Errorf("an attribute as input cost %d previews, want 1", p.work.Previews)
	}
}
