package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

const (
	awsInstance         = "AWS::EC2::Instance"
	launchConfiguration = "AWS::AutoScaling::LaunchConfiguration"
	launchedFrom        = "LaunchConfigurationName"
	// defaultTimeout is Heat's stack_action_timeout, in seconds.
	defaultTimeout = 3600
)

// sizeProperties say which members a group has.
var sizeProperties = []string{"count", "removal_policies", "removal_policies_mode", "resources", "servers",
	"desired_capacity", "min_size", "max_size", "Size", "DesiredCapacity", "MinSize", "MaxSize"}

// isInstanceGroup reports whether a node, which may be nil, makes its members from a launch configuration.
func isInstanceGroup(n *stack.Node) bool {
	return n != nil && template.NestingOf(n.Type) != nil && template.NestingOf(n.Type).MemberType == awsInstance
}

// rollingPolicy gives an instance group's policy for rolling updates, or null.
func rollingPolicy(group *stack.Node) value.Value {
	return group.UpdatePolicy().Field(template.NestingOf(group.Type).Scaling.RollingPolicy)
}

// scaledSize gives a scaling group's size after it is created, or updated from a current one. It is -1 if not known.
func scaledSize(group *stack.Node, current int64) int64 {
	s := template.NestingOf(group.Type).Scaling
	desired, least, most := group.Property(s.Desired), group.Property(s.Min), group.Property(s.Max)
	if !desired.Known() || !least.Known() || !most.Known() || current < 0 {
		return -1
	}
	if desired.Truth() == value.Yes {
		current = stack.RangeOf(desired).Min
	}
	return min(max(current, stack.RangeOf(least).Min), stack.RangeOf(most).Max)
}

func hasKnownSize(group *stack.Node) bool {
	if isInstanceGroup(group) {
		return scaledSize(group, 0) >= 0
	}
	return group.Group != nil && group.Group.Size.IsExact()
}

// sizeIsOpen reports whether a group's size may change in a way that is not known.
func (u *update) sizeIsOpen(group *pair) bool {
	return group.inBoth() && (!hasKnownSize(group.old) || !hasKnownSize(group.new)) && slices.ContainsFunc(sizeProperties, func(name string) bool { return group.changed[name].chance > never })
}

// launchedBy gives, for each member of an instance group, its launch configuration. One stands for an unknown number.
func launchedBy(group *pair) (old, new []*stack.Node) {
	var size int64
	members := func(n *stack.Node) []*stack.Node {
		if !isInstanceGroup(n) {
			return nil
		}
		if size = scaledSize(n, max(size, 0)); size < 0 {
			size = 1
		}
		configuration := n.Referent(n.Property(launchedFrom))
		if configuration == nil {
			configuration = n
		}
		return slices.Repeat([]*stack.Node{configuration}, int(min(size, stack.MaxNodes+1)))
	}
	old = members(group.old)
	return old, members(group.new)
}

// decideLaunched is for a member of an instance group, which follows its launch configuration only in a rolling update.
func (u *update) decideLaunched(p *pair) {
	group := p.parent
	relaunch := group.changed[launchedFrom].atMost(chanceOf(rollingPolicy(group.new).Truth()))
	p.expect(outcome{action: Update, difference: relaunch, why: "which the rolling update applies"})
	if relaunch.chance == never || p.new.Type != launchConfiguration || p.old.Type != launchConfiguration {
		return
	}
	for _, name := range p.new.Schema.Properties.Names() {
		d := u.compare(p.old.Property(name), p.new.Property(name))
		if name != "InstanceType" {
			p.expect(outcome{action: Replace, difference: relaunch.atMost(d.chance), why: "which the rolling update applies"})
		} else if d.chance >= likely {
			p.affect(Disturbs, resized)
		}
	}
}

// explainMembership names the property that adds or removes a member.
func (u *update) explainMembership(member *pair) (why string, at func() Spot) {
	group := member.parent
	for _, name := range sizeProperties {
		if group.changed[name].chance > never {
			return u.describeChange(group, name), func() Spot { return u.editOfProperty(group, name) }
		}
	}
	return fmt.Sprintf("the members of %s change", u.name(group)), func() Spot { return u.new.spot(group.new.Place) }
}

