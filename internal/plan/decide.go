package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// outcome is one thing that may happen to a resource, and why.
type outcome struct {
	action Action
	difference
	// property is the one that changes, if one is the cause.
	property string
	// why is the cause if no property is, and otherwise follows it.
	why string
	// at finds the edit, if the cause is neither a property nor another resource.
	at        func() Spot
	refusedBy string
}

// failing gives the failure that follows from o, with more words on why.
func (o outcome) failing(format string, args ...any) outcome {
	o.action, o.why = Fail, strings.TrimPrefix(o.why+", "+fmt.Sprintf(format, args...), ", ")
	return o
}

func (p *pair) expect(o outcome) {
	if o.chance > never {
		p.outcomes = append(p.outcomes, o)
	}
}

// follows has a changed property cause an action, if something else holds too.
func (p *pair) follows(property string, action Action, holds chance, why string) {
	p.expect(outcome{action: action, difference: p.changed[property].atMost(holds), property: property, why: why})
}

// strongest gives the likeliest outcome with an action, as far as they are known yet.
func (p *pair) strongest(action Action) outcome {
	best := outcome{action: action}
	for _, o := range p.outcomes {
		if o.action == action && o.chance > best.chance {
			best = o
		}
	}
	return best
}

// chanceOf decides a pair if need be. In a cycle, which Heat refuses, it says what is known so far.
func (u *update) chanceOf(p *pair, action Action) chance {
	u.decide(p)
	return p.strongest(action).chance
}

func (u *update) decide(p *pair) {
	if p.decided {
		return
	}
	p.decided = true
	if p.parent != nil {
		u.decide(p.parent)
	}
	switch {
	case p.old == nil:
		u.decideAbsent(p, Add, p.new)
	case p.new == nil:
		u.decideAbsent(p, Delete, p.old)
	default:
		u.decideKept(p)
	}
}

// decideAbsent is for a resource that only one version has.
func (u *update) decideAbsent(p *pair, action Action, n *stack.Node) {
	o, parent := outcome{action: action, difference: difference{chance: surely}}, p.parent
	if n.Exists == value.Maybe {
		o.chance = likely
	}
	verb, switched := "added", "true"
	if action == Delete {
		verb, switched = "removed", "false"
	}
	switch old, new := u.stacksAround(p); {
	case parent != nil && (!parent.inBoth() || parent.strongest(Replace).chance >= likely):
		if o.from = parent; !parent.inBoth() {
			o.chance = min(o.chance, parent.strongest(action).chance)
		}
	case p.step.Member:
		o.why, o.at = u.explainMembership(p)
		if !hasKnownSize(parent.old) || !hasKnownSize(parent.new) || u.sizeIsOpen(parent) {
			o.chance = likely
		}
	case parent == nil && (old == nil || new == nil): // the whole stack is new, or gone
	case old == nil || new == nil:
		o.chance, o.why = likely, fmt.Sprintf("only one version of what %s nests is known", u.name(parent))
		if o.at = func() Spot { return u.editOfType(parent) }; new == nil && parent.new.IsOpaque() {
			o.chance = unlikely // the other template may well have it too
		}
	case old.Node(n.Name) != nil && new.Node(n.Name) != nil:
		o.why = fmt.Sprintf("the condition of %s turns %s", u.name(p), switched)
		o.at = func() Spot { return u.editOfCondition(old.Node(n.Name), new.Node(n.Name)) }
	case parent != nil && parent.old.File != parent.new.File && parent.old.Written == parent.new.Written && len(parent.new.Entries) > 0:
		o.why = fmt.Sprintf("%s is %s, since the registry names another template", u.name(p), verb)
		o.at = func() Spot { return u.editOfType(parent) }
	default:
		o.why = fmt.Sprintf("%s is %s", u.name(p), verb)
		o.at = func() Spot { return u.spotOf(n, n.Place) }
	}
	p.expect(o)
}

// stacksAround gives the versions of the stack that has p's definition. Either may be nil.
func (u *update) stacksAround(p *pair) (old, new *stack.Stack) {
	if p.parent == nil {
		return u.old.root, u.new.root
	}
	if p.parent.old != nil {
		old = p.parent.old.Nested()
	}
	if p.parent.new != nil {
		new = p.parent.new.Nested()
	}
	return old, new
}

