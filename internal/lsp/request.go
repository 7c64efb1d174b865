package lsp

import (
	"context"
	"errors"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// request is what a handler works with. It is for one goroutine.
type request struct {
	ctx    context.Context
	server *server
	client client
	state
}

// documentParams are those of a request about a document, and rangeParams about a part of one.
type documentParams struct {
	TextDocument protocol.TextDocumentIdentifier
}

type rangeParams struct {
	documentParams
	Range protocol.Range
}

// state is a snapshot with the documents that were open in it. It converts
// between the protocol's URIs and positions and the snapshot's paths and offsets.
type state struct {
	snapshot  *workspace.Snapshot
	documents map[string]*document
}

// state needs s.mu.
func (s *server) state() state {
	return state{snapshot: s.workspace.Snapshot(), documents: s.documents}
}

// uri spells an open file's URI as the client did.
func (st state) uri(path string) protocol.DocumentUri {
	if doc := st.documents[path]; doc != nil {
		return doc.uri
	}
	return uriOf(path)
}

// version is nil for a file that is not open.
func (st state) version(path string) *protocol.Integer {
	if doc := st.documents[path]; doc != nil {
		return &doc.version
	}
	return nil
}

// at returns the file and offset of a cursor.
func (st state) at(params protocol.TextDocumentPositionParams) (path string, offset int) {
	path = pathOf(params.TextDocument.URI)
	return path, st.offset(path, params.Position)
}

// offset clamps a position that lies past the end of its line or of the text.
func (st state) offset(path string, position protocol.Position) int {
	line := int(position.Line)
	return st.snapshot.File(path).Lines().OffsetUTF16(line, int(position.Character)+st.unseenUnits(path, line))
}

func (st state) position(path string, offset int) protocol.Position {
	line, character := st.snapshot.File(path).Lines().UTF16(offset)
	return protocol.Position{Line: protocol.UInteger(line), Character: protocol.UInteger(max(character-st.unseenUnits(path, line), 0))}
}

func (st state) span(path string, r protocol.Range) syntax.Span {
	start, end := st.offset(path, r.Start), st.offset(path, r.End)
	return syntax.Span{Start: min(start, end), End: max(start, end)}
}

func (st state) rangeOf(path string, span syntax.Span) protocol.Range {
	return protocol.Range{Start: st.position(path, span.Start), End: st.position(path, span.End)}
}

func (st state) location(path string, span syntax.Span) protocol.Location {
	return protocol.Location{URI: st.uri(path), Range: st.rangeOf(path, span)}
}

func (st state) textEdits(path string, edits ...edit.Edit) []protocol.TextEdit {
	return lists.Map(edits, func(e edit.Edit) protocol.TextEdit {
		return protocol.TextEdit{Range: st.rangeOf(path, e.Span), NewText: e.Text}
	})
}

// unseenUnits counts the byte order mark, which an editor drops when it opens the file.
func (st state) unseenUnits(path string, line int) int {
	if line == 0 && st.documents[path] == nil && strings.HasPrefix(st.snapshot.File(path).Text, "\ufeff") {
		return 1
	}
	return 0
}

// awaitWorkspace moves a request that must see every file on to the state in which
// the folders have been read.
func (r *request) awaitWorkspace() error {
	if r.snapshot.Loaded() {
		return nil
	}
	if err := r.server.work.wait(r.ctx); err != nil {
		return err
	}
	return r.catchUp()
}

// awaitDisk is awaitWorkspace with a fresh look at the disk. Edits for a closed file
// carry no version, so those made from a stale text would damage it.
func (r *request) awaitDisk() error {
	if err := r.awaitWorkspace(); err != nil {
		return err
	}
	if _, changed := r.server.workspace.Recheck(); changed {
		r.server.diagnose()
	}
	return r.catchUp()
}

// catchUp moves a request on to the present state, unless the user has typed since.
func (r *request) catchUp() error {
	r.server.mu.Lock()
	present := r.server.state()
	r.server.mu.Unlock()
	for path, then := range r.documents {
		if now := present.documents[path]; now != nil && now.version != then.version {
			return errors.New("a file was edited while the workspace was being read; try again")
		}
	}
	r.state = present
	return nil
}
