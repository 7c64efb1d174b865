package properties

import (
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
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
		answer = isAmong(t.value, t.test.In)
	case t.test.Truthy:
		answer = t.truth()
	}
	if t.test.Negated {
		return answer.Not()
	}
	return answer
}

func isAmong(v value.Value, candidates []value.Value) value.Answer {
	answer := value.No
	for _, candidate := range candidates {
		answer = answer.Or(value.Equal(v, candidate))
	}
	return answer
}

// those returns the terms that give this answer.
func those(terms []term, answer value.Answer) []term {
	return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.holds() != answer })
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
func (t term) circumstance() string {
	var state string
	switch {
	case t.isSet() == value.No:
		return t.label() + " is not given"
	case t.test.In != nil || t.value.Is(value.Bool):
		state = value.Show(t.value)
	case t.test.Negated:
		state = "empty"
	default:
		state = "given"
	}
	if !t.written {
		state += " by default"
	}
	return t.label() + " is " + state
}

func circumstances(terms []term) string {
	if len(terms) == 0 {
		return ""
	}
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = t.circumstance()
	}
	return " when " + diag.AllOf(texts)
}

func shown(values []value.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = value.Show(v)
	}
	return texts
}
