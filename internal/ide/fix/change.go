package fix

import (
	"context"
	"errors"
	"path/filepath"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

var errUnfit = errors.New("the fix does not fit these files")

// change is the draft of a fix.
type change struct {
	edit.Draft
	ctx context.Context
}

func newChange(ctx context.Context, snapshot *workspace.Snapshot) *change {
	return &change{edit.NewDraft(snapshot), ctx}
}

// open returns a file as it was before the change.
func (c *change) open(path string) *meaning.File { return meaning.Open(c.ctx, c.Base, path) }

func (c *change) splice(path string, edits ...edit.Edit) {
	c.In(path, func(e *edit.Editor) error { return e.Splice(edits...) })
}

func (c *change) prune(place syntax.Place) {
	c.In(place.File, func(e *edit.Editor) error { return e.Prune(place.Path) })
}

// editsProtected reports whether the change reaches into a file, other than the user's own, that is to be left alone.
func (c *change) editsProtected(own string) bool {
	for path := range c.Docs {
		if path != own && c.Base.Protected(path) != "" {
			return true
		}
	}
	return false
}

// whereIn ends a title with the file that is edited, unless that is the user's own.
func whereIn(path string, from *meaning.File) string {
	if path == from.Path {
		return ""
	}
	return " in " + filepath.Base(path)
}
