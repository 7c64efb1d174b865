package syntax

import (
	"slices"
	"strings"
	"sync"
)

// Reparse gives what [Parse] does. If the text differs from that of an earlier
// document within one entry of a block map, it parses only that entry, also a half-typed one.
func Reparse(earlier *Document, text string) *Document { return reparse(earlier, text, templateRules) }

// Edited reads another version of the text in the way that the document was read.
func (d *Document) Edited(text string) *Document {
	if d.IsPlainText() {
		return PlainText(text)
	}
	return reparse(d, text, d.rules)
}

func reparse(earlier *Document, text string, rules rules) *Document {
	if earlier != nil && earlier.lastSound != nil {
		earlier = earlier.lastSound
	}
	if !earlier.reusable() || len(text) > MaxPunctuation {
		return parse(text, rules)
	}
	d := spliceEntry(earlier, text)
	if d == nil {
		d = parse(text, rules)
	}
	if !d.reusable() {
		d.lastSound = earlier
	}
	return d
}

// reusable reports whether Reparse can start from the document, which may be nil.
func (d *Document) reusable() bool {
	return d != nil && d.rules == templateRules && !d.JSON && !d.outOfOrder && !d.needsSecondLoader && len(d.Errors)+len(d.Duplicates) == 0
}

// splice makes the tree of an edited text from that of the text before.
type splice struct {
	builder
	earlier *Document
	text    string
	body    Span
	// mended is the mender's view of the whole new text.
	mended func() *mender

	// holders lead from the root to the map that has the edited entry.
	holders []*Node
	editedEntry
	made Entry
	// shift is the growth of the text, and end is where the entry now ends.
	shift, end int
	// copies has a key for each node that an alias stands for.
	copies map[*Node]*Node
}

// editedEntry is an entry of the earlier document, and its lines there.
type editedEntry struct {
	stale Entry
	lines Span
}

// spliceEntry takes the innermost entry around the change that reads alone as it does in place. It returns nil if none does.
func spliceEntry(earlier *Document, text string) *Document {
	s := &splice{earlier: earlier, text: text, body: bodyOf(text, templateRules), shift: len(text) - len(earlier.Text), copies: map[*Node]*Node{}}
	s.mended = sync.OnceValue(func() *mender { return mend(text[s.body.Start:s.body.End], hints{}) })
	for _, target := range earlier.anchored {
		s.copies[target] = nil
	}
	// Once the attempts have read half as much as the whole, that is the better bet.
	budget := len(text)/2 + minSpliceBudget
	for depth, entry := range slices.Backward(s.locate(ChangedSpan(earlier.Text, text))) {
		s.holders, s.editedEntry = s.holders[:depth+1], entry
		if budget -= entry.lines.End - entry.lines.Start; budget < 0 {
			break
		}
		if d := s.try(); d != nil {
			return d
		}
	}
	return nil
}

const minSpliceBudget = 1024

func (s *splice) try() *Document {
	for target := range s.copies {
		if s.lines.Touches(target.Span.Start) {
			return nil
		}
	}
	lines := Span{s.lines.Start, min(s.lines.End+s.shift, s.body.End)}
	if lines.Start >= lines.End || firstInvalidByte(s.text[lines.Start:lines.End]) >= 0 || mayEndDocument(s.text[lines.Start:lines.End]) {
		return nil
	}
	part := readYAML(s.text, lines)
	isBroken := len(part.Errors) > 0
	if isBroken {
		part = s.readMended(lines)
	}
	if part == nil || !part.reusable() || part.anchored != nil || !part.Root.Is(Map) || part.Root.Style != Block || len(part.Root.Entries()) != 1 {
		return nil
	}
	s.made, s.end = part.Root.Entries()[0], part.Root.Span.End
	clashes := s.made.Name != s.stale.Name && s.holders[len(s.holders)-1].Entry(s.made.Name) != nil
	if clashes || s.made.Key.Kind != String || s.made.Key.Span.Start != s.stale.Key.Span.Start || len(s.holders)+height(s.made.Value) >= MaxDepth {
		return nil
	}
	s.doc = &Document{Text: s.text, anchored: make(map[*Node]*Node, len(s.earlier.anchored))}
	if s.doc.Root = s.copy(s.earlier.Root); isBroken {
		s.mended().noteFaults(s.doc, s.text, s.body.Start)
		s.doc.settleErrors()
	}
	return s.doc
}

// readMended reads some lines with the edits that the whole text needs. It returns nil unless these are all in them.
func (s *splice) readMended(lines Span) *Document {
	m, start := s.mended(), lines.Start-s.body.Start
	if len(m.errors) == 0 || len(m.second.needed) > 0 || start < 0 || byteAt(s.text, s.body.Start-1) == ' ' || len(findConflicts(s.text)) > 0 {
		return nil
	}
	edits := slices.Clone(m.edits)
	for i := range edits {
		e := &edits[i]
		if e.Span = (Span{e.Start - start, e.End - start}); e.Start < 0 || e.End > lines.End-lines.Start {
			return nil
		}
	}
	mended := newDraft(m.text[start:lines.End-s.body.Start], lines.Start, edits)
	root, refused := decode(mended.text)
	if refused != accepted || len(edits) == 0 {
		return nil
	}
	part, _ := convert(root, mended)
	return part
}

