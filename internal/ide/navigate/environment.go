package navigate

import (
	"path/filepath"
	"slices"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template/environment"
)

type audienceKey struct {
	environment string
	rootOnly    bool
}

// audience lists the roots of an environment's stacks and then, unless rootOnly,
// all templates that they or the environment's own registry may nest.
func (x *Index) audience(env string, rootOnly bool) []string {
	return x.audiences.Get(audienceKey{env, rootOnly}, func() []string {
		templates := x.File(env).Roots()
		if !rootOnly && len(templates) > 0 {
			for _, link := range x.Links(env) {
				templates = append(templates, link.Target)
			}
			templates = x.withNested(templates)
		}
		return templates
	})
}

func (x *Index) withNested(roots []string) []string {
	reached := lists.Reach(roots, func(path string) (nested []string) {
		if x.File(path).Template != nil {
			for _, call := range x.Snapshot.Discovery().Calls(path) {
				nested = append(nested, x.callees(call)...)
			}
		}
		return nested
	})
	return slices.DeleteFunc(reached, func(path string) bool { return x.File(path).Template == nil })
}

// settingSymbols lists the parameters that an environment or the settings set.
func (x *Index) settingSymbols(word meaning.Word) []Symbol {
	f, rootOnly := word.Site.File, word.Site.RootOnly
	if f.Kind == files.Settings {
		return x.declaredIn(x.settingsAudience(word.Site), meaning.Parameter, word.Name)
	}
	audience := x.audience(f.Path, rootOnly)
	symbols := x.declaredIn(audience, meaning.Parameter, word.Name)
	isChosen := slices.ContainsFunc(x.Snapshot.Discovery().Stacks(f.Path), func(stack *discover.Stack) bool { return !stack.Guessed })
	switch {
	case len(symbols) > 0 || isChosen || rootOnly && len(audience) > 0:
		return symbols
	case rootOnly:
		return nearest(f.Path, x.declaredIn(x.fittingRoots(f), meaning.Parameter, word.Name))
	}
	// Defaults are often written for a stack that cannot be seen, such as a generated one.
	return nearest(f.Path, x.declaredIn(x.Files(), meaning.Parameter, word.Name))
}

// fittingRoots lists the templates that Heat would accept an environment's parameters for.
func (x *Index) fittingRoots(env *meaning.File) []string {
	given := x.Snapshot.File(env.Path).Environment().Parameters
	return lists.Filter(x.Files(), func(path string) bool {
		t := x.File(path).Template
		return t != nil && !slices.ContainsFunc(given, func(s environment.Setting) bool { return t.Parameters.Get(s.Name) == nil })
	})
}

// nearest keeps the symbols in the innermost folder around a file that has any.
func nearest(path string, symbols []Symbol) []Symbol {
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		within := files.NewPathSet(folder)
		inside := lists.Filter(symbols, func(s Symbol) bool { return within.Holds(s.File) })
		if len(inside) > 0 || folder == filepath.Dir(folder) {
			return inside
		}
	}
}

// settingsAudience lists the templates of the stack that a site of the settings
// is in, or outside any stack all in the settings' folder.
func (x *Index) settingsAudience(site *meaning.Site) []string {
	switch root := site.StackRoot(); {
	case root == "":
		return lists.Filter(x.Files(), files.NewPathSet(filepath.Dir(site.File.Path)).Holds)
	case site.RootOnly:
		return []string{root}
	default:
		return x.withNested([]string{root})
	}
}

// registryResourceSymbols follows the keys under a registry's "resources" down from
// the roots. Below a group a key names a member, which is no symbol.
func (x *Index) registryResourceSymbols(word meaning.Word) []Symbol {
	env, keys := word.Site.File.Path, word.Site.Path.Steps()[2:]
	templates := x.audience(env, true)
	if len(templates) == 0 {
		for _, symbol := range nearest(env, x.matching(x.Files(), keys[0].Key)) {
			templates = append(templates, symbol.File)
		}
	}
	type nested struct {
		file   *meaning.File
		member *meaning.Member
	}
	var members []nested
	for _, key := range keys[:len(keys)-1] {
		named := members
		for _, symbol := range x.matching(lists.Distinct(templates), key.Key) {
			if f := x.File(symbol.File); f.Member(symbol.Name) != nil {
				named = append(named, nested{f, f.Member(symbol.Name)})
			}
		}
		templates, members = nil, nil
		for _, n := range named {
			if len(n.member.Members()) == 0 {
				templates = append(templates, x.templatesOf(n.file, []*meaning.Member{n.member})...)
			}
			for _, member := range n.member.Members() {
				members = append(members, nested{n.file, member})
			}
		}
	}
	return x.matching(lists.Distinct(templates), word.Name)
}

// matching lists the resources of templates that a registry's key names.
func (x *Index) matching(templates []string, key string) []Symbol {
	var symbols []Symbol
	for _, path := range templates {
		if t := x.File(path).Template; t != nil {
			for _, name := range t.Resources.Names {
				if environment.Matches(key, name) {
					symbols = append(symbols, Symbol{meaning.Resource, path, name})
				}
			}
		}
	}
	return symbols
}
