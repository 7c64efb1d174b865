package properties

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// applyRules holds the properties to their type's own rules. A rule is broken
// only if it is for every value that the unknowns may have.
func (c *checker) applyRules(root *node) {
	if !root.value.Is(value.Map) {
		return
	}
	for _, rule := range catalog.OwnRules(c.Type.Name) {
		if !inRelease(rule, c.Catalog) || rule.OwnNameOnly && c.TypeName != c.Type.Name {
			continue
		}
		items := []*node{root}
		if rule.Each != "" {
			items = root.offered(rule.Each)
		}
		for _, item := range items {
			if item.value.Is(value.Map) {
				c.applyRule(rule, scope{root, item})
			}
		}
	}
	c.applySpecialRules(root)
}

func inRelease(rule catalog.Rule, release *catalog.Catalog) bool {
	return (rule.Since == "" || release.AtLeast(rule.Since)) && (rule.Before == "" || !release.AtLeast(rule.Before))
}

// application is one rule at work on one map.
type application struct {
	*checker
	scope
	rule catalog.Rule
	// causes are what makes the rule apply.
	causes []term
}

func (c *checker) applyRule(rule catalog.Rule, s scope) {
	causes, applies := s.witnesses(rule.When)
	if !applies {
		return
	}
	a, terms := application{c, s, rule, causes}, s.terms(rule.Terms...)
	present := those(terms, value.Yes)
	switch rule.Kind {
	case catalog.AllPresent:
		a.lacking(those(terms, value.No), diag.AllOf)
	case catalog.AtLeastOne:
		if len(those(terms, value.No)) == len(terms) {
			a.lacking(terms, diag.OneOf)
		}
	case catalog.NonePresent:
		a.forbidden(present)
	case catalog.AtMostOne:
		a.exclusive(present)
	case catalog.Ascending:
		a.ascending(present)
	case catalog.Same:
		a.same(present)
	case catalog.Distinct:
		a.distinct(present)
	default:
		for _, t := range terms {
			for variant := range t.variants() {
				if offered := (term{variant, t.test}); offered.holds() == value.Yes {
					a.checkValue(offered)
				}
			}
		}
	}
}

// broken reports d, relates the properties involved, and keeps later rules away from the terms.
func (a application) broken(d diag.Diagnostic, terms ...term) {
	for _, t := range slices.Concat(terms, a.causes) {
		if t.written && !t.key.Equal(d.Place) && !t.place.Equal(d.Place) {
			d = d.Relating(t.key, "%s is given here", t.label())
		}
	}
	if a.rule.NeedsNeutron {
		d = d.Doubting(diag.Because("on a cloud that has Neutron"))
	}
	a.report(d)
	for _, t := range terms {
		t.refuse()
	}
}

// holder names the map that the rule is applied to.
func (a application) holder() string {
	if a.item == a.root {
		return a.TypeName
	}
	return a.subject(a.item.site)
}

// labels names the terms as seen from the holder.
func (a application) labels(terms []term) []string {
	return wording.Quoted(lists.Map(terms, func(t term) string { return strings.TrimPrefix(t.name.String(), a.item.name.String()+".") }))
}

func (a application) lacking(terms []term, join func([]string) string) {
	if len(terms) == 0 {
		return
	}
	message := diag.Textf("%s needs %s%s", a.holder(), join(a.labels(terms)), circumstances(a.causes))
	if i := slices.IndexFunc(terms, func(t term) bool { return t.written }); i >= 0 {
		a.broken(terms[i].atValue(diag.PropertyRule, "%s, and %s is empty", message, terms[i].label()), terms...)
		return
	}
	d := a.item.atMap(diag.PropertyRule, "%s", message)
	if a.rule.Kind == catalog.AllPresent && terms[0].name.Parent.Equal(a.item.name) && (a.item == a.root || a.item.here) {
		names := lists.Map(terms, func(t term) string { return t.name.Step.Key })
		d = d.Repairing(diag.Repair{Action: diag.AddProperties, Names: names})
	}
	a.broken(d, terms...)
}

