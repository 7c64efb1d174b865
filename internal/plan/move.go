package plan

import (
	"fmt"
	"path/filepath"
	"slices"

	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// findMoves matches deleted resources with added ones of their type: by what is known
// of their properties and their name, then by either. Only a match with no rival counts.
func (u *update) findMoves() {
	taken := map[*pair]bool{}
	byName := func(n *stack.Node) uint64 { return value.HashText(n.Name) }
	byProperties := func(n *stack.Node) uint64 { return knownParts(n.Properties()) }
	byBoth := func(n *stack.Node) uint64 { return value.Mix(byName(n), byProperties(n)) }
	var deleted, added []*pair
	for _, p := range u.all {
		if p.step.Member || p.shown() != p || p.goesWithMember() {
			continue
		} else if p.new == nil {
			deleted = append(deleted, p)
		} else if p.old == nil {
			added = append(added, p)
		}
	}
	if deleted == nil || added == nil {
		return
	}
	for _, likeness := range []func(*stack.Node) uint64{byBoth, byProperties, byName} {
		key := func(p *pair) uint64 {
			return value.HashTexts(likeness(p.node()), p.node().Type, filepath.Base(p.node().File))
		}
		leaving, coming := map[uint64]int{}, lists.ByKey(lists.Filter(added, func(p *pair) bool { return !taken[p] }), key)
		deleted = slices.DeleteFunc(deleted, func(p *pair) bool { return p.movedTo != nil })
		for _, p := range deleted {
			leaving[key(p)]++
		}
		for _, p := range deleted {
			if candidates := coming[key(p)]; p.movedTo == nil && len(candidates) == 1 && leaving[key(p)] == 1 && !taken[candidates[0]] {
				u.move(p, candidates[0], taken)
			}
		}
	}
	for _, p := range u.all {
		if p.movesItself() {
			u.explainMove(p)
		}
	}
}

func (u *update) move(from, to *pair, taken map[*pair]bool) {
	from.movedTo, taken[to] = to, true
	children := map[string]*pair{}
	for _, child := range to.children {
		children[child.step.Name] = child
	}
	for _, child := range from.children {
		if other := children[child.step.Name]; other != nil && other.typeName() == child.typeName() {
			u.move(child, other, taken)
		}
	}
}

// explainMove gives the move as the cause of the deletion and the addition, unless it is their stack that moves.
func (u *update) explainMove(from *pair) {
	to, verb := from.movedTo, "moved"
	if from.parent == to.parent {
		verb = "renamed"
	}
	for _, p := range []*pair{from, to} {
		o := &p.outcomes[0]
		o.from, o.why = nil, fmt.Sprintf("%s seems %s to %s", u.name(from), verb, u.name(to))
		o.at = func() Spot { return u.new.spot(to.new.Place) }
	}
}

// goesWithMember reports whether a resource comes or goes only because a group that stays gains or loses a member.
func (p *pair) goesWithMember() bool {
	for ; p.parent != nil; p = p.parent {
		if p.step.Member && !p.inBoth() && p.parent.inBoth() {
			return true
		}
	}
	return false
}

// movesItself is false for a resource that only goes along with its stack.
func (p *pair) movesItself() bool {
	return p.movedTo != nil && (p.parent == nil || p.parent.movedTo == nil || p.parent.movedTo != p.movedTo.parent)
}

// knownParts hashes a value with all its unknowns alike, since a reference may be to something else that moves.
func knownParts(v value.Value) uint64 {
	if v.Known() {
		return v.Identity()
	}
	var sum uint64
	for i, item := range v.Items() {
		key := uint64(i)
		if v.Is(value.Map) {
			key = value.HashText(v.Keys()[i])
		}
		sum += value.Mix(key, knownParts(item))
	}
	return sum
}

func (u *update) adviseOnMove(p *pair) string {
	if p.parent == p.movedTo.parent {
		return fmt.Sprintf("Heat knows a resource only by its name; to keep this one, call it %q again", p.step.Name)
	}
	return "Heat cannot move a resource between stacks; to keep this one, leave it where it was, or give it deletion_policy Retain in an update of its own and then adopt it with external_id"
}
