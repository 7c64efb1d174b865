package syntax

import "strings"

// bracket is a flow collection that is open.
type bracket struct {
	at    int
	state flowState
	// member is where the member being read starts, and last its last node.
	member   int
	last     Span
	explicit bool // the member starts with "?"
	// headed says that an anchor or a tag waits for its node.
	headed bool
}

type flowState uint8

const (
	beforeMember flowState = iota
	afterKey               // or after an item
	afterColon
	afterValue
)

// flow reads from an opening bracket through its closing one.
func (m *mender) flow(start int, s *statement) (end int, f *fault) {
	owner := m.ownerColumn(s)
	open := []bracket{{at: start}}
	// escaped is the innermost bracket when a line first left the value's indentation.
	escaped := -1
	for end = start + 1; len(open) > 0 && f == nil; {
		inner := open[len(open)-1].at
		pos, column := m.skipInFlow(end)
		if pos == len(m.text) || column == 0 && isDocumentMarker(m.text, pos) {
			f = m.unclosedFault(inner)
			break
		}
		if escaped < 0 && column >= 0 && column <= owner && !m.isCloser(pos) {
			escaped = inner
		}
		if end, open, f = m.flowToken(pos, open, s); f == nil && escaped < 0 && m.leaves(pos, end, owner) {
			escaped = open[len(open)-1].at
		}
	}
	switch {
	case f == nil, escaped < 0 && f.Cause == OverLimit:
	case escaped >= 0 && !m.closesWithin(start, owner):
		f = m.unclosedFault(escaped)
	case escaped < 0 && f.Span.Start > lineEnd(m.text, open[len(open)-1].at) && !m.closesWithin(start, owner):
		f = m.unclosedFault(open[len(open)-1].at)
	}
	return end, f
}

func (m *mender) unclosedFault(at int) *fault {
	return newFault(Span{at, at + 1}, dropValue, unclosedMessage(m.text[at]))
}

// leaves reports whether an unquoted scalar has run into a line at the owner's column.
func (m *mender) leaves(start, end, owner int) bool {
	if !startsPlain(m.text, start, true) {
		return false
	}
	for line := nextLine(m.text[:end], start); line < end; line = nextLine(m.text[:end], line) {
		if first := skipBlanks(m.text, line); first-line <= owner && !isLineEnd(m.text, first) {
			return true
		}
	}
	return false
}

// closesWithin reports whether the brackets from start on balance within the
// lines that are indented under the owner, or that close a bracket.
func (m *mender) closesWithin(start, owner int) bool {
	depth := 0
	for line := (content{exists: true, first: start}); line.exists; line = m.contentBelow(line.first) {
		if line.first > start && line.column <= owner && !m.isCloser(line.first) {
			break
		}
		for _, change := range jsonBrackets(m.text[:lineEnd(m.text, line.first)], line.first) {
			if depth += change; depth == 0 {
				return true
			}
		}
	}
	return false
}

// skipInFlow finds the next token. Its column is -1 unless it starts a line.
func (m *mender) skipInFlow(pos int) (next, column int) {
	column = -1
	for pos = skipBlanks(m.text, pos); pos < len(m.text) && m.atLineEnd(pos); {
		line := m.endLine(pos)
		pos = skipBlanks(m.text, line)
		column = pos - line
	}
	return pos, column
}

func (m *mender) flowToken(pos int, open []bracket, s *statement) (end int, _ []bracket, f *fault) {
	b, here := &open[len(open)-1], Span{pos, pos + 1}
	char := m.text[pos]
	if b.headed && strings.IndexByte(",:]}", char) >= 0 {
		b.headed = false
		b.state++
	}
	switch char {
	case ']', '}':
		if want := closerOf(m.text[b.at]); char != want {
			if pos > lineEnd(m.text, b.at) && len(open) > 1 {
				return pos, open, m.unclosedFault(b.at)
			}
			return pos, open, newFault(here, dropValue, mismatchMessage(want, char))
		}
		if open = open[:len(open)-1]; len(open) > 0 {
			open[len(open)-1].last.End = here.End
		}
	case ',':
		if b.state == beforeMember && !b.explicit {
			return pos, open, newFault(here, dropValue, "this comma has no value before it")
		}
		*b = bracket{at: b.at}
	case '?':
		if b.state != beforeMember || b.explicit || b.headed {
			return pos, open, m.startFault(pos)
		}
		if b.explicit = true; strings.IndexByte(",:]", byteAt(m.text, skipTrivia(m.text, here.End))) >= 0 {
			m.replace(here.End, here.End, ` !!null ""`) // yaml.v3 loses its way after an empty key in a list
		}
	case ':':
		if f = m.flowColon(b, pos); f != nil {
			return pos, open, f
		}
	default:
		return m.flowNode(pos, open, s)
	}
	return here.End, open, nil
}

