package meaning

import (
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// settingsField describes the keys of the settings file, which differ at every level.
func settingsField(s *Site) {
	named := func(keys template.Keys, field func(*Site)) {
		s.expectMap(Data, func(child *Site) { child.expectFields(keys, field) })
	}
	switch s.name() {
	case "release":
		s.expectChoice(catalog.Releases()...)
	case "baseline", "schema", "inventory", "template":
		s.expectScalar(FileName)
	case "environments", "exclude":
		s.expectListOf(FileName)
	case "stacks":
		named(settings.StackKeys, settingsField)
	case "variants":
		if s.Node.Is(syntax.List) {
			s.expectListOf(FileName)
		} else {
			named(settings.VariantKeys, settingsField)
		}
	case "policies":
		named(settings.PolicyKeys, policyField)
	case "parameters":
		s.expectValues(true)
	case "mappings":
		s.expectMap(Data, func(folder *Site) { folder.expectScalar(FileName) })
	case "severities":
		s.expectFields(ruleKeys(), func(severity *Site) { severity.expectChoice(settings.SeverityNames...) })
	default:
		s.expectListOf(Setting)
	}
}

func ruleKeys() template.Keys {
	return lists.Map(diag.Rules(), func(rule diag.Rule) template.Key { return template.Key{Name: string(rule.Code), Summary: rule.Summary} })
}
