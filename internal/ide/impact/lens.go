package impact

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"heat-ls/internal/ide/describe"
	"heat-ls/internal/plan"
	"heat-ls/internal/plan/show"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// What one name has room for.
const (
	maxLenses  = 3
	maxEntries = 5
)

// Lens tells what an update does to a resource, and to all that it nests.
type Lens struct {
	// Span is the resource's name. For one that is deleted, it is the name of its section.
	Span   syntax.Span
	Title  string
	Causes describe.Description

	stack string
}

// Lenses gives those of a template, in the order of its text. While Heat would
// refuse a stack, as when it is half-typed, they stay as they last were.
func (t *Tracker) Lenses(ctx context.Context, s *workspace.Snapshot, path, revision string) []Lens {
	bySpan, doc, name := map[syntax.Span][]Lens{}, s.Doc(path), NamerFor(path)
	plans := t.edited(ctx, s, path, revision)
	for _, p := range plans {
		if p.accepted == nil {
			continue
		}
		for span, changes := range changesBySite(p.accepted, path, doc) {
			lens := Lens{Span: span, Title: show.Summary(changes), stack: cmp.Or(p.plan.Variant, name.Stack(p.plan))}
			if p.plan != p.accepted && lens.Title != "" {
				lens.Title += " (before the error)"
			}
			if i := slices.IndexFunc(bySpan[span], func(other Lens) bool { return other.Title == lens.Title }); i >= 0 {
				bySpan[span][i].stack += ", " + lens.stack
			} else if lens.Title != "" {
				lens.Causes = describeCauses(changes, revision, name)
				bySpan[span] = append(bySpan[span], lens)
			}
		}
	}
	var lenses []Lens
	for _, stacked := range bySpan {
		for _, lens := range stacked[:min(len(stacked), maxLenses)] {
			if len(stacked) > 1 {
				lens.Title = describe.Shorten(lens.stack, 40) + ": " + lens.Title
			}
			lenses = append(lenses, lens)
		}
	}
	slices.SortStableFunc(lenses, func(a, b Lens) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return lenses
}

func changesBySite(p *plan.Plan, path string, doc *syntax.Document) map[syntax.Span][]*plan.Change {
	found := map[syntax.Span][]*plan.Change{}
	for _, c := range p.Resources {
		for _, site := range c.Sites {
			if site.File != path || show.SectionOf(c) == show.Counted || doc.Entry(site.Path) == nil {
				continue
			}
			if span := doc.Range(site); len(found[span]) == 0 || found[span][len(found[span])-1] != c {
				found[span] = append(found[span], c)
			}
		}
	}
	return found
}

func describeCauses(changes []*plan.Change, revision string, name show.Namer) describe.Description {
	d := describe.Description{}.Paragraph(describe.Join(" ", describe.Text("An update from"), describe.Code(revision)))
	entries := show.Fold(changes)
	for _, e := range entries[:min(len(entries), maxEntries)] {
		heading, details := show.Describe(e, name)
		d = d.Paragraph(heading).Items(details...)
	}
	if more := len(entries) - maxEntries; more > 0 {
		d = d.Paragraph(describe.Text("and %d more", more))
	}
	return d
}

// MayHaveLens reports, at little cost, whether a lens can stand at an offset.
func MayHaveLens(s *workspace.Snapshot, path string, offset int) bool {
	at, onKey := s.Doc(path).At(offset)
	return onKey && slices.ContainsFunc(s.File(path).Template().Resources.All, func(r *template.Resource) bool {
		return at.Equal(r.Place.Path) || at.Equal(r.Place.Path.Parent)
	})
}

// NamerFor gives paths as seen from a file.
func NamerFor(from string) show.Namer {
	return func(path string) string { return wording.PathFrom(filepath.Dir(from), path) }
}

// Mark is what an update does to a node of the graph, and to all that it nests.
type Mark struct {
	Action  plan.Action
	Summary string
}

// Marks gives a function that finds a node's mark by the names that lead to it from a template.
func (t *Tracker) Marks(ctx context.Context, s *workspace.Snapshot, path, revision string) func(names []string) Mark {
	byNames := map[uint64][]*plan.Change{}
	for _, p := range t.edited(ctx, s, path, revision) {
		if len(byNames) > 0 || p.accepted == nil { // the graph shows one stack
			continue
		}
		for _, c := range p.accepted.Resources {
			start := slices.IndexFunc(c.Sites, func(site syntax.Place) bool { return site.File == path })
			if start < 0 || show.SectionOf(c) == show.Counted {
				continue
			}
			var key uint64
			for _, site := range c.Sites[start:] {
				key = value.HashTexts(key, site.Path.Step.Key)
				byNames[key] = append(byNames[key], c)
			}
		}
	}
	return func(names []string) Mark {
		var key uint64
		for _, name := range names {
			key = value.HashTexts(key, name)
		}
		mark := Mark{Summary: show.Summary(byNames[key])}
		for _, c := range byNames[key] {
			mark.Action = max(mark.Action, c.Action)
		}
		return mark
	}
}
