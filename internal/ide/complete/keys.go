package complete

import (
	"cmp"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// keys suggests entries for the map at a site.
func keys(site *meaning.Site, s *slot) []suggestion {
	others := s.others(site.Node)
	for name := range others {
		if len(others) == 1 && site.Functions.Lookup(name) != nil {
			return nil // a second key would turn the call into data
		}
	}
	if len(others) > 0 {
		return names(site, s)
	}
	return slices.Concat(likelyCalls(site, s), names(site, s), calls(site, s))
}

// names suggests the keys that a map lacks, other than functions.
func names(site *meaning.Site, s *slot) []suggestion {
	others := s.others(site.Node)
	all := slices.Concat(keywords(site, others), properties(site, others, s), arguments(site), cloudKeys(site), newDefinition(site, s))
	switch key := site.Entry("").Key(); key.Kind {
	case meaning.Setting:
		all = append(all, settings(site, asKey(site))...)
	case meaning.RegistryResource:
		all = append(all, registryResources(site)...)
	case meaning.Type:
		all = append(all, registryNames(site)...)
	}
	return slices.DeleteFunc(all, func(g suggestion) bool { return others[g.label] })
}

// asKey makes suggestions for the keys of the map at a site.
func asKey(site *meaning.Site) func(string, Kind) suggestion {
	return func(name string, kind Kind) suggestion {
		child := site.Entry(name)
		text := outline(child)
		return suggestion{label: name, kind: kind, about: about(child.Key(), name), text: mapOf(text.under(name)), continues: isGuided(child, text)}
	}
}

// isGuided reports whether the first blank in a site's outline is one for a known name.
func isGuided(site *meaning.Site, text fragment) bool {
	switch {
	case text.form == listForm:
		return isGuided(site.Item(0), text.parts[0])
	case len(text.parts) > 0:
		return isGuided(site.Entry(text.parts[0].key.text), text.parts[0])
	case text.form == mapForm:
		return len(site.Keys)+len(site.Properties)+len(site.CloudKeys) > 0 || site.Entry("").Key().Kind == meaning.Setting
	}
	return site.Value().Kind != meaning.Data || len(allowedValues(site.Schema)) > 0 && len(constants(schemasOf(site))) > 0 || len(fitting(site)) > 0
}

// outline is the least that a site needs, with blanks for the values.
func outline(site *meaning.Site) fragment {
	switch schema := site.Schema; {
	case schema != nil && schema.AllowConversion:
		// A template's list or JSON parameter is mostly passed on by a call.
	case site.Shape == meaning.MapShape:
		return mapOf(requiredEntries(site, nil)...)
	case site.Shape == meaning.ListShape:
		return listOf(outline(site.Item(0)))
	case schema != nil && (schema.Type == value.IntegerProperty || schema.Type == value.NumberProperty):
		return scalar(blankLiteral, "0")
	case schema != nil && schema.Type == value.BooleanProperty:
		return scalar(blankLiteral, "true")
	}
	return scalar(blank, "")
}

func requiredEntries(site *meaning.Site, present map[string]bool) []fragment {
	required := lists.Filter(propertyNames(site), func(name string) bool { return isRequired(site.Properties[name]) })
	keyword := cmp.Or(site.Keys.Name(template.RoleType), site.Keys.Name(template.RoleValue))
	var entries []fragment
	for _, name := range append([]string{keyword}, required...) {
		if name != "" && !present[name] {
			entries = append(entries, outline(site.Entry(name)).under(name))
		}
	}
	return entries
}

func keywords(site *meaning.Site, present map[string]bool) []suggestion {
	var all []suggestion
	for _, key := range site.Keys {
		if suitsKeyword(site, key, present) {
			all = append(all, asKey(site)(key.Name, Keyword))
		}
	}
	return all
}

// suitsKeyword leaves out the keys that Heat would ignore or refuse beside those present.
func suitsKeyword(site *meaning.Site, key template.Key, present map[string]bool) bool {
	kind := key.Role.ConstraintKind()
	switch {
	case site.Section != template.RoleParameters:
		return true
	case kind == "":
		return key.Role != template.RoleNone
	case site.Path.IsIndex() && slices.ContainsFunc(site.Keys, func(k template.Key) bool { return present[k.Name] && k.Role.ConstraintKind() != "" }):
		return false
	}
	p := site.File.Template.Parameters.Get(site.Definition)
	return p == nil || p.Type == "" || slices.Contains(template.SuitedTypes(kind), p.Type)
}

func properties(site *meaning.Site, present map[string]bool, s *slot) []suggestion {
	var all []suggestion
	for _, name := range propertyNames(site) {
		g := asKey(site)(name, Property)
		g.detail, g.deprecated = describe.Detail(site.Properties[name]), isDiscouraged(site.Properties[name].Support)
		all = append(all, g)
	}
	if missing := requiredEntries(site, present); len(missing) > 1 && s.snippets && !s.hasValue {
		all = slices.Insert(all, 0, suggestion{label: "required properties", kind: Skeleton, text: mapOf(missing...)})
	}
	return all
}

// propertyNames has the required ones first and the deprecated ones last.
func propertyNames(site *meaning.Site) []string {
	var required, optional, discouraged []string
	for _, name := range site.Properties.Names() {
		switch schema := site.Properties[name]; {
		case schema.Support.Status == catalog.Hidden || schema.NotImplemented || isPrivate(site.Entry(name).Owner):
		case isRequired(schema):
			required = append(required, name)
		case isDiscouraged(schema.Support):
			discouraged = append(discouraged, name)
		default:
			optional = append(optional, name)
		}
	}
	return slices.Concat(required, optional, discouraged)
}

func isRequired(schema *catalog.Schema) bool { return schema.Required && schema.Default.Is(value.Null) }

func isDiscouraged(support catalog.Support) bool { return support.Status == catalog.Deprecated }

// isPrivate reports whether a member nests a template whose text must not be shown.
func isPrivate(m *meaning.Member) bool {
	return m != nil && m.Target().File != "" && m.Template() == nil
}
