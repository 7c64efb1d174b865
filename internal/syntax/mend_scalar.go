package syntax

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	colonMessage      = `an unquoted value cannot contain ": " or end in ":"; put it in quotes`
	afterQuoteMessage = "text follows the closing quote; put the whole value in one pair of quotes"
)

// token is a scalar, an alias or a flow collection, without its anchor and
// tag. Of a plain scalar it holds the first line, and of block text, whose
// style is always Literal, the header.
type token struct {
	Span
	style Style
}

func (m *mender) token(s *statement) (t token, f *fault) {
	start, end := s.value, s.value
	for char := byteAt(m.text, start); char == '&' || char == '!'; char = byteAt(m.text, start) {
		if end, f = m.property(start); f != nil {
			return t, f
		}
		start = skipBlanks(m.text, end)
	}
	if t.Span = (Span{end, end}); m.atLineEnd(start) || start > s.value && m.text[start] == ':' && isSeparatorAt(m.text, start+1) {
		return t, nil
	}
	t.Start = start
	switch m.text[start] {
	case '*':
		t.style = Alias
		t.End, f = m.property(start)
	case '"', '\'':
		t.style = DoubleQuoted
		m.sight(start, s, nil)
		t.End, f = m.quoted(start, m.ownerColumn(s))
	case '[', '{':
		t.style = Flow
		t.End, f = m.flow(start, s)
	case '|', '>':
		t.style, t.End = Literal, blockHeaderEnd(m.text, start)
	default:
		if !startsPlain(m.text, start, false) {
			return t, m.startFault(start)
		}
		m.sight(start, s, nil)
		t.End = plainEnd(m.text, start, false)
	}
	return t, f
}

// ownerColumn returns the column that the further lines of a value should exceed.
func (m *mender) ownerColumn(s *statement) int {
	if s.value == s.first && !m.awaits(s.column()) {
		return s.column()
	}
	return m.top().column
}

// property reads an anchor, an alias or a tag.
func (m *mender) property(start int) (end int, f *fault) {
	end = propertyEnd(m.text, start)
	if m.text[start] == '!' {
		if tag := m.text[start:end]; !strings.HasPrefix(tag, "!!") && strings.ContainsAny(tag[1:], "!\"#%\\^`|") {
			return end, m.startFault(start)
		}
		return end, nil
	}
	if end == start+1 || !isSeparatorAt(m.text, end) && strings.IndexByte("?:,]}%@`", m.text[end]) < 0 {
		return end, m.startFault(start)
	}
	m.references = append(m.references, Span{start, end})
	return end, nil
}

// startFault describes a character that cannot start a value.
func (m *mender) startFault(pos int) *fault {
	span := Span{pos, pos + 1}
	switch char := m.text[pos]; {
	case char == ']' || char == '}':
		return newFault(span, dropValue, strayMessage(char))
	case m.isDash(pos):
		return newFault(span, dropValue, `a list item must start a line of its own, outside brackets; put the value in quotes if "-" is text`)
	default:
		return newFault(span, dropValue, fmt.Sprintf(`an unquoted value cannot start with "%c"; put it in quotes`, char))
	}
}

// plainEnd returns where an unquoted scalar ends on its line.
func plainEnd(text string, start int, flow bool) int {
	end := start
	for i := start; i < len(text); i++ {
		switch char := text[i]; {
		case isBlank(char):
			if byteAt(text, i+1) == '#' {
				return end
			}
			continue
		case char == ':':
			if isSeparatorAt(text, i+1) || flow && isFlowIndicator(text[i+1]) {
				return end
			}
		case flow && isFlowIndicator(char), (char < ' ' || char >= 0xC2) && breakWidth(text, i) > 0:
			return end
		}
		end = i + 1
	}
	return end
}

// continuation reads the further lines of a plain scalar in block style.
func (m *mender) continuation(s *statement, t token) (next int, f *fault) {
	owner := m.top().column
	next = nextLine(m.text, t.End)
	for lines := 1; ; lines++ {
		below := m.nextContent(next)
		if !below.exists || below.column <= owner || strings.Contains(m.text[next:below.start], "#") {
			m.tabsFrom = owner + 1
			return next, nil
		}
		end := plainEnd(m.text, below.first, false)
		after := skipBlanks(m.text, end)
		if colon, isKey := m.colonAfter(token{Span: Span{end, end}}); isKey {
			above := m.text[t.Start:t.End]
			switch {
			case lines == 1 && (s.afterKey || m.isWholeValue(s, t, below)) && (!isProse(above) || !strings.Contains(m.text[below.first:end], " ")):
				return next, nil // the line is more likely to be indented too far
			case !s.afterKey && (!isProse(above) || owner < 0) && (lines == 1 || m.isDash(m.contentBelow(t.End).first)):
				return 0, m.bareFault(s, t)
			}
			return 0, newFault(Span{below.first, colon + 1}, dropValue, `this line continues the value above it, which cannot contain ": " or end in ":"; put the value in quotes, or change the indentation`)
		}
		for line := next; line < below.start; line = nextLine(m.text, line) {
			if tab := strings.IndexByte(m.text[line:lineEnd(m.text, line)], '\t'); tab >= 0 && tab <= owner {
				m.replaceTabs(line+tab, lineEnd(m.text, line))
			}
		}
		if next = m.endLine(after); byteAt(m.text, after) == '#' {
			return next, nil
		}
	}
}

