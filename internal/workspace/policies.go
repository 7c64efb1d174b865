package workspace

import (
	"context"
	"path/filepath"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/rules/policy"
)

// idlePolicies finds the policies of a settings file that select nothing. It can tell only if all their stacks are there as the file has them.
func (s *Snapshot) idlePolicies(ctx context.Context, path string) []diag.Diagnostic {
	file := s.For(path)
	if file.Path != path || !s.Loaded() || s.options.Variant != "" || len(s.options.Environments)+len(s.options.Arguments) > 0 {
		return nil
	}
	var stacks []*discover.Stack
	for _, root := range s.Discovery().RootsIn([]string{filepath.Dir(path)}) {
		if s.For(root.Path).Path == path {
			stacks = append(stacks, root.Stacks...)
		}
	}
	return policy.Idle(file, s.Catalog(path), s.Models(ctx, stacks))
}

// withPolicyFiles adds to some paths the settings whose policies look at them.
func (s *Snapshot) withPolicyFiles(paths []string) []string {
	for _, path := range paths {
		if file := s.For(path); len(file.Policies) > 0 {
			paths = append(paths, file.Path)
		}
	}
	return paths
}
