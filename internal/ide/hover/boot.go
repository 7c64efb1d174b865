package hover

import (
	"context"
	"path/filepath"
	"slices"

	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/ide/placeholder"
)

// maxKeys is how many calls that share a text are described.
const maxKeys = 3

// placeholderAt gives the value that takes the place of the text at a cursor, for each call that replaces it.
func placeholderAt(ctx context.Context, x *navigate.Index, path string, offset int) (Hover, bool) {
	uses := slices.DeleteFunc(x.Placeholders.At(path, offset), func(m placeholder.Mention) bool { return m.Declares })
	if len(uses) == 0 || offset == x.Placeholders.Span(uses[0]).End {
		return Hover{}, false
	}
	uses = slices.CompactFunc(uses, func(a, b placeholder.Mention) bool { return a.Key == b.Key })
	var d describe.Description
	for _, use := range uses[:min(len(uses), maxKeys)] {
		key, kind := use.Key, describe.Text("placeholder")
		if key.Call.IsRepeat() {
			kind = describe.Text("placeholder for each item of a list")
		}
		var source describe.Line
		if f := key.Call.File; f.Path != path || len(uses) > 1 {
			source = describe.Text("%s:%d", filepath.Base(f.Path), f.Line(key.Place()))
		}
		h := &hoverer{ctx, key.Call.File}
		d = d.Then(describe.Heading(key.Name, kind, source).Then(h.values(outcome.Expr(h.file, key.Value))))
	}
	if len(uses) > maxKeys {
		d = d.Paragraph(describe.Text("Other calls that replace it: %d.", len(uses)-maxKeys))
	}
	return Hover{x.Placeholders.Span(uses[0]), d}, true
}

// cloudKeyInText describes a key of a text that starts with "#cloud-config".
func cloudKeyInText(file *meaning.File, offset int) (Hover, bool) {
	inner, start, ok := file.CloudConfigAt(offset)
	if !ok {
		return Hover{}, false
	}
	word, ok := inner.TypedWordAt(offset - start)
	if !ok || !word.OnKey {
		return Hover{}, false
	}
	found := Hover{word.Span(), describe.Word(word)}
	found.Span.Start, found.Span.End = found.Span.Start+start, found.Span.End+start
	return found, len(found.Description) > 0
}
