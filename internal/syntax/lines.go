package syntax

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// Lines converts between offsets and positions. Lines and columns start at 0,
// and lines end as LSP's do: in LF, CRLF or CR. Arguments out of range are clamped.
type Lines struct {
	text   string
	starts []int
	// tallies[i] counts the characters before byte i*tallyStep, so that a
	// position on a very long line costs no more than one on a short line.
	tallies func() []tally
}

const tallyStep = 256

type tally struct{ runes, units int }

// plus counts the characters that start in text.
func (t tally) plus(text string) tally {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			t.runes++
			t.units++
			if text[i] >= 0xF0 {
				t.units++
			}
		}
	}
	return t
}

// NewLines indexes a text.
func NewLines(text string) *Lines {
	l := &Lines{text: text, starts: make([]int, 1, strings.Count(text, "\n")+1)}
	end := 0
	for line := range strings.Lines(text) {
		for rest := line; ; {
			_, after, found := strings.Cut(rest, "\r")
			if rest = after; !found || rest == "\n" {
				break
			}
			l.starts = append(l.starts, end+len(line)-len(rest))
		}
		if end += len(line); text[end-1] == '\n' {
			l.starts = append(l.starts, end)
		}
	}
	l.tallies = sync.OnceValue(func() []tally {
		tallies := make([]tally, len(text)/tallyStep+1)
		for i := 1; i < len(tallies); i++ {
			tallies[i] = tallies[i-1].plus(text[(i-1)*tallyStep : i*tallyStep])
		}
		return tallies
	})
	return l
}

// Count returns the number of lines. A final break starts one more, which is empty.
func (l *Lines) Count() int { return len(l.starts) }

// Line returns the span of line n without its break.
func (l *Lines) Line(n int) Span {
	if n >= len(l.starts) {
		return Span{len(l.text), len(l.text)}
	}
	n = max(n, 0)
	start, end := l.starts[n], len(l.text)
	if n+1 < len(l.starts) {
		end = l.starts[n+1]
	}
	return Span{start, start + len(strings.TrimRight(l.text[start:end], "\r\n"))}
}

// Number returns the line that an offset is on.
func (l *Lines) Number(offset int) int { return sort.SearchInts(l.starts, max(offset, 0)+1) - 1 }

// Around returns the span of the line that an offset is on.
func (l *Lines) Around(offset int) Span { return l.Line(l.Number(offset)) }

// Position counts the column in code points. A byte order mark takes none.
func (l *Lines) Position(offset int) (line, column int) {
	line, before := l.locate(offset)
	if line == 0 && before.runes > 0 && strings.HasPrefix(l.text, byteOrderMark) {
		before.runes--
	}
	return line, before.runes
}

// UTF16 counts the column in UTF-16 code units, as LSP does.
func (l *Lines) UTF16(offset int) (line, character int) {
	line, before := l.locate(offset)
	return line, before.units
}

func (l *Lines) locate(offset int) (line int, before tally) {
	offset = min(max(offset, 0), len(l.text))
	line = l.Number(offset)
	span := l.Line(line)
	offset = min(offset, span.End)
	if offset-span.Start <= tallyStep {
		return line, tally{}.plus(l.text[span.Start:offset])
	}
	from, to := l.tallyAt(span.Start), l.tallyAt(offset)
	return line, tally{to.runes - from.runes, to.units - from.units}
}

func (l *Lines) tallyAt(offset int) tally {
	return l.tallies()[offset/tallyStep].plus(l.text[offset-offset%tallyStep : offset])
}

// OffsetUTF16 is the inverse of UTF16. The middle of a surrogate pair gives its start.
func (l *Lines) OffsetUTF16(line, character int) int {
	if line < 0 {
		return 0
	}
	span := l.Line(line)
	for i, r := range l.text[span.Start:span.End] {
		if character -= utf16.RuneLen(r); character < 0 {
			return span.Start + i
		}
	}
	return span.End
}
