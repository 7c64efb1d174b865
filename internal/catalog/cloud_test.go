package catalog

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/value"
)

// formatOne must stay readable: teams have committed files like it.
const formatOne = `{"heat_ls_schema": 1, "release": "zed", "added later": true,
"template_versions": {"heat_template_version": ["2018-08-31", "rocky"]},
"unlisted": {"OS::Trove::Instance": "no service", "OS::Zun::Container": "missing", "OS::Nova::Flavor": "withheld",
	"OS::Senlin::Node": "hidden", "OS::Heat::Delay": "hidden", "OS::Nova::Quota": "a later reason"},
"types": {
"Acme::Firewall": {"description": "Filters <all> traffic.\n", "support_status": {"status": "DEPRECATED", "version": "9"},
	"properties": {
		"size": {"type": "number", "default": 1.0, "constraints": [
			{"range": {"min": 0}, "description": "Not negative."}, {"modulo": {"step": 2, "offset": 1}},
			{"custom_constraint": "acme.size"}, {"made_up": 1}]},
		"rules": {"type": "list", "default": [{"b": 1, "a": 2}], "schema": {"*": {"type": "map", "schema": {"port": {"type": "integer", "required": true}}}}},
		"extra": {"type": "any"}},
	"attributes": {"address": {"type": "string", "description": "Where it is."}}},
"Acme::Registered": {"properties": {"zones": {"type": "list", "update_allowed": true}}, "attributes": {}},
"OS::Aodh::PrometheusAlarm": {"properties": {}, "attributes": {}},
"OS::Heat::ResourceGroup": {"properties": {"count": {"type": "integer"}}, "attributes": {}},
"OS::Nova::Server": {"properties": {}, "attributes": {"name": {}}},
"OS::Neutron::Port": {"properties": {
	"network": {"type": "string"}, "acme_mode": {"type": "string"},
	"fixed_ips": {"type": "list", "schema": {"*": {"type": "map", "schema": {"subnet": {"type": "string"}, "subnet_id": {"type": "string"}}}}}},
	"attributes": {}}}}`

func readCloud(t *testing.T, text string) *Cloud {
	t.Helper()
	cloud, err := ReadCloud(text)
	if err != nil {
		t.Fatal(err)
	}
	return cloud
}

func TestAVendorsType(t *testing.T) {
	c := readCloud(t, formatOne).Catalog("")
	wall := c.Type("Acme::Firewall")
	size := wall.Properties["size"]
	var demands []string
	for _, constraint := range size.Constraints {
		demands = append(demands, constraint.Describe()+constraint.Description)
	}
	for fact, holds := range map[string]bool{
		"description": wall.Description == "Filters <all> traffic.",
		"status":      wall.Support == Support{Status: Deprecated, Version: "9"},
		"default":     size.Default.Is(value.Float),
		"constraints": slices.Equal(demands, []string{"must be at least 0Not negative.", "must be 1 plus a multiple of 2", "must name an existing size in acme"}),
		"nested keys": wall.Properties.At("rules", "port").Required,
		"any":         wall.Properties["extra"].Type == value.AnyProperty,
		"attribute":   *wall.Attributes["address"] == Attribute{Type: value.StringProperty, Description: "Where it is."},
		"leniency":    wall.Vendor && wall.SnapshotPolicy && wall.DynamicAttributes == "schema_only",
		"conversion":  c.Type("Acme::Registered").Properties["zones"].AllowConversion && !wall.Properties["rules"].AllowConversion,
		"custom":      c.HasConstraint("acme.size") && c.HasConstraint("ip_addr") && !load(t, "zed").HasConstraint("acme.size"),
		"versions":    c.HasVersion("heat_template_version", "rocky") && !c.HasVersion("heat_template_version", "wallaby"),
		"namespace":   c.FillsNamespace("Acme::Firewal"),
	} {
		if !holds {
			t.Errorf("wrong: %s", fact)
		}
	}
}

