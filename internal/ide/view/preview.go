package view

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// UseOf returns the use of a template that the editor's views show, or says why there is none.
func UseOf(ctx context.Context, snapshot *workspace.Snapshot, path string) (*analysis.Use, error) {
	switch kind := snapshot.Kind(path); {
	case snapshot.File(path).Outside:
		return nil, errors.New("this file is outside the workspace, and not open")
	case kind == files.Jinja:
		return nil, errors.New("this is a Jinja source; open the template that is rendered from it")
	case kind != files.Template:
		return nil, errors.New("this file is not a Heat template")
	}
	if use := snapshot.Use(ctx, path); use != nil {
		return use, nil
	}
	return nil, errors.New("this template cannot be read; mend its errors first")
}

// Preview is the resolved template as a text to show beside its source.
type Preview struct {
	Text   string
	source *syntax.Document
}

// NewPreview starts the text with comments that say whose values it shows.
func NewPreview(snapshot *workspace.Snapshot, use *analysis.Use) Preview {
	file := snapshot.File(use.File)
	resolved := Resolve(snapshot, use.Stack(), "")
	var text strings.Builder
	comment := func(line string) { text.WriteString("# " + wording.Printable(line) + "\n") }
	root, resources := callChain(snapshot, use)
	if len(resources) > 0 {
		comment("As nested by " + filepath.Base(root.File) + ": " + strings.Join(resources, " > "))
	}
	if stack := use.Given; stack.Variant != "" {
		comment("In the variant " + stack.Variant)
	} else if len(stack.Environments) > 0 {
		comment("With " + baseNames(stack.Environments) + ", which heat-ls found to fit")
	}
	if use.Dormant {
		comment("The known values switch this nested stack off.")
	}
	if len(file.Doc().Errors) > 0 || resolved.Failed() {
		comment("The template has mistakes, so parts are missing or unknown.")
	}
	if resolved.TooLarge {
		comment(fmt.Sprintf("The values pass the limit of %d bytes; heat-ls eval prints a part.", value.MaxRendered))
	} else {
		text.WriteString(value.Render(resolved.Value, value.YAML) + "\n")
	}
	return Preview{Text: text.String(), source: file.Doc()}
}

// callChain returns the root above a use, and the resources that lead down from it.
func callChain(snapshot *workspace.Snapshot, use *analysis.Use) (root *analysis.Use, resources []string) {
	for root = use; root.Caller != nil; root = root.Caller {
		name := root.Resource
		if snapshot.File(root.Caller.File).Outside {
			name = "<hidden>"
		}
		resources = append(resources, name)
	}
	slices.Reverse(resources)
	return root, resources
}

func baseNames(paths []string) string { return strings.Join(lists.Map(paths, filepath.Base), ", ") }

// Source returns where the template has what stands at an offset of the text. What a
// function made leads to the key that holds the function.
func (p Preview) Source(offset int) (syntax.Span, bool) {
	path, onKey := syntax.ParseYAML(p.Text).At(offset)
	place := syntax.Place{Path: path}
	if onKey {
		place = place.AsKey()
	}
	return p.source.Range(place), path != nil
}
