package environment

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"heat-ls/internal/template"
)

const (
	// maxHops is about where Python's recursion limit stops Heat.
	maxHops = 400
	// maxLookUps bounds the search when wildcards branch at every hop.
	maxLookUps = 10_000
)

// Kind is what a type name turns out to be.
type Kind uint8

// The kinds of resolution.
const (
	Unresolved Kind = iota
	BuiltIn
	Template
	// Loop means that aliases lead on without end, which crashes Heat.
	Loop
)

// Resolution says what a resource's type stands for.
type Resolution struct {
	Kind Kind
	// Name is the final type name, or the template's reference as written. For an
	// unresolved type it is where the first chain of aliases ends.
	Name string
	// From is the environment file that a template's reference is relative to, and
	// "" when the type itself is a path. Base is the base_url that overrides it.
	From, Base string
	// NotUploaded marks a template that is named where the client does not look.
	NotUploaded bool
	// Entries are the user's entries that were followed, in order.
	Entries []*Entry
	// Replaces is the built-in type that a template is mapped over, and so must fit.
	Replaces string
}

// Resolve looks up the type of one resource. exists tells the built-in types.
func (r *Registry) Resolve(typeName, resourceName string, exists func(builtIn string) bool) Resolution {
	s := search{Registry: r, resourceName: resourceName, exists: exists}
	found := s.lookUp(typeName, true, nil)
	if found.Kind == Template && len(found.Entries) > 0 {
		s.lookUps = 0
		if facade := s.lookUp(typeName, true, found.Entries[len(found.Entries)-1]); facade.Kind == BuiltIn {
			found.Replaces = facade.Name
		}
	}
	return found
}

type search struct {
	*Registry
	resourceName string
	exists       func(string) bool
	// trail and names are the entries being followed, and the name that led to each.
	trail   []*Entry
	names   []string
	lookUps int
}

// lookUp tries each candidate until one leads somewhere other than to the entry
// ignored. A default alias is followed without the user's entries.
func (s *search) lookUp(name string, withUser bool, ignored *Entry) Resolution {
	s.lookUps++
	if slices.Contains(s.names, name) && withUser || len(s.names) > maxHops || s.lookUps > maxLookUps {
		return s.result(Loop, name)
	}
	var firstFailure *Resolution
	try := func(entries []*Entry, user bool) (Resolution, bool) {
		for _, entry := range entries {
			switch found := s.follow(entry, name, user); {
			case found.Kind == Unresolved:
				firstFailure = cmp.Or(firstFailure, &found)
			case ignored == nil || !slices.Contains(found.Entries, ignored):
				return found, true
			}
		}
		return Resolution{}, false
	}

	if withUser {
		if found, ok := try(s.userCandidates(name), true); ok {
			return found
		}
	}
	if template.IsFileType(name) {
		return s.result(Template, name)
	}
	// The built-in type sorts among the default aliases under its own name, unless one has replaced it.
	aliases := s.defaults.candidates(name, s.defaults.entry(name))
	builtIn := s.defaults.entry(name) == nil && s.exists(name)
	if builtIn {
		aliases = slices.DeleteFunc(aliases, func(e *Entry) bool { return e.Type > name })
	}
	if found, ok := try(aliases, false); ok {
		return found
	}
	switch {
	case builtIn:
		return s.result(BuiltIn, name)
	case firstFailure != nil:
		return *firstFailure
	default:
		return s.result(Unresolved, name)
	}
}

func (s *search) userCandidates(name string) []*Entry {
	if template.IsFileType(name) {
		// The client has made a URL of the path, which only a wildcard can still match.
		if !isURL(name) {
			name = "file:"
		}
		return slices.DeleteFunc(s.user.candidates(name, nil), func(e *Entry) bool { return e.Type > name })
	}
	exact := s.user.entry(name)
	if slices.Contains(s.removed, name) {
		exact = nil
	}
	candidates := s.user.candidates(name, exact)
	if own := s.resources.entry(s.resourceName, name); own != nil {
		candidates = slices.Insert(candidates, 0, own)
	}
	return candidates
}

// candidates sorts an exact entry among the wildcards that apply. They go by key,
// and "*" comes before letters, so a wildcard beats the exact entry.
func (t *table) candidates(name string, exact *Entry) []*Entry {
	entries := slices.DeleteFunc(t.Matching(name), func(e *Entry) bool { return e.Target == name || template.IsFileType(e.Target) })
	if exact != nil {
		entries = append(entries, exact)
	}
	slices.SortFunc(entries, func(a, b *Entry) int { return strings.Compare(a.Type, b.Type) })
	return entries
}

func (s *search) follow(entry *Entry, name string, user bool) Resolution {
	trail, names := s.trail, s.names
	defer func() { s.trail, s.names = trail, names }()
	s.names = append(names, name)
	if user {
		s.trail = append(trail, entry)
	}

	if template.IsFileType(entry.Target) {
		found := s.result(Template, entry.Target)
		found.From, found.Base, found.NotUploaded = entry.Place.File, entry.Base, !entry.IsFile && !isURL(entry.Target)
		return found
	}
	return s.lookUp(entry.aliasFor(name), user, nil)
}

// aliasFor gives the type that the entry makes of a name.
func (e *Entry) aliasFor(name string) string {
	if prefix, ok := strings.CutSuffix(e.Type, "*"); ok && strings.HasSuffix(e.Target, "*") {
		return strings.TrimSuffix(e.Target, "*") + strings.TrimPrefix(name, prefix)
	}
	return e.Target
}

// maxAliases ends a search of MayResolve that wildcards make endless.
const maxAliases = 32

// MayResolve says where a type name may lead if any of the entries that lookUp gives
// may be in force: to the entries that name a template, and by way of the names, its own first.
func MayResolve(typeName string, lookUp func(typeName string) []*Entry) (templates []*Entry, names []string) {
	names = []string{typeName}
	for i := 0; i < len(names); i++ {
		for _, entry := range lookUp(names[i]) {
			switch alias := entry.aliasFor(names[i]); {
			case entry.IsFile || template.IsFileType(alias):
				if !strings.HasSuffix(entry.Type, "*") {
					templates = append(templates, entry)
				}
			case len(names) < maxAliases && !slices.Contains(names, alias):
				names = append(names, alias)
			}
		}
	}
	return templates, names
}

func (s *search) result(kind Kind, name string) Resolution {
	return Resolution{Kind: kind, Name: name, Entries: slices.Clone(s.trail)}
}

// IsPattern reports whether a key under a registry's "resources" has wildcards.
func IsPattern(key string) bool { return strings.ContainsAny(key, "*?[") }

// Matches reports whether a key under a registry's "resources" names a resource.
func Matches(key, resource string) bool {
	matched, _ := path.Match(strings.ReplaceAll(key, "[!", "[^"), resource) // a malformed pattern matches nothing
	return matched || key == resource
}
