package syntax

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// jsonCollection is a map or list that is being read.
type jsonCollection struct {
	*Node
	closer byte
	indent int // of the line that opens it
	// last is the last member or comma that was read, at first the bracket.
	last      Span
	wantComma bool
}

func (r *jsonReader) collection() *Node {
	opener := Span{r.pos, r.pos + 1}
	c := jsonCollection{Node: r.node(List, Flow, opener), closer: closerOf(r.text[r.pos]), indent: r.indent, last: opener}
	if c.closer == '}' {
		c.Kind = Map
	}
	firstItem, firstEntry := len(r.openItems), len(r.openEntries)
	for r.pos++; r.nextMember(&c); c.wantComma = true {
		if c.Kind == Map {
			r.entry(&c)
			continue
		}
		r.enter(Step{Index: len(r.openItems) - firstItem})
		item := r.value()
		r.leave()
		r.openItems, c.last = append(r.openItems, item), item.Span
	}
	c.Span.End = c.last.End
	if c.Kind == List {
		copy(r.reserveItems(c.Node, len(r.openItems)-firstItem), r.openItems[firstItem:])
	} else {
		r.reserve(c.Node, len(r.openEntries)-firstEntry)
		for _, entry := range r.openEntries[firstEntry:] {
			r.putOwn(c.Node, entry)
		}
	}
	r.openItems, r.openEntries = r.openItems[:firstItem], r.openEntries[:firstEntry]
	return seal(c.Node)
}

// nextMember reads punctuation up to a member, or through the end of c.
func (r *jsonReader) nextMember(c *jsonCollection) bool {
	for {
		r.skipSpace()
		char, here := byteAt(r.text, r.pos), Span{r.pos, r.pos + 1}
		switch {
		case r.pos == len(r.text) || r.hasLeft(c):
			r.unclosed--
			c.Partial = true
			r.fail(Span{c.Span.Start, c.Span.Start + 1}, unclosedMessage(r.text[c.Span.Start]))
			return false
		case char == ',':
			if r.pos++; !c.wantComma {
				r.fail(here, "this comma has no value before it")
			}
			c.last, c.wantComma = here, false
		case char != '}' && char != ']':
			if c.wantComma {
				r.fail(Span{runeStart(r.text, c.last.End-1), c.last.End}, "a comma is missing after this value")
			}
			return r.pos < len(r.text)
		case r.isStray(c):
			r.pos++
			r.unclosed++
			c.Partial = true
			r.fail(here, strayMessage(char))
		default:
			if r.pos++; char != c.closer {
				r.fail(here, mismatchMessage(c.closer, char))
			} else if !c.wantComma && c.last.Start > c.Span.Start {
				r.fail(c.last, fmt.Sprintf(`JSON does not allow a comma before "%c"`, char))
			}
			c.last = here
			return false
		}
	}
}

func unclosedMessage(opener byte) string {
	return fmt.Sprintf(`this "%c" is never closed; add "%c"`, opener, closerOf(opener))
}

func strayMessage(closer byte) string {
	return fmt.Sprintf(`this "%c" has no opening bracket`, closer)
}

func mismatchMessage(want, got byte) string {
	return fmt.Sprintf(`expected "%c" here, not "%c"`, want, got)
}

// hasLeft reports whether the next token belongs to a collection around c,
// whose own closing bracket is then missing.
func (r *jsonReader) hasLeft(c *jsonCollection) bool {
	if r.unclosed <= 0 || len(r.trail) == 0 {
		return false
	}
	char, first := r.text[r.pos], r.pos == r.lineFirst
	if char == '}' || char == ']' {
		return char != c.closer || first && r.indent < c.indent
	}
	return first && r.indent <= c.indent
}

// isStray reports whether the closing bracket at pos is one too many.
func (r *jsonReader) isStray(c *jsonCollection) bool {
	if r.unclosed >= 0 {
		return false
	}
	if r.text[r.pos] != c.closer || r.pos == r.lineFirst && r.indent > c.indent {
		return true
	}
	// A collection of several lines goes on if the next line is still indented.
	after := skipBlanks(r.text, r.pos+1)
	if byteAt(r.text, after) == ',' {
		after = skipBlanks(r.text, after+1)
	}
	if c.Span.Start >= r.lineFirst || !isLineEnd(r.text, after) {
		return false
	}
	next := skipSpace(r.text, after)
	return next < len(r.text) && next-lineStart(r.text, next) > c.indent
}

