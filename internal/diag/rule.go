package diag

import (
	"cmp"
	"maps"
	"slices"
)

// Code names a rule. Codes are released: users write them in settings and comments.
type Code string

// Rule describes what a code reports.
type Rule struct {
	Code Code
	// Severity is the usual one. A finding that cannot be proved is milder.
	Severity Severity
	Summary  string
}

var rules = map[Code]Rule{}

func define(code Code, severity Severity, summary string) Code {
	rules[code] = Rule{code, severity, summary}
	return code
}

// Rule returns the rule that c names, or the zero Rule.
func (c Code) Rule() Rule { return rules[c] }

// Rules lists all rules by code.
func Rules() []Rule {
	return slices.SortedFunc(maps.Values(rules), func(a, b Rule) int { return cmp.Compare(a.Code, b.Code) })
}

// Codes lists the codes of all rules, sorted, as text.
func Codes() []string {
	var codes []string
	for _, rule := range Rules() {
		codes = append(codes, string(rule.Code))
	}
	return codes
}
