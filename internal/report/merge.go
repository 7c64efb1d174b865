package report

import (
	"path/filepath"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/syntax"
)

// Mistake is the one diagnostic that stands for all that say the same.
type Mistake struct {
	diag.Diagnostic
	// runs are those that have it, and only names them if some of their root's do not.
	runs []*Run
	only string
}

// spot is where findings of one kind meet.
type spot struct {
	code diag.Code
	span syntax.Span
	// text tells apart the findings that count once for a file.
	text string
}

func spotOf(doc *syntax.Document, d *diag.Diagnostic) spot {
	switch {
	case d.Scope == diag.PerFile && d.Code == diag.NotChecked:
		return spot{code: d.Code}
	case d.Scope == diag.PerFile:
		return spot{code: d.Code, text: d.Message.String()}
	case d.Scope == diag.PerPlace && d.Code.RefusesValue():
		// However many places refuse a value, and why, it is one mistake.
		return spot{code: diag.WrongType, span: doc.Range(d.Place)}
	default:
		return spot{code: d.Code, span: doc.Range(d.Place)}
	}
}

// sighting is a diagnostic of one run.
type sighting struct {
	diag.Diagnostic
	run *Run
}

// Merge gives each mistake in a document one diagnostic, the gravest that any run has.
func Merge(doc *syntax.Document, runs []Run) []Mistake {
	var order []spot
	sightings, siblings := map[spot][]sighting{}, map[*discover.Root][]*Run{}
	for i := range runs {
		run := &runs[i]
		siblings[run.Root] = append(siblings[run.Root], run)
		for j := range run.Diagnostics {
			at := spotOf(doc, &run.Diagnostics[j])
			if sightings[at] == nil {
				order = append(order, at)
			}
			sightings[at] = append(sightings[at], sighting{run.Diagnostics[j], run})
		}
	}
	var mistakes []Mistake
	for _, at := range order {
		doubtCandidates(sightings[at], siblings)
		for _, m := range mergeSpot(sightings[at]) {
			m.only = nameOnly(m.runs, siblings)
			mistakes = append(mistakes, m)
		}
	}
	return joinCauses(mistakes)
}

// isCandidate reports whether a run is one of several guesses, of which only one need be right.
func (r *Run) isCandidate() bool { return r.Stack != nil && r.Stack.Guessed && r.Stack.Variant == "" }

// doubtCandidates leaves a guess an error only if every candidate that has the file fails.
// An environment that is paired by its stem stands for itself.
func doubtCandidates(sightings []sighting, siblings map[*discover.Root][]*Run) {
	failing := map[*Run]bool{}
	for _, s := range sightings {
		failing[s.run] = failing[s.run] || s.IsError()
	}
	for i, s := range sightings {
		if !s.IsError() || !s.run.isCandidate() {
			continue
		}
		stack := s.run.Stack
		if slices.ContainsFunc(siblings[s.run.Root], func(other *Run) bool {
			return other.Nests && !failing[other] && (!stack.Paired || slices.Equal(other.Stack.Environments, stack.Environments))
		}) {
			doubt := diag.Because("with some of the environments that may apply")
			if len(stack.Borrowed) == 0 && len(stack.Environments) == 1 {
				doubt = diag.Because("with %s", filepath.Base(stack.Environments[0]))
			}
			doubt.Remedy = chooseEnvironments
			sightings[i].Diagnostic = s.Doubting(doubt)
		}
	}
}

// rank orders findings by how much they tell. Lower is better.
func rank(d diag.Diagnostic) int {
	if d.Doubt != nil || d.Note != "" {
		return 2*int(Severity(d)) + 1
	}
	return 2 * int(Severity(d))
}

