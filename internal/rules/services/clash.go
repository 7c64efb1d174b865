package services

import (
	"cmp"
	"net/netip"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules/property"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// maxRivals bounds the holders of one thing that are kept. There are several only
// where conditions exclude each other.
const maxRivals = 8

// together reports whether some deployment surely has both nodes, in one cloud.
func together(a, b *stack.Node) bool {
	return (a.Implies(b) || b.Implies(a)) && property.Remote(a) == property.Remote(b)
}

// claims finds the second claim to something that can be had only once.
type claims map[uint64][]field

// rival records a claim, and returns an earlier one to the same thing. With a 0, which is no identity, nothing is claimed.
func (c claims) rival(f field, identities ...uint64) (field, bool) {
	if slices.Contains(identities, 0) {
		return field{}, false
	}
	k := value.Mix(0, identities...)
	for _, earlier := range c[k] {
		if together(f.Node, earlier.Node) {
			return earlier, true
		}
	}
	if len(c[k]) < maxRivals {
		c[k] = append(c[k], f)
	}
	return field{}, false
}

// identity is that of a value which is set, and otherwise 0.
func identity(f field) uint64 {
	if f.IsUnset() || f.IsUnknown() && f.MayBe(value.Absent) {
		return 0
	}
	return f.Identity()
}

func identityOfText(s string) uint64 { return value.HashText(s) | 1 }

// checkRepeats refuses each item of a list that equals an earlier one.
func (c *checker) checkRepeats(code diag.Code, list field) {
	if list.Len() < 2 {
		return
	}
	seen := claims{}
	for _, item := range list.List() {
		if earlier, ok := seen.rival(item, identity(item)); ok {
			c.Refuse(code, item, "the list has it already").With(earlier, "the first")
		}
	}
}

// span is a range of addresses with both its ends.
type span struct {
	first, last netip.Addr
	field
}

func (s span) holds(address netip.Addr) bool {
	return s.first.Compare(address) <= 0 && address.Compare(s.last) <= 0
}

func spanOf(prefix netip.Prefix, f field) span {
	return span{prefix.Masked().Addr(), lastOf(prefix), f}
}

// overlaps calls found for spans that share an address, with the one that is later in the list first.
func overlaps(spans []span, found func(later, earlier span)) {
	order := make([]int, len(spans))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(spans[a].first.Compare(spans[b].first), spans[b].last.Compare(spans[a].last))
	})
	var open []int
	for _, i := range order {
		open = slices.DeleteFunc(open, func(j int) bool { return spans[j].last.Less(spans[i].first) })
		if at := slices.IndexFunc(open, func(j int) bool { return together(spans[i].Node, spans[j].Node) }); at >= 0 {
			found(spans[max(i, open[at])], spans[min(i, open[at])])
		}
		if len(open) < maxRivals {
			open = append(open, i)
		}
	}
}
