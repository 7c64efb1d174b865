package analysis

import (
	"math"
	"slices"

	"heat-ls/internal/diag"
)

// measure works out how deep and how large the tree below an instance surely is.
func (b *builder) measure() {
	for _, c := range b.children {
		if c.counts() {
			b.height = max(b.height, c.levels+c.instance.height)
		}
	}
	b.size = len(b.template.Resources.All)
	for _, name := range b.template.Resources.Names {
		if u := b.units[unitID{resourceUnit, name}]; u.member != nil {
			size, height := b.extent(u.member)
			b.size, b.height = min(b.size+size, math.MaxInt32), max(b.height, height)
		}
	}
}

// counts reports whether the child adds to the depth of the caller's tree.
func (c child) counts() bool { return c.role == asNested && !c.dormant }

// extent counts the resources below a member, and the levels that its groups take.
func (b *builder) extent(m *member) (size, height int) {
	if in := b.childOf[m.call]; in != nil && m.call.role == asNested && m.call.sure {
		return in.size, 0
	}
	if m.group == nil {
		return 0, 0
	}
	for _, inner := range m.group.members {
		innerSize, innerHeight := b.extent(inner)
		size, height = size+innerSize, max(height, innerHeight)
	}
	count := min(max(m.group.size, 0), math.MaxInt32)
	if m.group.uniform {
		return int(min(count*int64(size+1), math.MaxInt32)), height + 1
	}
	return int(min(count+int64(size), math.MaxInt32)), height + 1
}

func (r *run) checkStackLimits(root *instance) {
	if root.size > heatMaxResources {
		r.report(diag.New(diag.HeatLimit, root.template.VersionPlace.AsKey(), "this stack has at least %d resources with those nested in it, "+
			"and Heat's max_resources_per_stack is %d unless the operator raised it", root.size, heatMaxResources))
	}
	if root.height <= heatMaxDepth {
		return
	}
	d := diag.New(diag.HeatLimit, root.template.VersionPlace.AsKey(), "stacks are nested %d deep from here, counting groups, "+
		"and Heat's max_nested_stack_depth is %d unless the operator raised it", root.height, heatMaxDepth)
	for in, depth := root, 0; depth <= heatMaxDepth; {
		at := slices.IndexFunc(in.children, func(c child) bool { return c.counts() && c.levels+c.instance.height == in.height })
		if at < 0 {
			break
		}
		deepest := in.children[at]
		if depth += deepest.levels; in == root {
			d.Place = deepest.place
		} else {
			d = d.Relating(deepest.place, "level %d", depth)
		}
		in = deepest.instance
	}
	r.report(d)
}
