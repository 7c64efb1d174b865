package analysis_test

import "testing"

// FuzzAnalyze wants no panic, a range for every finding, and the same findings
// after an edit as from a fresh start.
func FuzzAnalyze(f *testing.F) {
	sound := map[string]string{}
	for name, text := range slotted {
		sound[name], _ = fill(text, nil)
	}
	for variant := range 2 {
		choices := map[int]int{}
		for slot := range 20 {
			choices[slot] = variant
		}
		main, _ := fill(slotted["main.yaml"], choices)
		tier, _ := fill(slotted["tier.yaml"], choices)
		f.Add(main, tier, sound["env.yaml"])
	}
	f.Add(portTemplate, `{"AWSTemplateFormatVersion": "2010-09-09", "Resources": {"A": {"Type": "tier.yaml", "Properties": {"x": {"Ref": "A"}}}}}`, "")
	f.Add(header+`resources:
  c: {type: OS::Heat::ResourceChain, properties: {resources: [Shop::Leaf], resource_properties: {length: 1}}}
  a: {type: OS::Heat::AutoScalingGroup, deletion_policy: Retain, update_policy: {rolling_update: {}}, properties: {min_size: 1, max_size: 2, resource: {type: tier.yaml}}}
  s: {type: OS::Heat::Stack, external_id: {if: [true, x]}, metadata: {a: {resource_facade: metadata}}, properties: {template: {get_file: tier.yaml}}}
  d: {type: OS::Heat::SoftwareDeploymentGroup, properties: {config: x, servers: {a: {get_resource: s}}}}
outputs:
  o: {value: {yaql: {expression: "$.data.len()", data: {repeat: {for_each: {x: {get_attr: [c, resource.0.secret]}}, template: x}}}}}
`, sound["tier.yaml"], sound["env.yaml"])

	f.Fuzz(func(t *testing.T, main, tier, env string) {
		p := newProject(t, sound)
		p.check()
		p.write("main.yaml", main)
		p.write("tier.yaml", tier)
		p.write("env.yaml", env)
		if diff := p.diffFromFreshStart(); diff != "" {
			t.Errorf("(-fresh +edited):\n%s", diff)
		}
		for _, d := range p.mistakes() {
			file := p.files[d.Place.File]
			if file == nil {
				t.Fatalf("%q is in the file %q", d.Text().String(), d.Place.File)
			}
			if span := file.Doc().Range(d.Place); span.Start > span.End || span.End > len(file.Text) {
				t.Errorf("%q has the range %v", d.Text().String(), span)
			}
		}
		for _, use := range p.result.Uses("tier.yaml") {
			for _, n := range use.Stack().Nodes() {
				n.Text(n.Properties())
				n.DependsOn()
			}
		}
	})
}
