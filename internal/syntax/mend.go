package syntax

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// mender finds the edits that make yaml.v3 read a text as Heat does, or, where
// Heat would refuse it, as its author most likely meant it. yaml.v3 stops at
// the first fault and often past it; the mender follows only indentation,
// quotes and brackets, so it can name every fault in one pass. It builds no
// tree, and yaml.v3 has the last word on what it produces.
//
// Its unit is the statement: a line, with the further lines of its value.
type mender struct {
	text string
	hints

	edits      []edit
	errors     []Error
	losses     []loss
	comments   []Span
	references []Span // anchors and aliases
	sawTab     bool
	seen       sighting
	second     secondLoader

	outline
	// before is the outline ahead of the last statement, which starts at lastLine.
	before   outline
	lastLine int
	// spare is the storage of the outline before that.
	spare outline
	// steps counts how often a block is indented by so many columns.
	steps [9]int

	started bool
	// tabsFrom is the column from which the next blank lines may hold tabs.
	tabsFrom int
	// afterBlockText says that the last statement ended in a | or > scalar.
	afterBlockText bool
	// dropped is the last run of lines that was left out, and dropMessage why.
	dropped     Span
	dropMessage string
	faults      int
}

// hints are what a caller knows beyond the text.
type hints struct {
	// refused holds offsets at which yaml.v3 stopped in earlier attempts.
	refused []int
	// giveUp leaves out everything from the last of them on.
	giveUp bool
	// probe is one past an offset whose token the caller wants described.
	probe int
}

// fault is an error, and how much of its statement can be kept.
type fault struct {
	Error
	remedy remedy
}

type remedy uint8

const (
	dropValue remedy = iota // or the line, if nothing is before the value
	dropLine
	dropMisplaced // the line, whose indentation says nothing of where it belongs
	dropDeeper    // the line, which may be more of the value before it
	completeKey
)

func newFault(span Span, remedy remedy, message string) *fault {
	return &fault{Error{Span: span, Message: message}, remedy}
}

const (
	// standIn takes the place of a value that cannot be read.
	standIn = "~"
	// maskedQuestionMark hides a "?" that yaml.v3 would take for an indicator.
	maskedQuestionMark = "\U0010FFFD"

	tabMessage = "YAML does not allow a tab here; indent with spaces"
)

func mend(text string, h hints) *mender {
	m := &mender{text: text, hints: h, lastLine: -1, tabsFrom: math.MaxInt}
	m.outline = outline{levels: []level{{column: -1}}, pending: true}
	m.maskForbidden()
	for start := 0; start < len(text); {
		if m.faults >= MaxErrors {
			m.dropRest(start)
			break
		}
		start = m.line(start)
	}
	m.resolveAliases()
	return m
}

func (m *mender) report(span Span, message string) {
	m.record(Error{Span: span, Message: message})
}

func (m *mender) record(e Error) {
	if len(m.errors) < MaxErrors {
		m.errors = append(m.errors, e)
	}
}

func (m *mender) replace(start, end int, with string) {
	m.edits = append(m.edits, edit{Span: Span{start, end}, with: with})
}

// forget takes back what was noted from an offset on, ahead of a larger edit.
func (m *mender) forget(from int) {
	for len(m.edits) > 0 && m.edits[len(m.edits)-1].Start >= from {
		m.edits = m.edits[:len(m.edits)-1]
	}
	for _, spans := range []*[]Span{&m.comments, &m.references} {
		for len(*spans) > 0 && (*spans)[len(*spans)-1].Start >= from {
			*spans = (*spans)[:len(*spans)-1]
		}
	}
}

func (m *mender) maskForbidden() {
	var masked []byte
	reported := -1
	for i, r := range m.text {
		if ' ' <= r && r <= '~' || r == '\n' || !isForbidden(r) {
			continue
		}
		if masked == nil {
			masked = []byte(m.text)
		}
		end := runeEnd(m.text, i)
		copy(masked[i:end], "___")
		if i > reported {
			m.report(Span{i, end}, fmt.Sprintf("YAML does not allow the control character %U; remove it, or write it as an escape in double quotes", r))
			reported = lineEnd(m.text, i)
		}
	}
	if masked != nil {
		m.text = string(masked)
	}
}

// line reads from the start of a line to the start of a later one.
func (m *mender) line(start int) int {
	if rest, ok := strings.CutPrefix(m.text[start:], byteOrderMark); ok && m.atLineEnd(skipBlanks(m.text, len(m.text)-len(rest))) {
		// Files that were joined keep their marks, which Heat skips before a comment.
		m.replace(start, start+len(byteOrderMark), "")
		start += len(byteOrderMark)
	}
	first := skipBlanks(m.text, start)
	tab := strings.IndexByte(m.text[start:first], '\t')
	if isLineEnd(m.text, first) || m.text[first] == '#' {
		if tab >= 0 && tab < m.tabsFrom {
			m.replaceTabs(start+tab, first)
		}
		if byteAt(m.text, first) == '#' {
			m.tabsFrom = math.MaxInt
		}
		return m.endLine(first)
	}
	m.tabsFrom = math.MaxInt
	if next, ok := m.documentLine(start); ok {
		return next
	}
	m.started = true
	s := statement{start: start, first: first, value: first}
	if tab >= 0 {
		m.sawTab = true
		return m.repair(&s, newFault(Span{start + tab, first}, dropMisplaced, tabMessage))
	}
	return m.statement(&s)
}

