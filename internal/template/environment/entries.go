package environment

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// Entry is one mapping of a resource registry.
type Entry struct {
	// Type may end in "*", and so may Target.
	Type, Target string
	// Place is the target; Place.AsKey() is the type.
	Place syntax.Place
	// Resources leads to the one resource that the entry is for, through nested
	// stacks. It is empty for a general entry.
	Resources []string
	// IsFile says that the client reads Target as a file, used or not.
	IsFile bool
	// Base is the base_url in force, or "" for the environment's own folder.
	Base string
}

// IsGeneral reports whether the entry is for all resources.
func (e *Entry) IsGeneral() bool { return len(e.Resources) == 0 }

// The values that hooks and restricted_actions may have.
var (
	Hooks             = []string{"pre-create", "pre-update", "pre-delete", "post-create", "post-update", "post-delete"}
	RestrictedActions = []string{"update", "replace"}
)

// level is a map of the registry: its top, or the part for one resource.
type level struct {
	place     syntax.Place
	resources []string
	base      template.Name
}

// seenByClient reports whether the client follows the file references at this level.
func (l level) seenByClient() bool { return len(l.resources) <= 1 }

func (f *File) readRegistry(node *syntax.Node, place syntax.Place) {
	if f.expect(syntax.Map, node, place, RegistryKey, "a map from type names to targets") {
		f.readLevel(node, level{place: place})
	}
}

func (f *File) readLevel(node *syntax.Node, l level) {
	if base := node.Get(BaseKey); base != nil && l.seenByClient() {
		if base.Is(syntax.String) {
			l.base = template.Name{Text: base.Text, Place: l.place.Key(BaseKey)}
		} else {
			f.expect(syntax.String, base, l.place.Key(BaseKey), BaseKey, "a URL")
		}
	}
	for _, entry := range node.Entries() {
		place := l.place.Key(entry.Name)
		switch {
		case entry.Name == BaseKey, entry.Value.Is(syntax.Null) && !l.seenByClient():
		case entry.Name == HooksKey:
			f.readChoices(entry.Value, place, Hooks)
		case entry.Name == RestrictedKey:
			f.readChoices(entry.Value, place, RestrictedActions)
			f.addRestrictions(entry.Value, place, l.resources)
		case entry.Name == ResourcesKey && l.resources == nil:
			f.readResources(entry.Value, level{place: place, base: l.base})
		case entry.Value.Is(syntax.Map) && l.resources != nil:
			f.readLevel(entry.Value, level{place, slices.Concat(l.resources, []string{entry.Name}), l.base})
		case entry.Value.Is(syntax.Map):
			problem := diag.New(diag.IgnoredKey, place.AsKey(), "Heat ignores the map under %q; settings for one resource go under %q", entry.Name, ResourcesKey)
			problem.Repair.NearMiss = diag.NearMiss(entry.Name, []string{ResourcesKey})
			f.report(problem)
		case f.expect(syntax.String, entry.Value, place, fmt.Sprintf("the target of %q", entry.Name), "a type name or a file"):
			f.addEntry(entry.Name, entry.Value.Text, place, l)
		}
	}
}

func (f *File) readResources(node *syntax.Node, l level) {
	if !f.expect(syntax.Map, node, l.place, ResourcesKey, "a map from resource names to their settings") {
		return
	}
	f.hasResources = true
	for _, entry := range node.Entries() {
		place := l.place.Key(entry.Name)
		if f.expect(syntax.Map, entry.Value, place, fmt.Sprintf("the entry for resource %q", entry.Name), "a map of types, hooks or nested resources") {
			f.readLevel(entry.Value, level{place, []string{entry.Name}, l.base})
		}
	}
}

func (f *File) addEntry(typeName, target string, place syntax.Place, l level) {
	looksLikeFile := !strings.Contains(target, "::")
	entry := Entry{Type: typeName, Target: target, Place: place, Resources: l.resources, IsFile: looksLikeFile && l.seenByClient(), Base: l.base.Text}
	f.Entries = append(f.Entries, entry)

	isTemplate, isWildcard := template.IsFileType(target), strings.HasSuffix(typeName, "*")
	switch {
	case entry.IsFile && entry.Base != "" && !isURL(entry.Base) && !isURL(target):
		if !slices.ContainsFunc(f.Problems, func(d diag.Diagnostic) bool { return d.Place.Equal(l.base.Place) }) {
			f.report(diag.New(diag.BadDefinition, l.base.Place, "%s must be an absolute URL, such as file:///srv/templates", BaseKey))
		}
	case isWildcard && l.resources != nil:
		f.report(diag.New(diag.IgnoredKey, place.AsKey(), "%q matches nothing: an entry for one resource must name its type in full", typeName))
	case isWildcard && isTemplate:
		f.report(diag.New(diag.IgnoredKey, place.AsKey(), "%q matches nothing: a wildcard cannot have a template as its target", typeName))
	case isTemplate && !entry.IsFile && !isURL(target):
		f.report(diag.New(diag.MissingFile, place, "the client does not upload %q from here; give it a name at the top of the registry, and use that", target).
			Doubting(diag.Because("it matters once a resource has this type")))
	case entry.IsFile && (strings.HasSuffix(target, ".yml") || strings.HasSuffix(target, ".json") || strings.HasSuffix(target, ".hot")):
		f.report(diag.New(diag.IgnoredKey, place, "Heat does not take %q for a template, whose name must end in .yaml or .template", target))
	}
}

func isURL(reference string) bool {
	parsed, err := url.Parse(reference)
	return err == nil && parsed.IsAbs()
}

// readChoices checks one of the allowed words, or a list of them.
func (f *File) readChoices(node *syntax.Node, place syntax.Place, allowed []string) {
	key := place.Path.Step.Key
	check := func(node *syntax.Node, place syntax.Place) {
		if f.expect(syntax.String, node, place, "a value of "+key, diag.OneOf(allowed)) && !slices.Contains(allowed, node.Text) {
			f.report(diag.New(diag.NotAllowed, place, "%q is not allowed in %s", node.Text, key).Offering(node.Text, allowed))
		}
	}
	if !node.Is(syntax.List) {
		check(node, place)
	}
	for i, item := range node.Items() {
		check(item, place.Item(i))
	}
}