// isProse tells the start of a sentence from a key that lacks its colon.
func isProse(line string) bool {
	words := strings.SplitN(line, " ", 3)
	return len(words) == 3 && missingSpace(line) == 0 && strings.IndexByte(`"'[{=`, byteAt(words[1], 0)) < 0
}

// blockText returns the end of the text of a | or > scalar, which starts at start.
func (m *mender) blockText(header token, start int) int {
	owner := m.top().column
	indent := 0
	if digit := strings.IndexAny(m.text[header.Start:header.End], "123456789"); digit >= 0 {
		indent = max(owner, 0) + int(m.text[header.Start+digit]-'0')
	} else {
		indent = m.detectIndent(header, start, max(owner+1, 1))
	}
	end := start
	for ; end < len(m.text); end = nextLine(m.text, end) {
		if column := countSpaces(m.text, end); column < indent && !isLineEnd(m.text, end+column) {
			break
		}
	}
	m.second.textTabs += strings.Count(m.text[start:end], "\t")
	if m.sees(Span{start, end}) {
		m.seen = sighting{found: true, blockText: true}
	}
	return end
}

func countSpaces(text string, start int) int {
	end := start
	for byteAt(text, end) == ' ' {
		end++
	}
	return end - start
}

// detectIndent returns the indentation of block text, which its first line sets.
func (m *mender) detectIndent(header token, start, least int) int {
	widest, line := Span{}, start
	column := countSpaces(m.text, line)
	for ; line < len(m.text) && isLineEnd(m.text, line+column); column = countSpaces(m.text, line) {
		if column > widest.End-widest.Start {
			widest = Span{line, line + column}
		}
		line = nextLine(m.text, line)
	}
	blank := widest.End - widest.Start
	switch char := byteAt(m.text, line+column); {
	case column < least || blank > column && char == '#':
		return max(least, blank)
	case blank > column:
		m.report(widest, "this blank line has more spaces than the first line of text below it; remove them")
		m.replace(start, line, strings.Repeat("\n", countBreaks(m.text[start:line])))
	case char == '\t' && column-least < 9:
		// Heat's second loader takes the tab for text, as yaml.v3 does once it is told the indentation.
		m.needSecondLoader(Span{line + column, line + column + 1}, tabInBlockMessage)
		m.replace(header.End, header.End, strconv.Itoa(column-least+1))
	}
	return column
}

// quoted reads a scalar in quotes. If it is followed by what cannot follow a
// value, and has run into a line at the owner's column, it was never closed.
func (m *mender) quoted(start, owner int) (end int, f *fault) {
	end, closed := quotedEnd(m.text, start)
	after := skipBlanks(m.text, end)
	followed := !m.atLineEnd(after) && strings.IndexByte(",]}", m.text[after]) < 0
	for line := nextLine(m.text[:end], start); closed && line < end; line = nextLine(m.text[:end], line) {
		first := skipBlanks(m.text, line)
		outside := first-line <= owner && !isLineEnd(m.text, first) || m.looksLikeKey(first) || first == end-1
		closed = !isDocumentMarker(m.text, line) && (!followed || !outside)
	}
	if !closed {
		return end, newFault(m.restOfLine(start), dropValue, "the quote that starts here is never closed")
	}
	m.second.textTabs += strings.Count(m.text[start:end], "\t")
	for i := start; m.text[start] == '"' && i < end; i++ {
		if m.text[i] != '\\' || breakWidth(m.text, i+1) > 0 {
			continue
		}
		r, after, ok := unescape(m.text, i)
		if !ok {
			return end, newFault(Span{i, after}, dropValue, `YAML has no such escape; write a backslash as \\, or use single quotes`)
		}
		if letter := m.text[i+1]; letter == '/' || letter|0x20 == 'u' && (r > 0xFFFF || r == 0xFFFD) {
			m.replace(i, after, fmt.Sprintf(`\U%08X`, r))
			if letter == 'u' && m.text[i+2]|0x20 == 'd' {
				m.needSecondLoader(Span{i, after}, surrogateMessage)
			}
		}
		i = after - 1
	}
	return end, nil
}

func (m *mender) looksLikeKey(pos int) bool {
	end := nameEnd(m.text, pos)
	return end > pos && byteAt(m.text, end) == ':' && isSeparatorAt(m.text, end+1)
}
