package fix

import (
	"slices"
	"sort"
	"strings"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// An editor reads its whole document back after each step. So that a thousand fixes do
// not read a long file a thousand times, they are made in short documents cut from it.

// excerptEntries is how many entries an excerpt is for.
const excerptEntries = 4

// window is some neighbouring entries of a map, which has others before and after them.
type window struct {
	holder   *syntax.Node
	from, to int
}

// windowAround takes the largest map on the way to a path, and also returns the steps to that.
func windowAround(doc *syntax.Document, path *syntax.Path) (w window, steps []syntax.Step, ok bool) {
	var start int
	all, n := path.Steps(), doc.Root
	for depth, step := range all {
		entry := n.Entry(step.Key)
		if entry == nil || step.IsIndex() || n.Style == syntax.Alias {
			break
		}
		if w.holder == nil || n.Len() > w.holder.Len() {
			w.holder, steps, start = n, all[:depth], entry.Key.Span.Start
		}
		n = entry.Value
	}
	if w.holder == nil {
		return w, nil, false
	}
	entries := w.holder.Entries()
	i := sort.Search(len(entries), func(i int) bool { return entries[i].Key.Span.Start >= start })
	w.from = 1 + (i-1)/excerptEntries*excerptEntries
	w.to = min(w.from+excerptEntries, len(entries)-1)
	return w, steps, w.from <= i && i < w.to
}

// excerpt is a document in which a window's entries have the paths that they have in
// the whole. Head and tail lead to them, and hold one neighbour each.
type excerpt struct {
	head, tail string
	body       syntax.Span
	doc        *syntax.Document
}

// excerptOf fails where the entries read differently by themselves, or an alias may repeat them.
func excerptOf(doc *syntax.Document, w window, steps []syntax.Step) (e excerpt, ok bool) {
	between := func(start, end int) string { return doc.Source(syntax.Span{Start: start, End: end}) }
	n, start := doc.Root, 0
	var path *syntax.Path
	for depth := 0; ; depth++ {
		if e.head += between(start, n.Entries()[0].Key.Span.Start); n.Style == syntax.Flow {
			e.tail += "}"
		}
		if depth == len(steps) {
			break
		}
		entry := n.Entry(steps[depth].Key)
		n, start, path = entry.Value, entry.Key.Span.Start, path.Child(steps[depth])
	}
	entries := n.Entries()
	e.body = syntax.Span{Start: entries[w.from].Key.Span.Start, End: entries[w.to].Key.Span.Start}
	e.head += between(entries[w.from-1].Key.Span.Start, e.body.Start)
	e.tail = between(e.body.End, entries[w.to].Value.Span.End) + e.tail
	e.doc = doc.Edited(e.head + doc.Source(e.body) + e.tail)
	cut := e.doc.Node(path)
	differs := func(entry syntax.Entry) bool {
		return cut.Get(entry.Name) == nil || cut.Get(entry.Name).Hash != entry.Value.Hash
	}
	return e, len(e.doc.Errors) == 0 && !slices.ContainsFunc(entries[w.from:w.to], differs) &&
		(!doc.HasAliases() || !strings.Contains(e.doc.Text, "&"))
}

// editsTo gives the edits of the whole that a new text of the excerpt stands for, unless that changes more than the window.
func (e excerpt) editsTo(text string) (edits []edit.Edit, ok bool) {
	text, keepsHead := strings.CutPrefix(text, e.head)
	text, keepsTail := strings.CutSuffix(text, e.tail)
	if !keepsHead || !keepsTail {
		return nil, false
	}
	for _, made := range edit.Between(e.doc.Text[len(e.head):len(e.doc.Text)-len(e.tail)], text) {
		edits = append(edits, made.Shifted(e.body.Start))
	}
	return edits, true
}

// inExcerpts makes those of a file's fixes that can be made so, and counts them.
func (r *run) inExcerpts(path string, fixes []candidate) (edits []edit.Edit, count int) {
	doc := r.Snapshot.Doc(path)
	byWindow, stepsTo := map[window][]candidate{}, map[window][]syntax.Step{}
	for _, fix := range fixes {
		if w, steps, ok := windowAround(doc, fix.Place.Path); ok {
			byWindow[w], stepsTo[w] = append(byWindow[w], fix), steps
		}
	}
	for w, fixes := range byWindow {
		if e, ok := excerptOf(doc, w, stepsTo[w]); ok {
			text, made := r.inTurn(path, e.doc, fixes)
			if more, ok := e.editsTo(text); ok {
				edits, count = append(edits, more...), count+made
			}
		}
	}
	edits, err := edit.Sorted(edits)
	if err != nil {
		return nil, 0
	}
	// An excerpt does not show that a new key is taken elsewhere in its map.
	text, _ := edit.Apply(doc.Text, edits)
	if whole := doc.Edited(text); len(whole.Errors) > len(doc.Errors) || len(whole.Duplicates) > len(doc.Duplicates) {
		return nil, 0
	}
	return edits, count
}