// replaceTabs mends white space that bears no meaning.
func (m *mender) replaceTabs(start, end int) {
	m.sawTab = true
	if last := len(m.errors) - 1; last < 0 || m.errors[last].Message != tabMessage {
		m.report(Span{start, end}, tabMessage)
	}
	m.replace(start, end, strings.Repeat(" ", end-start))
}

// endLine passes over a comment, if one starts at pos, and the line break.
func (m *mender) endLine(pos int) int {
	end := lineEnd(m.text, pos)
	if end > pos {
		m.comments = append(m.comments, Span{pos, end})
	}
	return end + breakWidth(m.text, end)
}

// documentLine reads a directive, "---" or "...".
func (m *mender) documentLine(start int) (next int, ok bool) {
	if m.text[start] == '%' && !m.started {
		return m.directives(start)
	}
	if !isDocumentMarker(m.text, start) {
		return 0, false
	}
	marker, after := Span{start, start + 3}, skipBlanks(m.text, start+3)
	more := skipTrivia(m.text, after) < len(m.text)
	opens := m.text[start] == '-'
	switch {
	case opens && !m.started && !m.atLineEnd(after):
		m.started = true
		return m.statement(&statement{start: start, first: after, value: after}), true
	case opens && !m.started, !opens && m.started && !more:
		m.started = true
		return m.endLine(after), true
	case opens:
		m.report(marker, `"---" starts a second document, but Heat reads only files with one`)
	default:
		m.report(marker, `"..." ends the document, but Heat reads only files with one; remove the line`)
		if m.atLineEnd(after) && !isDocumentMarker(m.text, skipTrivia(m.text, after)) {
			m.replace(start, after, "")
			return m.endLine(after), true
		}
	}
	if !more {
		m.replace(start, len(m.text), "")
		return len(m.text), true
	}
	return m.dropRest(start), true
}

// directives keeps only %TAG, since Heat's loader takes any version of YAML 1
// and ignores what it does not know.
func (m *mender) directives(start int) (next int, ok bool) {
	for next = start; byteAt(m.text, next) == '%'; {
		line := m.text[next:lineEnd(m.text, next)]
		if !strings.HasPrefix(line, "%TAG ") && (!strings.HasPrefix(line, "%YAML") || strings.HasPrefix(line, "%YAML 1.")) {
			m.replace(next, next+len(line), "")
		}
		next = skipTrivia(m.text, next+len(line))
	}
	if !isDocumentMarker(m.text, next) || isBlank(m.text[next-1]) {
		m.forget(start)
		return 0, false
	}
	return next, true
}

func (m *mender) dropRest(start int) int {
	m.forget(start)
	m.replace(start, len(m.text), "")
	m.losses = append(m.losses, loss{offset: start, column: anyColumn})
	return len(m.text)
}

// atLineEnd reports whether only a comment can be left of the line.
func (m *mender) atLineEnd(pos int) bool { return isLineEnd(m.text, pos) || m.text[pos] == '#' }

// restOfLine returns the text from pos on, or its first character.
func (m *mender) restOfLine(pos int) Span {
	return trimmed(m.text, pos, max(lineEnd(m.text, pos), pos))
}

// unexplained describes a fault that only yaml.v3 has found.
func (m *mender) unexplained(offset int) *fault {
	offset = runeStart(m.text, min(offset, len(m.text)))
	span := m.restOfLine(offset)
	if span.Start == span.End {
		end := len(strings.TrimRight(m.text[:offset], whiteSpace))
		span = Span{min(skipBlanks(m.text, lineStart(m.text, end)), end), end}
	}
	return newFault(span, dropValue, "this is not valid YAML; put it in quotes if it is text")
}

// resolveAliases replaces each alias whose anchor is missing. That is an error
// of its own only if the anchor was not lost to another.
func (m *mender) resolveAliases() {
	defined, lost := map[string]bool{}, map[string]bool{}
	for _, e := range m.edits {
		for i := e.Start; i < e.End; i++ {
			if m.text[i] == '&' {
				lost[m.text[i+1:propertyEnd(m.text, i)]] = true
			}
		}
	}
	mended := len(m.edits)
	for _, reference := range m.references {
		name := m.text[reference.Start+1 : reference.End]
		if m.text[reference.Start] == '&' {
			defined[name] = true
		} else if !defined[name] {
			if !lost[name] {
				m.report(reference, `no anchor of this name is defined above; put the value in quotes if "*" is part of the text`)
			}
			m.edits = append(m.edits, edit{Span: reference, with: standIn, broken: true})
		}
	}
	if len(m.edits) > mended {
		slices.SortStableFunc(m.edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	}
}
