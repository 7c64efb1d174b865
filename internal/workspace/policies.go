package workspace

import (
	"context"
	"path/filepath"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/policy"
	"heat-ls/internal/stack"
)

// idlePolicies finds the policies of a settings file that select nothing. It can tell only if all their stacks are there as the file has them.
func (s *Snapshot) idlePolicies(ctx context.Context, path string) []diag.Diagnostic {
	file := s.For(path)
	if file.Path != path || !s.Loaded() || s.options.Variant != "" || len(s.options.Environments)+len(s.options.Arguments) > 0 {
		return nil
	}
	return policy.Idle(file, s.Catalog(path), func(yield func(string, *stack.Stack) bool) {
		for _, root := range s.Discovery().RootsIn([]string{filepath.Dir(path)}) {
			for _, one := range root.Stacks {
				if s.For(root.Path).Path != path {
					break
				}
				if result, err := s.Analyze(ctx, one); err != nil || result.Root != nil && !yield(one.Variant, result.Stack()) {
					return
				}
			}
		}
	})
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
