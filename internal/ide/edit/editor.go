package edit

import (
	"errors"
	"slices"
	"strings"

	"heat-ls/internal/syntax"
)

// ErrRefused says that a change cannot be made without changing something else
// too, as when an alias shares the text.
var ErrRefused = errors.New("the change would affect other parts of the file")

// Editor changes one document, step by step. It reads the result of each step
// back, and takes the step only if all else still means what it did. A copy of
// an Editor is independent of it.
type Editor struct {
	doc *syntax.Document
	// ThroughAliases lets Put and Remove change text that aliases repeat, for a
	// caller that checks the result itself.
	ThroughAliases bool
}

// NewEditor starts from a document.
func NewEditor(doc *syntax.Document) Editor { return Editor{doc: doc} }

// Doc returns the document with the changes so far.
func (e *Editor) Doc() *syntax.Document { return e.doc }

// Splice edits the text itself, which the user has in view: aliases see the change
// too. It must add no syntax error and no duplicate key.
func (e *Editor) Splice(edits ...Edit) error {
	return e.try(edits, func(*syntax.Document) bool { return true })
}

// Comment is Splice for edits that must leave all values as they are.
func (e *Editor) Comment(edits ...Edit) error {
	return e.try(edits, func(next *syntax.Document) bool { return sameOutside(e.doc.Root, next.Root, nil, nil) })
}

// Reword puts a string in place of a key, a scalar or a part of one, in the quotes
// that it has or needs. As with Splice, aliases see the change too.
func (e *Editor) Reword(place syntax.Place, text string) error {
	if place.Part == syntax.InScalar || place.Part == syntax.AtOffsets {
		return e.rewordPart(place, text)
	}
	node := Word(e.doc, place)
	if node == nil {
		return ErrRefused
	}
	return e.Splice(Edit{node.Span, LayoutOf(e.doc).Spell(text, node.Style, inFlow(e.doc, place.Path.Parent))})
}

func (e *Editor) rewordPart(place syntax.Place, text string) error {
	node, l := e.doc.Node(place.Path), LayoutOf(e.doc)
	if place.Part == syntax.AtOffsets {
		return e.Splice(Edit{place.Span, strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", l.LineEnd)})
	} else if !node.Is(syntax.String) || place.Span.End > len(node.Text) {
		return ErrRefused
	}
	whole := node.Text[:place.Span.Start] + text + node.Text[place.Span.End:]
	span := e.doc.Range(place)
	margin := l.Margin(span.End)
	indented := strings.ReplaceAll(text, "\n", l.LineEnd+margin)
	// A part that starts with a block's blank lines takes the indentation with it.
	for _, written := range []string{indented, margin + indented} {
		if e.try([]Edit{{span, written}}, func(next *syntax.Document) bool { return String(whole).matches(next.Node(place.Path)) }) == nil {
			return nil
		}
	}
	return e.Reword(syntax.Place{Path: place.Path}, whole)
}

// Word returns the key or the scalar that is written at a place, or nil.
func Word(doc *syntax.Document, place syntax.Place) *syntax.Node {
	node := doc.Node(place.Path)
	if entry := doc.Entry(place.Path); entry != nil && place.Part == syntax.OnKey {
		node = entry.Key
	}
	if place.Path == nil || node == nil || node.Kind >= syntax.List || node.Span.Start == node.Span.End {
		return nil
	}
	return node
}

// Shared reports whether an alias or a merge key makes the entry or item at a path
// stand at another path too.
func Shared(doc *syntax.Document, path *syntax.Path) bool {
	target, count := doc.Node(path), 0
	syntax.Walk(doc.Root, syntax.Place{}, func(v *syntax.Visit) bool {
		if v.Node == target || v.Node.Len() == 0 && doc.Anchored(v.Node) == doc.Anchored(target) {
			count++
		}
		return target != nil && count < 2
	})
	return count > 1
}

func (e *Editor) try(edits []Edit, intended func(next *syntax.Document) bool) error {
	text, err := Apply(e.doc.Text, edits)
	if err != nil || len(edits) == 0 {
		return ErrRefused
	}
	next := e.doc.Edited(text)
	if len(next.Errors) > len(e.doc.Errors) || len(next.Duplicates) > len(e.doc.Duplicates) || !intended(next) {
		return ErrRefused
	}
	e.doc = next
	return nil
}

// changesOnly reports whether another tree differs from the document only at a path.
func (e *Editor) changesOnly(next *syntax.Document, path *syntax.Path) bool {
	return sameOutside(e.doc.Root, next.Root, nil, path) || e.ThroughAliases && (Shared(e.doc, path) || Shared(e.doc, path.Parent))
}

// sameOutside reports whether two trees, which stand at path, differ only at
// changed. If that is nil they may not differ at all.
func sameOutside(a, b *syntax.Node, path, changed *syntax.Path) bool {
	switch {
	case changed != nil && path.Equal(changed):
		return true
	case a == nil || b == nil:
		return a == b
	case changed == nil || !changed.Within(path):
		return a.Hash == b.Hash
	}
	for i := range max(len(a.Items()), len(b.Items())) {
		if !sameOutside(itemOf(a, i), itemOf(b, i), path.Item(i), changed) {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Concat(a.Entries(), b.Entries()), func(entry syntax.Entry) bool {
		return !sameOutside(a.Get(entry.Name), b.Get(entry.Name), path.Key(entry.Name), changed)
	})
}

func itemOf(list *syntax.Node, i int) *syntax.Node {
	if i < len(list.Items()) {
		return list.Items()[i]
	}
	return nil
}

// inFlow reports whether the collection at a path is, or stands inside, brackets.
func inFlow(doc *syntax.Document, path *syntax.Path) bool {
	node := doc.Node(path)
	return node != nil && doc.Anchored(node).Style == syntax.Flow || path != nil && inFlow(doc, path.Parent)
}
