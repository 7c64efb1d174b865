package discover

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// maxSlip is how many letters of "parameters" may be wrong in another tool's file.
const maxSlip = 3

// IsLookalike recognises a file that has the form of Heat's but that nothing claims,
// and that is likely to be another tool's or to be rendered before use.
func (r *Result) IsLookalike(path string, roots []*Root) bool {
	doc := r.Doc(path)
	switch kind := r.Kind(path); {
	case r.Isolated || kind != files.Environment && kind != files.Template:
		return false
	case doc.Jinja:
		return !r.IsNamed(path) && !r.IsOpen(path) && !slices.ContainsFunc(roots, func(root *Root) bool { return root.claims(path) })
	case kind == files.Environment:
		// Symfony and CI services keep files with nothing but "parameters" too.
		return len(roots) == 0 && !files.NameOf(path).IsEnvironment && doc.Root != nil && len(doc.Root.Entries()) == 1 &&
			diag.Edits(doc.Root.Entries()[0].Name, environment.ParametersKey) <= maxSlip
	}
	return r.isForAmazon(path) && !slices.ContainsFunc(roots, func(root *Root) bool {
		return !root.Stacks[0].Guessed || root.Path != path && !r.isForAmazon(root.Path)
	})
}

// claims reports whether a file is nested in one of the root's stacks, or chosen for one.
func (r *Root) claims(path string) bool {
	return r.nests[path] && path != r.Path || slices.ContainsFunc(r.Stacks, func(st *Stack) bool {
		return (!st.Guessed || st.Paired) && slices.Contains(st.Environments, path) || !st.Guessed && st.Root == path
	})
}

// isForAmazon reports whether a template has Amazon's version key, nothing of
// OpenStack's, and a transform or a service that Heat has never had.
func (r *Result) isForAmazon(path string) bool {
	file, cat := r.File(path), r.Catalog(path)
	root := file.Doc().Root
	if root.Get("AWSTemplateFormatVersion") == nil || strings.Contains(file.Text, "OS::") {
		return false
	}
	return root.Get("Transform") != nil || slices.ContainsFunc(file.Template().Resources.All, func(resource *template.Resource) bool {
		name := resource.Type.Text
		return strings.HasPrefix(name, "AWS::") && strings.Count(name, "::") == 2 && len(r.entries.Named(name)) == 0 &&
			!cat.Has(name) && diag.NearMiss(name, cat.TypeNames()) == ""
	})
}
