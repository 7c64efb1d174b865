package plan

import (
	"fmt"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// This file has what makes Heat or a service refuse an update, or fail in it, whatever the resources' own changes.

func isPastLimit(d diag.Diagnostic) bool { return d.Code == diag.CheckerLimit }

// errorsOfHeat picks those of analysis from the weighed findings of a stack, whose result may be nil.
func errorsOfHeat(result *analysis.Result, weighed []diag.Diagnostic) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(weighed), func(d diag.Diagnostic) bool {
		return !d.IsError() || d.Address != "" || !slices.ContainsFunc(result.Diagnostics, func(own diag.Diagnostic) bool { return own.Code == d.Code })
	})
}

func inPhase(errors []diag.Diagnostic, phase diag.Phase) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(errors), func(d diag.Diagnostic) bool { return d.Timing.Phase != phase })
}

// findRefusals applies the errors of validation, which is for an update as for a creation.
func (u *update) findRefusals(plan *Plan, after Deployment, errors []diag.Diagnostic) {
	plan.Errors = after.explain(inPhase(errors, diag.Validating))
	if plan.Errors == nil && u.new.root == nil {
		plan.Errors = []Reason{{Message: "this is not a template that Heat can read", At: Spot{File: after.Stack.Root, Line: 1}}}
	}
	if plan.Errors != nil {
		plan.Verdict = Refused
	}
}

// findLateFailures applies the errors that Heat meets part-way, as when it comes to a nested stack.
func (u *update) findLateFailures(after Deployment, errors []diag.Diagnostic) {
	for _, d := range inPhase(errors, diag.Creating) {
		for _, reason := range after.explain([]diag.Diagnostic{d}) {
			for _, p := range u.all {
				if p.new != nil && !p.launched && isAtFault(p.new, d.Timing) {
					p.expect(outcome{action: Fail, difference: difference{chance: surely}, why: reason.Message, at: func() Spot { return reason.At }})
				}
			}
		}
	}
}

func isAtFault(n *stack.Node, at diag.Timing) bool {
	if at.Resource == "" {
		return n.Nested() != nil && n.Nested().Version == at.Instance
	}
	return n.Position < 0 && n.Name == at.Resource && n.Stack.Version == at.Instance
}

// brokenOutputs tells of the outputs that cannot be read after the update, if there are more than before.
func brokenOutputs(after Deployment, earlier, errors []diag.Diagnostic) []Reason {
	broken := inPhase(errors, diag.ReadingOutput)
	if len(broken) <= len(inPhase(earlier, diag.ReadingOutput)) {
		return nil
	}
	reasons := after.explain(broken)
	for i := range reasons {
		reasons[i].Message = "an output cannot be read afterwards: " + reasons[i].Message
	}
	return reasons
}

// countServices fails what the update creates or changes, and a service refuses. A fault
// that a resource already had does not stop an update in place, which sends only what changes.
func (u *update) countServices(before, after Deployment, found []diag.Diagnostic) error {
	sent := func(p *pair) chance {
		return max(p.strongest(Add).chance, p.strongest(Replace).chance, p.strongest(Update).chance)
	}
	for _, d := range found {
		p := u.new.pairs[d.Address]
		// Of two that clash, the service refuses the one that the update sends.
		if rival := u.new.pairs[d.Rival]; p != nil && rival != nil && d.Rival != "" && sent(rival) > sent(p) {
			p = rival
		}
		if !d.IsError() || d.RefusedBy == "" || p == nil || p.new.External {
			continue
		}
		odds := max(p.strongest(Add).chance, p.strongest(Replace).chance)
		if odds < likely && p.strongest(Update).chance >= likely && p.strongest(Update).property != "" {
			earlier, err := before.Diagnostics(u.ctx, before.Root, before.Stack)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(earlier, func(e diag.Diagnostic) bool {
				return e.Code == d.Code && (e.Address == p.old.Address || e.Rival == p.old.Address)
			}) {
				odds = p.strongest(Update).chance
			}
		}
		if odds == never {
			continue
		}
		for _, reason := range after.explain([]diag.Diagnostic{d}) {
			p.expect(outcome{action: Fail, difference: difference{chance: odds}, why: reason.Message, at: func() Spot { return reason.At }, refusedBy: d.RefusedBy})
		}
	}
	return nil
}