func (r *jsonReader) entry(c *jsonCollection) {
	key := r.key()
	c.last = key.Span
	r.skipSpace()
	if byteAt(r.text, r.pos) == ':' {
		r.pos++
		c.last.End = r.pos
		r.skipSpace()
	} else {
		r.fail(key.Span, `expected ":" and a value after this key`)
		if r.pos == r.lineFirst || !r.atValue(c) {
			c.Partial = true
			return
		}
	}
	var value *Node
	if r.atValue(c) {
		r.enter(Step{Key: key.Text, Index: -1})
		value = r.value()
		r.leave()
	} else {
		value = brokenNode(Span{c.last.End, c.last.End})
		r.fail(c.last, "this key has no value")
	}
	c.last.End = value.Span.End
	if key.Kind != String {
		c.Partial = true
		return
	}
	r.openEntries = append(r.openEntries, Entry{Name: key.Text, Key: key, Value: value})
}

// key is Broken unless it is a string.
func (r *jsonReader) key() *Node {
	start := r.pos
	switch r.text[start] {
	case '"':
		return r.string()
	case '{', '[':
		r.skipCollection()
	default:
		r.pos = jsonWordEnd(r.text, start)
	}
	span := Span{start, r.pos}
	r.fail(Span{start, lineEnd(r.text[:r.pos], runeEnd(r.text, start))}, "a JSON key must be in double quotes")
	return brokenNode(span)
}

// atValue tells a value from punctuation and from the key on the next line.
func (r *jsonReader) atValue(c *jsonCollection) bool {
	switch byteAt(r.text, r.pos) {
	case ',', '}', ']':
		return false
	case '"':
		if r.pos == r.lineFirst && r.pos > c.last.End {
			end, _ := jsonStringEnd(r.text, r.pos)
			return byteAt(r.text, skipBlanks(r.text, end)) != ':'
		}
	}
	return r.pos < len(r.text)
}

// skipCollection moves past the collection at pos, or, if it is never closed,
// to the end of its line.
func (r *jsonReader) skipCollection() {
	depth, end := 0, len(r.text)
	for at, change := range jsonBrackets(r.text, r.pos) {
		if r.unclosed > 0 && lineEnd(r.text[:at], r.pos) < at {
			break
		}
		if r.pos, depth = at+1, depth+change; depth == 0 {
			return
		}
	}
	if r.unclosed > 0 {
		end = lineEnd(r.text, r.pos)
	}
	r.pos = end
	r.unclosed -= depth
}

func countUnclosed(text string) int {
	count := 0
	for _, change := range jsonBrackets(text, 0) {
		count += change
	}
	return count
}

// jsonBrackets yields each bracket outside strings, with 1 if it opens and -1
// if it closes.
func jsonBrackets(text string, start int) iter.Seq2[int, int] {
	return func(yield func(offset, change int) bool) {
		for i, more := start, true; more && i < len(text); i++ {
			switch text[i] {
			case '"':
				end, _ := jsonStringEnd(text, i)
				i = end - 1
			case '{', '[':
				more = yield(i, 1)
			case '}', ']':
				more = yield(i, -1)
			}
		}
	}
}

// UnclosedJSON returns the brackets that a JSON document lacks, of those that are
// opened on the line which ends at offset.
func (d *Document) UnclosedJSON(offset int) string {
	if !d.JSON || len(d.Errors) == 0 || strings.TrimSpace(d.Text[offset:lineEnd(d.Text, offset)]) != "" {
		return ""
	}
	closers := jsonClosers(d.Text[:offset], lineStart(d.Text, offset))
	return closers[:max(0, min(countUnclosed(d.Text), len(closers)))]
}

// jsonClosers returns what would close the brackets that the text leaves open, from start on.
func jsonClosers(text string, start int) string {
	var closers []byte
	for at, change := range jsonBrackets(text, start) {
		if change > 0 {
			closers = append(closers, closerOf(text[at]))
		} else if len(closers) > 0 {
			closers = closers[:len(closers)-1]
		}
	}
	slices.Reverse(closers)
	return string(closers)
}
