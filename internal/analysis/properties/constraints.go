package properties

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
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
		refusal := constraint.Check(checked, schema.Type)
		if constraint.Kind == value.Custom && addressFormats[constraint.Text] && given.IsUnknown() && given.Possible()&^(value.Number|value.Bool) == 0 {
			refusal = &value.Refusal{Reason: constraint.Describe(), Culprit: given, ByKind: true}
		}
		if refusal == nil {
			continue
		}
		d := c.describe(refusal, &constraint, schema, n)
		if given.Is(value.Null) {
			d.Message += "; null stands for the empty value here"
		}
		c.reportStrict(d)
		if d.Severity == diag.Error {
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
	return v.Truth() == value.No && (v.Origin() == nil || v.Origin().Source != value.Literal)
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
