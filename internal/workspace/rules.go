package workspace

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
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
	found, err := s.diagnose(ctx, root, stack, nil)
	if err != nil {
		return nil, err
	}
	return s.reporter().Weigh(root, stack, found, func(doubted []string) ([]diag.Diagnostic, error) {
		return s.diagnose(ctx, root, stack, doubted)
	})
}

// diagnose keeps the rules' findings apart from the analysis, so that a hover does not wait for them.
func (s *Snapshot) diagnose(ctx context.Context, root *discover.Root, stack *discover.Stack, doubted []string) ([]diag.Diagnostic, error) {
	analysed, err := s.analyze(ctx, stack, doubted)
	if err != nil {
		return nil, err
	} else if analysed.Root == nil {
		return analysed.Diagnostics, nil
	}
	key, settings := keyOf(stack, doubted), s.For(stack.Root)
	key.rules = true
	version := value.Mix(analysed.Root.Version(), value.Bit(root.Open), value.HashText(settings.Path), s.InventoryVersion(stack.Inventory))
	ruled, err := s.cached(ctx, key, s.CatalogWith(stack.Root, stack.Release), version, func(*catalog.Catalog) (*analysis.Result, error) {
		read := map[string]bool{}
		if settings.Path != "" {
			read[settings.Path] = true
		}
		found := rules.Run(ctx, rules.Input{
			Root: analysed.Stack(), Settings: settings, Variant: stack.Variant, Open: root.Open, Inventory: s.Inventory(stack.Inventory),
			File: func(path string) *files.File { read[path] = true; return s.File(path) },
		})
		return &analysis.Result{Diagnostics: found, Files: slices.AppendSeq(slices.Clip(analysed.Files), maps.Keys(read))}, ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(analysed.Diagnostics, ruled.Diagnostics), nil
}
