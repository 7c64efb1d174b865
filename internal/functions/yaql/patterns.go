package yaql

import (
	"strconv"
	"strings"
)

func (t *tables) addPatterns() {
	text, regex := on(stringType), on(patternType)
	subject, given := param("string", stringType), param("regexp", patternType)
	flag := func(name string) parameter { return optional(param(name, boolType|nullType)) }
	// either registers a method of a regex that takes a string, and of a string that takes a regex.
	either := func(name string, returns types, body func(*call) object, more ...parameter) {
		t.methods.add(name, returns, body, append([]parameter{regex, subject}, more...)...)
		t.methods.add(name, returns, body, append([]parameter{text, given}, more...)...)
	}
	t.functions.add("regex", patternType, newPattern, param("pattern", stringType), flag("ignoreCase"), flag("multiLine"), flag("dotAll"))
	t.functions.add("escapeRegex", stringType, escapeRegex, subject)
	t.operators.add("=~ !~", boolType, matches, operand(stringType), operand(stringType|patternType))
	t.methods.add("matches", boolType, matches, regex, subject)
	t.methods.add("matches", boolType, matches, text, param("regexp", stringType))
	t.methods.add("search", anything, search, regex, subject, optional(lazy("selector")))
	t.methods.add("searchAll", iteratorType, searchAll, regex, subject, optional(lazy("selector")))
	either("split", listType, splitAtMatches, optional(param("maxSplit", integer)))
	either("replace", stringType, replaceMatches, param("repl", stringType), optional(param("count", integer)))
}

func newPattern(c *call) object {
	flags := ""
	for i, letter := range []string{"i", "m", "s"} {
		if c.args[i+1] == true {
			flags += letter
		}
	}
	return c.compile(c.string(0), flags)
}

func escapeRegex(c *call) object {
	var out strings.Builder
	for _, r := range c.string(0) {
		if strings.ContainsRune("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// searching returns the regex and the text among the first two arguments.
func (c *call) searching() (*pattern, []rune) {
	if p, ok := c.args[0].(*pattern); ok {
		return p, []rune(c.string(1))
	}
	if p, ok := c.args[1].(*pattern); ok {
		return p, []rune(c.string(0))
	}
	return c.compile(c.string(1), ""), []rune(c.string(0))
}

func matches(c *call) object {
	p, text := c.searching()
	return c.match(p, text, 0) != nil != (c.name == "!~")
}

func search(c *call) object {
	p, text := c.searching()
	if groups := c.match(p, text, 0); groups != nil {
		return c.selectMatch(p, groups)
	}
	return nil
}

func searchAll(c *call) object {
	p, text := c.searching()
	next := c.matcher(p, text, 0)
	return c.newIterator(func() (object, bool) {
		if groups := next(); groups != nil {
			return c.selectMatch(p, groups), true
		}
		return nil, false
	})
}

// selectMatch gives the matched text, or what the selector makes of the groups.
func (c *call) selectMatch(p *pattern, groups []group) object {
	switch {
	case !c.has(2):
		return groups[0].text
	case p.named:
		panic(unsupported{}) // yaql mishandles named groups
	}
	records := make([]object, len(groups))
	for i, g := range groups {
		record := &dict{mutable: true}
		c.put(record, "value", g.text)
		c.put(record, "start", int64(g.start))
		c.put(record, "end", int64(g.end))
		records[i] = record
	}
	return c.run(2, records...)
}

// matcher yields at most count matches, or all of them for 0, and then nil.
func (ev *evaluator) matcher(p *pattern, text []rune, count int64) func() []group {
	from, found := 0, int64(0)
	return func() []group {
		if count != 0 && found >= count {
			return nil
		}
		groups := ev.match(p, text, from)
		if groups != nil {
			if groups[0].start == groups[0].end && groups[0].start < len(text) {
				panic(unsupported{}) // Python goes on to look for a longer match in the same place
			}
			if from, found = groups[0].end, found+1; groups[0].start == len(text) {
				count = found
			}
		}
		return groups
	}
}

func splitAtMatches(c *call) object {
	p, text := c.searching()
	var parts []object
	next, done := c.matcher(p, text, c.intOr(2, 0)), 0
	for groups := next(); groups != nil; groups = next() {
		parts = append(parts, string(text[done:groups[0].start]))
		for _, g := range groups[1:] {
			parts = append(parts, g.text)
		}
		done = groups[0].end
	}
	return c.newMutableList(append(parts, string(text[done:]))...)
}

func replaceMatches(c *call) object {
	p, text := c.searching()
	c.expand(&strings.Builder{}, make([]group, p.groups)) // Python reads the replacement even if nothing matches
	var out strings.Builder
	next, done := c.matcher(p, text, c.intOr(3, 0)), 0
	for groups := next(); groups != nil; groups = next() {
		c.write(&out, string(text[done:groups[0].start]))
		c.expand(&out, groups)
		done = groups[0].end
	}
	return out.String() + string(text[done:])
}

// expand writes the replacement, in which the only escapes implemented are \1 to \9.
func (c *call) expand(out *strings.Builder, groups []group) {
	pieces := strings.Split(c.string(2), `\`)
	c.spend(len(pieces))
	c.write(out, pieces[0])
	for _, piece := range pieces[1:] {
		rest := strings.TrimLeft(piece, "0123456789")
		number, _ := strconv.Atoi(piece[:len(piece)-len(rest)])
		if len(piece)-len(rest) != 1 || number == 0 {
			panic(unsupported{})
		}
		if number >= len(groups) {
			panic(c.failure("the replacement refers to a group that the regex does not have"))
		}
		text, _ := groups[number].text.(string)
		c.write(out, text+rest)
	}
}
