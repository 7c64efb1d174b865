package complete

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// slot is the word at the cursor and the text around it.
type slot struct {
	syntax.Cursor
	layout               edit.Layout
	snippets, flushLists bool
	// span is the word with its quotes, and quote the opening one.
	span  syntax.Span
	quote string
	// node is the word in the repaired tree.
	node *syntax.Node
	// hasValue says that the word is a key with a colon, or with lines below it.
	hasValue bool
	// closing ends the brackets that are open, or is the comma before the next entry.
	closing string
	comma   []edit.Edit
}

// slotAt fails where a word would land nowhere, or in the middle of something else.
func slotAt(doc *syntax.Document, offset int, snippets bool) (*slot, bool) {
	s := &slot{Cursor: doc.Cursor(offset), snippets: snippets}
	// JSON may lack a comma, which is supplied. In YAML a new error means a wrong indentation.
	if s.Doc == nil || !doc.JSON && len(doc.Errors) == 0 && len(s.Doc.Errors) > 0 {
		return nil, false
	}
	s.span, s.closing = s.Word, s.Unclosed
	if s.Quoted {
		s.span.Start--
		s.quote = doc.Text[s.span.Start:s.Word.Start]
		var open bool
		if s.closing, open = strings.CutPrefix(s.closing, s.quote); !open {
			s.span.End++
		}
	} else if s.isPunctuation(doc.Source(s.Word)) {
		return nil, false
	}
	s.closeJSON(doc, offset)
	s.layout = edit.LayoutOf(s.Doc)
	s.flushLists = hasFlushLists(s.Doc.Root, s.layout)
	s.findNode()
	if s.node == nil || followsMarkup(doc, s.span.Start) || s.node.Style == syntax.Literal || s.node.Style == syntax.Folded || spansLines(s.Doc, s.node.Span) {
		return nil, false
	}
	return s, !s.Flow || s.findCommas(doc)
}

// isPunctuation recognises what only looks like a word because a letter could be
// typed before it, or after a key's colon.
func (s *slot) isPunctuation(word string) bool {
	return word != "" && strings.ContainsAny(word[:1], " \t#-?:,[]{}&*!|>'\"") ||
		s.OnKey && s.Flow && strings.HasSuffix(word, ":") && !strings.HasSuffix(word, "::")
}

var markup = regexp.MustCompile(`(^|[\s\[{,])(\?|[!&][\w!-]*)\s+$`)

// followsMarkup recognises a tag, an anchor or the mark of an explicit key, after
// which an entry or a call may not be able to stand.
func followsMarkup(doc *syntax.Document, offset int) bool {
	return !doc.JSON && markup.MatchString(doc.Text[doc.Lines().Around(offset).Start:offset])
}

// closeJSON ends the brackets that the word's line leaves open, lest the lines
// below be read as part of them.
func (s *slot) closeJSON(doc *syntax.Document, offset int) {
	closers := doc.UnclosedJSON(s.span.End)
	if closers == "" {
		return
	}
	closed := syntax.Parse(doc.Text[:s.span.End] + s.Unclosed + closers + doc.Text[s.span.End:]).Cursor(offset)
	if closed.Doc != nil {
		s.Cursor, s.closing = closed, closers
	}
}

func (s *slot) findNode() {
	s.node = s.Doc.Node(s.Path)
	if !s.OnKey {
		return
	}
	entries := s.node.Entries()
	s.node = nil
	if i := slices.IndexFunc(entries, func(e syntax.Entry) bool { return e.Key.Span.Touches(s.Word.Start) }); i >= 0 {
		s.node, s.hasValue = entries[i].Key, s.HasColon || !s.Flow && entries[i].Value.Kind != syntax.Null
	}
}

func spansLines(doc *syntax.Document, span syntax.Span) bool {
	return strings.ContainsAny(doc.Source(span), "\r\n")
}

// findCommas supplies those that a new word lacks, and fails if it touches its neighbour.
func (s *slot) findCommas(doc *syntax.Document) bool {
	before, after := edit.SkipBack(doc, s.span.Start), doc.Skip(s.span.End)
	if before > 0 && !strings.ContainsAny(doc.Text[before-1:before], "[{,:") {
		if before == s.span.Start {
			return false
		}
		s.comma = []edit.Edit{{Span: syntax.Span{Start: before, End: before}, Text: ","}}
	}
	if (s.closing == "" || doc.JSON) && !s.HasColon && after < len(doc.Text) && !strings.ContainsAny(doc.Text[after:after+1], "]},") {
		s.closing += ","
		// In sound text, a value that is followed by another has taken that one's place.
		return s.OnKey || len(doc.Errors) > 0 || s.Path != nil && s.Path.IsIndex()
	}
	return true
}

// mayBeData reports whether the word stands where a plain value is usual: after a key, or in a list.
func (s *slot) mayBeData() bool {
	return !s.OnKey && (!s.MayBeKey || s.Path != nil && s.Path.IsIndex())
}

// others lists the keys of a map, or the items of a list, but for the word itself.
func (s *slot) others(collection *syntax.Node) map[string]bool {
	others := map[string]bool{}
	if collection == nil {
		return others
	}
	for _, entry := range collection.Entries() {
		if entry.Key != s.node {
			others[entry.Name] = true
		}
	}
	for _, item := range collection.Items() {
		if item != s.node {
			others[item.Text] = true
		}
	}
	return others
}