// checkRootParameters refuses an update that changes an immutable parameter. Heat compares
// the earlier value, converted, with the new one as it is given.
func (u *update) checkRootParameters(plan *Plan, isGiven func(name string) bool) {
	old, new := u.old.root, u.new.root
	for _, p := range immutableParameters(old, new) {
		odds := u.compare(old.Parameter(p.Name), new.Parameter(p.Name)).chance
		reason := Reason{Message: fmt.Sprintf("the immutable parameter %q changes", p.Name)}
		if given := new.Given(p.Name); odds == never && isGiven(p.Name) && given.Known() {
			odds = u.compare(old.Parameter(p.Name), given).chance
			reason.Message = fmt.Sprintf("the immutable parameter %q is not given as a %s, so Heat takes it for changed", p.Name, new.Template.Dialect.TypeName(p.Type))
		}
		if odds == unlikely {
			plan.Certain = false
			plan.Unseen = append(plan.Unseen, fmt.Sprintf("Heat refuses the update if the immutable parameter %q gets another value.", p.Name))
		} else if odds > unlikely {
			reason.At = u.editOfParameter(old, new, p.Name)
			plan.Verdict, plan.Certain, plan.Errors = Refused, odds == surely, append(plan.Errors, reason)
		}
	}
}

// checkKeyPairs refuses a key pair that Nova has to generate, which it does not from Zed on. An
// operator may hold Heat to an older version of Nova's API, as one that is deployed already shows.
func (u *update) checkKeyPairs(plan *Plan) {
	generated := func(n *stack.Node) bool {
		return n != nil && n.Type == keyPair && !n.External && n.Property("public_key").Truth() == value.No
	}
	if !u.new.root.Catalog.AtLeast("zed") || slices.ContainsFunc(u.all, func(p *pair) bool { return generated(p.old) }) {
		return
	}
	if i := slices.IndexFunc(u.all, func(p *pair) bool { return generated(p.new) }); i >= 0 {
		plan.Verdict, plan.Certain = Refused, plan.Verdict == Refused && plan.Certain
		plan.Errors = append(plan.Errors, Reason{At: u.new.spot(u.all[i].new.Place),
			Message: u.name(u.all[i]) + ` has no "public_key", which Heat demands unless its operator limits the version of Nova's API`})
	}
}

// doubtNewWarnings makes an acceptance uncertain if there are more mistakes than before that Heat may refuse.
func doubtNewWarnings(plan *Plan, earlier, later []diag.Diagnostic) {
	counts := map[diag.Code]int{}
	for _, d := range earlier {
		counts[d.Code]++
	}
	for _, d := range later {
		if d.Severity != diag.Error || d.Doubt == nil || d.Doubt.Slight || d.Address != "" {
			continue
		}
		if counts[d.Code]--; counts[d.Code] < 0 && plan.Verdict == Accepted {
			plan.Certain = false
			plan.Unseen = append(plan.Unseen, fmt.Sprintf("Heat may refuse a new mistake, of which heat-ls check warns as %q.", d.Code))
			return
		}
	}
}

// explain words those of some errors that the settings and comments leave errors.
func (d Deployment) explain(errors []diag.Diagnostic) []Reason {
	var reasons []Reason
	var paths []string
	byFile := map[string][]diag.Diagnostic{}
	for _, e := range errors {
		if e.Place.File == "" {
			e.Place.File = d.Stack.Root
		}
		if byFile[e.Place.File] == nil {
			paths = append(paths, e.Place.File)
		}
		byFile[e.Place.File] = append(byFile[e.Place.File], e)
	}
	for _, path := range paths {
		reporter := report.Reporter{Result: d.Discovery(), Secrets: d.Secrets()}
		for _, f := range reporter.Findings(path, []report.Run{{Diagnostics: byFile[path]}}) {
			if line, _ := d.Doc(path).Lines().Position(f.Span.Start); f.Severity == diag.Error {
				reasons = append(reasons, Reason{Message: f.Message, At: Spot{File: path, Span: f.Span, Line: line + 1}})
			}
		}
	}
	return reasons
}

// explainCodes words a result's errors of some kinds. The result may be nil.
func (d Deployment) explainCodes(result *analysis.Result, codes ...diag.Code) []Reason {
	if result == nil {
		return nil
	}
	return d.explain(slices.DeleteFunc(slices.Clone(result.Diagnostics), func(e diag.Diagnostic) bool { return !e.IsError() || !slices.Contains(codes, e.Code) }))
}
