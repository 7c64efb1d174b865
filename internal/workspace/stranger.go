package workspace

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// strangerNote recognises a file that has the form of Heat's but is likely to be
// another tool's, and gives what is shown in place of its findings.
func (s *Snapshot) strangerNote(path string, groups []*group) (note []diag.Diagnostic, stranger bool) {
	if s.options.Isolated {
		return nil, false
	}
	switch s.Kind(path) {
	case Environment:
		// Symfony and CI services keep files with nothing but "parameters" too.
		root := s.Doc(path).Root
		return nil, len(groups) == 0 && !isNamedAsEnvironment(path) && root.Get(environment.ParametersKey) != nil && len(root.Entries()) == 1
	case Template:
		claimed := slices.ContainsFunc(groups, func(g *group) bool {
			return !g.stacks[0].Guessed || g.root != path && !s.isForAmazon(g.root)
		})
		if !claimed && s.isForAmazon(path) {
			place := s.File(path).Template().VersionPlace
			return []diag.Diagnostic{diag.New(diag.NotChecked, place, "this template seems written for Amazon's CloudFormation, so it is not checked; to check it, name it as a stack in the settings")}, true
		}
	case Foreign, Settings, Jinja:
	}
	return nil, false
}

// isForAmazon reports whether a template has Amazon's version key, nothing of
// OpenStack's, and a transform or a service that Heat has never had.
func (s *Snapshot) isForAmazon(path string) bool {
	file := s.File(path)
	root := file.Doc().Root
	if !root.Is(syntax.Map) || root.Get("AWSTemplateFormatVersion") == nil || strings.Contains(file.Text, "OS::") {
		return false
	}
	return root.Get("Transform") != nil || slices.ContainsFunc(file.Template().Resources.All, func(r *template.Resource) bool {
		name := r.Type.Text
		return strings.HasPrefix(name, "AWS::") && strings.Count(name, "::") == 2 && len(s.plan().providers[name]) == 0 &&
			!s.Catalog(path).Has(name) && diag.NearMiss(name, s.Catalog(path).TypeNames()) == ""
	})
}
