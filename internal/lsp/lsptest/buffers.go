package lsptest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
)

type buffer struct {
	text    string
	version int
}

// Position counts from 0, and characters in UTF-16 code units.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is a stretch of text.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Location is a range in a file.
type Location struct {
	URI   string `json:"uri"`
	Range Range  `json:"range"`
}

// TextEdit replaces a range.
type TextEdit struct {
	Range   Range
	NewText string
}

// WriteFile changes a file on disk, behind the server's back.
func (e *Editor) WriteFile(name, text string) {
	e.t.Helper()
	path := filepath.Join(e.Root, name)
	e.must(os.MkdirAll(filepath.Dir(path), 0o755))
	e.must(os.WriteFile(path, []byte(text), 0o644))
}

// RemoveFile deletes a file or folder, behind the server's back.
func (e *Editor) RemoveFile(name string) {
	e.t.Helper()
	e.must(os.RemoveAll(filepath.Join(e.Root, name)))
}

// Text returns a file's buffer if it is open, else what is on disk.
func (e *Editor) Text(name string) string {
	e.t.Helper()
	if b := e.buffers[name]; b != nil {
		return b.text
	}
	data, err := os.ReadFile(filepath.Join(e.Root, name))
	e.must(err)
	return string(data)
}

// Open opens files from disk.
func (e *Editor) Open(names ...string) {
	e.t.Helper()
	for _, name := range names {
		e.OpenText(name, e.Text(name))
	}
}

// OpenText opens a buffer, which need not be on disk.
func (e *Editor) OpenText(name, text string) {
	e.t.Helper()
	e.buffers[name] = &buffer{text: text, version: 1}
	e.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": e.URI(name), "languageId": "yaml", "version": 1, "text": text}})
}

// Close drops a buffer without saving it.
func (e *Editor) Close(name string) {
	e.t.Helper()
	delete(e.buffers, name)
	e.Notify("textDocument/didClose", e.Document(name))
}

// Save writes a buffer to disk.
func (e *Editor) Save(name string) {
	e.t.Helper()
	e.WriteFile(name, e.Text(name))
	e.Notify("textDocument/didSave", e.Document(name))
}

// Replace types text over the first occurrence of old.
func (e *Editor) Replace(name, old, text string) {
	e.t.Helper()
	e.Edit(name, TextEdit{e.RangeOf(name, old), text})
}

// Edit applies edits that all refer to the present text, opening the file if need be.
func (e *Editor) Edit(name string, edits ...TextEdit) {
	e.t.Helper()
	if e.buffers[name] == nil {
		e.Open(name)
	}
	b := e.buffers[name]
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b TextEdit) int {
		return cmp.Or(a.Range.Start.Line-b.Range.Start.Line, a.Range.Start.Character-b.Range.Start.Character)
	})
	changes := []Object{}
	for _, edit := range slices.Backward(edits) {
		b.text = b.text[:offsetOf(b.text, edit.Range.Start)] + edit.NewText + b.text[offsetOf(b.text, edit.Range.End):]
		changes = append(changes, Object{"range": edit.Range, "text": edit.NewText})
	}
	b.version++
	e.Notify("textDocument/didChange", Object{"textDocument": Object{"uri": e.URI(name), "version": b.version}, "contentChanges": changes})
}

// Document returns the parameters of a request about a whole file.
func (e *Editor) Document(name string) Object {
	return Object{"textDocument": Object{"uri": e.URI(name)}}
}

// At returns the parameters of a request at a cursor. The cursor is at the "|"
// in the first occurrence of marked, or else at its start.
func (e *Editor) At(name, marked string) Object {
	e.t.Helper()
	before, after, found := strings.Cut(marked, "|")
	offset := e.index(name, before+after)
	if found {
		offset += len(before)
	}
	params := e.Document(name)
	params["position"] = positionOf(e.Text(name), offset)
	return params
}

// RangeOf returns the range of the first occurrence of part.
func (e *Editor) RangeOf(name, part string) Range {
	e.t.Helper()
	text, start := e.Text(name), e.index(name, part)
	return Range{positionOf(text, start), positionOf(text, start+len(part))}
}

// PositionOf returns the position of a byte offset.
func (e *Editor) PositionOf(name string, offset int) Position {
	e.t.Helper()
	return positionOf(e.Text(name), offset)
}

// TextIn returns the text of a range.
func (e *Editor) TextIn(name string, r Range) string {
	e.t.Helper()
	text := e.Text(name)
	return text[offsetOf(text, r.Start):offsetOf(text, r.End)]
}

func (e *Editor) index(name, part string) int {
	e.t.Helper()
	offset := strings.Index(e.Text(name), part)
	if offset < 0 {
		e.t.Fatalf("%s does not contain %q", name, part)
	}
	return offset
}

// positionOf and offsetOf share no code with the server, so that they check it.
func positionOf(text string, offset int) Position {
	lineStart := strings.LastIndexByte(text[:offset], '\n') + 1
	return Position{strings.Count(text[:offset], "\n"), len(utf16.Encode([]rune(text[lineStart:offset])))}
}

func offsetOf(text string, p Position) int {
	lines := strings.SplitAfterN(text, "\n", p.Line+2)
	if p.Line >= len(lines) {
		return len(text)
	}
	units := utf16.Encode([]rune(strings.TrimRight(lines[p.Line], "\r\n")))
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(units[:min(p.Character, len(units))])))
}
