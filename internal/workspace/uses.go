package workspace

import (
	"context"

	"heat-ls/internal/analysis"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
)

// maxUseStacks is how many stacks Uses analyses, so that a hover in a file with a
// hundred callers stays quick.
const maxUseStacks = 12

// Uses lists the places of a template in its stacks, live ones first. A template
// that no stack uses stands alone, so there is one at least unless ctx has ended or
// the file is no template. Of very many stacks only the first are looked at.
func (s *Snapshot) Uses(ctx context.Context, path string) []*analysis.Use {
	return s.uses(ctx, path, maxUseStacks)
}

// UsesAreAll reports whether Uses looks at every stack that a template is part of.
func (s *Snapshot) UsesAreAll(path string) bool {
	return len(s.Discovery().Stacks(path)) <= maxUseStacks
}

// Use is the first of Uses, or nil, at the cost of one stack where it can be.
func (s *Snapshot) Use(ctx context.Context, path string) *analysis.Use {
	if uses := s.uses(ctx, path, 1); len(uses) > 0 {
		return uses[0]
	}
	return nil
}

func (s *Snapshot) uses(ctx context.Context, path string, limit int) []*analysis.Use {
	var live, dormant []*analysis.Use
	add := func(stack *discover.Stack) {
		result, err := s.Analyze(ctx, stack)
		if err != nil {
			return
		}
		for _, use := range result.Uses(path) {
			if use.Dormant {
				dormant = append(dormant, use)
			} else {
				live = append(live, use)
			}
		}
	}
	for i, stack := range s.Discovery().Stacks(path) {
		if i >= limit && len(live) > 0 || i >= maxUseStacks {
			break
		}
		add(stack)
	}
	if kind := s.Kind(path); len(live)+len(dormant) == 0 && kind != files.Environment && kind != files.Settings && s.File(path).Unreadable == "" {
		add(s.Discovery().Alone(path).Stacks[0])
	}
	return append(live, dormant...)
}
