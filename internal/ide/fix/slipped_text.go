package fix

import (
	"fmt"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// moveIntoText puts an entry of str_replace's params at the end of the text that it has slipped out of.
func (s subject) moveIntoText() []proposal {
	site := s.site()
	if site.Call == nil || site.Call.Function.Role != functions.Substitutes || site.Parent == site.Call || s.Place.Part != syntax.OnKey {
		return nil
	}
	name, params, text := site.Key().Name, site.Parent, site.Parent.Parent.Entry("template")
	if functions.SlippedOut(text.Expr(), params.Expr(), name) == "" || params.Node.Style != syntax.Block || params.Node.Len() == 1 {
		return nil
	}
	doc := s.file.Doc
	lineAt := doc.Lines().Around
	key := params.Node.Entry(name).Key.Span.Start
	lines := syntax.Span{Start: lineAt(lineAt(key).Start - 1).End, End: lineAt(site.Node.Span.End).End}
	_, body, _ := strings.Cut(doc.Source(text.Node.Span), "\n")
	indent := body[:len(body)-len(strings.TrimLeft(body, " "))]
	moved := strings.ReplaceAll(doc.Source(lines), "\n"+doc.Text[lineAt(key).Start:key], "\n"+indent)
	return []proposal{{title: fmt.Sprintf("Move %q into the text", name), make: func(c *change) {
		c.splice(s.file.Path, edit.Insertion(lineAt(text.Node.Span.End).End, moved), edit.Edit{Span: lines})
	}}}
}
