// Package policy holds a stack to the rules that a team wrote in its settings.
package policy

import (
	"cmp"
	"fmt"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/functions/yaql"
	"heat-ls/internal/lists"
	"heat-ls/internal/rules"
	"heat-ls/internal/settings"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

var (
	codePolicy    = diag.Define("policy", diag.Error, "A stack breaks a policy of the settings.")
	codeUndecided = diag.Define("policy-undecided", diag.Warning, "A policy cannot be decided with the values that are known, or selects nothing.")
)

func init() { rules.Register(checkAll) }

func checkAll(p *rules.Pass) {
	work := 0.0
	for i := range p.Settings.Policies {
		c := &check{Pass: p, policy: &p.Settings.Policies[i], work: &work, reported: map[string]bool{}}
		if c.policy.HoldsFor(p.Variant) {
			c.run()
		} else if p.Variant == "" && isForRoot(p, c.policy) {
			c.undecided(nil, diag.New(codeUndecided, c.top(), "it is for variants of this stack, and -e takes their place").Advising("use --variant"))
		}
	}
}

// isForRoot reports whether a policy holds for some variant that the settings give the root.
func isForRoot(p *rules.Pass, policy *settings.Policy) bool {
	return slices.ContainsFunc(p.Settings.Stacks, func(s settings.Stack) bool {
		return s.Template.Path == p.Root.Template.File && slices.ContainsFunc(s.Variants, func(v settings.Variant) bool { return policy.HoldsFor(v.Name) })
	})
}

// maxWork bounds the queries and patterns that run into their own limits, as analysis does.
const maxWork = 8 * functions.TimeoutWork

// check is one policy on one stack.
type check struct {
	*rules.Pass
	policy   *settings.Policy
	work     *float64
	reported map[string]bool
}

func (c *check) run() {
	if c.policy.Count != nil && !c.Open {
		c.count()
	}
	for _, n := range c.All {
		if c.mayHide(n) {
			c.undecided(n, diag.New(codeUndecided, n.Place, "what %q makes is not known", n.Address))
		}
		if !selects(c.policy, n) || c.Cancelled() {
			continue
		}
		if c.policy.Property != nil {
			c.property(n)
		}
		if c.policy.Assert != nil {
			c.assert(n)
		}
	}
	if c.Folded && (c.policy.Assert != nil || len(c.policy.Addresses) > 0) {
		c.undecided(nil, diag.New(codeUndecided, c.top(), "the stack has over %d resources, of which only some are looked at", stack.MaxNodes))
	}
}

func (c *check) top() syntax.Place { return c.Root.Template.VersionPlace.AsKey() }

// selects leaves out, for a policy about a property, the types that lack it.
func selects(p *settings.Policy, n *stack.Node) bool {
	if n.External || !p.SelectsType(n) || !p.SelectsAddress(n.Address) {
		return false
	}
	switch {
	case p.Property == nil:
		return true
	case n.Schema == nil || n.Schema.AnyProperties:
		return n.Schema == nil && (len(p.Types) > 0 || n.Has(p.Property[0]))
	default:
		schema, _, _ := settings.SchemaAt(n.Schema.Properties, p.Property)
		return schema != nil
	}
}

// isOpaque reports whether a node may come to nest others that cannot be seen, as a scaling group that starts empty does.
func isOpaque(n *stack.Node) bool {
	if n.Group != nil && n.Group.Size.Max == 0 && template.NestingOf(n.Type).Scaling != nil {
		return stack.RangeOf(n.Property(template.NestingOf(n.Type).Scaling.Max)).Max > 0
	}
	return n.IsOpaque()
}

// mayHide reports whether the policy could select something below a node that cannot be seen.
func (c *check) mayHide(n *stack.Node) bool {
	return isOpaque(n) && (len(c.policy.Addresses) == 0 || slices.ContainsFunc(c.policy.Addresses, func(p settings.Pattern) bool { return p.MayMatchBelow(n.Address) }))
}

// breach reports that the policy is broken. The node may be nil.
func (c *check) breach(n *stack.Node, d diag.Diagnostic) {
	if c.policy.Message != "" {
		d = d.Advising("%s", c.policy.Message)
	}
	d.Code, d.Severity, d.Message = codePolicy, c.policy.Severity, diag.Textf("policy %q: %s", c.policy.Name, d.Message)
	c.report(n, d)
}

// undecided says nothing of a template whose caller is not seen, since that would supply what is missing.
func (c *check) undecided(n *stack.Node, d diag.Diagnostic) {
	if !c.Open {
		d.Code, d.Severity, d.Message = codeUndecided, max(c.policy.Severity, diag.Warning), diag.Textf("policy %q cannot be decided: %s", c.policy.Name, d.Message)
		c.report(n, d)
	}
}

// report keeps one finding for each place, however many nodes lead there.
func (c *check) report(n *stack.Node, d diag.Diagnostic) {
	// What is wrong with a whole resource is wrong anew for each caller of its template, but not for each member.
	var callers []string
	for _, above := range n.Lineage() {
		if above.Position < 0 && d.Blame.Origin == nil {
			callers = append(callers, above.Name)
		}
	}
	if n != nil {
		d = n.Trace(d)
		d.Address = n.Address
	}
	if key := fmt.Sprint(d.Code, d.Place.File, d.Place.Path, callers); !c.reported[key] {
		c.reported[key] = true
		c.ReportEach(nil, d.Relating(c.policy.Place.AsKey(), "the policy"))
	}
}

// spend counts costly work, and reports once there has been too much.
func (c *check) spend(work float64, _ syntax.Place) bool {
	if *c.work >= maxWork {
		c.report(nil, diag.New(diag.CheckerLimit, c.top(), "the policies have used up the limit of %d units of costly work, so %q is not checked to the end", maxWork, c.policy.Name))
		return false
	}
	*c.work += work
	return true
}

// assert evaluates the policy's yaql on a node.
func (c *check) assert(n *stack.Node) {
	if !c.spend(0, n.Place) {
		return
	}
	properties := n.Properties()
	if properties.Is(value.Null) {
		properties = value.NewMap(nil, nil)
	}
	needs := lists.Map(n.DependsOn(), value.NewString)
	subject := value.NewMap([]string{"address", "type", "properties", "depends_on"}, []value.Value{
		value.NewString(n.Address), value.NewString(c.policy.TypeName(n.Target)),
		stack.SpellReferences(properties, func(string) bool { return true }), value.NewList(needs...),
	})
	result, err := c.policy.Assert.EvalOn(subject)
	switch {
	case properties.DeepMarks()&value.Failed != 0 && (err != nil || result.IsUnknown()): // the mistake has been reported
	case err != nil && err.Kind == yaql.OverLimit:
		c.spend(functions.TimeoutWork, n.Place)
		c.report(n, diag.New(diag.CheckerLimit, n.Place, "policy %q is not checked for %q: %s", c.policy.Name, n.Address, cmp.Or(err.Discreet, err.Message)))
	case err != nil && err.Kind != yaql.OverQuota:
		c.breach(n, diag.New(codePolicy, n.Place, "its assert fails on %q: %s", n.Address, cmp.Or(err.Discreet, err.Message)))
	case result.Truth() == value.No:
		c.breach(n, diag.New(codePolicy, n.Place, "its assert is false for %q", n.Address))
	case result.Truth() == value.Maybe:
		c.undecided(n, diag.New(codeUndecided, n.Place, "its assert reads a value of %q that is not known", n.Address))
	}
}
