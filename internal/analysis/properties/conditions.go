package properties

import (
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/value"
)

// scope is what the paths of one rule start from: the properties, and the map
// that the rule is applied to.
type scope struct{ root, item *node }

// term is a test with one of the nodes at its path.
type term struct {
	*node
	test catalog.Test
}

func (s scope) terms(tests ...catalog.Test) []term {
	var terms []term
	for _, test := range tests {
		start := s.root
		path, relative := strings.CutPrefix(test.Path, ".")
		if relative {
			start = s.item
		}
		for _, n := range start.find(path) {
			terms = append(terms, term{n, test})
		}
	}
	return terms
}

func (t term) holds() value.Answer {
	answer := t.isSet()
	switch {
	case t.test.In != nil:
		answer = value.Among(t.value, t.test.In)
	case t.test.Truthy:
		answer = t.truth()
	}
	if t.test.Negated {
		return answer.Not()
	}
	return answer
}

// those returns the terms that give this answer.
func those(terms []term, answer value.Answer) []term {
	return lists.Filter(terms, func(t term) bool { return t.holds() == answer })
}

// witnesses returns one term that surely holds for each test, or false if a test has none.
func (s scope) witnesses(tests []catalog.Test) ([]term, bool) {
	var witnesses []term
	for _, test := range tests {
		holding := those(s.terms(test), value.Yes)
		if len(holding) == 0 {
			return nil, false
		}
		witnesses = append(witnesses, holding[0])
	}
	return witnesses, true
}

// circumstance says what makes the term hold, such as `"type" is "vlan"`.
func (t term) circumstance() diag.Text {
	state := diag.Textf("given")
	switch {
	case t.isSet() == value.No:
		return diag.Textf("%s is not given", t.label())
	case t.test.In != nil || t.value.Is(value.Bool):
		state = diag.Textf("%s", t.value)
	case t.test.Negated:
		state = diag.Textf("empty")
	}
	if !t.written {
		state = diag.Textf("%s by default", state)
	}
	return diag.Textf("%s is %s", t.label(), state)
}

func circumstances(terms []term) diag.Text {
	var all diag.Text
	for _, t := range terms {
		all = all.Then(" and ", t.circumstance())
	}
	if all.IsEmpty() {
		return all
	}
	return diag.Textf(" when %s", all)
}