// stride is how many bytes are compared at once, which is many times faster than one by one.
const stride = 256

// CommonPrefix counts the bytes that two texts both start with.
func CommonPrefix(a, b string) int {
	n, most := 0, min(len(a), len(b))
	for n+stride <= most && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

// ChangedSpan returns the part of before that after does not start or end with.
func ChangedSpan(before, after string) Span {
	start, end, shift := CommonPrefix(before, after), len(before), len(after)-len(before)
	for min(end, end+shift)-stride >= start && before[end-stride:end] == after[end+shift-stride:end+shift] {
		end -= stride
	}
	for end > start && end+shift > start && before[end-1] == after[end-1+shift] {
		end--
	}
	return Span{start, end}
}

// locate lists, from the outermost, the entries whose lines hold the change, and to
// which only maps without an alias lead.
func (s *splice) locate(change Span) (around []editedEntry) {
	text := s.earlier.Text
	end := len(text)
	for n := s.earlier.Root; n.Is(Map) && n.Style == Block; n = around[len(around)-1].stale.Value {
		next, _ := slices.BinarySearchFunc(n.Entries(), change.Start, func(e Entry, offset int) int { return e.Key.Span.Start - offset })
		if _, aliased := s.copies[n]; aliased || next == 0 {
			break
		}
		entry := n.Entries()[next-1]
		start, plain := keyLine(text, entry.Key)
		if next < len(n.Entries()) && plain {
			end, plain = keyLine(text, n.Entries()[next].Key)
		}
		// The line break before the next key has to stay.
		if !plain || change.End >= end && end < len(text) {
			break
		}
		s.holders, around = append(s.holders, n), append(around, editedEntry{entry, Span{start, end}})
	}
	return around
}

// keyLine returns the start of a key's line, and whether only spaces stand before the key.
func keyLine(text string, key *Node) (start int, plain bool) {
	start = len(strings.TrimRight(text[:key.Span.Start], " "))
	// The client strips the first line's indentation.
	return start, !key.isOmitted() && (key.Span.Start == 0 || start > 0 && text[start-1] == '\n' && strings.TrimFunc(text[:start], IsPythonSpace) != "")
}

// mayEndDocument looks for "..." after any kind of line break.
func mayEndDocument(lines string) bool {
	for before := range strings.SplitSeq(lines, "...") {
		if before != "" && len(before) < len(lines) && (before[len(before)-1] < ' ' || before[len(before)-1] > '~') {
			return true
		}
	}
	return false
}

func height(n *Node) (levels int) {
	for i := range n.Len() {
		_, child := n.Child(i)
		levels = max(levels, height(child))
	}
	return levels + 1
}

// copy returns an earlier node at its new place. It shares no memory with the
// earlier document, which would otherwise never be freed.
func (s *splice) copy(old *Node) *Node {
	n := s.node(old.Kind, old.Style, old.Span)
	if old.Span.Start >= s.lines.End {
		n.Span = Span{old.Span.Start + s.shift, old.Span.End + s.shift}
	}
	if old.Style == Alias {
		span, target := n.Span, s.copies[s.earlier.anchored[old]]
		*n = *target
		n.Style, n.Span, s.doc.anchored[n] = Alias, span, target
		return n
	}
	n.Text, n.Hash = s.relocated(old.Text, n.Span), old.Hash
	switch old.Kind {
	case List:
		items := s.reserveItems(n, len(old.Items()))
		for i, item := range old.Items() {
			items[i] = s.copy(item)
		}
	case Map:
		s.copyEntries(n, old)
	}
	if _, aliased := s.copies[old]; aliased {
		s.copies[old] = n
	}
	return n
}

func (s *splice) copyEntries(n, old *Node) {
	s.reserve(n, len(old.Entries()))
	for i, entry := range old.Entries() {
		if entry.Key == s.stale.Key {
			entry = s.made
		} else {
			entry.Key, entry.Value = s.copy(entry.Key), s.copy(entry.Value)
			if entry.Name == entry.Key.Text { // the same letters, but in the new text
				entry.Name = entry.Key.Text
			}
		}
		if n.children.entries = append(n.children.entries, entry); n.children.index != nil {
			n.children.index[entry.Name] = i
		}
	}
	if old.Span.Start <= s.stale.Key.Span.Start && slices.Contains(s.holders, old) {
		if seal(n); old.Span.End > s.lines.End {
			n.Span.End += s.shift
		} else {
			n.Span.End = s.end
		}
	}
}

// relocated returns a scalar's value as a part of the new text, if it is written as it reads.
func (s *splice) relocated(value string, at Span) string {
	if value == "" {
		return ""
	}
	for start := at.Start; start <= at.Start+1 && start < len(s.doc.Text); start++ {
		if strings.HasPrefix(s.doc.Text[start:], value) {
			return s.doc.Text[start : start+len(value)]
		}
	}
	return value
}
