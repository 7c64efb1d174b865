package fix

import (
	"fmt"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// mendText makes the repairs that a finding spells out itself, as those in boot scripts do.
func (s subject) mendText() []proposal {
	repair, doc := s.Repair, s.file.Doc
	offer := func(title string, step func(*change)) []proposal {
		return []proposal{{title: title, caveat: s.caveatIfShared(), make: step}}
	}
	node := doc.Node(s.Place.Path)
	switch {
	case repair.Action == diag.Rewrite && repair.At.File != "":
		return offer(repair.Title, func(c *change) { c.Reword(repair.At, repair.Text) })
	case repair.Action == diag.Rewrite && s.Place.Part == syntax.OnValue:
		return offer(repair.Title, func(c *change) { c.splice(s.file.Path, edit.Edit{Span: s.Span, Text: repair.Text}) })
	case repair.Action == diag.Rewrite:
		return offer(repair.Title, func(c *change) { c.Reword(s.Place, repair.Text) })
	case repair.Action == diag.Set && repair.At.Path != nil:
		title := fmt.Sprintf("Set %s to %s%s", repair.At.Path.Step.Key, repair.Text, whereIn(repair.At.File, s.file))
		// A new key goes before the one that the finding stands on or under.
		return offer(title, func(c *change) {
			c.Put(repair.At, edit.String(repair.Text), repair.At.Path.Step.Key, s.site().Key().Name)
		})
	case repair.Action == diag.PutInList && node != nil:
		return offer("Put it in a list", func(c *change) { c.Put(s.Place, edit.List(edit.Copy(doc, node))) })
	case repair.Action == diag.KeepLines && node != nil && node.Style == syntax.Folded:
		indicator := syntax.Span{Start: node.Span.Start, End: node.Span.Start + 1}
		return offer(`Keep the lines apart with "|"`, func(c *change) { c.splice(s.file.Path, edit.Edit{Span: indicator, Text: "|"}) })
	case repair.Action == diag.MakeFirst && s.Place.Span.Start > 0:
		text := doc.Text
		if s.Place.Part == syntax.InScalar {
			text = node.Text
		}
		start := s.Place
		start.Span.Start = 0
		above := strings.Trim(text[:s.Place.Span.Start], "\uFEFF \t\r\n")
		moved := strings.TrimSpace(text[s.Place.Span.Start:s.Place.Span.End] + "\n" + above)
		return offer(repair.Title, func(c *change) { c.Reword(start, moved) })
	}
	return nil
}
