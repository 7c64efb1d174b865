package catalog

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/value"
)

func load(t *testing.T, release string) *Catalog {
	t.Helper()
	c, err := Load(release)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// walk visits each property and key, with a path that leaves out list indexes.
func walk(schemas Schemas, path []string, visit func([]string, *Schema)) {
	for name, schema := range schemas {
		own := append(slices.Clone(path), name)
		visit(own, schema)
		for schema.Item != nil {
			schema = schema.Item
		}
		walk(schema.Keys, own, visit)
	}
}

func eachType(visit func(*Catalog, *Type)) {
	for age := range releases {
		for _, name := range builtIn(age).TypeNames() {
			visit(builtIn(age), builtIn(age).Type(name))
		}
	}
}

func TestTheLineReaderFindsWhatAJSONParserDoes(t *testing.T) {
	files, _ := releaseFiles.ReadDir("releases")
	if len(files) != len(releases) {
		t.Errorf("there are %d files for %d releases", len(files), len(releases))
	}
	for _, release := range Releases() {
		text, _ := releaseFiles.ReadFile("releases/" + release + ".json")
		var whole struct {
			Release   string
			Types     map[string]json.RawMessage
			Templates map[string]json.RawMessage `json:"template_types"`
		}
		if err := json.Unmarshal(text, &whole); err != nil || whole.Release != release {
			t.Fatalf("%s: the file is of %q: %v", release, whole.Release, err)
		}
		maps.Copy(whole.Types, whole.Templates)
		for _, c := range []*Catalog{load(t, release), readRelease([]byte(strings.ReplaceAll(string(text), "\n", "\r\n")))} {
			if !slices.Equal(c.TypeNames(), slices.Sorted(maps.Keys(whole.Types))) {
				t.Errorf("%s: the names of the types differ", release)
			}
			if !c.HasConstraint("ip_addr") || !c.HasVersion("heat_template_version", "rocky") || c.Aliases()["OS::Quantum*"] != "OS::Neutron*" {
				t.Errorf("%s lacks facts", release)
			}
		}
	}
}

// A refusal here would be an error in a template that only leaves a property out.
func TestEveryDefaultPassesItsOwnSchema(t *testing.T) {
	eachType(func(c *Catalog, typ *Type) {
		check := func(path []string, s *Schema) {
			given := s.Default
			if given.Truth() == value.No && given.Is(value.List|value.Map) {
				given = s.Type.Empty() // Heat reads it so, even if it is of the wrong kind
			}
			converted, refusal := s.Type.Convert(given, s.AllowConversion)
			for _, constraint := range s.Constraints {
				if constraint.Kind == value.AllowedPattern && value.CompilePattern(constraint.Text) != nil || constraint.Kind == value.Custom && constraint.Text == "" {
					t.Errorf("%s %s %v: the constraint %q is not understood", c.Release(), typ.Name, path, constraint.Text)
				}
				if refusal == nil && !s.Default.Is(value.Null) {
					refusal = constraint.Check(converted, s.Type)
				}
			}
			if refusal != nil {
				t.Errorf("%s %s %v: the default %s", c.Release(), typ.Name, path, refusal.Reason)
			}
		}
		walk(typ.Properties, nil, check)
		walk(typ.UpdatePolicy, nil, check)
	})
}

func TestWhatIsRecommendedExists(t *testing.T) {
	eachType(func(c *Catalog, typ *Type) {
		if name := typ.Support.Substitute; name != "" && (!c.Has(name) || c.Type(name).Support.Status == Hidden) {
			t.Errorf("%s: %s cannot stand in for %s", c.Release(), name, typ.Name)
		}
		walk(typ.Properties, nil, func(path []string, s *Schema) {
			if s.ReplacedBy != nil && typ.Properties.At(s.ReplacedBy...) == nil {
				t.Errorf("%s %s: %v is replaced by nothing", c.Release(), typ.Name, path)
			}
		})
	})
	if got := Default().Type("OS::Neutron::LBaaS::Pool").Support.Substitute; got != "OS::Octavia::Pool" {
		t.Errorf("the old pool gives way to %q", got)
	}
}

func TestLoad(t *testing.T) {
	for name, want := range map[string]string{"zed": "zed", "Caracal": "2024.1", "hibiscus": Default().Release()} {
		if got := load(t, name); got != load(t, want) || got.Release() != want {
			t.Errorf("%s gives %s, want %s", name, got.Release(), want)
		}
	}
	for name, want := range map[string]string{"antelop": `did you mean "antelope"?`, "yoga": "zed, 2023.1 (antelope), ", "2022.1": "choose", "": "choose"} {
		if _, err := Load(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", name, err, want)
		}
	}
	if zed := load(t, "zed"); !zed.AtLeast("zed") || !zed.AtLeast("train") || zed.AtLeast("2023.1") || zed.AtLeast("yoga") {
		t.Error("zed is out of order")
	}
}

func TestElsewhere(t *testing.T) {
	for having, want := range map[string]string{
		"2023.2":               "",
		"zed":                  "release zed",
		"train wallaby zed":    "releases up to zed",
		"2025.2 2026.1 2026.2": "releases 2025.2 and later",
		"wallaby zed 2023.1":   "releases wallaby to 2023.1",
		"train 2023.1 2024.1 ": "releases train, 2023.1 and 2024.1",
	} {
		if got := load(t, "2023.2").Elsewhere(func(c *Catalog) bool { return strings.Contains(having, c.Release()) }); got != want {
			t.Errorf("%s: got %q, want %q", having, got, want)
		}
	}
}

func TestFillsNamespace(t *testing.T) {
	for name, want := range map[string]bool{
		"OS::Nova::Servr": true, "OS::Ceilometer::Alrm": true, "OS::Nova::Extra::Server": false, "OS::Acme::Server": false, "OS::Server": false, "Server": false,
	} {
		if Default().FillsNamespace(name) != want {
			t.Errorf("FillsNamespace(%q) is %v", name, !want)
		}
	}
}

func TestReferenceURL(t *testing.T) {
	for words, want := range map[string]string{
		"OS::Nova::Server":                "openstack.html#OS::Nova::Server",
		"OS::Nova::Server networks port":  "openstack.html#OS::Nova::Server-prop-networks-*-port",
		"OS::Nova::Server networks uuid":  "openstack.html#OS::Nova::Server-prop-networks",
		"AWS::EC2::Instance ImageId":      "cfn.html#AWS::EC2::Instance-prop-ImageId",
		"OS::Neutron::FlowClassifier":     "unsupported.html#OS::Neutron::FlowClassifier",
		"OS::Heat::HARestarter":           "",
		"AWS::RDS::DBInstance":            "",
		"Acme::Net::Firewall rules ports": "",
	} {
		fields := strings.Fields(words)
		if got := load(t, "zed").ReferenceURL(fields[0], fields[1:]...); strings.TrimPrefix(got, "https://docs.openstack.org/heat/zed/template_guide/") != want {
			t.Errorf("%s: got %s", words, got)
		}
	}
}

func TestSummariesCoverTheirTypesAndNothingElse(t *testing.T) {
	exists := map[string]bool{}
	eachType(func(c *Catalog, typ *Type) {
		if exists[typ.Name] = true; Summary(typ.Name) == "" {
			return
		}
		walk(typ.Properties, nil, func(path []string, _ *Schema) {
			if exists[typ.Name+" "+strings.Join(path, ".")] = true; PropertySummary(typ.Name, path) == "" {
				t.Errorf("%s %s: %v has no summary", c.Release(), typ.Name, path)
			}
		})
		for name := range typ.Attributes {
			if exists[typ.Name+" "+attributeMark+name] = true; AttributeSummary(typ.Name, name) == "" {
				t.Errorf("%s %s: the attribute %s has no summary", c.Release(), typ.Name, name)
			}
		}
	})
	if len(summaries()) < 60 {
		t.Errorf("only %d types have a summary", len(summaries()))
	}
	for name, own := range summaries() {
		for key := range own.lines {
			if !exists[name+" "+key] {
				t.Errorf("%s has no %s", name, key)
			}
		}
		if !exists[name] {
			t.Errorf("there is no type %s", name)
		}
	}
}

func TestShapesBelongToAttributes(t *testing.T) {
	for name, attributes := range shapes() {
		for attribute := range attributes {
			if Default().Type(name).Attributes[attribute] == nil {
				t.Errorf("%s has no attribute %s", name, attribute)
			}
		}
	}
	if keys := AttributeShape("OS::Neutron::Port", "fixed_ips").Item.Keys.Names(); !slices.Equal(keys, []string{"ip_address", "subnet_id"}) {
		t.Errorf("a fixed IP has the keys %v", keys)
	}
}

func TestOwnRulesNameRealTypesAndReleases(t *testing.T) {
	names := EveryTypeName()
	for name := range allRules() {
		if !slices.Contains(names, name) {
			t.Errorf("there is no type %s", name)
		}
		for _, rule := range OwnRules(name) {
			if bound := rule.Since + rule.Before; len(rule.Terms) == 0 || bound != "" && ageOf(bound) < 0 {
				t.Errorf("%s has the rule %+v", name, rule)
			}
		}
	}
}

func BenchmarkFirstType(b *testing.B) {
	text, _ := releaseFiles.ReadFile("releases/zed.json")
	for b.Loop() {
		readRelease(text).Type("OS::Nova::Server")
	}
}

func TestFormats(t *testing.T) {
	for format, c := range map[*Format]struct{ good, bad string }{
		looseAddress:  {"10.0.0.1 10.1 7 0x7f.1 010.0.0.1 fe80::1%eth0", "10.0.0.256 1.2.3.4.5 10.0.0.0/8 10..1 08.1.1.1 host"},
		paddedBase64:  {"YQ== YWI= YWJj Y!Q== YQ==x", "Y YQ YQ= YWI YWJjé"},
		subscriber:    {"http://a mailto:a trust+https://a", "ftp://a HTTP://a httpx:a"},
		restartPolicy: {"no on-failure on-failure:x", "never always:1 on-failure:1:2"},
		webAddress:    {"http://a HTTPS://a/b", "a http:/a http:///a ftp://a"},
		mailAddress:   {"a@b", "a @b a@"},
		jobBinaryURL:  {"swift://a internal-db://01234567-89ab-cdef-0123-456789abcdef", "internal-db://a http://a"},
	} {
		for want, texts := range map[bool]string{true: c.good, false: c.bad} {
			for text := range strings.FieldsSeq(texts) {
				if format.Accepts(text) != want {
					t.Errorf("%q is %s: want %t", text, format.Description, want)
				}
			}
		}
	}
}