// mergeSpot keeps all that the best run says, and what else is as grave in a stack that is no mere guess.
func mergeSpot(sightings []sighting) []Mistake {
	slices.SortStableFunc(sightings, func(a, b sighting) int { return rank(a.Diagnostic) - rank(b.Diagnostic) })
	best := sightings[0]
	var mistakes []Mistake
	byText, byRun := map[string]int{}, map[*Run]int{}
	for _, s := range sightings {
		text := ""
		if len(sightings) > 1 {
			text = s.Message.String()
		}
		at, same := byText[text]
		if earlier, ok := byRun[s.run]; !same && s.Scope != diag.PerMessage {
			// Only another variant makes another mistake of the same value.
			at, same = earlier, ok || s.run.Root != best.run.Root || s.run.Stack == nil || s.run.Stack.Variant == ""
			same = same && len(mistakes) > 0
		}
		switch graveAndSure := Severity(s.Diagnostic) == Severity(best.Diagnostic) && (!s.run.isCandidate() || s.run.Stack.Paired); {
		case !same && (s.run == best.run || graveAndSure):
			at = len(mistakes)
			byText[text], mistakes = at, append(mistakes, Mistake{Diagnostic: s.Diagnostic})
		case !same || Severity(s.Diagnostic) != Severity(mistakes[at].Diagnostic):
			continue
		case s.run == mistakes[at].runs[0] && s.Scope != diag.PerMessage && s.Code != diag.NotChecked && rank(s.Diagnostic) == rank(mistakes[at].Diagnostic):
			mistakes[at].Diagnostic = mistakes[at].RelatingAll(s.Related...)
		}
		if m := &mistakes[at]; len(m.runs) == 0 || m.runs[len(m.runs)-1] != s.run {
			m.runs = append(m.runs, s.run)
		}
		if _, ok := byRun[s.run]; !ok {
			byRun[s.run] = at
		}
	}
	return mistakes
}

// nameOnly names the variants or the paired environments that have a mistake, unless all of their root's do.
func nameOnly(having []*Run, siblings map[*discover.Root][]*Run) string {
	first := having[0]
	if first.Stack == nil || first.Stack.Variant == "" && !first.Stack.Paired || len(siblings[first.Root]) == 1 {
		return ""
	}
	var names []string
	all := true
	for _, run := range siblings[first.Root] {
		switch {
		case !slices.Contains(having, run):
			all = all && run.Stack.Variant == "" && (first.Stack.Variant != "" || !run.Nests)
		case run.Stack.Variant != "":
			names = append(names, run.Stack.Variant)
		case run.Stack.Paired && !slices.Contains(names, filepath.Base(run.Stack.Environments[0])):
			names = append(names, filepath.Base(run.Stack.Environments[0]))
		}
	}
	switch {
	case all:
		return ""
	case first.Stack.Paired:
		return "with " + diag.OneOf(names)
	case len(names) == 1:
		return "in variant " + names[0]
	default:
		return "in variants " + diag.AllOf(names)
	}
}

// joinCauses gives a refusal the words and the repair of the rule that explains it,
// as when a misspelt call reaches a string property as a map.
func joinCauses(mistakes []Mistake) []Mistake {
	var refusals map[string]int
	joined := map[int]bool{}
	for i, cause := range mistakes {
		if !cause.Code.Rule().Explains {
			continue
		}
		if refusals == nil {
			refusals = map[string]int{}
			for j, m := range mistakes {
				if m.Code.RefusesValue() || m.Code == diag.UnknownProperty {
					refusals[m.Place.Path.String()] = j
				}
			}
		}
		at, ok := refusals[cause.Place.Path.String()]
		if !ok && cause.Place.Part == syntax.OnKey {
			at, ok = refusals[cause.Place.Path.Parent.String()]
		}
		if ok {
			m := &mistakes[at]
			m.Message, m.Advice = m.Message.Then("; ", cause.Message), cause.Advice
			m.Place, m.Repair, joined[i] = cause.Place, cause.Repair, true
		}
	}
	kept := mistakes[:0]
	for i, m := range mistakes {
		if !joined[i] {
			kept = append(kept, m)
		}
	}
	return kept
}
