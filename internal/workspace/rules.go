package workspace

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/rules"
	_ "heat-ls/internal/rules/all" // registers the rules
	"heat-ls/internal/value"
)

// Diagnostics returns all that analysis and the rules find in one of a root's stacks,
// with the doubts that its guesses cast.
func (s *Snapshot) Diagnostics(ctx context.Context, root *discover.Root, stack *discover.Stack) ([]diag.Diagnostic, error) {
	found, _, err := s.weighed(ctx, root, stack)
	return found, err
}

// weighed is Diagnostics, with the files that they rest on.
func (s *Snapshot) weighed(ctx context.Context, root *discover.Root, stack *discover.Stack) (found []diag.Diagnostic, read []string, err error) {
	diagnose := func(doubted []string) ([]diag.Diagnostic, error) {
		analysed, err := s.analyze(ctx, stack, doubted)
		if err != nil {
			return nil, err
		}
		ruled, err := s.applyRules(ctx, root, stack, doubted, analysed)
		read = append(read, ruled.read...)
		return slices.Concat(analysed.Diagnostics, ruled.found), err
	}
	if found, err = diagnose(nil); err == nil {
		found, err = s.reporter().Weigh(root, stack, found, diagnose)
	}
	return found, read, err
}

// ruling is what the rules find in a stack, and all files that they or its analysis have read.
type ruling struct {
	found []diag.Diagnostic
	read  []string
}

// applyRules keeps the rules' findings apart from the analysis, so that a hover does not wait for them.
func (s *Snapshot) applyRules(ctx context.Context, root *discover.Root, stack *discover.Stack, doubted []string, analysed *analysis.Result) (ruling, error) {
	if analysed.Root == nil {
		return ruling{read: analysed.Files}, nil
	}
	key, settings := keyOf(stack, doubted), s.For(stack.Root)
	key.rules = true
	version := value.Mix(analysed.Root.Version(), value.Bit(root.Open), value.HashText(settings.Path), s.InventoryVersion(stack.Inventory))
	return cached(ctx, s, key, s.CatalogWith(stack.Root, stack.Release), version, func() (ruling, []string, error) {
		read := files.NewPathSet(analysed.Files...)
		if settings.Path != "" {
			read[settings.Path] = true
		}
		found := rules.Run(ctx, rules.Input{
			Root: analysed.Stack(), Settings: settings, Variant: stack.Variant, Open: root.Open, Inventory: s.Inventory(stack.Inventory),
			File: func(path string) *files.File { read[path] = true; return s.File(path) },
		})
		paths := slices.Collect(maps.Keys(read))
		return ruling{found, paths}, paths, ctx.Err()
	})
}
