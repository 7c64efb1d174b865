package describe

import (
	"cmp"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// maxMappings is how many of a name's registry entries are listed.
const maxMappings = 5

// TypeName describes a type as f writes it, for the resource of that name: a
// built-in type, a name from a registry, or a template file.
func TypeName(f *meaning.File, name, resource string) Description {
	if template.IsFileType(name) {
		if path, ok := f.Snapshot.Locate(f.Path, "", name); ok {
			return File(f, path)
		}
		return nil
	}
	target := f.Resolve(name, resource)
	var d Description
	switch {
	case slices.ContainsFunc(target.Entries, func(e *environment.Entry) bool { return f.Snapshot.File(e.Place.File).Outside }):
		return Heading(name).Prose("The name is mapped outside the workspace, so its target is not shown.")
	case target.File != "":
		d = File(f, target.File)
	case target.Schema != nil:
		d = Type(f.Catalog(), target.Schema)
	}
	switch registered := RegistryName(f, target); {
	case len(registered) > 0:
		return registered.Then(d)
	case target.Type != "" && target.Type != name:
		return Heading(name, Join(" ", words("Heat's other name for"), Code(target.Type))).Then(d)
	}
	return d
}

// RegistryName lists what the workspace's registries map a type to. It is empty if none does.
func RegistryName(f *meaning.File, target stack.Target) Description {
	lines := registryLines(f, target)
	if len(lines) == 0 {
		return nil
	}
	return Heading(target.Written, words("name in the resource registry")).Items(lines...)
}

// registryLines lists the entries that lead to a target, and then the others for its name.
func registryLines(f *meaning.File, target stack.Target) []Line {
	entries := slices.Clone(target.Entries)
	for _, other := range f.Snapshot.Discovery().Registry().Named(target.Written) {
		if !slices.ContainsFunc(target.Entries, func(e *environment.Entry) bool { return e.Place.Equal(other.Place) }) {
			entries = append(entries, other)
		}
	}
	// Entries that say the same share a line. A workspace may have many, and few are shown.
	entries = slices.DeleteFunc(entries, func(e *environment.Entry) bool { return f.Snapshot.File(e.Place.File).Outside })
	groups := lists.Groups(entries, func(e *environment.Entry) [2]string { return [2]string{e.Type, f.Snapshot.Discovery().EndOf(e)} })
	mappings := make([]Line, len(groups))
	for i, group := range groups[:min(len(groups), maxMappings+1)] {
		files := lists.Map(group, func(entry *environment.Entry) string { return f.NameOf(entry.Place.File) })
		mappings[i] = Join(" in ", mapping(f, group[0], target.Written), Names(slices.Compact(files), 1))
	}
	return First(mappings, maxMappings)
}

// mapping writes an entry, without its left side if that is the name in question.
func mapping(f *meaning.File, entry *environment.Entry, name string) Line {
	to, from := entry.Target, Line(nil)
	if path, ok := f.Snapshot.TargetOf(entry); ok {
		to = f.NameOf(path)
	}
	if entry.Type != name {
		from = Code(entry.Type)
	}
	return Join(" ", from, words("→"), Code(to))
}

// File describes a template or an environment, or says why it cannot. It is empty for another kind of file.
func File(f *meaning.File, path string) Description {
	name := f.NameOf(path)
	switch file := f.Snapshot.File(path); {
	case file.Generated:
		return Heading(name).Prose("The file is still to be generated from its Jinja source.")
	case file.Unreadable != "":
		return Heading(name).Prose("The file " + file.Unreadable + ".")
	case file.Outside:
		return Heading(name).Prose("The file is outside the workspace, so its text is not shown.")
	case f.Snapshot.Kind(path) == files.Template:
		return Template(file.Template(), name)
	case f.Snapshot.Kind(path) == files.Environment:
		return environmentFile(file.Environment(), name)
	}
	return nil
}

func targetSummary(f *meaning.File, target stack.Target) string {
	switch child := f.Nested(target); {
	case child != nil:
		return child.Description
	case target.Type != "":
		return cmp.Or(catalog.Summary(target.Type), target.Schema.Description)
	}
	return ""
}

func environmentFile(file *environment.File, name string) Description {
	parameters := lists.Map(slices.Concat(file.Parameters, file.Defaults), func(s environment.Setting) string { return s.Name })
	types := lists.Map(file.Entries, func(e environment.Entry) string { return e.Type })
	return Heading(name, words("environment")).Items(Labelled("Sets", Names(parameters, maxNames)), Labelled("Maps", Names(types, maxNames)))
}
