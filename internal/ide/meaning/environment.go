package meaning

import (
	"heat-ls/internal/files"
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
	sinkKeys = template.Keys{
		{Name: "type", Summary: "The kind of destination."},
		{Name: "target", Summary: "The name of the queue."},
		{Name: "ttl", Summary: "How many seconds an event stays in the queue."},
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
		s.expectList(func(sink *Site) { sink.expectFields(sinkKeys, sinkField) })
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
		s.expectChoice("zaqar-queue")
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

// Declaration is a parameter and the template that has it.
type Declaration struct {
	*template.Parameter
	Template *template.Template
}

// Declarations lists the parameters that a Setting may mean, nearest first.
func (f *File) Declarations(name string, rootOnly bool) []Declaration {
	var found []Declaration
	for _, t := range f.Templates(rootOnly) {
		if p := t.Parameters.Get(name); p != nil {
			found = append(found, Declaration{p, t})
		}
	}
	return found
}

// Templates lists those that an environment or a settings file bears on: the
// roots of its stacks and then, unless rootOnly, all that they nest. For a file
// that is in no stack they are all the workspace has. Private files are left out.
func (f *File) Templates(rootOnly bool) []*template.Template {
	templates, found := f.templates[rootOnly]
	if !found {
		var roots []string
		for _, stack := range f.Snapshot.Discovery().Stacks(f.Path) {
			roots = append(roots, stack.Root)
		}
		templates = f.templatesBelow(roots, rootOnly)
		f.templates[rootOnly] = templates
	}
	return templates
}

// Templates is File.Templates for a Setting at or below the site. Inside a stack of
// the settings file, only that stack counts.
func (s *Site) Templates() []*template.Template {
	f := s.File
	for above := s; above != nil && f.Kind == files.Settings; above = above.Parent {
		if name := above.Node.Get("template"); name != nil && above.Keys.Find("template") != nil {
			if root, ok := f.Snapshot.Locate(f.Path, "", name.Text); ok {
				return f.templatesBelow([]string{root}, s.RootOnly)
			}
		}
	}
	return f.Templates(s.RootOnly)
}

func (f *File) templatesBelow(roots []string, rootOnly bool) []*template.Template {
	var paths []string
	seen := map[string]bool{}
	add := func(more ...string) {
		for _, path := range more {
			if !seen[path] {
				seen[path] = true
				paths = append(paths, path)
			}
		}
	}
	add(roots...)
	switch {
	case len(paths) == 0:
		add(f.Snapshot.Discovery().Templates()...)
	case !rootOnly:
		add(f.registryTargets()...)
		for i := 0; i < len(paths); i++ {
			for _, call := range f.Snapshot.Discovery().Calls(paths[i]) {
				add(f.Snapshot.Discovery().Callees(call)...)
			}
		}
	}
	var templates []*template.Template
	for _, path := range paths {
		if file := f.Snapshot.File(path); !file.Outside && f.Snapshot.Kind(path) == files.Template {
			templates = append(templates, file.Template())
		}
	}
	return templates
}

func (f *File) registryTargets() []string {
	var paths []string
	entries := f.Snapshot.File(f.Path).Environment().Entries
	for i := range entries {
		if path, ok := f.Snapshot.TargetOf(&entries[i]); ok {
			paths = append(paths, path)
		}
	}
	return paths
}
