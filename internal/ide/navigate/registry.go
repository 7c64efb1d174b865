package navigate

import (
	"slices"
	"strings"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/workspace"
)

// registry holds the entries of all environments. Unrelated stacks may use one
// name for different things, so each question is asked from a file.
type registry struct {
	snapshot  *workspace.Snapshot
	entries   map[string][]*environment.Entry
	wildcards []*environment.Entry
	// users are the files that have a name as a type, or as an alias's target.
	users        map[string][]string
	environments map[string][]string
}

func (x *Index) readRegistry() *registry {
	s := x.Snapshot
	r := &registry{snapshot: s, entries: map[string][]*environment.Entry{}, users: map[string][]string{}, environments: map[string][]string{}}
	for _, path := range x.paths() {
		switch x.File(path).Kind {
		case workspace.Template:
			for _, call := range s.Calls(path) {
				r.users[call.Type.Text] = append(r.users[call.Type.Text], path)
			}
		case workspace.Environment:
			entries := s.File(path).Environment().Entries
			for i := range entries {
				entry := &entries[i]
				r.entries[entry.Type] = append(r.entries[entry.Type], entry)
				r.users[entry.Target] = append(r.users[entry.Target], path)
				if strings.HasSuffix(entry.Type, "*") {
					r.wildcards = append(r.wildcards, entry)
				}
			}
		default:
		}
	}
	return r
}

// appliesTo reports whether an entry's environment is in a stack with a file.
func (r *registry) appliesTo(entry *environment.Entry, path string) bool {
	environments, ok := r.environments[path]
	if !ok {
		environments = append(r.snapshot.EnvironmentsOf(path), path)
		r.environments[path] = environments
	}
	return slices.Contains(environments, entry.Place.File)
}

// visible lists the entries that a name in a file may mean: those of the file's
// stacks, and those that no stack is known to use. Failing the first, it is any.
func (r *registry) visible(path, name string) []*environment.Entry {
	isLoose := func(entry *environment.Entry) bool {
		return !slices.ContainsFunc(r.users[name], func(user string) bool { return r.appliesTo(entry, user) })
	}
	var own, loose []*environment.Entry
	for _, entry := range r.entries[name] {
		if r.appliesTo(entry, path) {
			own = append(own, entry)
		} else if isLoose(entry) {
			loose = append(loose, entry)
		}
	}
	if len(own) == 0 {
		return r.entries[name]
	}
	return append(own, loose...)
}

func (r *registry) symbols(path, name string) []Symbol {
	var symbols []Symbol
	for _, entry := range r.visible(path, name) {
		symbols = append(symbols, Symbol{meaning.Type, entry.Place.File, name})
	}
	return distinct(symbols)
}

// targets are where a type name may lead.
type targets struct {
	templates []string
	// names are the type's own and its aliases.
	names []string
}

// resolve follows a name through its aliases. Resource is "" for any.
func (r *registry) resolve(path, typeName, resource string) targets {
	found := targets{names: []string{typeName}}
	for i := 0; i < len(found.names); i++ {
		for _, entry := range r.visible(path, found.names[i]) {
			if resource != "" && len(entry.Resources) > 0 && !slices.ContainsFunc(entry.Resources, func(key string) bool { return environment.Matches(key, resource) }) {
				continue
			}
			if file, ok := r.snapshot.TargetOf(entry); ok {
				found.templates = append(found.templates, file)
			} else if !slices.Contains(found.names, entry.Target) {
				found.names = append(found.names, entry.Target)
			}
		}
	}
	found.templates = distinct(found.templates)
	return found
}

// Alternatives lists what else the registry names of a template stand for: other
// templates, and the names themselves with their aliases, which may be built in.
func (x *Index) Alternatives(path string) (templates, names []string) {
	r := x.registry()
	for _, name := range x.Snapshot.NamesOf(path) {
		for _, entry := range r.entries[name] {
			if target, _ := x.Snapshot.TargetOf(entry); target == path {
				found := r.resolve(entry.Place.File, name, "")
				templates, names = append(templates, found.templates...), append(names, found.names...)
			}
		}
	}
	return distinct(templates), distinct(names)
}

// Wildcards lists the entries that map a type name, or map others to it, by a
// pattern, in the stacks of a file.
func (x *Index) Wildcards(path, typeName string) []*environment.Entry {
	covers := func(pattern string) bool {
		prefix, isWildcard := strings.CutSuffix(pattern, "*")
		return isWildcard && strings.HasPrefix(typeName, prefix)
	}
	return slices.DeleteFunc(slices.Clone(x.registry().wildcards), func(entry *environment.Entry) bool {
		return !covers(entry.Type) && !covers(entry.Target) || !x.registry().appliesTo(entry, path)
	})
}

// TypeSymbols lists the registry entries that a type name in a file may mean.
func (x *Index) TypeSymbols(path, name string) []Symbol { return x.registry().symbols(path, name) }
