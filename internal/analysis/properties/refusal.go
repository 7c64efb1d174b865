package properties

import (
	"cmp"
	"fmt"
	"strings"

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

// Refused words the refusal of a value by a constraint, or by a conversion if
// constraint is nil. The finding goes to fallback if the culprit has no origin.
func Refused(subject string, refusal *value.Refusal, constraint *value.Constraint, fallback syntax.Place) diag.Diagnostic {
	culprit := refusal.Culprit
	place := culprit.Place(fallback)
	if refusal.GaveUp {
		return diag.New(diag.CheckerLimit, place, "%s %s", subject, refusal.Reason)
	}
	d := diag.New(diag.WrongType, place, "%s is %s, but %s", subject, value.Show(culprit), refusal.Reason).Blaming(culprit)
	d.Blame.Kind = refusal.ByKind
	if refusal.Unsure {
		d = d.AtMost(diag.Warning)
	}
	if constraint == nil {
		return d
	}
	d.Code = constraintCodes[constraint.Kind]
	if description := strings.Join(strings.Fields(constraint.Description), " "); description != "" {
		d.Message += " (" + strings.TrimSuffix(description, ".") + ")"
	}
	if near := nearMiss(refusal, *constraint); near != "" {
		d.Message += fmt.Sprintf("; did you mean %q?", near)
		d.Repair.NearMiss = near
	}
	return d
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
