package rename

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// rewriter gathers new texts for keys and scalars, by file and node.
type rewriter map[string]map[*syntax.Node]*rewording

// rewording is the change to one node.
type rewording struct {
	// words are the paths at which the change is meant. Aliases may give the node others.
	words []meaning.Word
	// parts are edits of the node's value, not of its source.
	parts []edit.Edit
}

// replace puts text in place of a part of a word.
func (w rewriter) replace(word meaning.Word, part syntax.Span, text string) {
	path := word.Site.File.Path
	if w[path] == nil {
		w[path] = map[*syntax.Node]*rewording{}
	}
	if w[path][word.Node] == nil {
		w[path][word.Node] = &rewording{}
	}
	change, e := w[path][word.Node], edit.Edit{Span: part, Text: text}
	if change.words = append(change.words, word); !slices.Contains(change.parts, e) {
		change.parts = append(change.parts, e)
	}
}

// draft is the outcome of rewriting some files.
type draft struct {
	edits edit.Set
	// after is the snapshot that has the edits, those that are refused too.
	after *workspace.Snapshot
	// refusals say, by file, why one is left as it is.
	refusals map[string]error
}

// refusal gives the first by file, or nil.
func (d draft) refusal() error {
	if len(d.refusals) == 0 {
		return nil
	}
	return d.refusals[slices.Min(slices.Collect(maps.Keys(d.refusals)))]
}

// apply rewrites each file that can be. One that links give several paths is edited
// once, by the path that the editor is likeliest to have it open under.
func (w rewriter) apply(x *navigate.Index, cursor string) draft {
	d := draft{edits: edit.Set{}, refusals: map[string]error{}}
	rank := func(path string) int {
		return slices.Index([]bool{path == cursor, x.Snapshot.IsOpen(path), x.Snapshot.RealPath(path) == path, true}, true)
	}
	paths := slices.SortedFunc(maps.Keys(w), func(a, b string) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) })
	rewrites, made := map[string]*fileRewrite{}, edit.Set{}
	for _, path := range paths {
		f, edits, err := rewriteFile(x.Snapshot, path, w[path])
		if err != nil {
			d.refusals[path] = err
			continue
		}
		rewrites[path], made[path] = f, edits
	}
	d.after, _ = made.Result(x.Snapshot) // they do not overlap
	for _, path := range paths {
		f, twins := rewrites[path], x.Twins(path)
		if f == nil {
			continue
		}
		edited := slices.IndexFunc(twins, func(twin string) bool { return d.edits[twin] != nil })
		switch err := f.compare(f.doc.Root, d.after.Doc(path).Root, nil); {
		case err != nil:
			d.refusals[path] = err
		case edited < 0:
			d.edits[path] = made[path]
		case !slices.Equal(made[path], d.edits[twins[edited]]):
			d.refusals[path] = fmt.Errorf("%s and %s are one file, which would need two different texts", d.after.ShortPath(path), d.after.ShortPath(twins[edited]))
		}
	}
	return d
}

// fileRewrite makes the changes to one file.
type fileRewrite struct {
	snapshot *workspace.Snapshot
	path     string
	doc      *syntax.Document
	layout   edit.Layout
	changes  map[*syntax.Node]*rewording
	texts    map[*syntax.Node]string
}

// rewriteFile works out the edits. Whether the new text reads as the old, but for the changes, is for compare to say.
func rewriteFile(snapshot *workspace.Snapshot, path string, changes map[*syntax.Node]*rewording) (f *fileRewrite, edits []edit.Edit, err error) {
	doc := snapshot.Doc(path)
	f = &fileRewrite{snapshot: snapshot, path: path, doc: doc, layout: edit.LayoutOf(doc), changes: changes, texts: map[*syntax.Node]string{}}
	for node, change := range changes {
		if f.texts[node], err = edit.Apply(change.words[0].Name, change.parts); err != nil {
			return nil, nil, fmt.Errorf("%s would need two different texts, since an alias repeats it", f.where(node))
		}
	}
	edits, err = edit.Sorted(f.edits())
	return f, edits, err
}

