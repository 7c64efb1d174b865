package plan

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// maxReasons is how many causes one change tells of.
const maxReasons = 5

// decideAll works out every pair, and then what they do to each other.
func (u *update) decideAll() error {
	u.pairAll()
	for _, p := range u.all {
		if u.ctx.Err() == nil {
			u.decide(p)
		}
	}
	u.findMoves()
	u.findCollisions()
	u.findLateFailures()
	if err := u.countServices(); err != nil {
		return err
	}
	for _, p := range u.all {
		u.settleEffects(p)
	}
	u.findWipedRules()
	return nil
}

// listChanges fills in the resources, and the verdict that they make.
func (u *update) listChanges(plan *Plan) {
	hidden, changes := map[*pair][]*pair{}, map[*pair]*Change{}
	for _, p := range u.all {
		if shown := p.shown(); shown != p {
			hidden[shown] = append(hidden[shown], p)
		}
	}
	for _, p := range u.all {
		if p.sealed {
			summarizeSealed(p, hidden[p])
		}
		if changes[p] = u.changeOf(p, changes[p.parent]); p.shown() == p {
			plan.Resources = append(plan.Resources, changes[p])
		}
	}
	fails := never
	for _, p := range slices.Backward(u.all) {
		c := changes[p]
		if p.parent != nil {
			changes[p.parent].include(c)
		}
		if outer := changes[p.shown()]; outer != c && c.Action >= Replace && len(outer.Reasons) == 0 {
			outer.Reasons = c.Reasons
		}
		failure := p.strongest(Fail)
		if fails = max(fails, failure.chance); failure.chance >= likely && (plan.Verdict != Failing || failure.refusedBy == "") {
			plan.Verdict, plan.RefusedBy = Failing, failure.refusedBy
		}
	}
	plan.Certain = fails == never || fails == surely
}

// include has a nested stack or group show that something in it changes or fails.
func (c *Change) include(child *Change) {
	seenFromOutside := func(inner Action) Action {
		if inner == Fail || inner == Unchanged {
			return inner
		}
		return Update
	}
	inner := seenFromOutside(child.Action)
	if inner == Fail && c.Action != Fail || inner == Update && c.Action == Unchanged {
		c.Action, c.Certain = inner, child.Certain
	}
	if worst := seenFromOutside(child.AtWorst); worst == Fail || c.AtWorst == Unchanged {
		c.AtWorst = max(c.AtWorst, worst)
	}
	c.Certain = (c.Certain || inner == c.Action && inner != Unchanged && child.Certain) && c.AtWorst == c.Action
}

func (u *update) changeOf(p *pair, parent *Change) *Change {
	c := &Change{Address: p.address, Type: p.typeName(), Nests: !p.launched && (nests(p.old) || nests(p.new)), Effects: p.effects, Advice: u.advice(p)}
	if parent != nil {
		c.Steps, c.Sites = slices.Clip(parent.Steps), slices.Clip(parent.Sites)
	}
	c.Steps = append(c.Steps, p.step)
	if site, ok := u.siteOf(p); ok {
		c.Sites = append(c.Sites, site)
	}
	c.Carried = p.parent != nil && !p.parent.inBoth() && !p.movesItself()
	if p.movedTo != nil {
		c.MovedTo = p.movedTo.address
	}
	if p.step.Member && p.node().Type == "" && u.new.Secrets().At(p.node().Place) {
		c.Type = "<hidden>"
	}
	c.Action, c.AtWorst = p.action()
	c.Certain = c.AtWorst == c.Action && (c.Action == Unchanged || p.strongest(c.Action).chance == surely && p.node().Exists == value.Yes)
	if c.Action == Fail {
		c.RefusedBy = p.strongest(Fail).refusedBy
	}
	for _, action := range slices.Compact([]Action{c.Action, c.AtWorst}) {
		for _, o := range p.outcomes {
			if o.action == action && (o.chance >= likely || action != c.Action) && len(c.Reasons) < maxReasons {
				c.addReason(u.reason(p, o))
			}
		}
	}
	return c
}

// addReason lets a reason take the place of one that it only goes on from.
func (c *Change) addReason(r Reason) {
	if i := slices.IndexFunc(c.Reasons, func(other Reason) bool { return strings.HasPrefix(r.Message, other.Message) }); i >= 0 {
		c.Reasons[i] = r
	} else if r.Message != "" {
		c.Reasons = append(c.Reasons, r)
	}
}

// siteOf gives the place in the new files that stands for a resource, unless its parent's does.
func (u *update) siteOf(p *pair) (syntax.Place, bool) {
	if p.step.Member {
		return syntax.Place{}, false
	}
	_, new := u.stacksAround(p)
	switch {
	case p.new != nil:
		return p.new.Place, true
	case p.movedTo != nil:
		return p.movedTo.new.Place, true
	case new == nil:
		return syntax.Place{}, false
	case new.Node(p.step.Name) != nil:
		return new.Node(p.step.Name).Place, true
	case len(new.Template.Resources.All) > 0:
		first := new.Template.Resources.All[0].Place
		return syntax.Place{File: first.File, Path: first.Path.Parent}.AsKey(), true
	}
	return new.Template.VersionPlace.AsKey(), true
}

func gone[T any](old, new *template.Section[T]) []string {
	return slices.DeleteFunc(slices.Clone(old.Names), func(name string) bool { return slices.Contains(new.Names, name) })
}

// listUnseen ends a plan with what two versions of the files cannot show.
func (u *update) listUnseen(plan *Plan) {
	tell := func(format string, names []string) {
		if len(names) > 0 {
			plan.Unseen = append(plan.Unseen, fmt.Sprintf(format, diag.AllOf(lists.SortedSet(names))))
		}
	}
	var unset, scaling, removing, opaque []string
	for _, name := range u.new.root.Template.Parameters.Names {
		if u.old.root.Template.Parameters.Get(name) != nil && u.new.root.Parameter(name).IsUnknown() {
			unset = append(unset, fmt.Sprintf("%q", name))
		}
	}
	for _, p := range u.all {
		switch n := p.node(); {
		case p.launched || !p.inBoth() || p.shown() != p:
		case n.Type == template.AutoScalingGroup || n.Type == "AWS::AutoScaling::AutoScalingGroup":
			scaling = append(scaling, u.name(p))
		case n.Type == template.ResourceGroup && (p.old.Has("removal_policies") || n.Has("removal_policies")):
			removing = append(removing, u.name(p))
		case n.Schema == nil || n.IsOpaque() || p.old.IsOpaque():
			opaque = append(opaque, u.name(p))
		}
	}
	tell("Taken to stay the same, since no value is known: %s.", unset)
	tell("A scaling group may have grown or shrunk since it was made: %s.", scaling)
	tell("Earlier updates may have removed other members, by name or ID, from %s.", removing)
	tell("heat-ls cannot look into %s.", opaque)
	plan.Unseen = append(plan.Unseen, "Heat also replaces what has failed or is marked unhealthy. It notices changes made outside it only with --converge.")
}
