package plan_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkScale shows the growth with ten times the resources. Each shape has the word that the update changes as EDIT.
func BenchmarkScale(b *testing.B) {
	shapes := map[string]func(i int) string{
		"chain": func(i int) string {
			if i == 0 {
				return "  r0: {type: OS::Heat::RandomString, properties: {salt: EDIT}}\n"
			}
			return fmt.Sprintf("  r%d: {type: OS::Heat::RandomString, properties: {salt: {get_resource: r%d}}}\n", i, i-1)
		},
		"renames": func(i int) string {
			return fmt.Sprintf("  EDIT%d: {type: OS::Neutron::Port, properties: {network: lan, fixed_ips: [{ip_address: 10.0.%d.%d}]}}\n", i, i/200, 1+i%200)
		},
		"members": func(i int) string {
			if i%100 > 0 {
				return ""
			}
			return fmt.Sprintf("  g%d: {type: OS::Heat::ResourceGroup, properties: {count: 99, resource_def: {type: OS::Cinder::Volume, properties: {size: 1, image: EDIT%%index%%}}}}\n", i)
		},
	}
	for name, resource := range shapes {
		for _, size := range []int{100, 1000} {
			var text strings.Builder
			for i := range size {
				text.WriteString(resource(i))
			}
			version := func(word string) map[string]string {
				return map[string]string{filepath.Join(folder, "main.yaml"): "heat_template_version: wallaby\nresources:\n" + strings.ReplaceAll(text.String(), "EDIT", word)}
			}
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for b.Loop() {
					if p := compare(b, version("old"), version("new"), "zed"); len(p.Resources) < size || len(textOf(p)) == 0 {
						b.Fatal(textOf(p))
					}
				}
			})
		}
	}
}
