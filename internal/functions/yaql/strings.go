package yaql

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/syntax"
)

func (t *tables) addStrings() {
	text, chars := on(stringType), optional(param("chars", stringType|nullType))
	count := optional(param("count", integer))
	t.functions.add("str", stringType, func(c *call) object { return c.str(c.args[0]) }, param("value", anything))
	t.functions.add("concat", stringType, concatenate, param("first string", stringType), repeated(param("value", stringType)))
	t.functions.add("format", stringType, format, param("format string", stringType), repeated(param("value", anything))).pairs = freeNames
	t.methods.add("format", stringType, format, text, repeated(param("value", anything))).pairs = freeNames
	t.methods.add("format", stringType, nil, on(timeType), param("format", stringType))

	t.methods.add("toUpper toLower", stringType, changeCase, text)
	t.methods.add("split rightSplit", listType, split, text,
		optional(param("separator", stringType|nullType)), optional(param("maxSplits", integer)))
	t.methods.add("join", stringType, func(c *call) object { return c.join(c.args[0], c.string(1)) },
		on(iterable), param("separator", stringType))
	t.methods.add("join", stringType, func(c *call) object { return c.join(c.args[1], c.string(0)) },
		text, param("sequence", iterable))
	t.methods.add("trim trimLeft trimRight", stringType, func(c *call) object { return c.trim(c.args[1]) }, text, chars)
	t.both("norm", stringType|nullType, norm, param("string", stringType|nullType), chars)
	t.both("isEmpty", boolType, isEmpty, param("string", stringType|nullType), optional(param("trim", boolType)), chars)
	t.methods.add("replace", stringType,
		func(c *call) object { return c.replace(c.string(0), c.string(1), c.string(2), c.intOr(3, -1)) },
		text, param("old", stringType), param("new", stringType), count)
	t.methods.add("replace", stringType, replaceEach, text, param("replacements", mapType), count)
	t.methods.add("replace", timeType, nil, on(timeType), repeated(param("part", anything))).pairs = freeNames
	t.methods.add("substring", stringType, substring, text, param("start", integer), optional(param("length", integer)))
	t.methods.add("indexOf lastIndexOf", intType, findText, text, param("sub", stringType), optional(param("start", integer)))
	t.methods.add("indexOf lastIndexOf", intType, findTextWithin, text,
		param("sub", stringType), param("start", integer), param("length", integer))
	t.methods.add("toCharArray", listType, func(c *call) object { return c.newTuple(boxed(strings.Split(c.string(0), ""))...) }, text)
	t.methods.add("startsWith", boolType, hasAffix(strings.HasPrefix), text, repeated(param("prefix", stringType)))
	t.methods.add("endsWith", boolType, hasAffix(strings.HasSuffix), text, repeated(param("suffix", stringType)))
}

