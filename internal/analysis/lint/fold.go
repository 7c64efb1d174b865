package lint

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

// Fold joins a file's lint findings to those of the analysis, so that one mistake
// gives one diagnostic. Where a rule explains why a value is refused, as when a
// misspelt call reaches a string property as a map, the refusal takes over its
// explanation and its repair. Neither slice is changed.
func Fold(analysed, linted []diag.Diagnostic) []diag.Diagnostic {
	all := slices.Clone(analysed)
	var refusals map[location]int
	for _, finding := range linted {
		values := explained(finding)
		if len(values) > 0 && refusals == nil {
			refusals = indexRefusals(analysed)
		}
		folded := false
		for _, path := range values {
			if i, ok := refusals[location{finding.Place.File, path.String()}]; ok && !folded {
				all[i].Message += "; " + finding.Message
				all[i].Place, all[i].Repair, folded = finding.Place, finding.Repair, true
			}
		}
		if !folded {
			all = append(all, finding)
		}
	}
	return all
}

type location struct{ file, path string }

// explained lists the values whose refusal a finding would explain.
func explained(finding diag.Diagnostic) []*syntax.Path {
	switch path := finding.Place.Path; finding.Code {
	case diag.UnknownFunction, diag.StrayKey, diag.UnevaluatedCall:
		return []*syntax.Path{path, path.Parent}
	case diag.ChangedScalar, diag.UnreplacedIndex, diag.ListSpaces:
		return []*syntax.Path{path}
	default:
		return nil
	}
}

func indexRefusals(findings []diag.Diagnostic) map[location]int {
	index := map[location]int{}
	for i, finding := range findings {
		switch finding.Code {
		case diag.WrongType, diag.BadArguments, diag.UnknownProperty, diag.NotAllowed,
			diag.PatternMismatch, diag.OutOfRange, diag.BadLength, diag.BadFormat:
			index[location{finding.Place.File, finding.Place.Path.String()}] = i
		}
	}
	return index
}
