package settings

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
)

const wildcards, wildcardEnds = "*?[{", "*?]}"

func (r Ref) hasWildcard() bool { return strings.ContainsAny(r.Text, wildcards) }

// expanded returns settings in which a variant whose environment is a pattern has become one for each file.
func (f *Finder) expanded(settings *File) *File {
	if !slices.ContainsFunc(settings.Stacks, func(stack Stack) bool { return slices.ContainsFunc(stack.environments(), Ref.hasWildcard) }) {
		return settings
	}
	next := *settings
	next.Stacks, next.Problems = slices.Clone(next.Stacks), slices.Clone(next.Problems)
	for i, stack := range settings.Stacks {
		next.Stacks[i].Variants = nil
		for _, variant := range stack.Variants {
			next.Stacks[i].Variants = append(next.Stacks[i].Variants, f.expandVariant(&next, stack, variant)...)
		}
	}
	return &next
}

func (s Stack) environments() (all []Ref) {
	for _, variant := range s.Variants {
		all = append(all, variant.Environments...)
	}
	return all
}

// isPattern is false for a file that has such a mark in its name.
func (f *Finder) isPattern(ref Ref) bool { return ref.hasWildcard() && !f.File(ref.Path).Exists() }

// expandVariant leaves a pattern that it reports in the variant, which then lacks a file.
func (f *Finder) expandVariant(settings *File, stack Stack, variant Variant) []Variant {
	at := slices.IndexFunc(variant.Environments, f.isPattern)
	if at < 0 {
		return []Variant{variant}
	}
	pattern := variant.Environments[at]
	refuse := func(why string) []Variant {
		settings.Problems = append(settings.Problems, diag.New(diag.BadSettings, pattern.Place, "the pattern %q %s", pattern.Text, why))
		return []Variant{variant}
	}
	text := filepath.ToSlash(filepath.Clean(pattern.Text))
	switch {
	case slices.ContainsFunc(variant.Environments[at+1:], f.isPattern):
		return refuse("is followed by another, and a variant can have only one")
	case strings.Contains(text, "**"):
		return refuse(`cannot have "**"; write "*" for each folder`)
	case slices.ContainsFunc(strings.Split(text, "/"), func(part string) bool { return !doublestar.ValidatePattern(part) }):
		return refuse("has a bracket or brace that is not closed")
	}
	fixed := text[:strings.LastIndex(text[:max(0, strings.IndexAny(text, wildcards))], "/")+1]
	folder, rest := filepath.Clean(fixed), text[len(fixed):]
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(filepath.Dir(settings.Path), folder)
	}
	var variants []Variant
	matched, named := false, stack.environments()
	for _, path := range f.matches(folder, strings.Split(rest, "/")) {
		if kind := f.Kind(path); kind == files.Template || kind == files.Jinja || settings.Excludes(path) != "" {
			continue
		}
		if matched = true; !slices.ContainsFunc(named, func(ref Ref) bool { return ref.Path == path }) {
			below, _ := files.Below(folder, path)
			v := variant
			v.Name, v.Environments = v.Name+"/"+variantName(rest, filepath.ToSlash(below)), slices.Clone(v.Environments)
			v.Environments[at] = Ref{Text: fixed + filepath.ToSlash(below), Path: path, Place: pattern.Place}
			variants = append(variants, v)
		}
	}
	if !matched {
		return refuse("matches no environment")
	}
	return variants
}

// matches lists the files below a folder whose names fit the parts. As in a shell, a leading dot must be written.
func (f *Finder) matches(folder string, parts []string) (paths []string) {
	for _, entry := range f.Entries(folder) {
		switch path := filepath.Join(folder, entry.Name); {
		case !doublestar.MatchUnvalidated(parts[0], entry.Name) || entry.Name[0] == '.' && parts[0][0] != '.':
		case entry.IsFolder && len(parts) > 1:
			paths = append(paths, f.matches(path, parts[1:])...)
		case !entry.IsFolder && len(parts) == 1:
			paths = append(paths, path)
		}
	}
	return paths
}

// variantName is what the wildcards stand for, without an extension: "eu" for site-eu.yaml and site-*.yaml.
func variantName(pattern, match string) string {
	before, after := pattern[:max(0, strings.IndexAny(pattern, wildcards))], pattern[strings.LastIndexAny(pattern, wildcardEnds)+1:]
	name := strings.TrimSuffix(strings.TrimPrefix(match, before), after)
	return cmp.Or(extension.ReplaceAllString(name, ""), stem(match))
}

var extension = regexp.MustCompile(`(^|\.)(ya?ml|json|env)$`)

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
