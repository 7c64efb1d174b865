// Package pyregexp reads a regular expression as Python's re module does, and
// writes it again for regexp2, whose dialect looks alike but differs in detail.
package pyregexp

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dlclark/regexp2/v2"
)

const (
	// maxDepth is well short of where Python runs out of stack.
	maxDepth = 100
	// unbounded stands for any count or width without a limit.
	unbounded = 1<<31 - 1
)

// Regexp is a compiled Python pattern. Its groups keep their numbers but lose their names.
type Regexp struct {
	*regexp2.Regexp
	pattern           string
	foldsCase, atomic bool
}

// Compile reads a pattern that matches anywhere, or only at the start of a text, within a time limit.
// The error is errors.ErrUnsupported if regexp2 cannot run the pattern, or if Python's
// versions disagree about it. Any other error is a mistake that Python refuses.
func Compile(pattern string, atStart bool, limit time.Duration) (*Regexp, error) {
	p := &parser{text: []rune(pattern), names: map[string]int{}}
	p.globalFlags()
	opening := p.flags.open()
	if atStart {
		opening = `\A` + opening
	}
	result := p.alternatives()
	if p.more() {
		p.fail(`a ")" closes no group`)
	}
	if p.highestTested > len(p.groups) {
		p.fail("a condition tests group %d, which does not exist", p.highestTested)
	}
	if p.err != nil {
		return nil, p.err
	}
	engine, err := regexp2.Compile(opening + result.text + ")")
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errors.ErrUnsupported, err)
	}
	engine.MatchTimeout = limit // the clock behind this stops by itself a second after the last deadline
	return &Regexp{engine, pattern, p.foldsCase, p.atomic}, nil
}

// Exact reports whether r surely treats text as Python does. The two fold the case
// of some letters beyond ASCII differently, and Python's versions disagree on \B in
// empty text and on atomic matching.
func (r *Regexp) Exact(text string) bool {
	switch {
	case r.atomic:
		return false
	case text == "":
		return !strings.Contains(r.pattern, `\B`)
	}
	return !r.foldsCase || !strings.ContainsFunc(text+r.pattern, func(char rune) bool { return char > unicode.MaxASCII })
}

// piece is a translated part of a pattern.
type piece struct {
	text string
	// least and most are how many characters it can match.
	least, most int64
	// fixed marks an anchor, and repeated a piece with a quantifier. Neither takes a quantifier.
	fixed, repeated bool
}

func character(text string) piece { return piece{text: text, least: 1, most: 1} }

type parser struct {
	text  []rune
	at    int
	depth int
	flags flags
	// groups holds nil for a group that is still open.
	groups        []*piece
	names         map[string]int
	highestTested int
	foldsCase     bool
	atomic        bool
	err           error
}

// fail records the first mistake and skips the rest, which ends every loop.
func (p *parser) fail(format string, args ...any) { p.stop(fmt.Errorf(format, args...)) }

func (p *parser) giveUp() { p.stop(errors.ErrUnsupported) }

func (p *parser) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.at = len(p.text)
}

func (p *parser) more() bool { return p.at < len(p.text) }

func (p *parser) sees(chars string) bool {
	return p.more() && strings.ContainsRune(chars, p.text[p.at])
}

func (p *parser) next() rune {
	if !p.more() {
		p.fail("it ends too soon")
		return 0
	}
	p.at++
	return p.text[p.at-1]
}

func (p *parser) take(ascii string) bool {
	end := p.at + len(ascii)
	if end > len(p.text) || string(p.text[p.at:end]) != ascii {
		return false
	}
	p.at = end
	return true
}

// run takes up to limit of chars.
func (p *parser) run(chars string, limit int) string {
	start := p.at
	for p.at-start < limit && p.sees(chars) {
		p.at++
	}
	return string(p.text[start:p.at])
}

func (p *parser) alternatives() piece {
	result := p.sequence()
	texts := []string{result.text}
	for p.take("|") {
		branch := p.sequence()
		texts = append(texts, branch.text)
		result.least, result.most = min(result.least, branch.least), max(result.most, branch.most)
	}
	result.text = strings.Join(texts, "|")
	return result
}

func (p *parser) sequence() piece {
	var pieces []piece
	for p.skipIgnored(); p.more() && !p.sees("|)"); p.skipIgnored() {
		start := p.at
		least, most, isQuantifier := p.quantifier()
		last := len(pieces) - 1
		switch {
		case !isQuantifier:
			pieces = append(pieces, p.atom())
		case last < 0 || pieces[last].fixed:
			p.fail("%q has nothing before it to repeat", string(p.text[start:p.at]))
		case pieces[last].repeated:
			p.fail("%q repeats what is already repeated", string(p.text[start:p.at]))
		default:
			pieces[last] = p.repeat(pieces[last], least, most)
		}
	}
	var result piece
	var text strings.Builder
	for _, part := range pieces {
		text.WriteString(part.text)
		result.least, result.most = min(result.least+part.least, unbounded), min(result.most+part.most, unbounded)
	}
	result.text = text.String()
	return result
}

// skipIgnored passes over comments, and over white space in a verbose pattern.
func (p *parser) skipIgnored() {
	for {
		switch {
		case p.take("(?#"):
			for p.more() && !p.sees(")") {
				if p.next() == '\\' {
					p.next()
				}
			}
			p.closeGroup()
		case p.flags.verbose && p.take("#"):
			for p.more() && !p.take("\n") {
				if p.next() == '\\' {
					p.next()
				}
			}
		case p.flags.verbose && p.sees(" \t\n\r\v\f"):
			p.at++
		default:
			return
		}
	}
}

func (p *parser) quantifier() (least, most int64, ok bool) {
	start := p.at
	switch {
	case p.take("*"):
		return 0, unbounded, true
	case p.take("+"):
		return 1, unbounded, true
	case p.take("?"):
		return 0, 1, true
	case p.take("{") && !p.sees("}"):
		low := p.run(decimalDigits, unbounded)
		high := low
		if p.take(",") {
			high = p.run(decimalDigits, unbounded)
		}
		if p.take("}") {
			least, most = p.count(low, 0), p.count(high, unbounded)
			if least > most {
				p.fail("{%s,%s} has its larger count first", low, high)
			}
			return least, most, true
		}
	}
	p.at = start // any other brace is itself
	return 0, 0, false
}

func (p *parser) count(digits string, omitted int64) int64 {
	if digits == "" {
		return omitted
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		p.giveUp()
	}
	return n
}

func (p *parser) repeat(item piece, least, most int64) piece {
	text := fmt.Sprintf("(?:%s){%d,%d}", item.text, least, most)
	if most == unbounded {
		text = fmt.Sprintf("(?:%s){%d,}", item.text, least)
	}
	if p.take("?") {
		text += "?"
	} else if p.take("+") {
		text, p.atomic = "(?>"+text+")", true
	}
	return piece{text: text, least: min(item.least*least, unbounded), most: min(item.most*most, unbounded), repeated: true}
}

func (p *parser) atom() piece {
	switch r := p.next(); r {
	case '(':
		return p.group()
	case '[':
		return p.set()
	case '\\':
		return p.escape()
	case '.':
		return character(".")
	case '^', '$':
		return piece{text: string(r), fixed: true}
	default:
		return character(literal(r))
	}
}
