// Package settings reads .heat-ls.yaml, and finds the one that governs a file.
package settings

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
)

// FileName is the name of the settings file, which holds for its folder and all
// below it, down to the next one.
const FileName = files.SettingsName

// Off is the severity of a rule that is not reported.
const Off diag.Severity = 0

// File is one version of a settings file, as complete as its text allows. The zero
// File sets nothing.
type File struct {
	Path    string
	Doc     *syntax.Document
	Release string
	// Schema is the file that "schema pull" wrote. Its Path is "" if none is named.
	Schema Ref
	// Inventory is the file that "inventory pull" wrote, for the stacks that name none of their own.
	Inventory Ref
	Stacks    []Stack
	// Deferred are the parameters that arrive at deployment.
	Deferred []string
	// Disposable are patterns for the addresses whose data an update may lose.
	Disposable []string
	Severities map[diag.Code]diag.Severity
	// Mappings have the longest prefix first.
	Mappings []Mapping
	// Baseline is the file of accepted findings. Its Path is "" if none is named.
	Baseline Ref
	Policies []Policy
	// Problems include syntax errors.
	Problems []diag.Diagnostic

	exclude []exclusion
}

// exclusion is an item of "exclude".
type exclusion struct{ written, pattern string }

// Ref names a file.
type Ref struct {
	// Text is as written, and Path is absolute.
	Text, Path string
	Place      syntax.Place
}

// Stack is a root template with one variant at least.
type Stack struct {
	Template Ref
	Variants []Variant
}

// Variant is one way to deploy a stack. It includes what all variants share.
type Variant struct {
	// Name is "stack/variant", or "stack" for a stack that lists no variants.
	Name string
	// Release is "" unless the variant or its stack has its own.
	Release      string
	Environments []Ref
	Parameters   []environment.Setting
	Deferred     []string
	Disposable   []string
	Inventory    Ref
}

// Variants lists those of all stacks.
func (f *File) Variants() (all []Variant) {
	for _, stack := range f.Stacks {
		all = append(all, stack.Variants...)
	}
	return all
}

// HasOwnReleases reports whether any stack or variant names a release.
func (f *File) HasOwnReleases() bool {
	return slices.ContainsFunc(f.Stacks, func(stack Stack) bool {
		return slices.ContainsFunc(stack.Variants, func(v Variant) bool { return v.Release != "" })
	})
}

// DisposableIn gives the patterns for all stacks, and those of one variant.
func (f *File) DisposableIn(variant string) []string {
	for _, v := range f.Variants() {
		if v.Name == variant {
			return slices.Concat(f.Disposable, v.Disposable)
		}
	}
	return f.Disposable
}

// Mapping finds in a local folder what a URL or a path refers to.
type Mapping struct {
	Prefix, Folder string
	// Built is the folder that a relative prefix names, which a build fills. It is "" for any other.
	Built string
	Place syntax.Place
}

// Rest returns what follows the prefix in a reference. The prefix must end where a
// folder's name does.
func (m Mapping) Rest(reference string) (string, bool) {
	return strings.CutPrefix(reference, strings.TrimSuffix(m.Prefix, "/")+"/")
}

// Excludes returns the pattern, as written, that leaves a file or folder unchecked,
// or "". As in .gitignore, one without a slash matches a name at any depth.
func (f *File) Excludes(path string) string {
	if len(f.exclude) == 0 || path == f.Path {
		return ""
	}
	if relative, err := filepath.Rel(filepath.Dir(f.Path), path); err == nil {
		for _, e := range f.exclude {
			if doublestar.MatchUnvalidated(e.pattern, filepath.ToSlash(relative)) {
				return e.written
			}
		}
	}
	return ""
}
