package catalog

import (
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/lists"
	"heat-ls/internal/value"
)

// RuleKind is a form that the types' own rules have in common.
type RuleKind uint8

// The kinds of rule, by what they demand of their terms.
const (
	// AllPresent needs every term to hold.
	AllPresent RuleKind = iota
	// NonePresent needs no term to hold.
	NonePresent
	// AtLeastOne needs a term to hold.
	AtLeastOne
	// AtMostOne needs no two terms to hold.
	AtMostOne
	// SingleItem needs a list to have at most one item.
	SingleItem
	// Ascending needs the numbers that are present not to decrease.
	Ascending
	// Within needs a number to lie between the two Values, of which one is null.
	Within
	// Same needs the values that are present to be equal.
	Same
	// Distinct needs the values that are present to differ.
	Distinct
	// Among needs a value to be one of Values.
	Among
	// Outside needs a value to be none of Values.
	Outside
	// Formatted needs a text to have the Format, or to be one of Values.
	Formatted
)

// Rule is something that a type demands of its properties beyond their schemas.
// It sees them translated, defaulted and converted.
type Rule struct {
	Kind RuleKind
	// Each, when set, is the path of the maps that the rule is applied to in turn.
	Each  string
	Terms []Test
	// When holds the tests that must all pass for the rule to apply.
	When   []Test
	Values []value.Value
	Format *Format
	// Since and Before bound the releases that have the rule.
	Since, Before string
	// OwnNameOnly exempts a resource whose type is written under an alias.
	OwnNameOnly bool
	// NeedsNeutron marks a rule that holds only on a cloud with Neutron.
	NeedsNeutron bool
}

// Test asks a question about one property. Without Truthy or In it asks whether
// the property is not null.
type Test struct {
	// Path is dotted, with "[]" after a list for any of its items. With a
	// leading dot it starts at the rule's Each.
	Path    string
	Truthy  bool
	In      []value.Value
	Negated bool
}

// OwnRules returns a built-in type's own rules, of all releases, in the order to try them.
func OwnRules(typeName string) []Rule { return allRules()[typeName] }

var allRules = sync.OnceValue(func() ruleTable {
	table := ruleTable{}
	table.addScaling()
	table.addCompute()
	table.addNetworking()
	table.addBalancing()
	table.addStorage()
	table.addServices()
	return table
})

// ruleTable holds the rules of all releases by type name.
type ruleTable map[string][]Rule

// add gives the rules to each of the space-separated types.
func (t ruleTable) add(typeNames string, rules ...Rule) {
	for name := range strings.FieldsSeq(typeNames) {
		t[name] = append(t[name], rules...)
	}
}

// The rest is the notation in which the tables are written.

func isSet(paths ...string) []Test {
	return lists.Map(paths, func(path string) Test { return Test{Path: path} })
}

func isTruthy(paths ...string) []Test {
	return lists.Map(paths, func(path string) Test { return Test{Path: path, Truthy: true} })
}

func isIn(path string, texts ...string) []Test {
	return []Test{{Path: path, In: lists.Map(texts, value.NewString)}}
}

func isNumber(path string, number int64) []Test {
	return []Test{{Path: path, In: []value.Value{value.NewInt(number)}}}
}

func negated(tests []Test) []Test {
	for i := range tests {
		tests[i].Negated = true
	}
	return tests
}

func demand(kind RuleKind, terms ...[]Test) Rule {
	return Rule{Kind: kind, Terms: slices.Concat(terms...)}
}

func (r Rule) when(tests ...[]Test) Rule {
	r.When = slices.Concat(tests...)
	return r
}

func (r Rule) each(path string) Rule {
	r.Each = path
	return r
}

func (r Rule) of(texts ...string) Rule {
	r.Values = lists.Map(texts, value.NewString)
	return r
}

func (r Rule) since(release string) Rule {
	r.Since = release
	return r
}

func (r Rule) before(release string) Rule {
	r.Before = release
	return r
}

func (r Rule) withNeutron() Rule {
	r.NeedsNeutron = true
	return r
}

func (r Rule) underOwnName() Rule {
	r.OwnNameOnly = true
	return r
}

func hasFormat(format *Format, term []Test) Rule {
	return Rule{Kind: Formatted, Terms: term, Format: format}
}
