package services

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/value"
)

// row is a rule on one value.
type row struct {
	code diag.Code
	// path has dots between its keys, and "*" for every item.
	path string
	// refused tests a value that is given. When, if set, must hold too.
	refused func(value.Value) bool
	when    func(field) bool
	// reason follows "SERVICE refuses FIELD:". By names a service other than the type's own.
	reason, advice, by string
	// unquoted keeps the value out of the message, as it may be a secret.
	unquoted bool

	steps []string
}

var rowsByType = map[string][]row{}

// addRows registers rules for a type.
func addRows(typeName string, rows ...row) {
	for _, r := range rows {
		r.steps = strings.Split(r.path, ".")
		rowsByType[typeName] = append(rowsByType[typeName], r)
	}
}

func (c *checker) checkRows() {
	for _, n := range c.All {
		if n.External {
			continue
		}
		for _, r := range rowsByType[n.Type] {
			for _, f := range property.At(n, r.steps...) {
				c.checkRow(r, f)
			}
		}
	}
}

func (c *checker) checkRow(r row, f field) {
	if r.when == nil { // which could rest on the same condition
		for _, alternative := range f.Alternatives() {
			branch := f
			branch.Value = alternative
			c.checkRow(r, branch)
		}
	}
	if !f.IsGiven() || f.Alternatives() != nil && r.when == nil || !r.refused(f.Value) || r.when != nil && !r.when(f) {
		return
	}
	found := c.Refuse(r.code, f, "%s", r.reason)
	if r.advice != "" {
		found.Advise("%s", r.advice)
	}
	if r.by != "" {
		found.By(r.by)
	}
	if r.unquoted {
		found.Of("this %s", f.Name)
	}
}

// The tests that rows are made of. All but these two are false for an unknown.

func anything(value.Value) bool { return true }

func truthy(v value.Value) bool { return v.Truth() == value.Yes }

func empty(v value.Value) bool { return v.Truth() == value.No }

func text(refused func(string) bool) func(value.Value) bool {
	return func(v value.Value) bool { return v.Is(value.String) && refused(v.Str()) }
}

func oneOf(texts ...string) func(value.Value) bool {
	return text(func(s string) bool { return slices.Contains(texts, s) })
}

func noneOf(texts ...string) func(value.Value) bool {
	return text(func(s string) bool { return !slices.Contains(texts, s) })
}

func like(pattern string) func(value.Value) bool { return text(lazily(pattern)) }

func unlike(pattern string) func(value.Value) bool {
	matches := lazily(pattern)
	return text(func(s string) bool { return !matches(s) })
}

// lazily compiles a pattern at its first use, which most runs never reach.
func lazily(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(s string) bool { return compiled().MatchString(s) }
}

func longerThan(characters int) func(value.Value) bool {
	return text(func(s string) bool { return utf8.RuneCountInString(s) > characters })
}

func moreThan(items int) func(value.Value) bool {
	return func(v value.Value) bool { return v.Len() > items && len(field{Value: v}.List()) > items }
}

func below(number float64) func(value.Value) bool {
	return func(v value.Value) bool { return v.Is(value.Number) && v.Float() < number }
}

// exceeds reports whether two values are known integers, of which the first is the greater.
func exceeds(a, b field) bool { return a.Is(value.Int) && b.Is(value.Int) && a.Float() > b.Float() }

// beside makes a condition of a test on a neighbouring key or property.
func beside(name string, holds func(value.Value) bool) func(field) bool {
	return func(f field) bool { return holds(f.Beside(name).Value) }
}
