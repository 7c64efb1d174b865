package edit

import (
	"maps"

	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Draft is edits in the making, in any files of a snapshot. After a step that fails, the others do nothing.
type Draft struct {
	// Base has none of the edits.
	Base *workspace.Snapshot
	// Docs are the files that steps were taken in, by path.
	Docs map[string]*syntax.Document
	Err  error
	// ThroughAliases is that of each step's Editor.
	ThroughAliases bool
}

// NewDraft starts from a snapshot.
func NewDraft(base *workspace.Snapshot) Draft {
	return Draft{Base: base, Docs: map[string]*syntax.Document{}}
}

// Clone returns a draft that goes on by itself.
func (d Draft) Clone() Draft {
	d.Docs = maps.Clone(d.Docs)
	return d
}

// Doc returns a file with the steps so far.
func (d *Draft) Doc(path string) *syntax.Document {
	if doc := d.Docs[path]; doc != nil {
		return doc
	}
	return d.Base.Discovery().Doc(path)
}

// In takes one step in a file. Files outside the workspace, and Jinja sources, are never edited.
func (d *Draft) In(path string, step func(*Editor) error) {
	switch {
	case d.Err != nil:
	case d.Base.IsOutside(path) || d.Base.File(path).Unreadable != "" || d.Base.Kind(path) == files.Jinja:
		d.Err = ErrRefused
	default:
		e := Editor{doc: d.Doc(path), ThroughAliases: d.ThroughAliases}
		d.Err = step(&e)
		d.Docs[path] = e.doc
	}
}

// Put is [Editor.Put] in the place's file.
func (d *Draft) Put(place syntax.Place, v Value, order ...string) {
	d.In(place.File, func(e *Editor) error { return e.Put(place.Path, v, order...) })
}

// Reword is [Editor.Reword] in the place's file.
func (d *Draft) Reword(place syntax.Place, text string) {
	d.In(place.File, func(e *Editor) error { return e.Reword(place, text) })
}

// Remove is [Editor.Remove] in the place's file.
func (d *Draft) Remove(place syntax.Place) {
	d.In(place.File, func(e *Editor) error { return e.Remove(place.Path) })
}

// Edits returns those that lead from the base to the draft.
func (d *Draft) Edits() Set {
	set := Set{}
	for path, doc := range d.Docs {
		set.Add(path, Between(d.Base.File(path).Text, doc.Text)...)
	}
	return set
}

// Result returns a snapshot with the edits made.
func (d *Draft) Result() *workspace.Snapshot {
	texts := map[string]string{}
	for path, doc := range d.Docs {
		texts[path] = doc.Text
	}
	return d.Base.WithTexts(texts)
}

// Result returns a snapshot with the edits made.
func (s Set) Result(base *workspace.Snapshot) (_ *workspace.Snapshot, err error) {
	texts := map[string]string{}
	for path, edits := range s {
		if texts[path], err = Apply(base.File(path).Text, edits); err != nil {
			return nil, err
		}
	}
	return base.WithTexts(texts), nil
}
