package analysis_test

import (
	"strings"
	"testing"

	"heat-ls/internal/analysis"
)

// questions has, in the order of the kinds of query, a stack in which «before|after» changes
// nothing but the answer to that kind.
var questions = []struct {
	name  string
	files map[string]string
}{
	{"input", map[string]string{
		"main.yaml": header + "parameters: {n: {type: number}}",
		"env.yaml":  "parameters: {n: «1|2»}",
	}},
	{"environment default", map[string]string{
		"main.yaml": header + "parameters: {n: {type: number}}",
		"env.yaml":  "parameter_defaults: {n: «1|2»}",
	}},
	{"deferred", map[string]string{
		"main.yaml":  header + "resources: {c: {type: child.yaml, properties: {n: 5}}}",
		"child.yaml": header + "parameters: {n: {type: number, default: 0, constraints: [range: {min: 1}]}}",
		deferredList: "«n|»",
	}},
	{"parameter", map[string]string{
		"main.yaml": header + "parameters: {n: {type: number, default: «1|2»}}\nresources: {v: {type: OS::Heat::Value, properties: {value: {get_param: n}}}}",
	}},
	{"condition", map[string]string{
		"main.yaml": header + "conditions: {a: «true|false», b: {not: a}}",
	}},
	{"switch", map[string]string{
		"main.yaml": header + "conditions: {a: «true|false»}\nresources: {v: {type: OS::Heat::None, condition: a}}",
	}},
	{"is a resource", map[string]string{
		"main.yaml": "HeatTemplateFormatVersion: '2012-12-12'\nResources: {«x|y»: {Type: OS::Heat::None}, v: {Type: OS::Heat::Value, Properties: {value: {Ref: y}}}}",
	}},
	{"reference", map[string]string{
		"main.yaml": header + "resources: {«x|y»: {type: OS::Heat::None}}\noutputs: {o: {value: {get_resource: x}}}",
	}},
	{"placeholder", map[string]string{
		"main.yaml":  header + "resources: {x: {type: «OS::Neutron::Net|OS::Heat::RandomString»}, c: {type: child.yaml, properties: {n: {get_resource: x}}}}",
		"child.yaml": header + "parameters: {n: {type: string}}",
	}},
	{"attribute", map[string]string{
		"main.yaml": header + "resources: {x: {type: «OS::Neutron::Net|OS::Heat::RandomString»}}\noutputs: {o: {value: {get_attr: [x, value]}}}",
	}},
	{"peer", map[string]string{
		"main.yaml": header + "resources:\n  s: {type: OS::Nova::Server, properties: {flavor: f, image: i, user_data_format: «RAW|SOFTWARE_CONFIG»}}\n" +
			"  d: {type: OS::Heat::SoftwareDeployment, properties: {server: {get_resource: s}}}",
	}},
	{"target", map[string]string{
		"main.yaml":  header + "resources: {c: {type: child.yaml, properties: {n: 1}}}",
		"child.yaml": header + "parameters: {n: {type: number, immutable: «true|false»}}",
	}},
	{"template file", map[string]string{
		"main.yaml":  header + "resources: {c: {type: OS::Heat::Stack, properties: {template: {get_file: child.yaml}, parameters: {n: 1}}}}",
		"child.yaml": header + "parameters: {«n|m»: {type: number}}",
	}},
	{"file", map[string]string{
		"main.yaml": header + "resources: {v: {type: OS::Heat::Value, properties: {value: {get_file: x.txt}}}}",
		"x.txt":     "«a|b»",
	}},
	{"mappings", map[string]string{
		"main.yaml": "HeatTemplateFormatVersion: '2012-12-12'\nMappings: {m: {a: {b: «1|2»}}}\n" +
			"Resources: {v: {Type: OS::Heat::Value, Properties: {value: {'Fn::FindInMap': [m, a, b]}}}}",
	}},
}

// The comparison with a fresh start is worth something only if it notices a read that is not recorded.
func TestAFreshStartShowsEachQuestionThatIsDropped(t *testing.T) {
	if len(questions) != analysis.Questions {
		t.Fatalf("there are %d kinds of query, and stacks for %d", analysis.Questions, len(questions))
	}
	for kind, question := range questions {
		for _, dropped := range []bool{false, true} {
			p := newProject(t, nil)
			for choice := range 2 {
				for name, slots := range question.files {
					if text, _ := fill(slots, map[int]int{0: choice}); choice == 0 || strings.Contains(slots, "«") {
						p.write(name, text)
					}
				}
				if choice == 0 {
					if p.check(); dropped {
						p.result.Forget(kind)
					}
				}
			}
			if diff := p.diffFromFreshStart(); (diff != "") != dropped {
				t.Errorf("%s, dropped %t: the difference from a fresh start is %q", question.name, dropped, diff)
			}
		}
	}
}
