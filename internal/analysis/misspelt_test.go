package analysis_test

import (
	"regexp"
	"testing"
)

// faulty has a finding that points into each section of each file.
var faulty = map[string]string{
	"env.yaml": `
resource_registry: {"Shop::Leaf": leaf.yaml}
parameters: {size: 900}
parameter_defaults: {width: 0}
`,
	"main.yaml": header + `parameters:
  size: {type: number}
  spare: {type: number, default: many}
conditions:
  open: {not: lost}
resources:
  big: {type: OS::Heat::RandomString, properties: {length: {get_param: size}}}
  bare: {type: Shop::Leaf}
  odd: {type: Shop::Leaf, properties: {length: 3}}
  old: {type: old.yaml}
outputs:
  gone: {value: {get_param: lost}}
`,
	"leaf.yaml": header + `parameters:
  length: {type: number, constraints: [{allowed_values: [7]}]}
  name: {type: string}
  width: {type: number, default: 5}
resources:
  wide: {type: OS::Heat::RandomString, properties: {length: {get_param: width}}}
`,
	"old.yaml": `AWSTemplateFormatVersion: "2010-09-09"
Mappings:
  sizes: {small: {length: 0}}
Resources:
  Short: {Type: OS::Heat::RandomString, Properties: {length: {"Fn::FindInMap": [sizes, small, length]}}}
`,
}

// A misspelt key is read as if it were right, so findings below it change their path and nothing else.
func TestFindingsFollowAMisspeltKey(t *testing.T) {
	p := newProject(t, faulty)
	p.check()
	for name, text := range faulty {
		for _, key := range regexp.MustCompile(`\w{4,}:\s`).FindAllStringIndex(text, -1) {
			misspelt := text[:key[0]+2] + text[key[0]+3:]
			for _, edited := range []string{misspelt, text} {
				p.write(name, edited)
				if diff := p.diffFromFreshStart(); diff != "" {
					t.Errorf("%s, at %q (-fresh +edited):\n%s", name, text[key[0]:key[1]], diff)
				}
			}
		}
	}
}
