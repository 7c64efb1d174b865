package pyregexp

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

const (
	octalDigits   = "01234567"
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
	classLetters  = "dswDSW"
)

func isASCIIAlphanumeric(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func literal(r rune) string {
	if isASCIIAlphanumeric(r) {
		return string(r)
	}
	return fmt.Sprintf(`\x{%x}`, r)
}

// class spells out \d, \s or \w, and says whether the letter asks for the opposite.
func (p *parser) class(letter rune) (members string, negated bool) {
	all := [...]string{`\p{Nd}`, `\t-\r\x1c-\x20\x85\p{Z}`, `\p{L}\p{N}_`}
	if p.flags.ascii {
		all = [...]string{`0-9`, `\t-\r\x20`, `a-zA-Z0-9_`}
	}
	index := strings.IndexRune(classLetters, letter)
	return all[index%len(all)], index >= len(all)
}

// escape reads on from after a backslash outside a set.
func (p *parser) escape() piece {
	switch {
	case p.sees(classLetters):
		members, negated := p.class(p.next())
		if negated {
			members = "^" + members
		}
		return character("[" + members + "]")
	case p.take("A"):
		return piece{text: `\A`, fixed: true}
	case p.take("Z"):
		return piece{text: `\z`, fixed: true}
	case p.take("z"):
		p.giveUp() // known only since Python 3.14
	case p.sees("bB"):
		shape := `(?:(?<=W)(?!W)|(?<!W)(?=W))`
		if p.next() == 'B' {
			shape = `(?:(?<=W)(?=W)|(?<!W)(?!W))`
		}
		word, _ := p.class('w')
		return piece{text: strings.ReplaceAll(shape, "W", "["+word+"]"), fixed: true}
	case p.sees(decimalDigits[1:]):
		// Three octal digits are a character, and anything shorter is a group.
		start := p.at
		isOctal := len(p.run(octalDigits, 3)) == 3
		if p.at = start; !isOctal {
			number, _ := strconv.Atoi(p.run(decimalDigits, 2))
			return p.backreference(number)
		}
	}
	return character(literal(p.escapedCharacter()))
}

func (p *parser) escapedCharacter() rune {
	if digits := p.run(octalDigits, 3); digits != "" {
		code, err := strconv.ParseUint(digits, 8, 8)
		if err != nil {
			p.fail(`\%s is above \377`, digits)
		}
		return rune(code)
	}
	r := p.next()
	if i := strings.IndexRune("abfnrtv", r); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	if i := strings.IndexRune("xuU", r); i >= 0 {
		digits := p.run(hexDigits, 2<<i)
		code, _ := strconv.ParseInt(digits, 16, 32)
		if len(digits) != 2<<i || code > unicode.MaxRune {
			p.fail(`\%c must be followed by a character's code in %d hexadecimal digits`, r, 2<<i)
		}
		return rune(code)
	}
	if r == 'N' && p.sees("{") {
		p.giveUp() // it takes the table of Unicode's names
	}
	if isASCIIAlphanumeric(r) {
		p.fail(`\%c is not an escape that Python has`, r)
	}
	return r
}

// member is a character or a class in a set.
type member struct {
	text             string
	code             rune
	isClass, negated bool
}

func (p *parser) member() member {
	if !p.more() {
		p.fail(`a "[" is never closed`)
	}
	code := p.next()
	if code == '\\' {
		if p.sees(classLetters) {
			text, negated := p.class(p.next())
			return member{text: text, isClass: true, negated: negated}
		}
		code = p.escapedCharacter()
	}
	return member{text: literal(code), code: code}
}

// set reads on from after "[".
func (p *parser) set() piece {
	negated := p.take("^")
	var members strings.Builder
	var choices []string
	for first := true; p.err == nil && (first || !p.take("]")); first = false {
		start := p.at
		low := p.member()
		if p.at+1 < len(p.text) && p.text[p.at+1] != ']' && p.take("-") {
			high := p.member()
			if low.isClass || high.isClass || high.code < low.code {
				p.fail("%q is not a range of characters", string(p.text[start:p.at]))
			}
			low.text += "-" + high.text
		}
		if low.negated {
			choices = append(choices, "[^"+low.text+"]")
		} else {
			members.WriteString(low.text)
		}
	}
	switch {
	case choices == nil && negated:
		return character("[^" + members.String() + "]")
	case choices == nil:
		return character("[" + members.String() + "]")
	case members.Len() > 0:
		choices = append(choices, "["+members.String()+"]")
	}
	if negated {
		return character("(?:(?!" + strings.Join(choices, "|") + ")(?s:.))")
	}
	return character("(?>" + strings.Join(choices, "|") + ")")
}
