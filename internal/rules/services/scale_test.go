package services_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/workspace"
)

const routedNetwork = `heat_template_version: wallaby
resources:
  net: {type: OS::Neutron::Net}
  subnet: {type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 10.0.0.0/8, allocation_pools: [{start: 10.9.0.1, end: 10.9.0.9}]}}
  uplink: {type: OS::Neutron::RouterInterface, properties: {router: edge, subnet: {get_resource: subnet}}}
  group: {type: OS::Neutron::SecurityGroup}
`

// shapes write the resource with a number. The last of each stack has the number of the first, and clashes with it.
var shapes = []struct {
	name, code string
	resource   func(number int) string
}{
	{"ports", "refused-port", func(number int) string {
		return fmt.Sprintf("{type: OS::Neutron::Port, properties: {network: {get_resource: net}, fixed_ips: [ip_address: 10.1.%d.%d]}}", number/256, number%256)
	}},
	{"rules", "refused-security-rule", func(number int) string {
		return fmt.Sprintf("{type: OS::Neutron::SecurityGroupRule, properties: {security_group: {get_resource: group}, protocol: udp, port_range_min: %d, port_range_max: %[1]d}}", number+1)
	}},
	{"subnets", "refused-subnet", func(number int) string {
		return fmt.Sprintf("{type: OS::Neutron::Subnet, properties: {network: {get_resource: net}, cidr: 172.%d.%d.0/24}}", number/256, number%256)
	}},
}

// BenchmarkScale shows that ten times the ports, rules or subnets cost about ten times the time and memory.
func BenchmarkScale(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{100, 1000, 10000} {
			var text strings.Builder
			text.WriteString(routedNetwork)
			for i := range n {
				fmt.Fprintf(&text, "  r%d: %s\n", i, shape.resource(i%(n-1)))
			}
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), "main.yaml")
				if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if got := countFindings(b, path, shape.code); got != 1 {
						b.Fatalf("got %d findings of %s, want 1", got, shape.code)
					}
				}
			})
		}
	}
}

func countFindings(b *testing.B, path, code string) (count int) {
	b.Helper()
	snapshot, err := workspace.New([]string{filepath.Dir(path)}, workspace.Options{}).Load(b.Context(), nil)
	if err != nil {
		b.Fatal(err)
	}
	findings, err := snapshot.Findings(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	for _, finding := range findings {
		if string(finding.Code) == code {
			count++
		}
	}
	return count
}
