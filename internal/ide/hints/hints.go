// Package hints finds the resolved values that are worth showing inside the text.
// It is quiet: a hint is a short value that is known, and the same in every use.
package hints

import (
	"cmp"
	"context"
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// maxLabel is how many characters of a value a hint shows.
const maxLabel = 40

// Hint is a value to show at an offset.
type Hint struct {
	Offset int
	Label  string
}

type finder struct {
	ctx    context.Context
	file   *meaning.File
	within syntax.Span
	hints  []Hint
}

// In returns the hints for a part of a file, in the order of the text.
func In(ctx context.Context, snapshot *workspace.Snapshot, path string, within syntax.Span) []Hint {
	f := &finder{ctx: ctx, file: meaning.Open(ctx, snapshot, path), within: within}
	t := f.file.Template
	if t == nil || snapshot.File(path).Outside || !snapshot.UsesAreAll(path) {
		return nil
	}
	for _, c := range t.Conditions.All {
		f.condition(c.Expr)
	}
	for _, r := range t.Resources.All {
		f.condition(r.Condition)
		f.calls(r.Values()...)
	}
	for _, o := range t.Outputs.All {
		f.condition(o.Condition)
		f.calls(o.Value)
	}
	slices.SortStableFunc(f.hints, func(a, b Hint) int { return cmp.Compare(a.Offset, b.Offset) })
	return f.hints
}

// condition hints at the answer after a condition's line, or after its key if it has several.
func (f *finder) condition(e *functions.Expr) {
	if !f.isInPlace(e) || e.Node.Kind == syntax.Bool {
		return
	}
	offset := e.Node.Span.End
	if !f.isOneLine(e.Node.Span) {
		entry := f.file.Doc.Entry(e.Place.Path)
		if entry == nil {
			return
		}
		offset = entry.Key.Span.End
	}
	if f.within.Touches(offset) {
		f.add(offset, outcome.Decision(f.file, e))
	}
}

// calls hints at the outermost calls that fit on a line.
func (f *finder) calls(exprs ...*functions.Expr) {
	for _, expr := range exprs {
		expr.Walk(func(e *functions.Expr) bool {
			switch {
			case e.Node.Span.End < f.within.Start || e.Node.Span.Start > f.within.End || !f.isInPlace(e):
				return false
			case e.Form != functions.Call:
				return true
			case f.isOneLine(e.Node.Span):
				return e.Function.Role != functions.ReadsFile && !f.add(e.Node.Span.End, outcome.Expr(f.file, e))
			case e.Function.Role == functions.Chooses:
				f.condition(e.Parts[0].Item(0))
				f.calls(e.Parts[0].Item(1), e.Parts[0].Item(2))
				return false
			}
			return true
		})
	}
}

// isInPlace reports whether an expression is written at its own path, and not
// brought there by an alias or a merge key.
func (f *finder) isInPlace(e *functions.Expr) bool {
	if e == nil || e.Node == nil || e.Node.Style == syntax.Alias || f.ctx.Err() != nil {
		return false
	}
	path, _ := f.file.Doc.At(e.Node.Span.Start)
	return path.Within(e.Place.Path)
}

func (f *finder) isOneLine(span syntax.Span) bool {
	return span.End <= f.file.Doc.Lines().Around(span.Start).End
}

// add reports whether the outcomes make a hint.
func (f *finder) add(offset int, outcomes []outcome.Outcome) bool {
	if len(outcomes) != 1 || !outcomes[0].Known || outcomes[0].Value.Is(value.Absent) {
		return false
	}
	v := outcomes[0].Value
	text := describe.Brief(v)
	label := describe.Shorten(text, maxLabel)
	if !describe.IsBrief(v) || label != text && !v.Is(value.String) {
		return false
	}
	if f.within.Touches(offset) {
		f.hints = append(f.hints, Hint{offset, "= " + label})
	}
	return true
}
