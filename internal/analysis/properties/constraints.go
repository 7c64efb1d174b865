package properties

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// constrain holds n, which is written as given, to the schema's constraints. The
// early modes report nothing, but still keep the rules away from what the strict one refuses.
func (c *checker) constrain(schema *catalog.Schema, n *node, given value.Value) {
	if c.Mode != Strict && mayBePlaceholder(given) {
		return
	}
	checked := n.value
	if schema.Secret {
		checked = checked.Marked(value.Hidden)
	}
	for _, constraint := range schema.Constraints {
		if n.value.IsUnknown() && !c.Nested {
			empty := constraint.Check(schema.Type.Empty(), schema.Type)
			n.nonEmpty = n.nonEmpty || empty != nil && !empty.Unsure && !empty.GaveUp
		}
		refusal := Constrain(constraint, checked, schema.Type, c.Spend)
		if constraint.Kind == value.Custom && addressFormats[constraint.Text] && given.IsUnknown() && given.Possible()&^(value.Number|value.Bool) == 0 {
			refusal = &value.Refusal{Reason: constraint.Describe(), Culprit: given, ByKind: true}
		}
		if refusal == nil {
			continue
		}
		d := c.describe(refusal, &constraint, schema, n)
		if cut := refusal.Culprit; given.Is(value.Float) && cut.Is(value.Int) && given.Float() != cut.Float() {
			d.Message = diag.Textf("%s is %s, which Heat cuts to %s, but %s", c.subject(n.site), given.Like(cut), cut, refusal.Reason)
		}
		if given.Is(value.Null) {
			d = d.Advising("null stands for the empty value here")
		}
		c.reportStrict(d)
		if d.IsError() {
			n.refuse()
			return
		}
	}
}

// addressFormats are the custom constraints that the text of no number or boolean fits.
var addressFormats = map[string]bool{"ip_addr": true, "net_cidr": true, "ip_or_cidr": true}

// RefusesEmpty reports whether one of a string's constraints surely refuses "".
// Neutron's look the text up even if it is empty, as not all services' do.
func RefusesEmpty(constraints []value.Constraint) bool {
	return slices.ContainsFunc(constraints, func(c value.Constraint) bool {
		refusal := c.Check(value.NewString(""), value.StringProperty)
		return refusal != nil && !refusal.Unsure && !refusal.GaveUp || c.Kind == value.Custom && strings.HasPrefix(c.Text, "neutron.")
	})
}

// mayBePlaceholder reports whether v is empty without being written so.
func mayBePlaceholder(v value.Value) bool {
	return v.Truth() == value.No && !v.Origin().Is(value.Literal)
}

// describe turns a refusal of n's value into a finding. A conversion has no constraint.
func (c *checker) describe(refusal *value.Refusal, constraint *value.Constraint, schema *catalog.Schema, n *node) diag.Diagnostic {
	if refusal.Culprit.Origin() == nil {
		refusal.Culprit = refusal.Culprit.From(n.value.Origin())
	}
	if schema.Secret {
		refusal.Culprit = refusal.Culprit.Marked(value.Hidden)
	}
	subject := c.subject(n.site)
	if n.value.Is(value.List) && !refusal.Culprit.Is(value.List) {
		subject = "an item of " + subject
	}
	d, declared := Refused(subject, refusal, constraint, n.place), schema.Declared
	if constraint != nil && constraint.Place.File != "" {
		declared = constraint.Place
	}
	if declared.File != "" {
		d = d.Relating(declared, "%s demands this here", c.TypeName)
	}
	return d
}

// subject names the value at a site for the start of a message.
func (c *checker) subject(at site) string {
	switch {
	case at.name == nil:
		return "the section"
	case c.Nested:
		return fmt.Sprintf("%s %s of %s", c.Noun, at.label(), c.TypeName)
	default:
		return c.Noun + " " + at.label()
	}
}

// Constrain applies one constraint. The time of a slow pattern counts as costly work,
// and once spend refuses more, patterns are left out. Spend may be nil.
func Constrain(constraint value.Constraint, v value.Value, t value.PropertyType, spend func(work float64, at syntax.Place) bool) *value.Refusal {
	const free = value.PatternTimeLimit / 100
	if constraint.Kind != value.AllowedPattern || spend == nil {
		return constraint.Check(v, t)
	}
	place := cmp.Or(constraint.Place, v.Place(syntax.Place{}))
	if !spend(0, place) {
		return nil
	}
	start := time.Now()
	refusal := constraint.Check(v, t)
	// A pause of the whole process must not pass for a slow pattern, so a slow one is timed again.
	if time.Since(start) > free && (refusal == nil || !refusal.GaveUp) {
		start = time.Now()
		constraint.Check(v, t)
	}
	if taken := time.Since(start); taken > free {
		spend(functions.TimeoutWork*min(1, 2*float64(taken)/float64(value.PatternTimeLimit)), place)
	}
	return refusal
}