// survivals finds the groups whose members after the update are not those that they would be created with.
func (u *update) survivals() []environment.Survival {
	var found []environment.Survival
	for _, p := range u.all {
		if !p.inBoth() || p.old.Type != p.new.Type || p.new.Group == nil || !hasKnownSize(p.old) || !hasKnownSize(p.new) {
			continue
		}
		s := environment.Survival{Size: p.new.Group.Size.Min}
		differs := false
		switch p.new.Type {
		case template.AutoScalingGroup:
			s.Size = scaledSize(p.new, p.old.Group.Size.Min)
			differs = s.Size >= 0 && s.Size != p.new.Group.Size.Min
		case template.ResourceGroup:
			if p.old.Property("removal_policies").Known() && p.new.Property("removal_policies").Known() {
				s.Removed = removedAfter(p)
				differs = !slices.Equal(s.Removed, removalList(p.new))
			}
		}
		if differs && u.chanceOf(p, Replace) < likely {
			s.Path = pathOf(p.new)
			found = append(found, s)
		}
	}
	return found
}

func removalList(group *stack.Node) []int {
	return template.RemovedMembers(group.Property("removal_policies"))
}

// removedAfter gives the removal list that Heat stores. It takes in no name that is not a member yet.
func removedAfter(group *pair) []int {
	stored := removalList(group.old)
	removed := slices.DeleteFunc(removalList(group.new), func(number int) bool {
		return !slices.Contains(stored, number) && group.old.MemberNamed(strconv.Itoa(number)) == nil
	})
	if group.new.Property("removal_policies_mode").Str() != "update" {
		removed = append(removed, stored...)
	}
	return lists.SortedSet(removed)
}

// checkPauses fails a rolling update whose pauses alone take all the stack's time.
func checkPauses(u *update, p *pair) {
	var policy value.Value
	var d difference
	keys := [3]string{"max_batch_size", "min_in_service", "pause_time"}
	switch {
	case isInstanceGroup(p.new):
		policy = rollingPolicy(p.new)
		d, keys = p.changed[launchedFrom], [3]string{"MaxBatchSize", "MinInstancesInService", "PauseTime"}
	case p.new.Type == template.AutoScalingGroup:
		policy = p.new.Property("rolling_updates")
	default:
		policy = p.new.UpdatePolicy().Field("rolling_update")
	}
	number := func(key string) float64 { return seconds(policy.Field(key)) }
	if number(keys[2]) == 0 {
		return
	}
	if nesting := template.NestingOf(p.new.Type); nesting != nil && nesting.Definition != "" {
		d = u.compare(field(p.old.Property(nesting.Definition), "properties"), field(p.new.Property(nesting.Definition), "properties"))
	}
	current, target := 0, 0
	for _, member := range p.children {
		if member.new != nil {
			target++
		}
		if member.old != nil {
			current++
		}
	}
	if p.new.Type == template.AutoScalingGroup || isInstanceGroup(p.new) {
		target = min(target, current) // it grows afterwards
	}
	pauses := countBatches(current, target, max(int(number(keys[0])), 1), int(number(keys[1]))) - 1
	if total := float64(pauses) * number(keys[2]); total >= defaultTimeout {
		p.expect(outcome{action: Fail, difference: d.atMost(likely), at: func() Spot { return u.new.spot(policy.Place(p.new.Place)) },
			why: "the pauses of the rolling update add up to an hour or more, which fails unless the stack has a longer timeout"})
	}
}

// countBatches allows for the spare members that keep enough in service, and for the batch that removes them.
func countBatches(current, target, size, inService int) int {
	batches := 0
	for done := 0; done < current || current != target; batches++ {
		batch := min(size, max(target-done, 0))
		next := batch + max(min(current, target-batch), min(inService, target, current))
		current, done = next, done+batch-max(next-max(current, target), 0)
		if batches > 2*stack.MaxNodes {
			break
		}
	}
	return batches
}

var duration = regexp.MustCompile(`^PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$`)

// seconds reads a number, or a duration such as PT5M. Anything else is 0.
func seconds(v value.Value) float64 {
	text, _ := value.Text(v)
	total, _ := strconv.ParseFloat(text, 64)
	if parts := duration.FindStringSubmatch(text); parts != nil {
		for _, part := range parts[1:] {
			amount, _ := strconv.ParseFloat(part, 64)
			total = total*60 + amount
		}
	}
	return total
}

// field gives a map's value for a key, null if it has none, and an unknown map itself.
func field(v value.Value, key string) value.Value {
	if v.IsUnknown() {
		return v
	}
	return v.Field(key)
}
