package properties

import (
	"cmp"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

var constraintCodes = map[value.ConstraintKind]diag.Code{
	value.Range:          diag.OutOfRange,
	value.Modulo:         diag.OutOfRange,
	value.Length:         diag.BadLength,
	value.AllowedValues:  diag.NotAllowed,
	value.AllowedPattern: diag.PatternMismatch,
	value.Custom:         diag.BadFormat,
}

// Refused words the refusal of a value by a constraint, or by a conversion if
// constraint is nil. The finding goes to fallback if the culprit has no origin.
func Refused(subject string, refusal *value.Refusal, constraint *value.Constraint, fallback syntax.Place) diag.Diagnostic {
	culprit := refusal.Culprit
	place := culprit.Place(fallback)
	if refusal.GaveUp {
		return diag.New(diag.CheckerLimit, place, "%s %s", subject, refusal.Reason)
	}
	d := diag.New(diag.WrongType, place, "%s is %s, but %s%s", subject, culprit, refusal.Reason, diag.Detail{Of: culprit, Shown: refusal.Found}).Blaming(culprit)
	d.Blame.Kind, d.NotBefore = refusal.ByKind, refusal.NotBefore
	if refusal.Unsure {
		d = d.Doubting(doubtOf(refusal))
	}
	if culprit.Declared() == value.List && culprit.Origin().Is(value.Attribute) {
		d = d.Advising("it is a list, so add `, 0` to the path for its first item")
	}
	if constraint == nil {
		return d
	}
	d.Code = constraintCodes[constraint.Kind]
	if near := nearMiss(refusal, *constraint); near != "" && culprit.Marks()&value.Hidden == 0 {
		if constraint.Kind == value.AllowedValues { // the list would only push the advice out of sight
			d.Message = diag.Textf("%s is %s, which is not an allowed value", subject, culprit)
		}
		return d.Meaning(near)
	}
	if description := summarize(constraint.Description); description != "" {
		d = d.Adding(" (%s)", description)
	}
	return d
}

// nearMiss returns the allowed text that a refused one was probably meant to be.
func nearMiss(refusal *value.Refusal, constraint value.Constraint) string {
	allowed := lists.Map(constraint.Allowed, value.Value.Str)
	return cmp.Or(refusal.NearMiss, diag.NearMiss(refusal.Culprit.Str(), allowed))
}

// doubtOf says why Heat may take a value that is refused without certainty.
func doubtOf(refusal *value.Refusal) diag.Doubt {
	switch {
	case refusal.Culprit.IsUnknown():
		return diag.Because("going by the attribute's documented type, which Heat does not enforce")
	case !refusal.NotBefore.IsZero():
		return diag.Because("the time has passed, which matters only when the resource is created")
	default:
		return diag.Because("some clouds take it")
	}
}

// summarize puts an author's description on one line that a message has room for.
func summarize(description string) string {
	const room = 100
	return wording.Shorten(strings.TrimSuffix(strings.Join(strings.Fields(description), " "), "."), room, "...")
}