// decideKept takes Heat's steps in its order.
func (u *update) decideKept(p *pair) {
	if p.parent != nil {
		p.expect(outcome{action: Replace, difference: difference{chance: p.parent.strongest(Replace).chance, from: p.parent}})
		if p.strongest(Replace).chance >= likely {
			return
		}
	}
	if p.launched {
		u.decideLaunched(p)
		return
	}
	u.doubtExistence(p)
	if p.expect(u.changeOfClass(p)); p.strongest(Replace).chance >= likely {
		u.applyRestrictions(p)
		return
	}
	if p.old.External || p.new.External {
		p.expect(outcome{action: Fail, difference: u.compare(p.old.ExternalID(), p.new.ExternalID()),
			why: "external_id changes, which Heat does not allow", at: u.editOfKey(p, func(r *template.Resource) *functions.Expr { return r.ExternalID })})
		return
	}
	if schema := p.new.Schema; schema != nil && schema.AnyProperties {
		return
	}
	if (p.old.IsOpaque() || p.new.IsOpaque()) && p.new.Group == nil && (p.old.Written != p.new.Written || p.old.IsOpaque() != p.new.IsOpaque()) {
		p.expect(outcome{action: Update, difference: difference{chance: likely}, at: func() Spot { return u.editOfType(p) },
			why: fmt.Sprintf("%s nests another template, and what that keeps is not known", u.name(p))})
	}
	rules := types[p.new.Type]
	u.compareProperties(p)
	u.compareDefinitions(p)
	if rules.decide != nil {
		rules.decide(u, p)
	}
	u.checkNestedParameters(p)
	u.applyRestrictions(p)
	if rules.handle != nil && p.strongest(Replace).chance < surely {
		rules.handle(u, p)
	}
}

// doubtExistence allows for a condition or a group's size that is not known, and may have changed.
func (u *update) doubtExistence(p *pair) {
	switch {
	case p.new.Guard == 0:
	case p.step.Member && u.sizeIsOpen(p.parent):
		why, at := u.explainMembership(p)
		p.expect(outcome{action: Delete, difference: difference{chance: unlikely}, why: why, at: at})
	case !p.step.Member:
		if at := u.searchCondition(p.old, p.new); at.File != "" {
			p.expect(outcome{action: Delete, difference: difference{chance: unlikely},
				why: fmt.Sprintf("the condition of %s is not known, and may turn false", u.name(p)), at: func() Spot { return at }})
		}
	}
}

// changeOfClass counts all templates as one class, and a type as one with its declared successor.
func (u *update) changeOfClass(p *pair) outcome {
	o := outcome{action: Replace, why: fmt.Sprintf("the type of %s changes", u.name(p)), at: func() Spot { return u.editOfType(p) }}
	class := func(n *stack.Node) string {
		if n.File != "" || n.Schema == nil && template.IsFileType(n.Written) {
			return "template"
		}
		return n.Type
	}
	switch old, new := class(p.old), class(p.new); {
	case old == "" || new == "":
		if p.old.Written != p.new.Written {
			o.chance = likely
		}
	case old != new && (p.old.Schema == nil || !p.old.Schema.Support.InPlace || p.old.Schema.Support.Substitute != new):
		o.chance = surely
	}
	return o
}

func (u *update) compareProperties(p *pair) {
	p.changed = map[string]difference{}
	schema := p.new.Schema
	if p.new.File != "" {
		return // every property may be updated, and counts by what it does inside
	}
	var names []string
	if schema != nil {
		names = schema.Properties.Names()
	} else {
		names = lists.SortedSet(slices.Concat(p.old.AsWritten().Keys(), p.new.AsWritten().Keys()))
	}
	for _, name := range names {
		d := u.compare(comparedProperty(p.old, name), comparedProperty(p.new, name))
		if d.untold {
			d = u.compareWritten(p, name)
		}
		if d.chance == never || d.untold && u.identical {
			continue
		}
		switch p.changed[name] = d; {
		case schema == nil:
			p.follows(name, Update, likely, "")
			p.follows(name, Replace, unlikely, "and nothing is known of this type")
		case schema.Properties[name].Immutable:
			p.follows(name, Fail, surely, "and Heat allows no change to it")
		case !schema.Properties[name].UpdateAllowed:
			p.follows(name, Replace, surely, "")
		default:
			p.follows(name, Update, surely, "")
		}
	}
}

// compareWritten stands in where nothing can be told of a property as the resource reads it.
func (u *update) compareWritten(p *pair, name string) difference {
	old, new := p.old.AsWritten(), p.new.AsWritten()
	d := u.compare(field(old, name), field(new, name)).atMost(likely)
	if field(old, name).Is(value.Null) && field(new, name).Is(value.Null) { // it has an older name
		d = u.compare(old, new).atMost(unlikely)
	}
	if d.untold && p.step.Member {
		return u.compare(p.parent.old.AsWritten(), p.parent.new.AsWritten()).atMost(unlikely)
	}
	return d
}

// comparedProperty gives a property as Heat compares it, but without the names of templates:
// they are the same file to Heat however they are written, and members are compared themselves.
func comparedProperty(n *stack.Node, name string) value.Value {
	v := n.Property(name)
	switch nesting := template.NestingOf(n.Type); {
	case name == "description" && v.Is(value.Null) && n.Position < 0 && n.Definition.Description != "" && n.Schema != nil && n.Schema.Properties[name].UpdateAllowed:
		return value.NewString(n.Definition.Description)
	case nesting == nil:
	case name == nesting.Types && v.Is(value.List):
		return value.NewInt(int64(v.Len()))
	case name == nesting.Definition, name == nesting.Template && n.Nested() != nil:
		return value.Value{}
	}
	return v
}

