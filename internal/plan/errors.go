package plan

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// This file has what makes Heat or a service refuse an update, or fail in it, whatever the resources' own changes.

// errorsOfHeat picks the errors of analysis that Heat meets in one phase, from the new version's weighed findings.
func (u *update) errorsOfHeat(phase diag.Phase) []diag.Diagnostic {
	return lists.Filter(u.found, func(d diag.Diagnostic) bool {
		return d.IsError() && d.Address == "" && d.Timing.Phase == phase &&
			slices.ContainsFunc(u.new.result.Diagnostics, func(own diag.Diagnostic) bool { return own.Code == d.Code })
	})
}

// findRefusals applies the errors of validation, which is for an update as for a creation.
func (u *update) findRefusals(plan *Plan) {
	plan.Errors = u.new.explain(u.errorsOfHeat(diag.Validating))
	if plan.Errors == nil && u.new.Stack != nil && u.new.root == nil {
		plan.Errors = []Reason{{Message: "this is not a template that Heat can read", At: Spot{File: u.new.Stack.Root, Line: 1}}}
	}
	if plan.Errors != nil {
		plan.Verdict = Refused
	}
}

// findLateFailures applies the errors that Heat meets part-way, as when it comes to a nested stack.
func (u *update) findLateFailures() {
	for _, d := range u.errorsOfHeat(diag.Creating) {
		for _, reason := range u.new.explain([]diag.Diagnostic{d}) {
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

// findBrokenOutputs tells of the outputs that cannot be read after the update, if there are more than before.
func (u *update) findBrokenOutputs(plan *Plan) {
	broken := u.errorsOfHeat(diag.ReadingOutput)
	earlier := lists.Filter(u.old.result.Diagnostics, func(d diag.Diagnostic) bool { return d.IsError() && d.Timing.Phase == diag.ReadingOutput })
	if len(broken) <= len(earlier) {
		return
	}
	for _, reason := range u.new.explain(broken) {
		reason.Message = "an output cannot be read afterwards: " + reason.Message
		plan.Errors = append(plan.Errors, reason)
	}
}

// countServices fails what the update creates or changes, and a service refuses.
func (u *update) countServices() error {
	sent := func(p *pair) chance {
		return max(p.strongest(Add).chance, p.strongest(Replace).chance, p.strongest(Update).chance)
	}
	faultsBefore := sync.OnceValues(func() (map[string][]diag.Diagnostic, error) {
		found, err := u.old.Diagnostics(u.ctx, u.old.Root, u.old.Stack)
		byAddress := map[string][]diag.Diagnostic{}
		for _, d := range found {
			byAddress[d.Address], byAddress[d.Rival] = append(byAddress[d.Address], d), append(byAddress[d.Rival], d)
		}
		return byAddress, err
	})
	for _, d := range u.found {
		p := u.new.pairs[d.Address]
		// Of two that clash, the service refuses the one that the update sends.
		if rival := u.new.pairs[d.Rival]; p != nil && rival != nil && d.Rival != "" && sent(rival) > sent(p) {
			p = rival
		}
		if !d.IsError() || d.RefusedBy == "" || p == nil || p.new.External {
			continue
		}
		odds, err := u.chanceOfRefusal(p, d, faultsBefore)
		if err != nil {
			return err
		}
		if odds == never {
			continue
		}
		for _, reason := range u.new.explain([]diag.Diagnostic{d}) {
			p.expect(outcome{action: Fail, difference: difference{chance: odds}, why: reason.Message, at: func() Spot { return reason.At }, refusedBy: d.RefusedBy})
		}
	}
	return nil
}

// chanceOfRefusal allows for a fault that the resource already had. An update in place does not
// send it again, and a replacement likely passes with it, as the original did.
func (u *update) chanceOfRefusal(p *pair, d diag.Diagnostic, faultsBefore func() (map[string][]diag.Diagnostic, error)) (chance, error) {
	replaced, updated := p.strongest(Replace).chance, p.strongest(Update)
	inPlace := replaced < likely && updated.chance >= likely && updated.property != ""
	if p.old == nil || replaced == never && !inPlace {
		return p.strongest(Add).chance, nil
	}
	earlier, err := faultsBefore()
	had := slices.ContainsFunc(earlier[p.old.Address], func(e diag.Diagnostic) bool {
		return e.Code == d.Code && (inPlace || e.Message.String() == d.Message.String())
	})
	switch {
	case had:
		return min(replaced, unlikely), err
	case inPlace:
		return updated.chance, err
	}
	return replaced, err
}

// checkRootParameters refuses an update that changes an immutable parameter. Heat compares
// the earlier value, converted, with the new one as it is given.
func (u *update) checkRootParameters(plan *Plan) {
	old, new := u.old.root, u.new.root
	for _, p := range immutableParameters(old, new) {
		odds := u.compare(old.Parameter(p.Name), new.Parameter(p.Name)).chance
		reason := Reason{Message: fmt.Sprintf("the immutable parameter %q changes", p.Name)}
		if given := new.Given(p.Name); odds == never && u.new.gives(p.Name) && given.Known() {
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
func (u *update) doubtNewWarnings(plan *Plan) {
	counts := map[diag.Code]int{}
	for _, d := range u.old.result.Diagnostics {
		counts[d.Code]++
	}
	for _, d := range u.found {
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
	placed := lists.Map(errors, func(e diag.Diagnostic) diag.Diagnostic {
		e.Place.File = cmp.Or(e.Place.File, d.Stack.Root)
		return e
	})
	for _, inFile := range lists.Groups(placed, func(e diag.Diagnostic) string { return e.Place.File }) {
		path := inFile[0].Place.File
		reporter := report.Reporter{Result: d.Discovery(), Secrets: d.Secrets()}
		for _, f := range reporter.Findings(path, []report.Run{{Diagnostics: inFile}}) {
			if f.Severity == diag.Error {
				reasons = append(reasons, Reason{Message: f.Message, At: Spot{File: path, Span: f.Span, Line: d.Doc(path).Lines().Number(f.Span.Start) + 1}})
			}
		}
	}
	return reasons
}

// explainCodes words a version's errors of some kinds.
func (v version) explainCodes(codes ...diag.Code) []Reason {
	if v.result == nil {
		return nil
	}
	return v.explain(lists.Filter(v.result.Diagnostics, func(e diag.Diagnostic) bool { return e.IsError() && slices.Contains(codes, e.Code) }))
}
