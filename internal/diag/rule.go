package diag

import (
	"cmp"
	"maps"
	"slices"

	"heat-ls/internal/lists"
)

// Code names a rule. Codes are released: users write them in settings and comments.
type Code string

// Rule describes what a code reports.
type Rule struct {
	Code Code
	// Severity is the usual one. A finding that cannot be proved is milder.
	Severity Severity
	Summary  string
	// Explains marks a rule whose finding is the cause when the value that it stands
	// on, or the map around its key, is refused. The two are then shown as one.
	Explains bool
	// Unneeded marks text that can go, which editors fade.
	Unneeded bool
}

var rules = map[Code]Rule{}

// Define adds a rule. Call it from a package-level declaration, beside the rule's code.
func Define(code Code, severity Severity, summary string) Code {
	return Rule{Code: code, Severity: severity, Summary: summary}.Define()
}

// Define adds a rule that has more than a summary.
func (r Rule) Define() Code {
	rules[r.Code] = r
	return r.Code
}

// Rule returns the rule that c names, or the zero Rule.
func (c Code) Rule() Rule { return rules[c] }

// Rules lists all rules by code.
func Rules() []Rule {
	return slices.SortedFunc(maps.Values(rules), func(a, b Rule) int { return cmp.Compare(a.Code, b.Code) })
}

// Codes lists the codes of all rules, sorted, as text.
func Codes() []string {
	return lists.Map(Rules(), func(rule Rule) string { return string(rule.Code) })
}
