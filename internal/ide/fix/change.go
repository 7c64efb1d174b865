package fix

import (
	"context"
	"errors"
	"maps"
	"path/filepath"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

var errUnfit = errors.New("the fix does not fit these files")

// change is edits in the making. After a step that fails, the others do nothing.
type change struct {
	ctx      context.Context
	snapshot *workspace.Snapshot
	editors  map[string]edit.Editor
	err      error
}

func newChange(ctx context.Context, snapshot *workspace.Snapshot) *change {
	return &change{ctx: ctx, snapshot: snapshot, editors: map[string]edit.Editor{}}
}

func (c *change) clone() *change {
	other := *c
	other.editors = maps.Clone(c.editors)
	return &other
}

// open returns a file as it was before the change.
func (c *change) open(path string) *meaning.File { return meaning.Open(c.ctx, c.snapshot, path) }

// doc returns a file with the steps so far.
func (c *change) doc(path string) *syntax.Document {
	if e, ok := c.editors[path]; ok {
		return e.Doc()
	}
	return c.snapshot.Discovery().Doc(path)
}

// in takes one step in a file. Files outside the workspace, and Jinja sources, are never edited.
func (c *change) in(path string, step func(*edit.Editor) error) {
	if c.err != nil {
		return
	}
	file, kind := c.snapshot.File(path), c.snapshot.Kind(path)
	if file.Outside && kind != files.Settings || file.Unreadable != "" || kind == files.Jinja {
		c.err = errUnfit
		return
	}
	parse := parserOf(kind)
	if c.doc(path).IsPlainText() {
		parse = syntax.PlainText
	}
	e := edit.NewEditor(c.doc(path), parse)
	c.err = step(&e)
	c.editors[path] = e
}

func parserOf(kind files.Kind) func(string) *syntax.Document {
	if kind == files.Environment || kind == files.Settings {
		return syntax.ParseYAML
	}
	return syntax.Parse
}

func (c *change) put(place syntax.Place, v edit.Value, order ...string) {
	c.in(place.File, func(e *edit.Editor) error { return e.Put(place.Path, v, order...) })
}

func (c *change) reword(place syntax.Place, text string) {
	c.in(place.File, func(e *edit.Editor) error { return e.Reword(place, text) })
}

func (c *change) splice(path string, edits ...edit.Edit) {
	c.in(path, func(e *edit.Editor) error { return e.Splice(edits...) })
}

func (c *change) remove(place syntax.Place) {
	c.in(place.File, func(e *edit.Editor) error { return e.Remove(place.Path) })
}

func (c *change) prune(place syntax.Place) {
	c.in(place.File, func(e *edit.Editor) error { return e.Prune(place.Path) })
}

// editsProtected reports whether the change reaches into a file, other than the user's own, that is to be left alone.
func (c *change) editsProtected(own string) bool {
	for path := range c.editors {
		if path != own && c.snapshot.Protected(path) != "" {
			return true
		}
	}
	return false
}

func (c *change) edits() edit.Set {
	set := edit.Set{}
	for path, e := range c.editors {
		set.Add(path, edit.Between(c.snapshot.File(path).Text, e.Doc().Text)...)
	}
	return set
}

// result returns a snapshot with the change made.
func (c *change) result() *workspace.Snapshot {
	texts := map[string]string{}
	for path, e := range c.editors {
		texts[path] = e.Doc().Text
	}
	return c.snapshot.WithTexts(texts)
}

// whereIn ends a title with the file that is edited, unless that is the user's own.
func whereIn(path string, from *meaning.File) string {
	if path == from.Path {
		return ""
	}
	return " in " + filepath.Base(path)
}
