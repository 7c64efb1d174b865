package syntax

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/wording"
)

// This file decides whom to blame for a fault and what to leave out. It never
// moves a line: a guess at where text belongs could raise false errors later.

// dropValue keeps the key or dash, and puts a stand-in for all that follows it.
func (m *mender) dropValue(s *statement, f *fault) int {
	m.faults++
	m.record(f.Error)
	m.breakValue(s.value, "")
	return nextLine(m.text, m.edits[len(m.edits)-1].End)
}

func (m *mender) breakValue(start int, lead string) {
	owner := *m.top()
	end := lineEnd(m.text, start)
	for below := m.contentBelow(end); below.exists; below = m.contentBelow(end) {
		char := m.text[below.first]
		if below.column <= owner.column && below.column == below.first-below.start && char != ']' && char != '}' &&
			(owner.list || below.column < owner.column || !m.isDash(below.first)) {
			break
		}
		end = lineEnd(m.text, below.first)
	}
	span := trimmed(m.text, start, end)
	if m.sees(span) {
		m.seen.broken = span
	}
	m.forget(start)
	if lead != "" {
		m.replace(start, start, lead)
	}
	m.edits = append(m.edits, edit{Span: span, with: standIn, broken: true})
	m.pending, m.afterBlockText = false, false
}

// repair deals with a statement of which no part has entered the outline.
func (m *mender) repair(s *statement, f *fault) int {
	if f.remedy == completeKey {
		if next, ok := m.completeKey(s, f); ok {
			return next
		}
	}
	// A run of lines with one fault, such as a block that is indented with tabs, is one mistake.
	if m.dropped.End != s.start || s.start == 0 || m.dropMessage != f.Message && !m.afterBlockText {
		m.record(f.Error)
		m.faults++
	} else if f.remedy == dropValue {
		m.faults++ // it may have been costly to find
	}
	l := loss{offset: s.start, column: s.column(), cutsValue: f.remedy == dropDeeper}
	if f.Message == tabMessage {
		l.column, l.cutsValue = f.Span.Start-s.start, m.afterBlockText
	} else {
		l.aligned = f.remedy != dropMisplaced && f.remedy != dropDeeper && !m.afterBlockText && m.hasLevel(l.column)
	}
	column := l.column
	if f.remedy == dropDeeper && m.top().list && !m.afterBlockText && !m.isDash(s.first) {
		l.column = m.levels[len(m.levels)-2].column // a key belongs to the map that holds the list
	}
	below := m.contentBelow(s.first)
	if m.opensBlock(s) && below.exists && (below.column > column || m.isDash(below.first) && (below.column == column || !m.hasList(below.column))) {
		below = m.skipBlock(below)
	}
	for below.exists && below.column == below.first-below.start && (!m.fits(below.column) || m.isCloser(below.first)) {
		l.cutsValue, l.aligned = l.cutsValue || m.afterBlockText, false
		below = m.contentBelow(below.first)
	}
	m.drop(Span{s.start, below.start}, l)
	m.dropMessage = f.Message
	return below.start
}

func (m *mender) isCloser(pos int) bool { return m.text[pos] == ']' || m.text[pos] == '}' }

func (m *mender) drop(lines Span, l loss) {
	if m.sees(lines) {
		m.seen.broken = trimmed(m.text, lines.Start, lines.End)
	}
	m.forget(lines.Start)
	m.replace(lines.Start, lines.End, "")
	m.losses = append(m.losses, l)
	m.dropped, m.dropMessage = lines, ""
}

// opensBlock reports whether a line announces that its value is below it.
func (m *mender) opensBlock(s *statement) bool {
	line, _, _ := strings.Cut(m.text[s.first:lineEnd(m.text, s.first)], " #")
	line = strings.TrimRight(line, " \t+-")
	return line == "" || strings.IndexByte(":|>[{", line[len(line)-1]) >= 0
}

// skipBlock returns the first line after the block that starts with first.
func (m *mender) skipBlock(first content) content {
	line := first
	for line.exists && (line.column > first.column || line.column == first.column && (m.isDash(line.first) || !m.isDash(first.first))) {
		line = m.contentBelow(line.first)
	}
	return line
}

// completeKey keeps a key that lacks its colon, or the space after it, when
// leaving it out would lose its value.
func (m *mender) completeKey(s *statement, f *fault) (next int, ok bool) {
	word, column := f.Span, f.Span.Start-s.start
	below := m.contentBelow(word.End)
	split := 0
	if startsPlain(m.text, word.Start, false) {
		split = missingSpace(m.text[word.Start:word.End])
	}
	if split == 0 && s.value == s.first && !m.ownsLine(column, below) || !m.atLineEnd(skipBlanks(m.text, word.End)) {
		return 0, false
	}
	closed := m.top().column > column
	for pos := s.first; pos <= word.Start; pos = skipBlanks(m.text, pos+1) {
		indicator := m.text[pos]
		if pos == word.Start {
			indicator = 0
		}
		if m.enter(s, Span{pos, pos + 1}, indicator) != nil {
			m.reset(m.before)
			return 0, false
		}
	}
	m.faults++
	m.record(f.Error)
	m.forget(word.End)
	switch {
	case split > 0:
		m.breakValue(word.Start+split, " ")
		return nextLine(m.text, m.edits[len(m.edits)-1].End), true
	case below.column > column || below.column == column && m.isDash(below.first):
		m.replace(word.End, word.End, ":")
		if closed { // the lines below may be the rest of a block that the word cut short
			m.losses = append(m.losses, loss{offset: s.start, column: column + 1})
		}
	default: // the first key of a list item
		m.forget(word.Start)
		m.replace(word.Start, word.End, "")
		l := loss{offset: word.End, column: column, aligned: true}
		if below.column == column {
			l.offset = below.first
		}
		m.losses = append(m.losses, l)
		m.levels = m.levels[:len(m.levels)-1]
	}
	return m.endLine(skipBlanks(m.text, word.End)), true
}

