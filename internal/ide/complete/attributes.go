package complete

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// attributes suggests the next step of a get_attr.
func attributes(site *meaning.Site, s *slot) []suggestion {
	reading, ok := site.Reading(s.Prefix)
	if !ok {
		return nil
	}
	if len(reading.Path) > 1 {
		return distinct(slices.Concat(evaluatedKeys(site), attributeKeys(site, reading)))
	}
	lead := s.Prefix[:reading.Offset]
	all := slices.Concat(configOutputs(site, reading.Of), attributesOf(site, reading.Of, lead))
	if reading.Of.Forwards() {
		for _, m := range reading.Of.Members() {
			for _, g := range attributesOf(site, m, lead) {
				g.detail = "of each member"
				all = append(all, g)
			}
		}
		first := lead + template.MemberPrefix + "0"
		all = append(all,
			suggestion{label: first, detail: "ID of the first member", kind: Attribute, text: scalar(word, first)},
			suggestion{label: first + ".", detail: "attribute of the first member", kind: Attribute, text: scalar(stem, first+"."), continues: true})
	}
	return distinct(all)
}

func attributesOf(site *meaning.Site, m *meaning.Member, lead string) []suggestion {
	if m.Type() == nil || isPrivate(m) {
		return nil
	}
	var usual, last []suggestion
	for _, name := range slices.Sorted(maps.Keys(m.Type().Attributes)) {
		attribute := m.Type().Attributes[name]
		g := asWord(site)(lead+name, Attribute)
		g.detail, g.deprecated = strings.ToLower(string(attribute.Type)), isDiscouraged(attribute.Support)
		if m.Target().File != "" {
			g.detail = "output"
		}
		switch {
		case attribute.Support.Status == catalog.Hidden:
		case name == "show" && m.Target().File != "":
		case name == "show" || g.deprecated:
			last = append(last, g)
		default:
			usual = append(usual, g)
		}
	}
	return append(usual, last...)
}

// configOutputs suggests the outputs of the configuration that a deployment names.
func configOutputs(site *meaning.Site, m *meaning.Member) []suggestion {
	if m.Group != nil || m.Type() == nil || !strings.HasSuffix(m.Type().DynamicAttributes, "config_outputs") {
		return nil
	}
	resources := &site.File.Template.Resources
	var all []suggestion
	for _, reference := range functions.References(resources.Get(m.Resource).Properties.Key("config")) {
		if config := resources.Get(reference.Name); config != nil && config.Properties.Key("outputs") != nil {
			for _, output := range config.Properties.Key("outputs").Node.Items() {
				if name := output.Get("name"); name.Is(syntax.String) {
					all = append(all, suggestion{label: name.Text, detail: "output of " + config.Name, kind: Attribute, text: scalar(word, name.Text)})
				}
			}
		}
	}
	return all
}

// attributeKeys goes by the recorded shape of a built-in type's attribute.
func attributeKeys(site *meaning.Site, reading meaning.Reading) []suggestion {
	if reading.Of.Type() == nil {
		return nil
	}
	keys := describe.AttributeKeys(reading.Of.Type(), reading.Path[:len(reading.Path)-1])
	var all []suggestion
	for _, name := range keys.Names() {
		g := asWord(site)(name, Attribute)
		if keys[name] != nil {
			g.detail = describe.Detail(keys[name])
		}
		if name == "0" {
			g.text.role = literal
		}
		all = append(all, g)
	}
	return all
}

// evaluatedKeys suggests the keys of the value that a call's path has reached.
func evaluatedKeys(site *meaning.Site) []suggestion {
	use, path := site.File.Use(), site.Parent.Node
	if use == nil || !path.Is(syntax.List) {
		return nil
	}
	steps := path.Items()[:site.Path.Index]
	reached, _ := use.Eval(site.File.Template.Dialect.Language.ParseWithItems(site.Call.Node, steps, site.Call.Place()))
	if reached.Marks()&value.Hidden != 0 {
		return nil
	}
	// A group's members each take the next step, so an index would not pick one of them.
	if reached.Is(value.List) && reached.Len() > 0 && site.Value().Kind == meaning.ParameterKey {
		return []suggestion{{label: "0", detail: describe.Brief(reached.Index(0)), kind: Attribute, text: scalar(literal, "0")}}
	}
	var all []suggestion
	for i, key := range reached.Keys() {
		all = append(all, suggestion{label: key, detail: describe.Brief(reached.Index(i)), kind: Attribute, text: scalar(word, key)})
	}
	return all
}
