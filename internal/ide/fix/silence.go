package fix

import (
	"fmt"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// ignoreComment starts the comment that silences rules for one node.
const ignoreComment = "heat-ls: ignore["

// silences offers comments that hide a warning or a hint.
func (s subject) silences() []proposal {
	doc := s.file.Snapshot.Discovery().Doc(s.file.Path)
	if s.Severity == diag.Error || s.Code == diag.BadIgnore || doc.Root == nil && !doc.IsPlainText() {
		return nil
	}
	comment := func(step func(*edit.Editor) error) func(*change) {
		return func(c *change) { c.In(s.file.Path, step) }
	}
	if doc.IsPlainText() { // anywhere but at the end, a comment might land in a here-document
		last := doc.Lines().Line(doc.Lines().Count() - 1)
		text := fmt.Sprintf("# heat-ls: ignore-file[%s]\n", s.Code)
		if last.Start < last.End {
			text = "\n" + text
		}
		return []proposal{{title: fmt.Sprintf("Silence %s in this file", s.Code), kind: Silence, make: comment(func(e *edit.Editor) error {
			return e.Reword(syntax.Place{Part: syntax.AtOffsets, Span: syntax.Span{Start: last.End, End: last.End}}, text)
		})}}
	}
	return []proposal{
		{title: fmt.Sprintf("Silence %s here", s.Code), kind: Silence, make: comment(s.silenceHere)},
		{title: fmt.Sprintf("Silence %s in this file", s.Code), kind: Silence, make: comment(func(e *edit.Editor) error {
			return e.CommentAbove(doc.Root.Span.Start, fmt.Sprintf("heat-ls: ignore-file[%s]", s.Code))
		})},
	}
}

func (s subject) silenceHere(e *edit.Editor) error {
	doc, offset := s.file.Doc, s.Span.Start
	// No comment can stand inside a scalar of several lines.
	if path, onKey := doc.At(offset); !onKey && edit.Word(doc, syntax.Place{Path: path}) != nil {
		offset = doc.Node(path).Span.Start
	}
	line := doc.Lines().Number(offset)
	if first := doc.Lines().Number(doc.Root.Span.Start); line <= first && !edit.IsJSON(doc) { // above, it would cover the file
		return e.Comment(edit.Insertion(doc.Lines().Line(line).End, fmt.Sprintf(" # %s%s]", ignoreComment, s.Code)))
	}
	above := doc.Lines().Line(line - 1)
	if text := doc.Source(above); strings.HasPrefix(strings.TrimSpace(text), "# "+ignoreComment) && strings.Contains(text, "]") {
		return e.Comment(edit.Insertion(above.Start+strings.Index(text, "]"), ", "+string(s.Code)))
	}
	return e.CommentAbove(offset, fmt.Sprintf("%s%s]", ignoreComment, s.Code))
}
