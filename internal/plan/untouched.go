package plan

import (
	"context"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
)

// isKnownBroken reports whether a stack is unchanged and has errors, all of which the settings'
// baseline accepts. To plan it would fail every change to the other stacks.
func isKnownBroken(ctx context.Context, before, after Deployment) bool {
	if before.Stack == nil || after.Stack == nil || after.For(after.Stack.Root).Baseline.Path == "" {
		return false
	}
	later, err := after.Analyze(ctx, after.Stack)
	if err != nil || !slices.ContainsFunc(later.Diagnostics, diag.Diagnostic.IsError) {
		return false
	}
	earlier, err := before.Analyze(ctx, before.Stack)
	if err != nil || !isIdentical(version{Deployment: before, result: earlier}, version{Deployment: after, result: later}) {
		return false
	}
	isError := func(f report.Finding) bool { return f.Severity == diag.Error }
	accepted := false
	for _, path := range later.Files {
		findings, err := after.Findings(ctx, path)
		if err != nil || slices.ContainsFunc(after.Faded(path, findings), isError) {
			return false
		}
		accepted = accepted || slices.ContainsFunc(findings, isError)
	}
	return accepted
}