func (f *fileRewrite) edits() (edits []edit.Edit) {
	seen := map[*syntax.Node]bool{}
	syntax.Walk(f.doc.Root, syntax.Place{}, func(v *syntax.Visit) bool {
		for _, n := range []*syntax.Node{v.KeyNode, v.Node} {
			text, changed := f.texts[n]
			anchorText, anchorChanged := f.texts[f.doc.Anchored(n)]
			switch {
			case !changed && !anchorChanged || seen[n]:
				continue
			case n.Style == syntax.Alias && changed && anchorChanged && text == anchorText:
			case changed:
				edits = append(edits, f.write(n, text)...)
			default: // an alias that means something else keeps the old text
				edits = append(edits, f.write(n, n.Text)...)
			}
			seen[n] = true
		}
		return true
	})
	return edits
}

// write gives a node a new text in its own style, and so too the keys that it shadows.
func (f *fileRewrite) write(n *syntax.Node, text string) []edit.Edit {
	if n.Style == syntax.Literal || n.Style == syntax.Folded {
		var edits []edit.Edit
		for _, part := range f.changes[n].parts {
			edits = append(edits, edit.Edit{Span: f.doc.Range(f.changes[n].words[0].Site.Place().Inside(part.Span.Start, part.Span.End)), Text: part.Text})
		}
		return edits
	}
	spans := []syntax.Span{n.Span}
	for _, duplicate := range slices.Backward(f.doc.Duplicates) {
		if slices.Contains(spans, duplicate.Winner) {
			spans = append(spans, duplicate.Shadowed)
		}
	}
	return lists.Map(spans, func(span syntax.Span) edit.Edit {
		return edit.Edit{Span: span, Text: f.layout.SpellAt(span.Start, text, n.Style)}
	})
}

// compare walks the old and the new tree as Heat sees them.
func (f *fileRewrite) compare(old, now *syntax.Node, path *syntax.Path) error {
	if now == nil || len(old.Items()) != len(now.Items()) {
		return f.misread(old)
	}
	if old.Kind < syntax.List && now.Text != f.expected(old, old.Text, path) {
		return f.misreadAt(old, path)
	}
	for i, item := range old.Items() {
		if err := f.compare(item, now.Items()[i], path.Item(i)); err != nil {
			return err
		}
	}
	for _, entry := range old.Entries() {
		if name := f.expected(entry.Key, entry.Name, path.Key(entry.Name)); name != entry.Name && old.Entry(name) != nil {
			return fmt.Errorf("%s already has the key %q", f.where(old.Entry(name).Key), name)
		}
	}
	if len(old.Entries()) != len(now.Entries()) {
		return fmt.Errorf("a merge key would give %s other entries than it has now; write them out there", f.show(path))
	}
	for i, entry := range old.Entries() {
		inner := path.Key(entry.Name)
		if now.Entries()[i].Name != f.expected(entry.Key, entry.Name, inner) {
			return f.misreadAt(entry.Key, inner)
		}
		if err := f.compare(entry.Value, now.Entries()[i].Value, inner); err != nil {
			return err
		}
	}
	return nil
}

// expected gives the text that a node should have at one of its paths.
func (f *fileRewrite) expected(n *syntax.Node, old string, path *syntax.Path) string {
	if f.changes[n] != nil && slices.ContainsFunc(f.changes[n].words, func(w meaning.Word) bool { return w.Site.Path.Equal(path) }) {
		return f.texts[n]
	}
	return old
}

func (f *fileRewrite) misreadAt(n *syntax.Node, path *syntax.Path) error {
	if f.changes[n] == nil || f.expected(n, "", path) != "" {
		return f.misread(n)
	}
	return fmt.Errorf("an anchor shares %s with %s, where it means something else; write it out there", f.where(n), f.show(path))
}

func (f *fileRewrite) misread(n *syntax.Node) error {
	return fmt.Errorf("the text at %s would be read differently after the change", f.where(n))
}

func (f *fileRewrite) where(n *syntax.Node) string { return where(f.snapshot, f.path, n.Span.Start) }

// show cuts a path short of where the keys of a parameter's value, which may be hidden, begin.
func (f *fileRewrite) show(path *syntax.Path) string {
	for path.Len() > 2 {
		path = path.Parent
	}
	return fmt.Sprintf("%q", path)
}