func (a application) forbidden(present []term) {
	if len(present) == 0 {
		return
	}
	first := present[0]
	a.broken(first.atKey(first.value, diag.PropertyRule, "%s cannot have %s%s", a.holder(), diag.OneOf(a.labels(present)), circumstances(a.causes)), present...)
}

func (a application) exclusive(present []term) {
	if len(present) < 2 {
		return
	}
	last := slices.MaxFunc(present, func(x, y term) int { return cmp.Compare(x.order, y.order) })
	a.broken(last.atKey(last.value, diag.PropertyRule, "%s takes only one of %s%s", a.holder(), diag.AllOf(a.labels(present)), circumstances(a.causes)), present...)
}

func (a application) ascending(present []term) {
	for i, low := range present {
		for _, high := range present[i+1:] {
			if number(low.value) > number(high.value) {
				culprit, bound, relation := low, high, "more"
				if !low.written {
					culprit, bound, relation = high, low, "less"
				}
				a.broken(culprit.atValue(diag.PropertyRule, "%s is %s, but cannot be %s than %s, which is %s",
					a.subject(culprit.site), culprit.value, relation, bound.label(), bound.value), low, high)
			}
		}
	}
}

func (a application) same(present []term) {
	if len(present) == 2 && value.Equal(present[0].value, present[1].value) == value.No {
		first, second := present[0], present[1]
		a.broken(second.atValue(diag.PropertyRule, "%s is %s, but must equal %s, which is %s",
			a.subject(second.site), second.value, first.label(), first.value), present...)
	}
}

func (a application) distinct(present []term) {
	seen := map[identity]term{}
	for _, t := range present {
		id, identified := identify(t.value)
		if earlier, repeated := seen[id]; repeated && identified {
			a.broken(t.atValue(diag.PropertyRule, "%s must differ from %s", a.subject(t.site), earlier.label()).
				Relating(earlier.place, "the same value is given here"), t)
		} else if identified {
			seen[id] = t
		}
	}
}

// checkValue applies a rule that is about one value.
func (a application) checkValue(t term) {
	demand := a.judge(t.value)
	if demand == "" {
		return
	}
	reason := diag.Textf("is %s, but %s", t.value, demand)
	switch a.rule.Kind {
	case catalog.SingleItem:
		reason = diag.Textf("%s", demand)
	case catalog.Outside:
		reason = diag.Textf("%s %s", demand, t.value)
	default:
	}
	a.broken(t.atValue(diag.PropertyRule, "%s %s%s", a.subject(t.site), reason, circumstances(a.causes)), t)
}

// judge returns what a rule about one value demands, or "" if v may meet it.
func (a application) judge(v value.Value) string {
	values := a.rule.Values
	switch kind := a.rule.Kind; {
	case kind == catalog.SingleItem && sureLen(v) > 1:
		return "can have only one item"
	case kind == catalog.Within && number(v) < number(values[0]):
		return "must be at least " + value.Show(values[0])
	case kind == catalog.Within && number(v) > number(values[1]):
		return "must be at most " + value.Show(values[1])
	case kind == catalog.Among && value.Among(v, values) == value.No:
		return "must be " + diag.OneOf(lists.Map(values, value.Show))
	case kind == catalog.Outside && value.Among(v, values) == value.Yes:
		return "cannot be"
	case kind == catalog.Formatted && v.Is(value.String) && value.Among(v, values) == value.No && !a.rule.Format.Accepts(v.Str()):
		return "must be " + diag.OneOf(append([]string{a.rule.Format.Description}, lists.Map(values, value.Show)...))
	}
	return ""
}

// number returns v as a float, or NaN, with which no comparison holds.
func number(v value.Value) float64 {
	if v.Is(value.String) {
		if converted, refusal := value.NumberProperty.Convert(v, false); refusal == nil {
			v = converted
		}
	}
	if !v.Is(value.Number | value.Bool) {
		return math.NaN()
	}
	return v.Float()
}

// identity is equal for two strings, or two nulls, that are surely equal.
type identity struct {
	kind value.Kind
	text string
}

// identify returns v's identity, and whether it has one.
func identify(v value.Value) (identity, bool) {
	return identity{v.Kind(), v.Str() + v.Symbol()}, v.Is(value.String|value.Null) || v.Symbol() != ""
}
