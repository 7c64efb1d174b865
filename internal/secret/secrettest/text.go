package secrettest

import (
	"regexp"
	"strconv"
	"strings"
)

// A tree is made of *object, []any, string and raw.
type (
	object struct{ entries []entry }
	entry  struct {
		key   string
		value any
	}
	// raw is written as it is.
	raw string
)

// of takes keys and values in turn.
func of(pairs ...any) *object {
	o := &object{}
	for i := 0; i < len(pairs); i += 2 {
		o.set(pairs[i].(string), pairs[i+1])
	}
	return o
}

func (o *object) set(key string, value any) {
	o.entries = append(o.entries, entry{key, value})
}

// setAny leaves an empty section out.
func (o *object) setAny(key string, section *object) *object {
	if len(section.entries) > 0 {
		o.set(key, section)
	}
	return o
}

func (b *builder) document(top *object, isJSON bool) string {
	if isJSON {
		return b.json(top, "\n") + "\n"
	}
	return strings.TrimPrefix(b.block(top, "\n"), "\n") + "\n"
}

// block writes what follows a key's colon. Each new line starts with newline.
func (b *builder) block(tree any, newline string) string {
	var text strings.Builder
	mayFlow := len(newline) > len("\n  ") && b.oneIn(3)
	switch tree := tree.(type) {
	case *object:
		if mayFlow || len(tree.entries) == 0 {
			break
		}
		for _, e := range tree.entries {
			text.WriteString(newline + e.key + ":" + b.block(e.value, newline+"  "))
		}
	case []any:
		if mayFlow {
			break
		}
		for _, item := range tree {
			text.WriteString(newline + "- " + strings.TrimLeft(b.block(item, newline+"  "), " \n"))
		}
	case string:
		if strings.Contains(tree, "\n") {
			return " |" + newline + strings.ReplaceAll(strings.TrimSpace(tree), "\n", newline)
		}
	}
	if text.Len() == 0 {
		return " " + b.flow(tree, false)
	}
	return text.String()
}

var bare = regexp.MustCompile(`^[A-Za-z][\w .:-]*$`)

func (b *builder) flow(tree any, isJSON bool) string {
	var parts []string
	switch tree := tree.(type) {
	case *object:
		for _, e := range tree.entries {
			if isJSON {
				e.key = strconv.Quote(e.key)
			}
			parts = append(parts, e.key+": "+b.flow(e.value, isJSON))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case []any:
		for _, item := range tree {
			parts = append(parts, b.flow(item, isJSON))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case string:
		if isJSON || !bare.MatchString(tree) || b.oneIn(5) {
			return strconv.Quote(tree)
		}
		return tree
	}
	return string(tree.(raw))
}

func (b *builder) json(tree any, newline string) string {
	o, ok := tree.(*object)
	if !ok || len(newline) > len("\n  ") && b.oneIn(3) {
		return b.flow(tree, true)
	}
	var parts []string
	for _, e := range o.entries {
		parts = append(parts, newline+"  "+strconv.Quote(e.key)+": "+b.json(e.value, newline+"  "))
	}
	return "{" + strings.Join(parts, ",") + newline + "}"
}
