package settings

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

var disposableKey = template.Key{Name: "disposable", Summary: "Patterns for the addresses of resources whose data an update may lose without failing heat-ls plan."}

func (r reader) readDisposable(owner field) []string {
	var patterns []string
	for _, item := range r.items(owner.get(disposableKey.Name)) {
		switch {
		case !r.is(item, syntax.String, "a pattern"):
		case !doublestar.ValidatePattern(item.node.Text):
			r.report(diag.New(diag.BadSettings, item.place, "the pattern %q has a bracket or brace that is not closed", item.node.Text))
		default:
			patterns = append(patterns, item.node.Text)
		}
	}
	return patterns
}

// DisposableIn gives the patterns for all stacks, and those of one variant.
func (f *File) DisposableIn(variant string) []string {
	for _, stack := range f.Stacks {
		for _, v := range stack.Variants {
			if v.Name == variant {
				return slices.Concat(f.Disposable, v.Disposable)
			}
		}
	}
	return f.Disposable
}
