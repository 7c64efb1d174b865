package stack

import (
	"math"
	"strconv"

	"heat-ls/internal/value"
)

// Unbounded is the end of a range that has none, or one too large to hold.
const Unbounded = math.MaxInt64

// Range is a number that is known to lie between two others, both included.
type Range struct{ Min, Max int64 }

// Exactly is the range of one number.
func Exactly(n int64) Range { return Range{n, n} }

// IsExact reports whether the number is known.
func (r Range) IsExact() bool { return r.Min == r.Max && r.Max != Unbounded }

// RangeOf gives what an amount may be: a number, a choice of numbers, or a parameter with constraints.
func RangeOf(v value.Value) Range {
	if v.Is(value.Number) {
		if v.Float() >= Unbounded {
			return Exactly(Unbounded)
		}
		return Exactly(max(int64(v.Float()), 0))
	}
	if choices := v.Choices(); len(choices) > 0 {
		r := RangeOf(choices[0])
		for _, choice := range choices[1:] {
			r = r.or(RangeOf(choice))
		}
		return r
	}
	r := Range{0, Unbounded}
	if t := v.Term(); t != nil && t.Kind == value.ParameterTerm && t.Arguments.Len() == 0 {
		for _, c := range t.Constraints {
			if c.Kind == value.Range {
				r = Range{max(r.Min, RangeOf(c.Min).Min), min(r.Max, RangeOf(c.Max).Max)}
			}
		}
	}
	return r
}

func (r Range) or(other Range) Range { return Range{min(r.Min, other.Min), max(r.Max, other.Max)} }

// Plus adds two ranges.
func (r Range) Plus(other Range) Range {
	add := func(a, b int64) int64 { return a + min(b, Unbounded-a) }
	return Range{add(r.Min, other.Min), add(r.Max, other.Max)}
}

// Times multiplies two ranges.
func (r Range) Times(other Range) Range {
	multiply := func(a, b int64) int64 {
		if a != 0 && b > Unbounded/a {
			return Unbounded
		}
		return a * b
	}
	return Range{multiply(r.Min, other.Min), multiply(r.Max, other.Max)}
}

// String gives "3", "1 to 3" or "1 or more".
func (r Range) String() string {
	switch least := strconv.FormatInt(r.Min, 10); {
	case r.Max == Unbounded:
		return least + " or more"
	case r.IsExact():
		return least
	default:
		return least + " to " + strconv.FormatInt(r.Max, 10)
	}
}

// Totals are sums by name.
type Totals map[string]Range

// Add adds an amount to one sum.
func (t Totals) Add(name string, amount Range) { t[name] = t[name].Plus(amount) }

func (t Totals) addAll(other Totals, times Range) {
	for name, amount := range other {
		t.Add(name, amount.Times(times))
	}
}

// Total sums what measure adds for each node that may exist. Equal members and equal
// stacks are measured once, so measure must not go by addresses.
func (s *Stack) Total(measure func(*Node, Totals)) Totals {
	return (&summing{measure, map[uint64]Totals{}}).stack(s)
}

// Total is Stack.Total for a node and all below it, as if it existed.
func (n *Node) Total(measure func(*Node, Totals)) Totals {
	return (&summing{measure, map[uint64]Totals{}}).node(n)
}

// Count gives the number of nodes in and below s.
func (s *Stack) Count() Range {
	return s.Total(func(n *Node, t Totals) {
		if t.Add("", Exactly(1)); n.Group == nil && n.IsOpaque() || n.Group != nil && n.Group.Size.Max > 0 && n.Member(0) == nil {
			t.Add("", Range{0, Unbounded})
		}
	})[""]
}

type summing struct {
	measure   func(*Node, Totals)
	byVersion map[uint64]Totals
}

func (m *summing) stack(s *Stack) Totals {
	totals := m.byVersion[s.Version]
	if totals == nil {
		totals = Totals{}
		m.byVersion[s.Version] = totals
		for _, n := range s.Nodes() {
			switch {
			case n.Exists == value.No:
			case n.Guard == 0:
				m.add(n, totals)
			default:
				totals.addAll(m.node(n), Range{0, 1})
			}
		}
	}
	return totals
}

func (m *summing) node(n *Node) Totals {
	totals := Totals{}
	m.add(n, totals)
	return totals
}

func (m *summing) add(n *Node, totals Totals) {
	m.measure(n, totals)
	if nested := n.Nested(); nested != nil {
		totals.addAll(m.stack(nested), Exactly(1))
	}
	g := n.Group
	if g == nil || n.Member(0) == nil {
		return
	}
	if g.Uniform {
		totals.addAll(m.node(n.Member(0)), g.Size)
		return
	}
	for position := range g.Checked {
		m.add(n.Member(position), totals)
	}
	if rest := n.Member(g.Checked); rest != nil {
		left, own := Exactly(g.Size.Min-int64(g.Checked)), m.node(rest)
		totals.addAll(own, left)
		// What lies inside the members that were not evaluated is open.
		for name := range m.node(n.Member(0)) {
			if _, counted := own[name]; !counted || name == "" && (rest.File != "" || rest.Group != nil) {
				totals.Add(name, Range{0, Unbounded})
			}
		}
	}
}
