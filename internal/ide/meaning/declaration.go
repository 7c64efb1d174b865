package meaning

import (
	"slices"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/workspace"
)

// Declaration is a parameter and the template that has it.
type Declaration struct {
	*template.Parameter
	Template *template.Template
}

// Declarations lists the parameters that a Setting at or below the site may mean, nearest first.
func (s *Site) Declarations(name string) []Declaration { return declaredIn(name, s.Templates()...) }

func declaredIn(name string, templates ...*template.Template) []Declaration {
	var found []Declaration
	for _, t := range templates {
		if p := t.Parameters.Get(name); p != nil {
			found = append(found, Declaration{p, t})
		}
	}
	return found
}

// Sets lists the parameters that the value at the site is given to: as a nested
// template's property, as a default, or by a Setting.
func (s *Site) Sets() []Declaration {
	switch {
	case len(s.PropertyPath) == 1 && s.Owner.Template() != nil:
		return declaredIn(s.PropertyPath[0], s.Owner.Template())
	case s.Role == template.RoleDefault:
		return declaredIn(s.Definition, s.File.Template)
	case s.keyKind == Setting:
		return s.Declarations(s.Definition)
	}
	return nil
}

// SetsSecret reports whether one of those is hidden, or feeds one that is.
func (s *Site) SetsSecret() bool { return slices.ContainsFunc(s.Sets(), s.File.IsSecret) }

// IsSecret reports whether a parameter is hidden, or feeds one that is.
func (f *File) IsSecret(d Declaration) bool {
	return f.Snapshot.Secrets().Parameter(d.Template.File, d.Name)
}

// Roots lists the root templates of the file's stacks.
func (f *File) Roots() []string {
	return lists.Distinct(lists.Map(f.Snapshot.Discovery().Stacks(f.Path), func(s *discover.Stack) string { return s.Root }))
}

// Templates lists those that an environment or a settings file bears on: the
// roots of its stacks and then, unless rootOnly, all that they nest. For a file
// that is in no stack they are all the workspace has. Private files are left out.
func (f *File) Templates(rootOnly bool) []*template.Template {
	return f.templates.Get(rootOnly, func() []*template.Template { return f.templatesBelow(f.Roots(), rootOnly) })
}

// Templates is File.Templates for a Setting at or below the site. Inside a stack of
// the settings file, only that stack counts.
func (s *Site) Templates() []*template.Template {
	if root := s.StackRoot(); root != "" {
		return s.File.templatesBelow([]string{root}, s.RootOnly)
	}
	return s.File.Templates(s.RootOnly)
}

// StackRoot returns the template of the stack that a site of the settings file stands in, or "".
func (s *Site) StackRoot() string {
	for _, stack := range s.File.Snapshot.For(s.File.Path).Stacks {
		if at := stack.Template.Place; at.File == s.File.Path && s.Path.Within(at.Path.Parent) {
			return stack.Template.Path
		}
	}
	return ""
}

func (f *File) templatesBelow(roots []string, rootOnly bool) []*template.Template {
	paths := roots
	switch {
	case len(paths) == 0:
		paths = f.Snapshot.Discovery().Templates()
	case !rootOnly:
		paths = lists.Reach(append(paths, f.registryTargets()...), func(path string) []string { return Callees(f.Snapshot, path) })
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

// Callees lists the templates that one may nest in any stack, once for each call.
func Callees(snapshot *workspace.Snapshot, path string) (paths []string) {
	for _, call := range snapshot.Discovery().Calls(path) {
		paths = append(paths, snapshot.Discovery().Callees(call)...)
	}
	return paths
}
