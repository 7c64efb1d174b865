package meaning

import (
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

var (
	registryKeys = template.Keys{
		{Name: environment.ResourcesKey, Summary: "Mappings and hooks for single resources, by name."},
		{Name: environment.BaseKey, Summary: "The URL that this registry's template files are relative to."},
	}
	resourceEntryKeys = template.Keys{
		{Name: environment.HooksKey, Summary: "The points at which Heat pauses until the hook is cleared."},
		{Name: environment.RestrictedKey, Summary: "What a stack update may not do to the resource."},
	}
)

func environmentSection(s *Site) {
	switch s.name() {
	case environment.ParametersKey:
		s.expectValues(true)
	case environment.DefaultsKey:
		s.expectValues(false)
	case environment.EncryptedKey:
		s.expectListOf(Setting)
	case environment.StrategiesKey:
		s.expectMap(Setting, func(strategy *Site) {
			strategy.expectChoice(environment.Strategies...)
			if strategy.name() == environment.DefaultStrategyKey {
				strategy.keyKind = Keyword
			}
		})
		s.Keys = template.Keys{{Name: environment.DefaultStrategyKey, Summary: "The strategy for each parameter that has none of its own."}}
	case environment.SinksKey:
		s.expectList(func(sink *Site) { sink.expectFields(environment.SinkKeys, sinkField) })
	case environment.RegistryKey:
		s.Keys = registryKeys
		s.expectMap(Type, registryEntry)
	}
}

// expectValues makes the site a map of parameters' values.
func (s *Site) expectValues(rootOnly bool) {
	s.RootOnly = rootOnly
	s.expectMap(Setting, func(setting *Site) { setting.Definition = setting.name() })
}

func sinkField(s *Site) {
	s.Shape = ScalarShape
	if s.name() == "type" {
		s.expectChoice(environment.SinkType)
	}
}

func registryEntry(s *Site) {
	switch s.name() {
	case environment.BaseKey:
		s.keyKind, s.Shape = Keyword, ScalarShape
	case environment.ResourcesKey:
		s.keyKind = Keyword
		s.expectMap(RegistryResource, registryResource)
	default:
		s.defines = true
		s.expectScalar(Type)
	}
}

// registryResource describes the entries for one resource. Those that are maps are
// for the resources of its nested stack.
func registryResource(s *Site) {
	s.Keys = resourceEntryKeys
	s.expectMap(Type, func(entry *Site) {
		switch {
		case entry.name() == environment.HooksKey:
			entry.keyKind = Keyword
			entry.expectOneOrMore(func(hook *Site) { hook.expectChoice(environment.Hooks...) })
		case entry.name() == environment.RestrictedKey:
			entry.keyKind = Keyword
			entry.expectOneOrMore(func(action *Site) { action.expectChoice(environment.RestrictedActions...) })
		case entry.Node != nil && len(entry.Node.Entries()) > 0:
			entry.keyKind = RegistryResource
			registryResource(entry)
		default:
			entry.defines = true
			entry.expectScalar(Type)
		}
	})
}
