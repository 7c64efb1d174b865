package navigate

import (
	"slices"
	"strings"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template/environment"
)

// Unrelated stacks may use one name for different things, so each question about
// the registries is asked from a file.

// registry holds the entries of all environments.
func (x *Index) registry() *environment.Table { return x.Snapshot.Discovery().Registry() }

// usersOf lists the files that have a name as a type, or as an alias's target.
func (x *Index) usersOf(name string) []string {
	return x.users.Get(name, func() []string {
		users := x.Snapshot.Discovery().Users(name)
		for _, entry := range x.registry().All() {
			if entry.Target == name {
				users = append(users, entry.Place.File)
			}
		}
		return users
	})
}

// appliesTo reports whether an entry's environment is in a stack with a file.
func (x *Index) appliesTo(entry *environment.Entry, path string) bool {
	environments := x.environments.Get(path, func() []string { return append(x.Snapshot.Discovery().EnvironmentsOf(path), path) })
	return slices.Contains(environments, entry.Place.File)
}

// visible lists the entries that a name in a file may mean: those of the file's
// stacks, and those that no stack is known to use. Failing the first, it is any.
func (x *Index) visible(path, name string) []*environment.Entry {
	isLoose := func(entry *environment.Entry) bool {
		return !slices.ContainsFunc(x.usersOf(name), func(user string) bool { return x.appliesTo(entry, user) })
	}
	var own, loose []*environment.Entry
	for _, entry := range x.registry().Named(name) {
		if x.appliesTo(entry, path) {
			own = append(own, entry)
		} else if isLoose(entry) {
			loose = append(loose, entry)
		}
	}
	if len(own) == 0 {
		return x.registry().Named(name)
	}
	return append(own, loose...)
}

// TypeSymbols lists the registry entries that a type name in a file may mean.
func (x *Index) TypeSymbols(path, name string) []Symbol {
	return lists.Distinct(lists.Map(x.visible(path, name), func(entry *environment.Entry) Symbol {
		return Symbol{meaning.Type, entry.Place.File, name}
	}))
}

// resolve follows a name to its templates, and also lists it with its aliases. Resource is "" for any.
func (x *Index) resolve(path, typeName, resource string) (templates, names []string) {
	entries, names := environment.MayResolve(typeName, func(name string) []*environment.Entry {
		return lists.Filter(x.visible(path, name), func(entry *environment.Entry) bool {
			return resource == "" || entry.IsGeneral() || slices.ContainsFunc(entry.Resources, func(key string) bool { return environment.Matches(key, resource) })
		})
	})
	for _, entry := range entries {
		if file, ok := x.Snapshot.TargetOf(entry); ok {
			templates = append(templates, file)
		}
	}
	return lists.Distinct(templates), names
}

// Alternatives lists what else the registry names of a template stand for: other
// templates, and the names themselves with their aliases, which may be built in.
func (x *Index) Alternatives(path string) (templates, names []string) {
	for _, name := range x.Snapshot.Discovery().NamesOf(path) {
		for _, entry := range x.registry().Named(name) {
			if target, _ := x.Snapshot.TargetOf(entry); target == path {
				others, aliases := x.resolve(entry.Place.File, name, "")
				templates, names = append(templates, others...), append(names, aliases...)
			}
		}
	}
	return lists.Distinct(templates), lists.Distinct(names)
}

// Wildcards lists the entries that map a type name, or map others to it, by a
// pattern, in the stacks of a file.
func (x *Index) Wildcards(path, typeName string) []*environment.Entry {
	covers := func(pattern string) bool {
		prefix, isWildcard := strings.CutSuffix(pattern, "*")
		return isWildcard && strings.HasPrefix(typeName, prefix)
	}
	return slices.DeleteFunc(x.registry().All(), func(entry *environment.Entry) bool {
		return !strings.HasSuffix(entry.Type, "*") || !covers(entry.Type) && !covers(entry.Target) || !x.appliesTo(entry, path)
	})
}
