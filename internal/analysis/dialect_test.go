package analysis_test

import (
	"testing"

	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// A third dialect gets values, translation, nesting and loops from the same analysis.
func TestThirdDialect(t *testing.T) {
	hot := functions.HOT("2021-04-16").Values
	recipe := template.NewDialect(template.Dialect{
		Format: "recipe", VersionKey: "recipe", Date: "one",
		Language: &functions.Language{Values: functions.NewTable(
			hot.Lookup("get_param").Renamed("take"), hot.Lookup("get_resource").Renamed("use"), hot.Lookup("get_attr").Renamed("taste"),
		)},
		TopKeys: template.Keys{
			{Name: "recipe", Role: template.RoleVersion}, {Name: "needs", Role: template.RoleParameters},
			{Name: "makes", Role: template.RoleResources},
		},
		ParameterKeys:  template.Keys{{Name: "is", Role: template.RoleType}, {Name: "usually", Role: template.RoleDefault}},
		ResourceKeys:   template.Keys{{Name: "a", Role: template.RoleType}, {Name: "with", Role: template.RoleProperties}},
		ParameterTypes: map[string]value.ParameterType{"word": value.StringParameter},
	})
	p := newProject(t, map[string]string{"port.yaml": portTemplate, "main.yaml": `
recipe: one
needs:
  where: {is: word, usually: nowhere}
makes:
  net: {a: OS::Neutron::Net, with: {name: {taste: [subnet, cidr]}}}
  subnet: {a: OS::Neutron::Subnet, with: {network_id: {use: net}, cidr: {take: range}}}
  nic: {a: port.yaml, with: {address: {take: where}}}
`})
	p.files["main.yaml"].Dialect = recipe
	p.want(
		"error bad-format main.yaml needs.where.usually",
		"error dependency-cycle main.yaml makes.net.with.name.taste.0",
		"error undefined-parameter main.yaml makes.subnet.with.cidr.take",
	)
}
