package syntax

import (
	"strings"
	"testing"
)

// largeTemplate has about 350 KB of resources.
func largeTemplate() string {
	return "heat_template_version: wallaby\nresources:\n" + repeated(1500, `  server%d:
    type: OS::Nova::Server
    depends_on: server%d
    properties:
      name:
        list_join:
        - '-'
        - [{get_param: prefix}, web]
      flavor: {get_param: flavor}
      networks:
      - network: private
`)
}

func BenchmarkParse(b *testing.B) {
	text := largeTemplate()
	typing := strings.Replace(text, "  server750:\n", "  server750:\n    metadata: {get_param: \n", 1)
	asJSON := "{" + repeated(4000, `"s%d": {"Type": "AWS::EC2::Instance", "Properties": {"ImageId": {"Ref": "i%d"}}},`+"\n") + `"last": 1}`
	half, cursor := Parse(typing), strings.Index(typing, "get_param: \n")+len("get_param: ")
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"yaml.v3 alone", func() { decode(text) }},
		{"YAML", func() { Parse(text) }},
		{"broken YAML", func() { Parse(typing) }},
		{"cursor", func() { half.Cursor(cursor) }},
		{"JSON", func() { Parse(asJSON) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
		})
	}
}

func BenchmarkRange(b *testing.B) {
	d := Parse(largeTemplate())
	place := Place{}.Key("resources").Key("server1499").Key("properties").Key("flavor")
	for b.Loop() {
		d.Range(place)
	}
}
