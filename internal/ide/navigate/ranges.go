package navigate

import (
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
)

// Fold is a run of lines that an editor may hide behind the first. Lines count from 0.
type Fold struct {
	First, Last int
	IsComment   bool
}

// Folds lists the entries, items and runs of comments that take several lines.
func (x *Index) Folds(path string) []Fold {
	f := x.File(path)
	if f.Kind == files.Foreign {
		return nil
	}
	folds := commentFolds(f.Doc)
	syntax.Walk(f.Doc.Root, syntax.Place{}, func(v *syntax.Visit) bool {
		span := v.Node.Span
		if v.KeyNode != nil {
			span = syntax.Entry{Key: v.KeyNode, Value: v.Node}.Span()
		}
		text := f.Doc.Source(span)
		if v.Node.Style == syntax.Flow && text != "" {
			text = text[:len(text)-1] // a closing bracket on a line of its own stays in sight
		}
		first := f.Doc.Lines().Number(span.Start)
		if last := f.Doc.Lines().Number(span.Start + len(strings.TrimRight(text, " \t\r\n"))); last > first && v.Node != f.Doc.Root {
			folds = append(folds, Fold{First: first, Last: last})
		}
		return v.Node.Style != syntax.Alias
	})
	// Editors take one fold for a line, and the outermost is the useful one.
	slices.SortStableFunc(folds, func(a, b Fold) int { return a.First - b.First })
	return slices.CompactFunc(folds, func(a, b Fold) bool { return a.First == b.First })
}

func commentFolds(doc *syntax.Document) []Fold {
	var runs []Fold
	for _, comment := range doc.Comments() {
		line := doc.Lines().Number(comment.Start)
		switch before := doc.Text[doc.Lines().Line(line).Start:comment.Start]; {
		case strings.Trim(before, " \t\ufeff") != "":
		case len(runs) > 0 && runs[len(runs)-1].Last == line-1:
			runs[len(runs)-1].Last = line
		default:
			runs = append(runs, Fold{line, line, true})
		}
	}
	return slices.DeleteFunc(runs, func(run Fold) bool { return run.First == run.Last })
}

// Selections lists ever larger ranges around a cursor: the word, its quotes, the
// entry, the map, and so on to the whole text.
func (x *Index) Selections(path string, offset int) []syntax.Span {
	f := x.File(path)
	spans := []syntax.Span{{End: len(f.Doc.Text)}}
	add := func(span syntax.Span) {
		outer := spans[len(spans)-1]
		if span != outer && span.Start < span.End && span.Touches(offset) && outer.Touches(span.Start) && outer.Touches(span.End) {
			spans = append(spans, span)
		}
	}
	at, onKey := f.Doc.At(offset)
	node := f.Doc.Root
	for i, step := range at.Steps() {
		add(node.Span)
		if step.IsIndex() {
			node = node.Items()[step.Index]
			continue
		}
		entry := node.Entry(step.Key)
		add(entry.Span())
		if node = entry.Value; onKey && i == at.Len()-1 {
			node = entry.Key
		}
	}
	if node != nil {
		add(node.Span)
		add(f.Unquoted(node))
	}
	slices.Reverse(spans)
	return spans
}