func TestTheReleaseFillsInWhatTheAPIOmits(t *testing.T) {
	c := readCloud(t, formatOne).Catalog("")
	port, group, server := c.Type("OS::Neutron::Port"), c.Type("OS::Heat::ResourceGroup"), c.Type("OS::Nova::Server")
	if got, want := port.Properties.Names(), []string{"acme_mode", "fixed_ips", "network", "network_id", "replacement_policy"}; !slices.Equal(got, want) {
		t.Errorf("a port has %v, want %v", got, want)
	}
	for fact, holds := range map[string]bool{
		"translations":     len(port.Translations) == len(load(t, "zed").Type(port.Name).Translations),
		"nested status":    port.Properties.At("fixed_ips", "subnet_id").Support.Status == Hidden,
		"update policy":    group.UpdatePolicy["batch_create"] != nil && group.DynamicAttributes == "group",
		"attributes":       server.Attributes["first_address"] != nil && server.Attributes["name"] != nil && server.Attributes["tags"] == nil,
		"a later release":  !c.Type("OS::Aodh::PrometheusAlarm").Vendor,
		"hidden later":     c.Type("OS::Senlin::Node").Support.Status == Hidden,
		"hidden nowhere":   c.Type("OS::Heat::Delay").AnyProperties,
		"aliases":          c.Aliases()["OS::Quantum*"] != "",
		"release is whole": load(t, "zed").Type(port.Name).Properties["acme_mode"] == nil && !load(t, "zed").Type("OS::Zun::Container").Unavailable,
	} {
		if !holds {
			t.Errorf("wrong: %s", fact)
		}
	}
	for name, want := range map[string]bool{
		"OS::Trove::Instance": true, "OS::Zun::Container": true, "OS::Cinder::Volume": true,
		"OS::Nova::Flavor": false, "OS::Nova::Quota": false, "OS::Nova::FloatingIP": false, "OS::Senlin::Node": false, port.Name: false,
	} {
		if c.Type(name).Unavailable != want {
			t.Errorf("%s: Unavailable is %v", name, !want)
		}
	}
}

func TestACloudsRelease(t *testing.T) {
	cloud := readCloud(t, formatOne)
	if cloud.Catalog("") != cloud.Catalog("zed") || cloud.Catalog("train").Release() != "train" {
		t.Error("the release that is asked for does not come before the file's")
	}
	if got := readCloud(t, strings.Replace(formatOne, "zed", "2099.1", 1)).Catalog("").Release(); got != Default().Release() {
		t.Errorf("a release that is not known yet gives %s", got)
	}
}

// cloudOf is what a Heat of that release would answer, as far as names go.
func cloudOf(release *Catalog) *Cloud {
	cloud := &Cloud{Unlisted: map[string]Absence{}, Types: map[string]*CloudType{}}
	for _, name := range EveryTypeName() {
		switch typ := release.Type(name); {
		case typ == nil:
			cloud.Unlisted[name] = Missing
		case typ.Support.Status == Hidden:
			cloud.Unlisted[name] = Concealed
		default:
			described := &CloudType{Properties: map[string]cloudSchema{}}
			described.Support.Status = typ.Support.Status
			for key, schema := range typ.Properties {
				if !schema.unlisted() {
					described.Properties[key] = cloudSchema{}
				}
			}
			cloud.Types[name] = described
		}
	}
	return cloud
}

func TestNearestRelease(t *testing.T) {
	// These pairs have the same types with the same properties.
	twins := map[string]string{"zed": "2023.1", "2025.2": "2026.1"}
	for _, release := range Releases() {
		if got := cloudOf(load(t, release)).NearestRelease(); got != release && got != twins[release] {
			t.Errorf("%s is taken for %s", release, got)
		}
	}
}

func TestTheWrongReleaseLosesNothingThatTheCloudAccepts(t *testing.T) {
	for _, actual := range Releases() {
		release := load(t, actual)
		for _, assumed := range []string{"train", "zed", "2026.1"} {
			merged := cloudOf(release).Catalog(assumed)
			for _, name := range release.TypeNames() {
				got := merged.Type(name)
				if got == nil || got.Unavailable {
					t.Fatalf("%s taken for %s lacks %s", actual, assumed, name)
				}
				for key := range release.Type(name).Properties {
					if got.Properties[key] == nil && !got.AnyProperties {
						t.Errorf("%s taken for %s: %s lacks %s", actual, assumed, name, key)
					}
				}
			}
		}
	}
}

func TestEncodingIsStable(t *testing.T) {
	first, err := readCloud(t, formatOne).Encode()
	if err != nil {
		t.Fatal(err)
	}
	saved := "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(string(first)), "\n", "\r\n")
	for _, text := range []string{saved, strings.Replace(formatOne, `"b": 1, "a": 2`, `"a": 2, "b": 1`, 1)} {
		if second, _ := readCloud(t, text).Encode(); !bytes.Equal(first, second) {
			t.Errorf("got\n%s\nwant\n%s", second, first)
		}
	}
	for _, kept := range []string{`"default": 1.0`, `"min": 0`, "<all>"} {
		if !bytes.Contains(first, []byte(kept)) {
			t.Errorf("%s is lost", kept)
		}
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "not valid JSON at line 1",
		formatOne[:100]:                       "not valid JSON at line 2",
		"{\n\n<<<<<<< HEAD":                   "not valid JSON at line 3",
		"[]":                                  "was not written by",
		`{"types": {}}`:                       "was not written by",
		`{"types": [1], "heat_ls_schema": 2}`: "has format 2, and this heat-ls reads up to format 1",
		`{"heat_ls_schema": 1}`:               "is damaged",
		`{"heat_ls_schema": 1, "types": []}`:  `is damaged at "types"`,
		`{"heat_ls_schema":1,"types":{"A":null}}`: `is damaged at the type "A"`,
	} {
		if _, err := ReadCloud(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
