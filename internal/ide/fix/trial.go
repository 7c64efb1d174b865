package fix

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
)

// findingsAfter lists those of the finding's file, with a change made.
func (s subject) findingsAfter(c *change) []report.Finding {
	findings, _ := c.Result().Findings(s.ctx, s.file.Path) // the caller sees that the request has ended
	return findings
}

// newErrors lists the errors that the finding's file has only after a change.
func (s subject) newErrors(c *change) []report.Finding {
	return lists.Filter(s.findingsAfter(c), func(f report.Finding) bool {
		return f.Severity == diag.Error && !slices.ContainsFunc(s.all, func(old report.Finding) bool {
			return old.Severity == diag.Error && old.Code == f.Code && old.Place.Path.Equal(f.Place.Path)
		})
	})
}

// persists reports whether a change leaves the finding where it is.
func (s subject) persists(c *change) bool {
	return slices.ContainsFunc(s.findingsAfter(c), func(f report.Finding) bool { return f.Code == s.Code && f.Place.Equal(s.Place) })
}

// firstToFit tries choices in turn, and returns the first whose type suits all that
// reads it, or else the very first.
func firstToFit[Choice any](s subject, choices []Choice, try func(*change, Choice)) Choice {
	best := slices.IndexFunc(choices, func(choice Choice) bool {
		c := newChange(s.ctx, s.file.Snapshot)
		try(c, choice)
		return !slices.ContainsFunc(s.newErrors(c), func(f report.Finding) bool {
			return f.Code == diag.WrongType || f.Code == diag.BadArguments || f.Code == diag.BadCondition
		})
	})
	return choices[max(best, 0)]
}