// ownsLine reports whether a word at a column is the key of the line below it,
// rather than an intruder in the block that this line continues.
func (m *mender) ownsLine(column int, below content) bool {
	if !below.exists || m.awaits(below.column) && !m.awaits(column) || m.afterBlockText && below.column > m.top().column {
		return false
	}
	if below.column == column {
		return m.isDash(below.first) && !m.pending && !m.hasList(column)
	}
	return below.column > column && !slices.ContainsFunc(m.levels, func(l level) bool { return column < l.column && l.column < below.column })
}

// blameEarlier leaves out an earlier line if that is the more likely reason
// why s does not fit. previous is the outline ahead of the line before s.
func (m *mender) blameEarlier(s *statement, f *fault, previous outline, previousLine int) bool {
	column := s.column()
	if f.Span.Start != s.first || f.remedy == dropValue || f.remedy == completeKey {
		return false
	}
	sibling := m.siblingOf(content{first: s.first, column: column})
	depth := slices.IndexFunc(m.levels, func(l level) bool { return l.column >= column })
	if depth < 0 {
		depth = len(m.levels) - 1
	}
	home := m.levels[depth]
	alone := home.members == 1 && home.line >= 0 && depth > 0
	switch {
	case alone && home.column == column:
		if home.list == m.isDash(s.first) || sibling.column != column || m.isDash(sibling.first) == home.list || depth+1 < len(m.levels) && m.levels[depth+1].column == column {
			return false
		}
		message := "this key stands before the items of a list; start it with \"- \" or change its indentation"
		if home.list {
			message = "a list item cannot stand among the keys of a map"
		}
		m.dropFirst(depth, s, message)
	case alone && home.list == m.isDash(s.first) && !m.isUsualIndent(depth, home.column) && column > m.levels[depth-1].column &&
		(m.isUsualIndent(depth, column) || sibling.column == column && depth > 1):
		m.dropFirst(depth, s, fmt.Sprintf("this line is indented by %s, but the lines below it by %d", wording.Count(home.column, "space"), column))
	case f.remedy == dropDeeper && previousLine >= 0 && !m.afterBlockText && m.cutIn(previous, previousLine, s, sibling):
		first := skipBlanks(m.text, previousLine)
		m.report(m.headOfLine(first), fmt.Sprintf("this line is indented by %s, but the lines around it by %d", wording.Count(first-previousLine, "space"), column))
		m.reset(previous)
		m.drop(Span{previousLine, s.start}, loss{offset: previousLine, column: first - previousLine})
	default:
		return false
	}
	m.faults++
	return true
}

// isUsualIndent reports whether the level at depth would, at that column, be
// indented as most of the file is.
func (m *mender) isUsualIndent(depth, column int) bool {
	if depth == 1 {
		return column == 0
	}
	steps := m.steps
	if own := m.levels[depth].column - m.levels[depth-1].column; own < len(steps) {
		steps[own]--
	}
	usual := 2
	for step := 1; step < len(steps); step++ {
		if steps[step] > steps[usual] {
			usual = step
		}
	}
	return column-m.levels[depth-1].column == usual
}

// cutIn reports whether the previous line has cut short a block that s continues.
func (m *mender) cutIn(previous outline, previousLine int, s *statement, sibling content) bool {
	column := skipBlanks(m.text, previousLine) - previousLine
	if previous.awaits(s.column()) {
		startsList := column == previous.top().column && !previous.top().list && m.isDash(previousLine+column)
		return !previous.awaits(column) && !startsList
	}
	return sibling.column != column && slices.ContainsFunc(previous.levels, func(l level) bool {
		return l.column == s.column() && l.list == m.isDash(s.first)
	})
}

// dropFirst leaves out the only member of a level, which s then starts anew.
func (m *mender) dropFirst(depth int, s *statement, message string) {
	home := m.levels[depth]
	m.report(m.headOfLine(home.line+home.column), message)
	m.levels, m.pending, m.afterBlockText = m.levels[:depth], true, false
	m.drop(Span{home.line, s.start}, loss{offset: home.line, column: s.column()})
}

// headOfLine returns a line's key, or all of it if it has none.
func (m *mender) headOfLine(first int) Span {
	line := m.restOfLine(first)
	if colon := strings.Index(m.text[line.Start:line.End]+" ", ": "); colon > 0 {
		line.End = line.Start + colon
	}
	return line
}
