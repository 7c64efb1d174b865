package lsp

import (
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/files"
)

func init() {
	advertise("textDocumentSync", map[string]any{"openClose": true, "change": protocol.TextDocumentSyncKindIncremental, "save": true})
	listen("textDocument/didOpen", (*server).didOpen)
	listen("textDocument/didChange", (*server).didChange)
	listen("textDocument/didSave", (*server).didSave)
	listen("textDocument/didClose", (*server).didClose)
}

// document is one version of an open file.
type document struct {
	uri     protocol.DocumentUri
	version protocol.Integer
	text    string
	changed time.Time
	// edits are what was replaced since a version was last diagnosed.
	edits     []protocol.Range
	diagnosed atomic.Bool
}

var wholeText = protocol.Range{End: protocol.Position{Line: math.MaxInt32}}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	if item.URI == "" {
		return
	}
	path := pathOf(item.URI)
	s.setDocument(path, &document{uri: item.URI, version: item.Version, text: item.Text, edits: []protocol.Range{wholeText}})
	s.adoptFolderOf(path)
	s.recheck()
}

// didChangeParams stands in for glsp's type, which decodes each change twice.
type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier
	ContentChanges []struct {
		Range *protocol.Range
		Text  string
	}
}

func (s *server) didChange(params *didChangeParams) {
	path := pathOf(params.TextDocument.URI)
	old := s.documents[path] // only the read loop replaces the map
	if old == nil {
		s.log(protocol.MessageTypeWarning, "ignoring a change to %q, which is not open", params.TextDocument.URI)
		return
	}
	doc := &document{uri: old.uri, version: params.TextDocument.Version, text: old.text}
	if !old.diagnosed.Load() {
		doc.edits = slices.Clone(old.edits)
	}
	file := s.workspace.Snapshot().Unscoped(path) // the buffer, whose lines are mostly known
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			doc.text, doc.edits = change.Text, []protocol.Range{wholeText}
		} else {
			doc.text, doc.edits = splice(file, *change.Range, change.Text), append(doc.edits, *change.Range)
		}
		file = &files.File{Text: doc.text}
	}
	s.setDocument(path, doc)
	s.noticeActivity()
}

func splice(file *files.File, r protocol.Range, replacement string) string {
	text, lines := file.Text, file.Lines()
	start := lines.OffsetUTF16(int(r.Start.Line), int(r.Start.Character))
	end := lines.OffsetUTF16(int(r.End.Line), int(r.End.Character))
	return text[:min(start, end)] + replacement + text[max(start, end):]
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.adoptFolderOf(pathOf(params.TextDocument.URI))
	s.recheck()
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	if path := pathOf(params.TextDocument.URI); s.documents[path] != nil {
		s.setDocument(path, nil)
	}
}

// setDocument opens or edits a file, or with nil closes it.
func (s *server) setDocument(path string, doc *document) {
	documents := make(map[string]*document, len(s.documents)+1)
	maps.Copy(documents, s.documents)
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc == nil {
		delete(documents, path)
		s.workspace.CloseBuffer(path)
	} else {
		doc.changed = time.Now()
		documents[path] = doc
		s.workspace.SetBuffer(path, doc.text)
	}
	s.documents = documents
	s.startRound()
}
