package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/value"
)

// affect notes what happens if the resource is updated in place.
func (p *pair) affect(harm Harm, wording string) {
	if effect := (Effect{harm, wording}); !slices.Contains(p.effects, effect) {
		p.effects = append(p.effects, effect)
	}
}

// settleEffects leaves the effects of the likelier action.
func (u *update) settleEffects(p *pair) {
	rules := types[p.typeName()]
	switch action, _ := p.action(); action {
	case Update:
		for _, name := range slices.Sorted(maps.Keys(rules.inPlace)) {
			if p.changed[name].chance >= likely {
				p.affect(rules.inPlace[name].Harm, rules.inPlace[name].Wording)
			}
		}
	case Replace, Delete:
		if p.effects = nil; !p.launched {
			rules = types[p.old.Type]
		}
		u.settleLoss(p, rules.loss)
	default:
		p.effects = nil
	}
}

// settleLoss goes by the earlier deletion policy, which is the one that Heat has stored.
func (u *update) settleLoss(p *pair, loss Effect) {
	switch {
	case p.retained():
		p.affect(Harmless, "the {original stays|originals stay} in the cloud, outside the stack")
	case loss.Wording == "":
	case !p.launched && deletionPolicy(p.old) == "snapshot":
		p.affect(Disturbs, "a snapshot is taken first, and the data stays only there")
	default:
		p.affect(loss.Harm, loss.Wording)
	}
}

// retained reports whether the original, or a stack around it that goes too, is left in the cloud.
func (p *pair) retained() bool {
	for ; p != nil && (p.new == nil || p.strongest(Replace).chance >= likely); p = p.parent {
		if !p.launched && deletionPolicy(p.old) == "retain" {
			return true
		}
	}
	return false
}

// findWipedRules finds the rule resources whose rules go when their group's own are made anew.
func (u *update) findWipedRules() {
	for _, rule := range u.all {
		if action, _ := rule.action(); action > Update || !rule.inBoth() || rule.new.Type != groupRule {
			continue
		}
		group := u.new.referent(rule.new.Property("security_group"))
		if group == nil || group.changed["rules"].chance < likely || group.new.Type != securityGroup || group.new.Stack.Catalog.AtLeast(fixedRelease) {
			continue
		}
		why := fmt.Sprintf("deletes the rule of %s, which Heat takes for unchanged and does not make again", u.name(rule))
		group.follows("rules", Update, surely, "which "+why)
		group.outcomes = slices.DeleteFunc(group.outcomes, func(o outcome) bool { return o.property == "rules" && o.why == "" })
		rule.affect(Disturbs, "{its rule is|their rules are} deleted with those of "+u.name(group)+", and Heat does not notice")
	}
}

// advice says how to keep what a change would lose.
func (u *update) advice(p *pair) string {
	action, _ := p.action()
	switch {
	case p.movesItself():
		return u.adviseOnMove(p)
	case action == Replace && p.harm() == LosesData && !p.launched && deletionPolicy(p.new) == "retain":
		return "Retain comes too late: Heat goes by the policy that the resource already has, so add it in an update of its own"
	case action == Replace && p.typeName() == server && replacedForScript(p):
		return "to keep the server as it is, set user_data_update_policy to IGNORE"
	case action == Replace && p.typeName() == "OS::Swift::Container" && p.changed["name"].chance < likely && !p.new.Property("name").Is(value.Null):
		return "the replacement has the same name, and so is the very container that Heat then deletes"
	}
	return ""
}

// replacedForScript reports whether a server's only cause is an edit to its user data, or to a config in that.
func replacedForScript(p *pair) bool {
	for _, o := range p.outcomes {
		if o.action == Replace && o.chance >= likely && o.property != "user_data" {
			return false
		}
	}
	from := p.strongest(Replace).from
	for hops := 0; from != nil && hops < maxHops && from.inBoth() && Noun(from.typeName(), false) == "config"; hops++ {
		from = from.strongest(Replace).from
	}
	return from == nil
}

func (p *pair) harm() Harm { return (&Change{Effects: p.effects}).Harm() }

// summarizeSealed tells on a stack what happens to the resources in it that are not listed.
func summarizeSealed(stack *pair, hidden []*pair) {
	counts, harm := map[Action]int{}, Harmless
	for _, p := range hidden {
		if action, _ := p.action(); !nests(p.node()) {
			counts[action]++
			harm = max(harm, p.harm())
		}
	}
	var parts []string
	for _, action := range []Action{Delete, Replace, Update} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	if counts[Delete]+counts[Replace] > 0 {
		harm = max(harm, Disturbs)
	}
	if harm == LosesData {
		parts = append(parts, "with loss of data")
	}
	if parts != nil {
		stack.affect(harm, "inside: "+strings.Join(parts, ", "))
	}
}
