package properties

import (
	"cmp"
	"fmt"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var constraintCodes = map[value.ConstraintKind]diag.Code{
	value.Range:          diag.OutOfRange,
	value.Modulo:         diag.OutOfRange,
	value.Length:         diag.BadLength,
	value.AllowedValues:  diag.NotAllowed,
	value.AllowedPattern: diag.PatternMismatch,
	value.Custom:         diag.BadFormat,
}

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
		if refusal == nil {
			continue
		}
		declared := constraint.Place
		if declared.File == "" {
			declared = schema.Declared
		}
		d := c.describe(refusal, constraintCodes[constraint.Kind], schema, n, declared)
		if description := strings.Join(strings.Fields(constraint.Description), " "); description != "" {
			d.Message += " (" + strings.TrimSuffix(description, ".") + ")"
		}
		if given.Is(value.Null) {
			d.Message += "; null stands for the empty value here"
		} else if near := nearMiss(refusal, constraint); near != "" {
			d.Message += fmt.Sprintf("; did you mean %q?", near)
			d.Repair.NearMiss = near
		}
		c.reportStrict(d)
		if d.Severity == diag.Error {
			n.refuse()
			return
		}
	}
}

// nearMiss returns the allowed text that a refused one was probably meant to be.
func nearMiss(refusal *value.Refusal, constraint value.Constraint) string {
	if refusal.Culprit.Marks()&value.Hidden != 0 {
		return ""
	}
	var allowed []string
	for _, candidate := range constraint.Allowed {
		allowed = append(allowed, candidate.Str())
	}
	return cmp.Or(refusal.NearMiss, diag.NearMiss(refusal.Culprit.Str(), allowed))
}

// mayBePlaceholder reports whether v is empty without being written so.
func mayBePlaceholder(v value.Value) bool {
	return v.Truth() == value.No && (v.Origin() == nil || v.Origin().Source != value.Literal)
}

// describe turns a refusal of n's value into a finding.
func (c *checker) describe(refusal *value.Refusal, code diag.Code, schema *catalog.Schema, n *node, declared syntax.Place) diag.Diagnostic {
	culprit := refusal.Culprit
	if culprit.Origin() == nil {
		culprit = culprit.From(n.value.Origin())
	}
	if schema.Secret {
		culprit = culprit.Marked(value.Hidden)
	}
	place, subject := culprit.Place(n.place), c.subject(n.site)
	if refusal.GaveUp {
		return diag.New(diag.CheckerLimit, place, "%s %s", subject, refusal.Reason)
	}
	d := diag.New(code, place, "%s is %s, but %s", subject, value.Show(culprit), refusal.Reason).Blaming(culprit)
	if n.value.Is(value.List) && !culprit.Is(value.List) {
		d.Message = fmt.Sprintf("an item of %s is %s, but %s", subject, value.Show(culprit), refusal.Reason)
	}
	if refusal.ByKind {
		d = d.BlamingKind(culprit)
	}
	if declared.File != "" {
		d = d.Relating(declared, "%s demands this here", c.TypeName)
	}
	if refusal.Unsure {
		d = d.AtMost(diag.Warning)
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
