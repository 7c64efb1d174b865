package upgrade

import (
	"maps"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// draft is a snapshot with some rewrites made in its documents.
type draft struct {
	base *workspace.Snapshot
	docs map[string]*syntax.Document
}

func newDraft(base *workspace.Snapshot) *draft {
	return &draft{base, map[string]*syntax.Document{}}
}

// add makes a whole rewrite, or says why it cannot.
func (d *draft) add(r *Rewrite) (obstacle string) {
	changed := map[string]*syntax.Document{}
	for _, path := range r.files() {
		before := d.docs[path]
		if before == nil {
			before = d.base.Doc(path)
		}
		parse := func(text string) *syntax.Document { return syntax.Reparse(before, text) }
		if d.base.Kind(path) == files.Environment {
			parse = syntax.ParseYAML
		}
		e := edit.NewEditor(before, parse)
		e.ThroughAliases = true
		for _, s := range r.steps {
			if s.file == path && s.edit(&e) != nil {
				return "it cannot be written without changing other parts of the file"
			}
		}
		changed[path] = e.Doc()
	}
	maps.Copy(d.docs, changed)
	return ""
}

// result returns the snapshot, and the paths that have changed in it. A file has one for each link to it.
func (d *draft) result() (*workspace.Snapshot, []string) {
	texts, byRealPath := map[string]string{}, map[string]string{}
	for path, doc := range d.docs {
		texts[path], byRealPath[d.base.RealPath(path)] = doc.Text, doc.Text
	}
	for _, path := range d.base.Discovery().HeatFiles() {
		if text, changed := byRealPath[d.base.RealPath(path)]; changed {
			texts[path] = text
		}
	}
	return d.base.WithTexts(texts), slices.Sorted(maps.Keys(texts))
}