func boxed(texts []string) []object {
	items := make([]object, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return items
}

func concatenate(c *call) object { return c.join(&list{items: c.args}, "") }

func (ev *evaluator) join(collection object, separator string) string {
	var out strings.Builder
	before := ""
	for item := range ev.each(collection) {
		ev.write(&out, before)
		ev.write(&out, ev.str(item))
		before = separator
	}
	return out.String()
}

func (ev *evaluator) write(out *strings.Builder, text string) {
	ev.reserve(1, out.Len()+len(text))
	ev.spend(len(text) / bytesPerStep)
	out.WriteString(text)
}

func changeCase(c *call) object {
	s := c.string(0)
	switch {
	case utf8.RuneCountInString(s) != len(s):
		panic(unsupported{}) // Python's case mapping depends on context and can change the length
	case c.name == "toUpper":
		return strings.ToUpper(s)
	}
	return strings.ToLower(s)
}

func reversed(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

func split(c *call) object {
	s, splits := c.string(0), c.intOr(2, -1)
	separator, given := c.args[1].(string)
	if given && separator == "" {
		panic(c.failure("the separator of %q is empty", c.name))
	}
	if splits < 0 || splits > MaxSize {
		splits = MaxSize
	}
	fromRight := c.name == "rightSplit"
	if fromRight {
		s, separator = reversed(s), reversed(separator)
	}
	var parts []string
	if given {
		parts = strings.SplitN(s, separator, int(splits)+1)
	} else {
		parts = splitAtSpace(s, int(splits))
	}
	if fromRight {
		slices.Reverse(parts)
		for i, part := range parts {
			parts[i] = reversed(part)
		}
	}
	return c.newMutableList(boxed(parts)...)
}

func splitAtSpace(s string, splits int) []string {
	var parts []string
	for s = strings.TrimLeftFunc(s, syntax.IsPythonSpace); s != ""; s = strings.TrimLeftFunc(s, syntax.IsPythonSpace) {
		end := strings.IndexFunc(s, syntax.IsPythonSpace)
		if end < 0 || len(parts) == splits {
			end = len(s)
		}
		parts, s = append(parts, s[:end]), s[end:]
	}
	return parts
}

// trim strips the first argument of chars, if that is a string, and otherwise of space.
func (c *call) trim(chars object) string {
	s, unwanted := c.string(0), syntax.IsPythonSpace
	if chars, ok := chars.(string); ok {
		runes := map[rune]bool{}
		for _, r := range chars {
			runes[r] = true
		}
		c.spend((len(s) + len(chars)) / 8)
		unwanted = func(r rune) bool { return runes[r] }
	}
	if c.name != "trimRight" {
		s = strings.TrimLeftFunc(s, unwanted)
	}
	if c.name != "trimLeft" {
		s = strings.TrimRightFunc(s, unwanted)
	}
	return s
}

func norm(c *call) object {
	if c.args[0] != nil {
		if s := c.trim(c.args[1]); s != "" {
			return s
		}
	}
	return nil
}

func isEmpty(c *call) object {
	return !truth(c.args[0]) || c.args[1] != false && c.trim(c.args[2]) == ""
}

func (ev *evaluator) replace(s, old, replacement string, count int64) string {
	found := int64(strings.Count(s, old))
	if count < 0 || count > found {
		count = found
	}
	ev.reserve(count, len(replacement))
	ev.spend(int(count)/4 + (len(s)+int(count)*len(replacement))/bytesPerStep)
	return strings.Replace(s, old, replacement, int(count))
}

func replaceEach(c *call) object {
	s, replacements := c.string(0), c.dict(1)
	for i, old := range replacements.keys {
		s = c.replace(s, c.str(old), c.str(replacements.items[i]), c.intOr(2, -1))
	}
	return s
}

// position returns an argument that counts characters or items, bounded so that sums cannot overflow.
func (c *call) position(i int, fallback int64) int {
	position := c.intOr(i, fallback)
	if position < -math.MaxInt32/2 || position > math.MaxInt32/2 {
		panic(unsupported{})
	}
	return int(position)
}

// sliceBound resolves one end of a Python slice.
func sliceBound(index, length int) int {
	if index < 0 {
		index += length
	}
	return min(max(index, 0), length)
}

func substring(c *call) object {
	runes, start, length := []rune(c.string(0)), c.position(1, 0), c.position(2, -1)
	if length < 0 {
		length = len(runes)
	}
	if start < 0 {
		start += len(runes)
	}
	from, to := sliceBound(start, len(runes)), sliceBound(start+length, len(runes))
	return string(runes[from:max(from, to)])
}

func findText(c *call) object { return c.find(c.position(2, 0), math.MaxInt) }

func findTextWithin(c *call) object {
	total, start, length := utf8.RuneCountInString(c.string(0)), c.position(2, 0), c.position(3, 0)
	if start < 0 {
		start += total
	}
	if length < 0 {
		length = total - start
	}
	return c.find(start, start+length)
}

// find is Python's str.find or str.rfind.
func (c *call) find(start, end int) int64 {
	runes, search := []rune(c.string(0)), strings.Index
	from, to := sliceBound(start, len(runes)), sliceBound(end, len(runes))
	if start > len(runes) || from > to {
		return -1
	}
	if c.name == "lastIndexOf" {
		search = strings.LastIndex
	}
	window := string(runes[from:to])
	if i := search(window, c.string(1)); i >= 0 {
		return int64(from + utf8.RuneCountInString(window[:i]))
	}
	return -1
}

func hasAffix(has func(s, affix string) bool) func(*call) object {
	return func(c *call) object {
		return slices.ContainsFunc(c.args[1:], func(affix object) bool { return has(c.string(0), affix.(string)) })
	}
}
