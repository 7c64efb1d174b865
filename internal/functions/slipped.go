package functions

import (
	"fmt"
	"regexp"
	"strings"

	"heat-ls/internal/syntax"
)

var (
	plainKey  = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	yamlStart = regexp.MustCompile(`^(#cloud-config|[a-z_]+:\s)`)
)

// SlippedOut returns a message if a key of str_replace's params is meant as a line of the
// text, and else "". That happens when the text is YAML, and lines are added below the params.
func SlippedOut(text, params *Expr, key string) string {
	if text == nil || params == nil || params.Form == Call {
		return ""
	}
	block, given := text.Node, params.Key(key)
	if !block.Is(syntax.String) || block.Style != syntax.Literal || block.Span.Start > params.Node.Span.Start || !yamlStart.MatchString(block.Text) ||
		given == nil || given.Form != Constant || !plainKey.MatchString(key) || strings.Contains(block.Text, key) {
		return ""
	}
	// A scalar may be a placeholder that is no longer used, unless the others look nothing like it.
	if !given.Node.Is(syntax.List) && !given.Node.Is(syntax.Map) {
		for _, other := range params.Node.Entries() {
			if plainKey.MatchString(other.Name) && strings.Contains(block.Text, other.Name) {
				return ""
			}
		}
		if len(params.Node.Entries()) == 1 {
			return ""
		}
	}
	return fmt.Sprintf("%q has slipped out of the text, under params; move it back up into the template", key)
}

// RefusesUnused reports whether a str_replace fails on a placeholder with this value that the text lacks.
func (f *Function) RefusesUnused(given *Expr) bool {
	isCollection := given.Form != Call && (given.Node.Is(syntax.List) || given.Node.Is(syntax.Map))
	return strings.HasSuffix(f.Name, "strict") || f.widened != "" && isCollection
}