func (m *mender) flowColon(b *bracket, pos int) *fault {
	wraps := lineEnd(m.text[:pos], b.member) < pos
	switch lastLine := lineEnd(m.text[:b.last.End], b.last.Start); {
	case b.state == beforeMember && !b.explicit, b.state == afterColon:
		return m.startFault(pos)
	case (b.state == afterValue || wraps && !b.explicit) && lastLine < b.last.End && startsPlain(m.text, b.last.Start, true):
		return m.commaFault(trimmed(m.text, b.last.Start, lastLine))
	case b.state == afterValue:
		return newFault(Span{max(b.last.Start, lineStart(m.text, pos)), pos + 1}, dropValue, colonMessage+", or add a missing comma")
	case wraps && !b.explicit:
		return newFault(Span{pos, pos + 1}, dropValue, "a key must be on one line with its colon")
	}
	if isFlowIndicator(byteAt(m.text, pos+1)) {
		m.replace(pos+1, pos+1, " ") // Heat's second loader does not need the space
		if b.last.End > b.last.Start && startsPlain(m.text, b.last.Start, true) {
			m.needSecondLoader(Span{pos, pos + 1}, tightColonMessage)
		}
	}
	b.state = afterColon
	return nil
}

func (m *mender) commaFault(value Span) *fault {
	value.Start = max(value.Start, skipBlanks(m.text, lineStart(m.text, value.End)))
	return newFault(value, dropValue, "a comma is missing after this value")
}

func (m *mender) flowNode(pos int, open []bracket, s *statement) (end int, _ []bracket, f *fault) {
	b, char := &open[len(open)-1], m.text[pos]
	if b.state == afterKey || b.state == afterValue {
		if last := m.text[b.last.End-1]; pos == b.last.End && (last == '"' || last == '\'') {
			return pos, open, newFault(Span{pos, max(plainEnd(m.text, pos, true), pos+1)}, dropValue, afterQuoteMessage)
		}
		if pos == b.last.End && startsPlain(m.text, b.last.Start, true) {
			return pos, open, newFault(Span{pos, pos + 1}, dropValue, "inside brackets, a value that contains a bracket needs quotes")
		}
		return pos, open, m.commaFault(b.last)
	}
	if b.state == beforeMember && !b.headed {
		b.member = pos
	}
	end = pos + 1
	switch {
	case char == '&' || char == '!' || char == '*':
		end, f = m.property(pos)
	case char == '"' || char == '\'':
		m.sight(pos, s, open)
		end, f = m.quoted(pos, m.ownerColumn(s))
	case char == '[' || char == '{':
		if len(m.levels)+len(open) > MaxDepth {
			f = &fault{Error: Error{Span: Span{pos, end}, Message: depthMessage, Cause: OverLimit}}
		}
	case startsPlain(m.text, pos, true):
		m.sight(pos, s, open)
		end = m.flowPlain(pos)
	default:
		f = m.startFault(pos)
	}
	b.last = Span{pos, end}
	if b.headed = char == '&' || char == '!'; !b.headed {
		b.state++
	}
	if char == '[' || char == '{' {
		open = append(open, bracket{at: pos})
	}
	return end, open, f
}

// flowPlain reads an unquoted scalar, which may go on over several lines.
func (m *mender) flowPlain(start int) (end int) {
	for {
		end = plainEnd(m.text, start, true)
		for i := start; i < end; i++ {
			if m.text[i] == '?' {
				m.replace(i, i+1, maskedQuestionMark)
				m.second.questionMark = true
			}
		}
		if start = skipBlanks(m.text, end); !isLineEnd(m.text, start) {
			return end
		}
		line := start
		for start < len(m.text) && isLineEnd(m.text, start) {
			line = nextLine(m.text, start)
			start = skipBlanks(m.text, line)
			if tab := strings.IndexByte(m.text[line:start], '\t'); tab >= 0 && tab <= m.top().column {
				m.replaceTabs(line+tab, start)
			}
		}
		if m.atLineEnd(start) || isDocumentMarker(m.text, line) || plainEnd(m.text, start, true) == start {
			return end
		}
	}
}
