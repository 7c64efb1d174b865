package yaql

import (
	"strconv"
	"strings"

	"heat-ls/internal/value"
)

// str is yaql's str, which spells null and the booleans yaql's way unless they are in a collection.
func (ev *evaluator) str(o object) string {
	ev.checkMemory(o)
	switch o := o.(type) {
	case nil:
		return "null"
	case bool:
		return strconv.FormatBool(o)
	}
	return ev.pythonStr(o)
}

func (ev *evaluator) pythonStr(o object) string {
	if s, ok := o.(string); ok {
		return s
	}
	var out strings.Builder
	ev.writeRepr(&out, o)
	return out.String()
}

func (ev *evaluator) writeRepr(out *strings.Builder, o object) {
	ev.enter()
	defer ev.leave()
	var keys, items []object
	var opening, closing string
	switch o := known(o).(type) {
	case *dict:
		keys, items, opening, closing = o.keys, o.items, "{", "}"
	case *list:
		items, opening, closing = o.items, "(", ")"
		if o.mutable {
			opening, closing = "[", "]"
		} else if len(items) == 1 {
			closing = ",)"
		}
	default:
		v, ok := scalar(o)
		if !ok {
			panic(unsupported{}) // Python prints an address, or an order of its own
		}
		opening, _ = value.Repr(v)
	}
	ev.write(out, opening)
	for i, item := range items {
		if i > 0 {
			ev.write(out, ", ")
		}
		if keys != nil {
			ev.writeRepr(out, keys[i])
			ev.write(out, ": ")
		}
		ev.writeRepr(out, item)
	}
	ev.write(out, closing)
}

// format is Python's str.format, for fields that are empty, a number or a name.
func format(c *call) object {
	var out strings.Builder
	var unnumbered, numbered int
	for rest := c.string(0); ; {
		c.spend(1)
		brace := strings.IndexAny(rest, "{}")
		if brace < 0 {
			c.write(&out, rest)
			return out.String()
		}
		c.write(&out, rest[:brace])
		if rest = rest[brace:]; len(rest) > 1 && rest[0] == rest[1] {
			c.write(&out, rest[:1])
			rest = rest[2:]
			continue
		}
		field, after, closed := strings.Cut(rest[1:], "}")
		if rest[0] == '}' || !closed {
			panic(c.failure("the format string has a lone brace; double it to keep it"))
		}
		if field == "" {
			field = strconv.Itoa(unnumbered)
			unnumbered++
		} else if strings.Trim(field, "0123456789") == "" {
			numbered++
		}
		if numbered > 0 && unnumbered > 0 {
			panic(c.failure("the format string cannot have both {} and numbered fields"))
		}
		c.write(&out, c.pythonStr(c.field(field)))
		rest = after
	}
}

func (c *call) field(name string) object {
	if strings.ContainsFunc(name, func(r rune) bool { return r > '~' || strings.ContainsRune("{[.!:", r) }) {
		panic(unsupported{})
	}
	if i, err := strconv.ParseUint(name, 10, 31); err == nil && int(i) < len(c.args)-1 {
		return c.args[i+1]
	}
	c.spend(len(c.pairs) / 8)
	for _, pair := range c.pairs {
		if pair.keyNode.name == name {
			return pair.value
		}
	}
	panic(c.telling("a field of the format string has no argument", "the field %s of the format string has no argument", show(name)))
}
