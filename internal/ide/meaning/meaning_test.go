package meaning

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/workspace"
)

// open puts a text, with "‸" for the cursor, beside a child that has one parameter and one output.
func open(t *testing.T, marked string) (*File, int) {
	root := t.TempDir()
	w := workspace.New([]string{root}, workspace.Options{})
	w.SetBuffer(filepath.Join(root, "child.yaml"), hot+"parameters: {size: {type: number}}\noutputs: {ip: {value: 1}}")
	path := filepath.Join(root, "main.yaml")
	return Open(t.Context(), w.SetBuffer(path, strings.Replace(marked, "‸", "", 1)), path), strings.Index(marked, "‸")
}

const (
	hot   = "heat_template_version: wallaby\n"
	cfn   = "AWSTemplateFormatVersion: 2010-09-09\n"
	group = hot + "resources: {g: {type: OS::Heat::ResourceGroup, properties: {resource_def: {type: child.yaml}}}}\n"
)

func TestWordAt(t *testing.T) {
	for _, c := range []struct {
		text    string
		kind    Kind
		defines bool
	}{
		{"heat_template_version: ‸wallaby", Version, false},
		{hot + "‸parameters: {}", Keyword, false},
		{hot + "parameters: {‸a: {type: string}}", Parameter, true},
		{hot + "parameters: {a: {type: ‸string}}", ParameterType, false},
		{hot + "parameters: {a: {type: json, default: {‸get_param: b}}}", Data, false},
		{hot + "resources: {a: {type: OS::Neutron::Port, properties: {fixed_ips: [{if: [true, {‸subnet: s}]}]}}}", Property, false},
		{hot + "resources: {a: {type: OS::Heat::None, depends_on: [‸b]}}", Resource, false},
		{hot + "outputs: {a: {value: {‸get_param: b}}}", Function, false},
		{hot + "outputs: {a: {value: {‸get_param: b, other: c}}}", Data, false},
		{hot + "outputs: {a: {value: {get_param: [b, ‸c]}}}", ParameterKey, false},
		{hot + "outputs: {a: {value: {if: [{not: ‸b}, 1, 2]}}}", Condition, false},
		{hot + "outputs: {a: {value: {str_replace: {‸template: b}}}}", Argument, false},
		{cfn + "Resources: {A: {Type: X}}\nOutputs: {O: {Value: {Ref: ‸A}}}", Resource, false},
		{cfn + "Resources: {A: {Type: X}}\nOutputs: {O: {Value: {Ref: ‸B}}}", Parameter, false},
		{"parameter_defaults: {‸size: 1}", Setting, false},
		{"resource_registry: {‸My::Type: child.yaml}", Type, true},
		{"resource_registry: {resources: {a: {‸b: {hooks: pre-create}}}}", RegistryResource, false},
	} {
		file, offset := open(t, c.text)
		if word, ok := file.WordAt(offset); !ok || word.Kind != c.kind || word.Defines != c.defines {
			t.Errorf("%q: got kind %d, defines %v, found %v", c.text, word.Kind, word.Defines, ok)
		}
	}
}

func TestReadingsLeadThroughAGroup(t *testing.T) {
	for steps, want := range map[string]string{
		"‸refs": "OS::Heat::ResourceGroup refs", "‸ip": "child.yaml ip", "attributes, ‸ip": "child.yaml ip",
		"‸resource.0.ip": "child.yaml ip", "resource.0, ip, ‸key": "child.yaml ip key",
	} {
		file, offset := open(t, group+"outputs: {o: {value: {get_attr: [g, "+steps+"]}}}")
		word, _ := file.WordAt(offset)
		reading, _ := word.Site.Reading(word.Name)
		if got := reading.Of.TypeName + " " + strings.Join(reading.Path, " "); got != want {
			t.Errorf("%s: got %q, want %q", steps, got, want)
		}
	}
}

func TestWordsAreYieldedWhereTheyAreWritten(t *testing.T) {
	file, _ := open(t, hot+"parameters:\n  a: &a {type: string}\n  b: *a\n  c: {<<: *a, label: C}\n")
	var got []string
	for word := range file.Words() {
		got = append(got, word.Name)
	}
	if want := strings.Fields("heat_template_version wallaby parameters a type string b c label C"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAHiddenValueNamesNoMember(t *testing.T) {
	for hidden, want := range map[string]int{"false": 1, "true": 0} {
		file, _ := open(t, hot+"parameters: {p: {type: comma_delimited_list, default: child.yaml, hidden: "+hidden+"}}\n"+
			"resources: {c: {type: OS::Heat::ResourceChain, properties: {resources: {get_param: p}}}}")
		if got := len(file.Member("c").Members()); got != want {
			t.Errorf("hidden: %s gives %d members", hidden, got)
		}
	}
}
