package syntax

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/wording"
)

// outline is the block collections that are open, below a root at column -1.
type outline struct {
	levels []level
	// pending says that the last key or dash has no value yet.
	pending bool
}

type level struct {
	column int
	list   bool
	// explicit says that the last key was written with "?".
	explicit bool
	// hasBareItem says that an item of a list was a scalar or in brackets.
	hasBareItem bool
	members     int
	// line is where the first member's line starts, or -1 if it follows a dash.
	line int
}

func (o *outline) top() *level { return &o.levels[len(o.levels)-1] }

func (o *outline) reset(to outline) {
	o.levels, o.pending = append(o.levels[:0], to.levels...), to.pending
}

// awaits reports whether a value can start at a column.
func (o *outline) awaits(column int) bool { return o.pending && column > o.top().column }

func (o *outline) hasLevel(column int) bool {
	return slices.ContainsFunc(o.levels, func(l level) bool { return l.column == column })
}

func (o *outline) hasList(column int) bool {
	return slices.ContainsFunc(o.levels, func(l level) bool { return l.column == column && l.list })
}

// fits reports whether a line can start at a column.
func (o *outline) fits(column int) bool { return o.awaits(column) || o.hasLevel(column) }

type statement struct {
	start, first int // of the line, and of its first token
	// value is where the text after the last dash or key starts.
	value    int
	afterKey bool
}

func (s *statement) column() int { return s.first - s.start }

// maxKeyLength is how far YAML looks for the colon of a key, in characters.
const maxKeyLength = 1024

func (m *mender) statement(s *statement) int {
	previous, previousLine := m.before, m.lastLine
	m.before, m.spare = m.spare, previous
	m.before.reset(m.outline)
	next, f := m.members(s)
	if f == nil {
		for i, offset := range m.refused {
			if offset < s.start || offset >= next && next < len(m.text) {
				continue
			}
			if f = m.unexplained(offset); m.giveUp && i == len(m.refused)-1 {
				m.record(f.Error)
				return m.dropRest(s.start)
			}
			if offset < s.value {
				f.remedy = dropLine
			}
		}
	}
	if f == nil {
		m.lastLine = s.start
		return next
	}
	// A fault below the first line shows that the line starts a value, not a key.
	isValue := s.value > s.first || len(m.levels) > 1 && m.awaits(s.column()) && f.Span.Start > lineEnd(m.text, s.first)
	if f.remedy == dropValue && isValue {
		m.lastLine = -1
		return m.dropValue(s, f)
	}
	m.reset(m.before)
	m.lastLine = -1
	if m.blameEarlier(s, f, previous, previousLine) {
		return s.start
	}
	return m.repair(s, f)
}

// members reads the dashes, key and value of a statement.
func (m *mender) members(s *statement) (next int, f *fault) {
	for strings.IndexByte("-?:", m.text[s.value]) >= 0 && isSeparatorAt(m.text, s.value+1) {
		indicator := Span{s.value, s.value + 1}
		if f = m.enter(s, indicator, m.text[s.value]); f != nil {
			return 0, f
		}
		s.value = skipBlanks(m.text, indicator.End)
		if strings.Contains(m.text[indicator.End:s.value], "\t") {
			m.replaceTabs(indicator.End, s.value)
		}
		if m.atLineEnd(s.value) {
			return m.endLine(s.value), nil
		}
	}
	column := s.value - s.start
	t, f := m.token(s)
	if f != nil {
		return 0, f
	}
	if colon, ok := m.colonAfter(t); ok {
		if f = m.checkKey(s, t, colon); f != nil {
			return 0, f
		}
		if f = m.enter(s, Span{s.value, max(t.End, s.value+1)}, 0); f != nil {
			return 0, f
		}
		if s.value, s.afterKey = skipBlanks(m.text, colon+1), true; m.atLineEnd(s.value) {
			return m.endLine(s.value), nil
		}
		if t, f = m.token(s); f != nil {
			return 0, f
		}
	} else if !m.awaits(column) && (t.style != Literal || !m.pending || column != m.top().column) {
		return 0, m.bareFault(s, t)
	}
	return m.value(s, t)
}

func (m *mender) colonAfter(t token) (colon int, ok bool) {
	colon = skipBlanks(m.text, t.End)
	return colon, t.style != Literal && byteAt(m.text, colon) == ':' && isSeparatorAt(m.text, colon+1)
}

