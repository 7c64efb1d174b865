package pyregexp

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

const flagLetters = "aiLmsux"

type flags struct{ ignoreCase, multiline, dotAll, verbose, ascii bool }

func (f *flags) set(letters string, on bool) {
	for _, letter := range letters {
		switch letter {
		case 'i':
			f.ignoreCase = on
		case 'm':
			f.multiline = on
		case 's':
			f.dotAll = on
		case 'x':
			f.verbose = on
		default:
			f.ascii = letter == 'a'
		}
	}
}

// open starts a group under those flags that translation leaves to the engine.
func (f flags) open() string {
	var on, off string
	for i, isSet := range []bool{f.ignoreCase, f.multiline, f.dotAll} {
		if isSet {
			on += "ims"[i : i+1]
		} else {
			off += "-" + "ims"[i:i+1]
		}
	}
	return "(?" + on + off + ":"
}

func (p *parser) globalFlags() {
	for p.more() {
		start := p.at
		if !p.take("(?") || !p.sees(flagLetters) {
			p.at = start
			return
		}
		letters := p.addedFlags()
		if p.err == nil && !p.take(")") {
			p.at = start
			return
		}
		p.flags.set(letters, true)
	}
}

func (p *parser) addedFlags() string {
	letters := p.run(flagLetters, unbounded)
	if strings.Contains(letters, "L") || strings.Contains(letters, "a") && strings.Contains(letters, "u") {
		p.fail("the flags %q cannot be used on text", letters)
	}
	p.foldsCase = p.foldsCase || strings.Contains(letters, "i")
	return letters
}

// group reads on from after "(".
func (p *parser) group() piece {
	if p.depth++; p.depth > maxDepth {
		p.giveUp()
	}
	defer func() { p.depth-- }()
	if !p.take("?") {
		return p.capture()
	}
	for _, opening := range []string{":", ">", "=", "!", "<=", "<!"} {
		if p.take(opening) {
			return p.plainGroup(opening)
		}
	}
	switch {
	case p.take("P<"):
		p.nameGroup(p.until('>'))
		return p.capture()
	case p.take("P="):
		return p.backreference(p.groupNamed(p.until(')')))
	case p.take("("):
		return p.conditional()
	case p.sees(flagLetters + "-"):
		return p.flaggedGroup()
	case p.take("<"):
		p.fail("a named group is written (?P<name>...) in Python")
	default:
		p.fail("%q starts no kind of group that Python has", "(?"+string(p.next()))
	}
	return piece{}
}

func (p *parser) body(opening string) piece {
	inner := p.alternatives()
	p.closeGroup()
	inner.text = opening + inner.text + ")"
	return inner
}

func (p *parser) closeGroup() {
	if !p.take(")") {
		p.fail(`a "(" is never closed`)
	}
}

func (p *parser) plainGroup(opening string) piece {
	inner := p.body("(?" + opening)
	p.atomic = p.atomic || opening == ">"
	if opening[0] == '<' && inner.least != inner.most {
		p.fail("a look-behind must match a fixed number of characters")
	}
	if opening != ":" && opening != ">" {
		inner.least, inner.most = 0, 0
	}
	return inner
}

func (p *parser) capture() piece {
	index := len(p.groups)
	p.groups = append(p.groups, nil)
	inner := p.body("(")
	p.groups[index] = &inner
	return inner
}

func (p *parser) until(end rune) string {
	var name strings.Builder
	for r := p.next(); r != end && p.err == nil; r = p.next() {
		name.WriteRune(r)
	}
	return name.String()
}

func (p *parser) nameGroup(name string) {
	notInName := func(r rune) bool { return r < unicode.MaxASCII && r != '_' && !isASCIIAlphanumeric(r) }
	switch {
	case name == "" || strings.ContainsFunc(name, notInName) || strings.Contains(decimalDigits, name[:1]):
		p.fail("%q cannot name a group", name)
	case p.names[name] != 0:
		p.fail("two groups are named %q", name)
	}
	p.names[name] = len(p.groups) + 1
}

func (p *parser) groupNamed(name string) int {
	if p.names[name] == 0 {
		p.fail("no group is named %q", name)
	}
	return p.names[name]
}

func (p *parser) backreference(number int) piece {
	if number < 1 || number > len(p.groups) || p.groups[number-1] == nil {
		p.fail("it refers to group %d, which does not end before that", number)
		return piece{}
	}
	group := p.groups[number-1]
	return piece{text: fmt.Sprintf(`(?:\%d)`, number), least: group.least, most: group.most}
}

func (p *parser) conditional() piece {
	name := p.until(')')
	number, err := strconv.Atoi(strings.TrimSpace(name))
	if err != nil || number < 1 {
		number = p.groupNamed(name)
	}
	p.highestTested = max(p.highestTested, number)
	yes, no := p.sequence(), piece{}
	if p.take("|") {
		no = p.sequence()
	}
	if p.sees("|") {
		p.fail("a conditional group has more than two branches")
	}
	p.closeGroup()
	return piece{
		text:  fmt.Sprintf("(?(%d)(?:%s)|(?:%s))", number, yes.text, no.text),
		least: min(yes.least, no.least), most: max(yes.most, no.most),
	}
}

func (p *parser) flaggedGroup() piece {
	on, off := p.addedFlags(), ""
	if p.take(")") {
		p.giveUp() // flags for the whole pattern that do not come first: refused only since Python 3.11
	}
	if p.take("-") {
		if off = p.run("imsx", unbounded); off == "" || strings.ContainsAny(on, off) {
			p.fail(`only i, m, s and x can follow "-" among flags, and none can be both on and off`)
		}
	}
	if !p.take(":") {
		p.fail(`flags must end in ":" or ")"`)
	}
	outer := p.flags
	defer func() { p.flags = outer }()
	p.flags.set(on, true)
	p.flags.set(off, false)
	return p.body(p.flags.open())
}
