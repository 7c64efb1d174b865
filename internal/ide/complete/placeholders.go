package complete

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/ide/placeholder"
	"heat-ls/internal/syntax"
)

// placeholders offers the keys of the calls that search the string or the script at a cursor.
func placeholders(ctx context.Context, file *meaning.File, offset int, options Options) []Item {
	doc, finder := file.Doc, navigate.NewIndex(ctx, file.Snapshot).Placeholders
	var node *syntax.Node
	start := strings.LastIndexAny(doc.Text[:offset], "\r\n") + 1
	if !doc.IsPlainText() {
		if _, node = file.StringAt(offset); node == nil || node.Style == syntax.Alias || !isInText(doc, node, offset) {
			return nil
		}
		start = max(start, node.Span.Start)
	}
	before := doc.Text[start:offset]
	fits := func(name string) bool {
		typed, ok := typedPart(before, name)
		return ok && typed != name && (typed != "" || !options.Unasked) && canWrite(doc, node, offset-len(typed), name)
	}
	calls := finder.Calls(file.Path)
	if node == nil {
		calls = finder.Reading(file.Path, fits)
	}
	var items []Item
	for _, call := range slices.Backward(calls) {
		for _, key := range call.Keys {
			isOffered := func(item Item) bool { return item.Label == key.Name }
			if !fits(key.Name) || slices.ContainsFunc(items, isOffered) || !call.Searches(file.Path, node) || file.Snapshot.Secrets().At(key.Place()) {
				continue
			}
			typed, _ := typedPart(before, key.Name)
			span := syntax.Span{Start: offset - len(typed), End: offset}
			if strings.HasPrefix(doc.Text[span.Start:], key.Name) {
				span.End = span.Start + len(key.Name)
			}
			items = append(items, placeholderItem(key, span))
		}
	}
	return items[:min(len(items), maxItems)]
}

func placeholderItem(key *placeholder.Key, span syntax.Span) Item {
	item := Item{Label: key.Name, Detail: "placeholder", Kind: Parameter, Filter: key.Name, Edit: edit.Edit{Span: span, Text: key.Name}}
	if values := outcome.Expr(key.Call.File, key.Value); len(values) == 1 {
		item.Documentation = item.Documentation.Value(describe.Text("Value"), values[0].Value, nil)
	}
	return item
}

// typedPart gives the end of a line that a name would complete: its start, with or without
// the marks that it opens with. That is "" between words, and nothing in another word.
func typedPart(before, name string) (typed string, ok bool) {
	bare := strings.TrimLeftFunc(name, func(r rune) bool { return !isAlphanumeric(r) })
	startsWord := func(i int) bool {
		return i == 0 || !isAlphanumeric(rune(before[i-1])) || i < len(before) && !isAlphanumeric(rune(before[i]))
	}
	for i := max(0, len(before)-len(name)); i < len(before); i++ {
		if startsWord(i) && (startsWith(name, before[i:]) || startsWith(bare, before[i:])) {
			return before[i:], true
		}
	}
	return "", startsWord(len(before))
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII
}

// isInText leaves out a block's first line, and the far sides of quotes.
func isInText(doc *syntax.Document, node *syntax.Node, offset int) bool {
	switch node.Style {
	case syntax.Literal, syntax.Folded:
		return strings.ContainsAny(doc.Text[node.Span.Start:offset], "\r\n")
	case syntax.SingleQuoted, syntax.DoubleQuoted:
		return node.Span.Start < offset && offset < node.Span.End
	default:
		return node.Span.Start < offset
	}
}

// canWrite reports whether a name reads as itself at an offset of a string, which is nil for a script.
func canWrite(doc *syntax.Document, node *syntax.Node, offset int, name string) bool {
	switch {
	case strings.ContainsFunc(name, unicode.IsControl):
		return false
	case node == nil || node.Style == syntax.Literal || node.Style == syntax.Folded:
		return true
	case node.Style == syntax.Plain && offset > node.Span.Start:
		name = "a" + name
	}
	spelled := edit.LayoutOf(doc).SpellAt(node.Span.Start, name, node.Style)
	return spelled == name || node.Style != syntax.Plain && spelled[1:len(spelled)-1] == name
}