func (m *mender) checkKey(s *statement, t token, colon int) *fault {
	if lineEnd(m.text[:colon], s.value) < colon {
		return newFault(Span{colon, colon + 1}, dropValue, "a key must be on one line with its colon")
	}
	if colon-s.value > maxKeyLength && len([]rune(m.text[s.value:colon])) > maxKeyLength {
		return newFault(t.Span, dropLine, fmt.Sprintf("a YAML key can have at most %d characters", maxKeyLength))
	}
	return nil
}

// enter starts a member of a block collection. The indicator is 0 for a plain key.
func (m *mender) enter(s *statement, span Span, indicator byte) *fault {
	column, list := span.Start-s.start, indicator == '-'
	depth := len(m.levels) - 1
	for m.levels[depth].column > column {
		depth--
	}
	opens := m.awaits(column) || m.pending && list && column == m.top().column && !m.top().list
	if !opens && !list && m.levels[depth].list && m.levels[depth-1].column == column {
		depth-- // a list may stand at the column of its map
	}
	switch home := m.levels[depth]; {
	case indicator == ':' && (opens || !home.explicit):
		return newFault(span, dropLine, "this colon has no key before it")
	case opens && depth >= MaxDepth:
		return &fault{Error: Error{Span: span, Message: depthMessage, Cause: OverLimit}}
	case opens:
		line := -1
		if span.Start == s.first {
			if line = s.start; depth > 0 && column-home.column < len(m.steps) {
				m.steps[column-home.column]++
			}
		}
		m.levels = append(m.levels, level{column: column, list: list, line: line})
	case home.column != column:
		return m.indentFault(span, column)
	case list && !home.list:
		return newFault(span, dropLine, "a list item cannot stand among the keys of a map")
	case !list && home.list:
		return newFault(span, dropLine, `a key cannot stand among the items of a list; start it with "- " or change its indentation`)
	default:
		m.levels = m.levels[:depth+1]
	}
	m.top().members++
	m.top().explicit = indicator == '?'
	m.pending, m.afterBlockText = true, false
	return nil
}

func (m *mender) indentFault(span Span, column int) *fault {
	switch {
	case column > m.top().column && m.afterBlockText:
		return newFault(span, dropDeeper, "this line is indented less than the text above it, and more than the key of that text")
	case column > m.top().column && len(m.levels) > 1:
		return newFault(span, dropDeeper, fmt.Sprintf("this line is indented too far: by %s, but the entry above it, at %d, already has a value",
			wording.Count(column, "space"), m.top().column))
	case column > m.top().column:
		return newFault(span, dropDeeper, "the document's value has ended, but more text follows")
	}
	deeper := slices.IndexFunc(m.levels, func(l level) bool { return l.column > column })
	allowed := fmt.Sprint(m.levels[deeper].column)
	if deeper > 1 {
		allowed = fmt.Sprintf("%d or %s", m.levels[deeper-1].column, allowed)
	}
	return newFault(span, dropMisplaced, fmt.Sprintf("this line is indented by %s, which lines up with nothing above it; use %s", wording.Count(column, "space"), allowed))
}

// bareFault describes a value that stands where a key or a dash belongs.
func (m *mender) bareFault(s *statement, t token) *fault {
	span := trimmed(m.text, s.value, max(min(t.End, lineEnd(m.text, s.value)), s.value+1))
	column, word := s.value-s.start, m.text[span.Start:span.End]
	if m.sees(span) {
		m.seen.lacksColon = true
	}
	switch {
	case !m.fits(column):
		return m.indentFault(span, column)
	case t.style == Plain && len(word) > 1 && word[0] == '-':
		return newFault(span, dropLine, "a list item needs a space after its dash")
	case m.hasList(column) && !strings.Contains(word, ":"):
		return newFault(span, dropLine, `expected "- " before this item, or ":" after a key`)
	case t.style == Plain && missingSpace(word) > 0:
		return newFault(span, completeKey, "a key needs a space after its colon")
	case t.style == Flow || t.style == Literal || t.style == Alias || strings.ContainsAny(word, " \t"):
		return newFault(span, dropLine, `expected "key: value" here`)
	}
	return newFault(span, completeKey, `expected ":" after this key`)
}

