package fix_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/ide/fix"
	"heat-ls/internal/report"
	"heat-ls/internal/workspace"
)

func TestManyFixesAreMadeAsEachAloneWouldBe(t *testing.T) {
	const hot, net = "heat_template_version: wallaby\n", "  r#:\n    type: OS::Neutron::Net\n    properties:\n"
	for name, test := range map[string]struct{ head, before, after, tail string }{
		"block":      {hot + "resources:\n", net + "      nmae: x # why\n", net + "      name: x # why\n", ""},
		"CRLF":       {hot + "resources:\r\n", "  r#:\r\n    tpye: OS::Heat::None\r\n", "  r#:\r\n    type: OS::Heat::None\r\n", ""},
		"JSON":       {`{"heat_template_version": "wallaby", "resources": {`, `"r#": {"tpye": "OS::Heat::None"}, `, `"r#": {"type": "OS::Heat::None"}, `, `"last": {"type": "OS::Heat::None"}}}`},
		"aliases":    {hot + "description: &text x\nresources:\n", net + "      nmae: x\n      tags: [*text]\n", net + "      name: x\n      tags: [*text]\n", ""},
		"deprecated": {hot + "resources:\n", "  r#: {type: OS::Neutron::Port, properties: {network_id: x}}\n", "  r#: {type: OS::Neutron::Port, properties: {network: x}}\n", ""},
		"removed":    {hot + "conditions:\n", "  c#: true\n", "", "  used: true\noutputs:\n  o: {value: 1, condition: used}\n"},
		"commented":  {hot + "conditions:\n", "  c#: true # why\n", "  c#: true # why\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			text := func(each string) string {
				all := test.head
				for i := range 30 {
					all += strings.Replace(each, "#", fmt.Sprint(i), 1)
				}
				return all + test.tail
			}
			path := filepath.Join(t.TempDir(), "main.yaml")
			snapshot := workspace.New(nil, workspace.Options{Isolated: true}).SetBuffer(path, text(test.before))
			outcome, err := fix.All(t.Context(), snapshot, []string{path}, func(report.Finding) bool { return true })
			if err != nil {
				t.Fatal(err)
			}
			if got := outcome.Snapshot.File(path).Text; got != text(test.after) || test.before != test.after && outcome.Fixes != 30 {
				t.Errorf("%d fixes give\n%s", outcome.Fixes, got)
			}
		})
	}
}
