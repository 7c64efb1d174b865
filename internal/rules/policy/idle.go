package policy

import (
	"iter"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/settings"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// expectation is something of a policy that some node of some stack should fit.
type expectation struct {
	policy  *settings.Policy
	fits    func(*stack.Node) bool
	finding diag.Diagnostic
}

// Idle warns of the policies that would pass whatever the stacks were like. Stacks
// yields each one that the settings govern, with its model.
func Idle(file *settings.File, cat *catalog.Catalog, stacks iter.Seq2[*discover.Stack, *stack.Stack]) (found []diag.Diagnostic) {
	var open []expectation
	for i := range file.Policies {
		open = append(open, expectations(&file.Policies[i], cat)...)
	}
	if len(open) == 0 {
		return nil
	}
	for one, root := range stacks {
		nodes := slices.Concat(stack.NewIndex(root).All, root.Nodes())
		if open = slices.DeleteFunc(open, func(e expectation) bool { return e.policy.HoldsFor(one.Variant) && slices.ContainsFunc(nodes, e.fits) }); len(open) == 0 {
			break
		}
	}
	for _, e := range open {
		found = append(found, e.finding.Advising("heat-ls resources lists the types and addresses"))
	}
	return found
}

func expectations(p *settings.Policy, cat *catalog.Catalog) (all []expectation) {
	if p.Property != nil || p.Assert != nil {
		return []expectation{{p, func(n *stack.Node) bool { return n.Exists != value.No && selects(p, n) },
			diag.New(codeUndecided, p.Place.AsKey(), "policy %q selects no resource in any stack", p.Name)}}
	} else if p.Count.Min > 0 {
		return nil
	}
	// A count that allows none is meant to select nothing, but the names in it should mean something.
	for _, pattern := range p.Addresses {
		if top, _, nested := strings.Cut(pattern.Text, "/"); nested && !strings.Contains(top, "{") {
			all = append(all, expectation{p, func(n *stack.Node) bool { return n.Parent == nil && settings.Pattern{Text: top}.Matches(n.Name) },
				diag.New(codeUndecided, pattern.Place, "no stack has a resource %q", top)})
		}
	}
	for _, pattern := range p.Types {
		if only := (&settings.Policy{Place: p.Place, Types: []settings.Pattern{pattern}}); len(settings.BuiltInTypes(cat, only.Types)) == 0 {
			all = append(all, expectation{p, only.SelectsType,
				diag.New(codeUndecided, pattern.Place, "neither Heat nor any stack has the type %q", pattern.Text).Suggesting(pattern.Text, cat.TypeNames())})
		}
	}
	return all
}