// missingSpace returns the index after the colon in "key:value", or 0.
func missingSpace(word string) int {
	colon := strings.IndexAny(word, ": \t")
	if colon <= 0 || word[colon] != ':' || byteAt(word, colon+1) == ':' || byteAt(word, colon+1) == '/' {
		return 0
	}
	return colon + 1
}

// value reads the rest of a statement whose value starts with t.
func (m *mender) value(s *statement, t token) (next int, f *fault) {
	after := skipBlanks(m.text, t.End)
	switch {
	case !m.atLineEnd(after):
		return 0, m.trailingFault(t, after)
	case t.Start == t.End: // only an anchor or a tag
		return m.endLine(after), nil
	case t.style == Literal:
		next = m.blockText(t, m.endLine(after))
	case t.style == Plain && isLineEnd(m.text, after):
		if next, f = m.continuation(s, t); f != nil {
			return 0, f
		}
	default:
		next = m.endLine(after)
	}
	if below := m.nextContent(next); !s.afterKey && t.style != Literal && below.exists && below.column >= s.value-s.start && !m.isWholeValue(s, t, below) {
		return 0, m.bareFault(s, t)
	}
	m.top().hasBareItem = m.top().list
	m.pending, m.afterBlockText = false, t.style == Literal
	return next, nil
}

// isWholeValue tells a value that is followed by a line indented too far from a key that lacks its colon.
func (m *mender) isWholeValue(s *statement, t token, below content) bool {
	owner := m.top()
	switch isItem := owner.list && s.value > s.first; {
	case owner.column < 0:
		return false
	case t.style == Flow || t.style == Alias:
		return isItem || below.column > s.column() || m.siblingOf(below).column != below.column
	default:
		return isItem && (owner.hasBareItem || t.style == Plain && !m.mayBeKey(t))
	}
}

// mayBeKey is false of addresses, paths and numbers.
func (m *mender) mayBeKey(t token) bool {
	word, _, _ := strings.Cut(m.text[t.Start:t.End], " ")
	return missingSpace(word) > 0 || !IsDigit(byteAt(word, 0)) && !strings.Contains(word, "/")
}

// siblingOf returns the next line that is indented no further than line.
func (m *mender) siblingOf(line content) content {
	next := m.contentBelow(line.first)
	for next.column > line.column {
		next = m.contentBelow(next.first)
	}
	return next
}

// trailingFault describes text at pos, after the end of a value.
func (m *mender) trailingFault(t token, pos int) *fault {
	_, isColon := m.colonAfter(t)
	switch char := m.text[pos]; {
	case isColon && t.style == Plain && t.Start < t.End:
		return newFault(Span{t.Start, pos + 1}, dropValue, colonMessage)
	case isColon:
		return newFault(Span{pos, pos + 1}, dropValue, "a second key cannot start on the line of the first; move it to a line of its own")
	case t.style == SingleQuoted || t.style == DoubleQuoted:
		return newFault(m.restOfLine(pos), dropValue, afterQuoteMessage)
	case t.style == Literal:
		return newFault(m.restOfLine(t.Start), dropValue, fmt.Sprintf(`the text of a "%c" block starts on the next line; put the value in quotes if "%[1]c" is part of it`, m.text[t.Start]))
	case t.style == Alias:
		return m.startFault(t.Start)
	case char == ']' || char == '}':
		return newFault(Span{pos, pos + 1}, dropValue, strayMessage(char))
	}
	return newFault(m.restOfLine(pos), dropValue, "text follows the closing bracket; put the whole value in quotes if it is text")
}

// content is the first token of a line that is neither blank nor a comment.
type content struct {
	exists               bool
	start, first, column int
}

// nextContent looks from the start of a line on. A document marker ends the search.
func (m *mender) nextContent(start int) content {
	for start < len(m.text) && !isDocumentMarker(m.text, start) {
		first := skipBlanks(m.text, start)
		if !m.atLineEnd(first) {
			column := first - start
			if tab := strings.IndexByte(m.text[start:first], '\t'); tab >= 0 {
				column = tab
			}
			return content{exists: true, start: start, first: first, column: column}
		}
		start = nextLine(m.text, first)
	}
	return content{start: start, first: start, column: -1}
}

func (m *mender) contentBelow(pos int) content { return m.nextContent(nextLine(m.text, pos)) }

func (m *mender) isDash(pos int) bool {
	return byteAt(m.text, pos) == '-' && isSeparatorAt(m.text, pos+1)
}
