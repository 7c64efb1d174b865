// Package signature finds the call that is being written, and the part of its
// argument that the cursor is in.
package signature

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// maxDepth is how far below a call's argument the cursor may be. Deeper than that
// the author is writing data, and a pop-up would be in the way.
const maxDepth = 2

// Help is the signature of a function.
type Help struct {
	Function *functions.Function
	Parts    []Part
	// Active is an index of Parts, or -1.
	Active int
}

// Part is a name in a signature.
type Part struct {
	// Span counts the bytes of Function.Signature, which is ASCII.
	Span syntax.Span
	functions.Argument
}

// At returns the help for a cursor inside a call, which may be half-typed.
func At(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) (Help, bool) {
	file := meaning.Open(ctx, snapshot, path)
	cursor := file.Doc.Cursor(offset)
	if cursor.Doc == nil {
		return Help{}, false
	}
	site := file.Repaired(cursor.Doc).At(cursor.Path)
	if site.Call == nil {
		return Help{}, false
	}
	steps := site.Path.Steps()[site.Call.Path.Len()+1:]
	if cursor.OnKey {
		steps = append(steps, syntax.Step{Key: file.Doc.Source(cursor.Word), Index: -1})
	}
	if len(steps) > maxDepth {
		return Help{}, false
	}
	help := Help{Function: site.Call.Function, Parts: partsOf(site.Call.Function)}
	help.Active = help.active(steps)
	return help, true
}

// partPattern matches a name, or the map that is the second item of a list.
var partPattern = regexp.MustCompile(`\w+|, (\{.*\})`)

// partsOf finds a function's arguments in its signature.
func partsOf(f *functions.Function) []Part {
	var parts []Part
	start := len(f.Name)
	for _, match := range partPattern.FindAllStringSubmatchIndex(f.Signature[start:], -1) {
		span := syntax.Span{Start: start + match[0], End: start + match[1]}
		name := f.Signature[span.Start:span.End]
		i := slices.IndexFunc(f.Arguments, func(a functions.Argument) bool { return a.Name == name })
		if match[2] >= 0 {
			span.Start, i = start+match[2], len(f.Arguments)-1
		}
		if i >= 0 {
			parts = append(parts, Part{span, f.Arguments[i]})
		}
	}
	return parts
}

func (h Help) active(steps []syntax.Step) int {
	form := h.Function.Signature[len(h.Function.Name)+len(": "):]
	// The items of a list are the parts from its bracket on: "name or [name, step, ...]".
	bracket := strings.IndexByte(h.Function.Signature, '[')
	firstItem := slices.IndexFunc(h.Parts, func(p Part) bool { return p.Span.Start > bracket })
	switch {
	case form[0] == '{' && len(steps) > 0:
		return slices.IndexFunc(h.Parts, func(p Part) bool { return p.Name == steps[0].Key })
	case form[0] == '{':
		return -1
	case bracket < 0 || len(steps) == 0 || !steps[0].IsIndex():
		return min(0, len(h.Parts)-1)
	case firstItem+steps[0].Index < len(h.Parts):
		return firstItem + steps[0].Index
	case strings.HasSuffix(form, "...]"):
		return len(h.Parts) - 1
	}
	return -1
}
