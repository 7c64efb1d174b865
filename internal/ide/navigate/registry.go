package navigate

import (
	"slices"
	"strings"

	"heat-ls/internal/discover"
	"heat-ls/internal/ide/lists"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/template/environment"
)

// registry answers for the entries of all environments. Unrelated stacks may use one
// name for different things, so each question is asked from a file.
type registry struct {
	*discover.Result
	// users are the files that have a name as a type, or as an alias's target.
	users, environments map[string][]string
}

func (x *Index) readRegistry() *registry {
	return &registry{x.Snapshot.Discovery(), map[string][]string{}, map[string][]string{}}
}

func (r *registry) usersOf(name string) []string {
	if _, known := r.users[name]; !known {
		r.users[name] = r.Users(name)
		for _, entry := range r.Registry().All() {
			if entry.Target == name {
				r.users[name] = append(r.users[name], entry.Place.File)
			}
		}
	}
	return r.users[name]
}

// appliesTo reports whether an entry's environment is in a stack with a file.
func (r *registry) appliesTo(entry *environment.Entry, path string) bool {
	environments, ok := r.environments[path]
	if !ok {
		environments = append(r.EnvironmentsOf(path), path)
		r.environments[path] = environments
	}
	return slices.Contains(environments, entry.Place.File)
}

// visible lists the entries that a name in a file may mean: those of the file's
// stacks, and those that no stack is known to use. Failing the first, it is any.
func (r *registry) visible(path, name string) []*environment.Entry {
	isLoose := func(entry *environment.Entry) bool {
		return !slices.ContainsFunc(r.usersOf(name), func(user string) bool { return r.appliesTo(entry, user) })
	}
	var own, loose []*environment.Entry
	for _, entry := range r.Registry().Named(name) {
		if r.appliesTo(entry, path) {
			own = append(own, entry)
		} else if isLoose(entry) {
			loose = append(loose, entry)
		}
	}
	if len(own) == 0 {
		return r.Registry().Named(name)
	}
	return append(own, loose...)
}

func (r *registry) symbols(path, name string) []Symbol {
	var symbols []Symbol
	for _, entry := range r.visible(path, name) {
		symbols = append(symbols, Symbol{meaning.Type, entry.Place.File, name})
	}
	return lists.Distinct(symbols)
}

// targets are where a type name may lead.
type targets struct {
	templates []string
	// names are the type's own and its aliases.
	names []string
}

// resolve follows a name through its aliases. Resource is "" for any.
func (r *registry) resolve(path, typeName, resource string) targets {
	entries, names := environment.MayResolve(typeName, func(name string) []*environment.Entry {
		return slices.DeleteFunc(slices.Clone(r.visible(path, name)), func(entry *environment.Entry) bool {
			return resource != "" && !entry.IsGeneral() && !slices.ContainsFunc(entry.Resources, func(key string) bool { return environment.Matches(key, resource) })
		})
	})
	found := targets{names: names}
	for _, entry := range entries {
		if file, ok := r.TargetOf(entry); ok {
			found.templates = append(found.templates, file)
		}
	}
	found.templates = lists.Distinct(found.templates)
	return found
}

// Alternatives lists what else the registry names of a template stand for: other
// templates, and the names themselves with their aliases, which may be built in.
func (x *Index) Alternatives(path string) (templates, names []string) {
	r := x.registry()
	for _, name := range x.Snapshot.Discovery().NamesOf(path) {
		for _, entry := range r.Registry().Named(name) {
			if target, _ := x.Snapshot.TargetOf(entry); target == path {
				found := r.resolve(entry.Place.File, name, "")
				templates, names = append(templates, found.templates...), append(names, found.names...)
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
	return slices.DeleteFunc(x.registry().Registry().All(), func(entry *environment.Entry) bool {
		return !strings.HasSuffix(entry.Type, "*") || !covers(entry.Type) && !covers(entry.Target) || !x.registry().appliesTo(entry, path)
	})
}

// TypeSymbols lists the registry entries that a type name in a file may mean.
func (x *Index) TypeSymbols(path, name string) []Symbol { return x.registry().symbols(path, name) }