// compareDefinitions finds what makes an update even if no property changes.
func (u *update) compareDefinitions(p *pair) {
	policy := func(n *stack.Node) value.Value {
		if v := n.DeletionPolicy(); !v.Is(value.String | value.Null) {
			return v
		}
		return value.NewString(deletionPolicy(n))
	}
	for _, part := range []struct {
		key  string
		of   func(*stack.Node) value.Value
		expr func(*template.Resource) *functions.Expr
	}{
		{"metadata", (*stack.Node).Metadata, func(r *template.Resource) *functions.Expr { return r.Metadata }},
		{"update_policy", (*stack.Node).UpdatePolicy, func(r *template.Resource) *functions.Expr { return r.UpdatePolicy }},
		{"deletion_policy", policy, func(r *template.Resource) *functions.Expr { return r.DeletionPolicy }},
	} {
		// Heat resolves the earlier definition with the new IDs, so another resource's change does not count.
		if d := u.compare(part.of(p.old), part.of(p.new)); !d.untold && (d.from == nil || !d.from.inBoth()) {
			action := Update
			if part.key == "metadata" && p.new.Type == launchConfiguration {
				action = Replace
			}
			p.expect(outcome{action: action, difference: d, why: fmt.Sprintf("the %s of %s changes", part.key, u.name(p)), at: u.editOfKey(p, part.expr)})
		}
	}
	old, new := p.old.Definition, p.new.Definition
	if !p.step.Member && !slices.EqualFunc(old.DependsOn, new.DependsOn, func(a, b template.Name) bool { return a.Text == b.Text }) {
		at := new.Place.AsKey()
		if len(new.DependsOn) > 0 {
			at = new.DependsOn[0].Place
		}
		p.expect(outcome{action: Update, difference: difference{chance: surely},
			why: fmt.Sprintf("what %s depends on changes", u.name(p)), at: func() Spot { return u.spotOf(p.new, at) }})
	}
}

// deletionPolicy is "delete", "retain" or "snapshot", or "" if it is not known.
func deletionPolicy(n *stack.Node) string {
	switch policy := n.DeletionPolicy(); {
	case n.External:
		return "retain"
	case policy.Is(value.Null):
		return "delete"
	default:
		return strings.ToLower(policy.Str())
	}
}

// touched is the chance that Heat updates a resource in place, if only because a property is written in another way.
func (u *update) touched(p *pair) outcome {
	o := p.strongest(Update)
	if nests(p.new) {
		return outcome{difference: difference{chance: surely}, why: "Heat updates a nested stack or group every time"}
	}
	if d := u.compare(p.old.AsWritten(), p.new.AsWritten()); o.chance < likely && d.chance >= likely {
		return outcome{difference: d, why: fmt.Sprintf("the properties of %s are written in another way", u.name(p)),
			at: u.editOfKey(p, func(r *template.Resource) *functions.Expr { return r.Properties })}
	}
	return o
}

func (u *update) applyRestrictions(p *pair) {
	var environments []*environment.File
	for _, file := range u.new.Stack.Environments {
		environments = append(environments, u.new.File(file).Environment())
	}
	restricted := environment.Restrictions(environments, pathOf(p.new))
	for _, word := range slices.Sorted(maps.Keys(restricted)) {
		o := p.strongest(Replace)
		if word == Update.String() {
			replaced := o.chance
			o = u.touched(p)
			o.chance = min(o.chance, replaced.not())
		}
		if o.at == nil && o.property == "" && o.from == nil {
			o.at = func() Spot { return u.new.spot(restricted[word]) }
		}
		p.expect(o.failing("but restricted_actions forbids Heat to %s it", word))
	}
}

// checkNestedParameters finds the immutable parameters of a nested stack that change.
func (u *update) checkNestedParameters(p *pair) {
	old, new := p.old.Nested(), p.new.Nested()
	if old == nil || new == nil || p.new.File == "" {
		return
	}
	for _, parameter := range immutableParameters(old, new) {
		name := parameter.Name
		o := outcome{action: Fail, difference: u.compare(old.Parameter(name), new.Parameter(name)),
			why: fmt.Sprintf("the immutable parameter %q changes", name), at: func() Spot { return u.editOfParameter(old, new, name) }}
		if o.chance < surely && parameter.Type == value.ListParameter && p.new.Has(name) {
			o.difference, o.at = difference{chance: surely}, func() Spot { return u.new.spot(parameter.Place.AsKey()) }
			o.why = fmt.Sprintf("the immutable parameter %q is a list, which its caller passes as text, so Heat takes it for changed in every update", name)
		}
		if new.Outside {
			o.why = "an immutable parameter of its template changes"
		}
		p.expect(o)
	}
}

// immutableParameters lists those that both versions have, and that the new one marks.
func immutableParameters(old, new *stack.Stack) []*template.Parameter {
	return lists.Filter(new.Template.Parameters.All, func(p *template.Parameter) bool { return p.Immutable && old.Template.Parameters.Get(p.Name) != nil })
}

// spotOf gives the spot of a place in the version that has a node.
func (u *update) spotOf(n *stack.Node, place syntax.Place) Spot {
	if n.Stack.Root() == u.new.root {
		return u.new.spot(place)
	}
	return u.earlier(place)
}
