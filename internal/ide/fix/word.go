package fix

import (
	"fmt"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// sharedCaveat is for a word that stands at several paths.
const sharedCaveat = "an alias repeats it elsewhere"

func (s subject) caveatIfShared() string {
	if s.Place.Path != nil && s.file.Doc.HasAliases() && edit.Shared(s.file.Doc, s.Place.Path) {
		return sharedCaveat
	}
	return ""
}

func (s subject) reword(text string) proposal {
	return proposal{title: fmt.Sprintf("Change to %q", text), caveat: s.caveatIfShared(), make: func(c *change) { c.Reword(s.Place, text) }}
}

func (s subject) nearMiss() []proposal {
	meant := s.Repair.NearMiss
	if meant == "" {
		return nil
	}
	p := s.reword(meant)
	p.safe = func() bool {
		word := edit.Word(s.file.Doc, s.Place)
		// A missing file may be one that is still to be generated.
		return s.fails() && s.Code != diag.MissingFile && word != nil && s.Place.Part <= syntax.OnKey && s.isOnlyReading(word.Text, meant)
	}
	return []proposal{p}
}

// quote also quotes the scalars that have to agree with the finding's.
func (s subject) quote() []proposal {
	places := []syntax.Place{s.Place}
	site := s.site()
	switch {
	case site.Section == template.RoleParameters: // a default and the allowed values
		for _, other := range s.all {
			at := s.file.At(other.Place.Path)
			if other.Repair.Action == diag.Quote && other.Span != s.Span && at.Section == site.Section && at.Definition == site.Definition {
				places = append(places, other.Place)
			}
		}
	case s.Code == diag.WrongType && s.Place.Path != nil && s.Place.Path.IsIndex() && site.Parent.Node != nil: // only the first item is reported
		for i, item := range site.Parent.Node.Items() {
			if i != s.Place.Path.Index && item.Kind > syntax.Null && item.Kind < syntax.String {
				places = append(places, site.Parent.Place().Item(i))
			}
		}
	}
	title := "Quote it"
	if len(places) > 1 {
		title = fmt.Sprintf("Quote it and %d more like it", len(places)-1)
	}
	return []proposal{{title: title, caveat: s.caveatIfShared(), safe: func() bool { return s.fails() && site.Section != template.RoleParameters }, make: func(c *change) {
		doc, quoted := c.Doc(s.file.Path), edit.Set{}
		for _, place := range places {
			word := edit.Word(doc, place)
			if word != nil && doc.Anchored(word).Style == syntax.Plain {
				span := doc.Anchored(word).Span
				quoted.Add(place.File, edit.Edit{Span: span, Text: syntax.Quote(doc.Source(span))})
			}
		}
		if c.splice(s.file.Path, quoted[s.file.Path]...); s.fails() && !s.inBatch && s.persists(c) {
			c.Err = errUnfit // the text is refused too
		}
	}}}
}
