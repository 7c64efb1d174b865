package complete

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// fit is how well a parameter or a resource suits a property. The best is the least.
type fit uint8

const (
	// meant is of the property's own name, or of the kind of thing that it takes.
	meant fit = iota
	// related has the property's name in its own, as db_flavor has for flavor.
	related
	sameType
	unrelated
)

var configTypes = []string{"CloudConfig", "MultipartMime", "SoftwareConfig", "StructuredConfig", "SoftwareComponent"}

// referredTypes gives the types that a property refers to, by the end of their names,
// where its own name and its constraint say nothing or mislead. A key is a property's
// path, after the end of its type's name where that matters.
var referredTypes = map[string][]string{
	"user_data":                        {"CloudConfig", "MultipartMime", "SoftwareConfig"},
	"parts.config":                     {"CloudConfig", "MultipartMime", "SoftwareConfig"},
	"SoftwareDeployment config":        configTypes,
	"SoftwareDeploymentGroup config":   configTypes,
	"StructuredDeployment config":      configTypes,
	"StructuredDeploymentGroup config": configTypes,
	"instance_uuid":                    {"Server", "Instance"},
	"InstanceId":                       {"Server", "Instance"},
	"device_id":                        {"Server", "Router"},
	"handle":                           {"WaitConditionHandle", "UpdateWaitConditionHandle", "SwiftSignalHandle"},
	"Handle":                           {"WaitConditionHandle"},
	"AllocationId":                     {"EIP"},
	// These take the cloud's external network, which a stack seldom makes.
	"floating_network":              {"ProviderNet"},
	"external_gateway_info.network": {"ProviderNet"},
}

// need is what a property takes.
type need struct {
	typ value.PropertyType
	// name is the noun of the property, and kind that of its custom constraint.
	name, kind string
	// resources are the nouns of the types that it refers to.
	resources []string
	isItem    bool
}

// needAt fails outside a property.
func needAt(site *meaning.Site) (need, bool) {
	if site == nil || len(site.PropertyPath) == 0 {
		return need{}, false
	}
	schema := cmp.Or(site.Schema, &catalog.Schema{Type: value.StringProperty})
	n := need{
		typ: schema.Type, isItem: site.Path.IsIndex() && site.Parent.Shape == meaning.ListShape,
		name: nounOf(site.PropertyPath[len(site.PropertyPath)-1]), kind: constrainedNoun(schema.Constraints),
	}
	path := strings.Join(site.PropertyPath, ".")
	types, listed := referredTypes[path]
	if !listed && site.Owner != nil {
		types, listed = referredTypes[shortName(site.Owner.TypeName)+" "+path]
	}
	n.resources = lists.Map(types, nounOf)
	if !listed && n.typ == value.StringProperty {
		n.resources = []string{n.name, n.kind}
	}
	return n, true
}

func (n need) ofResource(r *template.Resource) fit {
	noun := nounOf(shortName(r.Type.Text))
	if noun != "" && slices.Contains(n.resources, noun) || noun == "providernet" && slices.Contains(n.resources, "net") {
		return meant
	}
	return unrelated
}

func (n need) ofParameter(p *template.Parameter) fit {
	typ := p.Type.Property()
	suits := typ == n.typ || typ == value.NumberProperty && n.typ == value.IntegerProperty ||
		typ == value.MapProperty && n.typ == value.ListProperty || n.typ == value.AnyProperty
	noun, kind := nounOf(p.Name), constrainedNoun(p.Constraints)
	// An item shares its list's name, but cannot take a parameter that is the whole list.
	if (noun == n.name || kind != "" && (kind == n.name || kind == n.kind)) && (suits || !n.isItem) {
		return meant
	}
	if !suits {
		return unrelated
	}
	words := wordsOf(p.Name)
	for i := range words {
		if end := nounOf(strings.Join(words[i:], "")); end != "" && (end == n.name || end == n.kind) {
			return related
		}
	}
	return sameType
}

// bestFirst keeps the order of those that fit alike.
func bestFirst(all []suggestion) []suggestion {
	slices.SortStableFunc(all, func(a, b suggestion) int { return cmp.Compare(a.fit, b.fit) })
	return all
}

// shortName is the last part of a type's name.
func shortName(typeName string) string { return typeName[strings.LastIndex(typeName, ":")+1:] }

// nounOf reduces security_groups and SecurityGroup, or network_id, network_name and Net, to one word.
func nounOf(name string) string {
	noun := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	for _, suffix := range []string{"s", "uuid", "id", "name", "work"} {
		if stem := strings.TrimSuffix(noun, suffix); stem != "" {
			noun = stem
		}
	}
	return noun
}

// constrainedNoun gives the noun of a custom constraint such as neutron.network, or "".
func constrainedNoun(constraints []value.Constraint) string {
	for _, c := range constraints {
		if c.Kind == value.Custom {
			_, kind, _ := strings.Cut(c.Text, ".")
			return nounOf(kind)
		}
	}
	return ""
}
