package complete

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// values suggests what can stand at a site as one word.
func values(site *meaning.Site, s *slot) []suggestion {
	all := wordsAt(site, s)
	if site.Path != nil && site.Path.IsIndex() && site.Call == nil {
		listed := s.others(site.Parent.Node)
		all = slices.DeleteFunc(all, func(g suggestion) bool { return listed[g.label] })
	}
	return all
}

func wordsAt(site *meaning.Site, s *slot) []suggestion {
	switch site.Value().Kind {
	case meaning.Choice:
		return choices(site, site.Choices)
	case meaning.Version:
		return versions(site)
	case meaning.ParameterType:
		return choices(site, slices.Sorted(maps.Keys(site.File.Template.Dialect.ParameterTypes)))
	case meaning.CustomConstraint:
		return choices(site, site.File.Catalog().ConstraintNames())
	case meaning.Parameter, meaning.Resource:
		if site.Call != nil && site.Call.Function.Role == functions.ReadsEither {
			return bestFirst(slices.Concat(parameters(site), resources(site, s)))
		} else if site.Value().Kind == meaning.Resource {
			return resources(site, s)
		}
		return parameters(site)
	case meaning.Condition:
		return conditions(site)
	case meaning.Mapping, meaning.MappingKey:
		return mappingKeys(site)
	case meaning.ParameterKey:
		return evaluatedKeys(site)
	case meaning.Attribute:
		return attributes(site, s)
	case meaning.Type:
		return types(site, s)
	case meaning.FileName:
		return fileNames(site, s.Prefix, func(string) bool { return true })
	case meaning.Setting:
		return settings(site, asWord(site))
	}
	return slices.Concat(constants(schemasOf(site)), cloudNames(site), indexVariable(site, s.Prefix))
}

// asWord makes suggestions for the scalar at a site.
func asWord(site *meaning.Site) func(string, Kind) suggestion {
	return func(name string, kind Kind) suggestion {
		return suggestion{label: name, kind: kind, about: about(site.Value(), name), text: scalar(word, name)}
	}
}

func choices(site *meaning.Site, names []string) []suggestion {
	var all []suggestion
	for _, name := range names {
		g := asWord(site)(name, Value)
		if name == "true" || name == "false" {
			g.text.role = literal
		}
		all = append(all, g)
	}
	return all
}

// versions lists the newest first.
func versions(site *meaning.Site) []suggestion {
	var all []suggestion
	for _, d := range slices.Backward(template.Dialects()) {
		if d.VersionKey != site.Path.Step.Key || !site.File.Catalog().HasVersion(d.VersionKey, d.Date) {
			continue
		}
		spellings := append([]string{d.Date}, d.Aliases...)
		for i, g := range choices(site, spellings) {
			g.detail = strings.Join(slices.Delete(slices.Clone(spellings), i, i+1), ", ")
			all = append(all, g)
		}
	}
	return all
}

// schemasOf gives what a value has to meet: a property, or a parameter's default
// or setting. An item of a list also meets the list's allowed values.
func schemasOf(site *meaning.Site) []*catalog.Schema {
	if site.Path == nil {
		return nil
	}
	var schemas []*catalog.Schema
	switch {
	case isPrivate(site.Owner):
		return nil
	case site.Schema != nil:
		schemas = append(schemas, site.Schema)
	case site.Owner == nil:
		for _, d := range site.Sets() {
			schemas = append(schemas, parameterSchema(d.Parameter))
		}
	}
	// A secret's default and allowed values would give it away. Asking costs, and most schemas offer nothing.
	mayOffer := func(s *catalog.Schema) bool { return len(s.Constraints) > 0 || s.Type == value.BooleanProperty }
	if slices.ContainsFunc(schemas, mayOffer) && site.SetsSecret() {
		for i, schema := range schemas {
			schemas[i] = &catalog.Schema{Type: schema.Type}
		}
	}
	if site.Path.IsIndex() {
		for _, list := range schemasOf(site.Parent) {
			if list.Type == value.ListProperty {
				schemas = append(schemas, &catalog.Schema{Constraints: list.Constraints})
			}
		}
	}
	return schemas
}

func parameterSchema(p *template.Parameter) *catalog.Schema {
	return &catalog.Schema{Type: p.Type.Property(), Constraints: p.Constraints}
}

func allowedValues(schema *catalog.Schema) []value.Value {
	if schema == nil || schema.Type == value.ListProperty {
		return nil
	}
	for _, c := range schema.Constraints {
		if c.Kind == value.AllowedValues {
			return c.Allowed
		}
	}
	if schema.Type == value.BooleanProperty {
		return []value.Value{value.NewBool(true), value.NewBool(false)}
	}
	return nil
}

// constants suggests the values that some schemas allow.
func constants(schemas []*catalog.Schema) []suggestion {
	var all []suggestion
	for _, schema := range schemas {
		for _, v := range allowedValues(schema) {
			g := suggestion{label: v.Str(), kind: Value, text: scalar(word, v.Str())}
			if v.Is(value.Number | value.Bool) {
				g.label = value.Render(v, value.YAML)
				g.text = scalar(literal, g.label)
			}
			if value.Equal(v, schema.Default) == value.Yes {
				g.detail = "default"
			}
			if g.label != "" {
				all = append(all, g)
			}
		}
	}
	return distinct(all)
}

// indexVariable suggests, after a "%", the text that a group replaces by each member's number.
func indexVariable(site *meaning.Site, typed string) []suggestion {
	names := site.IndexVariables()
	if len(names) == 0 || strings.Count(typed, "%")%2 == 0 {
		return nil
	}
	text := typed[:strings.LastIndex(typed, "%")] + names[0]
	return []suggestion{{label: text, detail: "the member's number", kind: Parameter, text: scalar(word, text)}}
}

// distinct keeps the first suggestion with each label.
func distinct(all []suggestion) []suggestion {
	return lists.DistinctBy(all, func(g suggestion) string { return g.label })
}
