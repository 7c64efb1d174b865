package plan

import (
	"slices"
	"strings"

	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// chance is how likely something is. The greater of two is that of either, and the lesser that of both.
type chance uint8

const (
	never chance = iota
	unlikely
	likely
	surely
)

func chanceOf(a value.Answer) chance {
	return [...]chance{value.No: never, value.Yes: surely, value.Maybe: unlikely}[a]
}

func (c chance) not() chance { return surely - c }

// difference says whether a value changes in the update.
type difference struct {
	chance
	// from is the resource whose own change it follows, or nil if it comes straight from an edit.
	from *pair
	// untold says that it is only in doubt because nothing is known of the value.
	untold bool
}

// or prefers, of two equally likely differences, one that has an edit of its own.
func (d difference) or(other difference) difference {
	if other.chance > d.chance || other.chance == d.chance && (d.untold || d.from != nil && other.from == nil && !other.untold) {
		return other
	}
	return d
}

func (d difference) atMost(limit chance) difference {
	d.chance = min(d.chance, limit)
	return d
}

// compare takes a value of the earlier version and one of the new, as Python's == does at update time.
func (u *update) compare(old, new value.Value) difference {
	switch {
	case old.Known() && new.Known():
		return difference{chance: chanceOf(value.Equal(old, new).Not())}
	case old.IsUnknown() || new.IsUnknown():
		return u.compareUnknowns(old, new)
	case old.Kind() != new.Kind() || old.Len() != new.Len():
		return difference{chance: surely}
	}
	var d difference
	for i, item := range new.Items() {
		before, found := old.Index(i), true
		if new.Is(value.Map) {
			before, found = old.Get(new.Keys()[i])
		}
		if !found {
			return difference{chance: surely}
		}
		d = d.or(u.compare(before, item))
	}
	return d
}

func (u *update) compareUnknowns(old, new value.Value) difference {
	key := [2]*value.Term{old.Term(), new.Term()}
	d, known := u.differences[key]
	if !known {
		if d = u.compareTerms(old, new); key[0] != nil && key[1] != nil {
			u.differences[key] = d
		}
	}
	return d
}

func (u *update) compareTerms(old, new value.Value) difference {
	a, b := old.Term(), new.Term()
	if before, after := u.old.spelledOut(old), u.new.spelledOut(new); before.Term() != a || after.Term() != b {
		d := u.compare(before, after)
		if b != nil && d.from == nil && d.chance > never {
			d.from = u.new.pairs[b.Address]
		}
		return d
	}
	switch {
	case old.IsUnknown() && a == nil, new.IsUnknown() && b == nil:
		return difference{chance: unlikely, untold: true}
	case a != nil && a.Kind == value.TextTerm && (b != nil || new.Is(value.String)), b != nil && b.Kind == value.TextTerm && (a != nil || old.Is(value.String)):
		return u.compareTexts(old, new)
	case a == nil || b == nil || a.Kind != b.Kind || a.Name != b.Name:
		return u.compareUnlike(old, new)
	}
	before, after := u.old.pairs[a.Address], u.new.pairs[b.Address]
	arguments := u.compare(a.Arguments, b.Arguments)
	switch {
	case a.Kind == value.CallTerm && b.Vague && arguments.chance == never:
		return difference{chance: unlikely, untold: true}
	case a.Kind == value.CallTerm && a.Name == "convert":
		return arguments
	case a.Kind == value.CallTerm:
		return arguments.atMost(likely) // the function may give the same for both
	case a.Kind == value.ParameterTerm && before == after && after != nil && strings.HasPrefix(a.Name, "OS::stack_"):
		return difference{chance: u.chanceOf(after, Replace), from: after}
	case a.Kind == value.ParameterTerm:
		return arguments.atMost(likely)
	case before == nil || after == nil:
		return difference{chance: unlikely, untold: true}
	case before != after && a.Kind == value.ReferenceTerm:
		return difference{chance: surely, from: newcomer(after)}
	case before != after:
		return difference{chance: freshness(after, b.Arguments), from: newcomer(after)}
	case a.Kind == value.ReferenceTerm:
		return difference{chance: u.chanceOf(after, Replace), from: after}
	}
	return arguments.atMost(likely).or(u.attributeChange(after, b.Arguments))
}

// newcomer is p if the update adds it. A value that reads another resource than before has an edit of its own.
func newcomer(p *pair) *pair {
	if p.old != nil {
		return nil
	}
	return p
}

// spelledOut gives the property that an ID or an attribute merely repeats, or else v.
func (v version) spelledOut(unknown value.Value) value.Value {
	t := unknown.Term()
	if t == nil || v.pairs[t.Address] == nil || !t.ReadsResource() {
		return unknown
	}
	p := v.pairs[t.Address]
	n := p.node()
	if p.old != nil && p.old.Stack.Root() == v.root {
		n = p.old
	}
	name := types[n.Type].idFrom
	if t.Kind == value.AttributeTerm {
		if name = ""; t.Arguments.Len() == 1 {
			name = types[n.Type].repeats[t.Arguments.Index(0).Str()]
		}
	}
	if name == "" || n.External {
		return unknown
	}
	if property := n.Property(name); property.Truth() != value.No && !reads(property, n) {
		return property
	}
	return unknown
}

// reads reports whether a value is made from a resource, or from one that may wait for it.
func reads(v value.Value, n *stack.Node) bool {
	for t := range v.Terms() {
		if other, _ := n.Stack.Root().Find(t.Address); other != nil && t.Kind != value.ParameterTerm && (other == n || other.WaitsFor(n)) {
			return true
		}
	}
	return false
}

// compareUnlike is for two values that are got in different ways, of which one at least is unknown.
func (u *update) compareUnlike(old, new value.Value) difference {
	_, wasID := old.Reference()
	_, isID := new.Reference()
	if added := u.new.referent(new); added != nil && added.old == nil {
		return difference{chance: surely, from: added}
	}
	if (wasID || isID) && (old.Is(value.Null) || new.Is(value.Null)) || old.Possible()&new.Possible() == 0 && value.Equal(old, new) == value.No {
		return difference{chance: surely}
	}
	if u.readsUnsettled(old, u.new.root, u.set) || u.readsUnsettled(new, u.old.root, nil) {
		return difference{chance: unlikely}.or(u.followedChange(new))
	}
	return difference{chance: likely}
}

// readsUnsettled reports whether a value is made from a parameter that only the other version has a value for, or
// that it lacks, as after a rename. Then the two likely differ only in what is known, unless the value is one of set.
func (u *update) readsUnsettled(v value.Value, otherRoot *stack.Stack, set []environment.Setting) bool {
	for t := range v.Terms() {
		other := otherRoot
		if n, _ := other.Find(t.Address); n != nil && n.Nested() != nil {
			other = n.Nested()
		}
		switch {
		case t.Kind != value.ParameterTerm || slices.ContainsFunc(set, func(a environment.Setting) bool { return a.Name == t.Name }):
		case other.Template.Parameters.Get(t.Name) == nil:
			if otherRoot == u.new.root && !slices.Contains(other.Template.Dialect.PseudoParameters, t.Name) {
				return true
			}
		case other.Parameter(t.Name).Known():
			return true
		}
	}
	return false
}

// followedChange says whether any resource that a value of the new version reads passes a change on.
func (u *update) followedChange(v value.Value) difference {
	var d difference
	for t := range v.Terms() {
		switch p := u.new.pairs[t.Address]; {
		case p == nil || !t.ReadsResource():
		case p.old == nil:
			d = d.or(difference{chance: likely, from: p})
		case t.Kind == value.ReferenceTerm:
			d = d.or(difference{chance: min(u.chanceOf(p, Replace), likely), from: p})
		default:
			d = d.or(u.attributeChange(p, t.Arguments).atMost(likely))
		}
	}
	return d
}

// piecesOf gives a string as known texts with one unknown between each two.
func piecesOf(v value.Value) []value.Value {
	pieces := []value.Piece{{Value: v}}
	if t := v.Term(); t != nil && t.Kind == value.TextTerm {
		pieces = t.Pieces
	}
	var parts []value.Value
	var text strings.Builder
	for _, piece := range pieces {
		if text.WriteString(piece.Value.Str()); !piece.Value.Known() {
			parts = append(parts, value.NewString(text.String()), piece.Value)
			text.Reset()
		}
	}
	return append(parts, value.NewString(text.String()))
}

func (u *update) compareTexts(old, new value.Value) difference {
	before, after := piecesOf(old), piecesOf(new)
	switch {
	case len(before) == len(after):
		return u.compare(value.NewList(before...), value.NewList(after...))
	case fits(before, after) || fits(after, before):
		return u.compareUnlike(old, new)
	}
	return difference{chance: surely}
}

// fits reports whether some values for the unknowns of a pattern may make it the other text.
func fits(pattern, other []value.Value) bool {
	if len(pattern) < len(other) {
		return false
	}
	var whole strings.Builder
	for _, part := range other {
		whole.WriteString(part.Str())
	}
	rest, ok := strings.CutPrefix(whole.String(), pattern[0].Str())
	for i := 2; ok && i < len(pattern)-1; i += 2 {
		_, rest, ok = strings.Cut(rest, pattern[i].Str())
	}
	return ok && strings.HasSuffix(rest, pattern[len(pattern)-1].Str())
}

// freshness is the chance that an attribute of a new resource differs from that of another.
func freshness(p *pair, path value.Value) chance {
	if path.Len() > 0 && slices.Contains(types[p.typeName()].unique, path.Index(0).Str()) {
		return surely
	}
	return likely
}

// attributeChange says whether what get_attr reads at a path changes.
func (u *update) attributeChange(p *pair, path value.Value) difference {
	d := difference{chance: min(u.chanceOf(p, Replace), freshness(p, path)), from: p}
	if nests(p.new) {
		return d.or(u.gatheredChange(p, path))
	}
	attributeInputs := types[p.typeName()].attributeInputs
	for name, changed := range p.changed {
		if attributeInputs == nil || slices.Contains(attributeInputs, name) || path.Len() == 0 || path.Index(0).Str() == name || path.Index(0).Str() == "show" {
			d = d.or(difference{chance: min(changed.chance, unlikely), from: p})
		}
	}
	return d
}

// gatheredChange is for an attribute that a group or a stack makes of those of all its children.
func (u *update) gatheredChange(p *pair, path value.Value) difference {
	var name string
	var inner []value.Value
	if path.Len() > 0 {
		name = path.Index(0).Str()
	}
	if path.Len() > 1 {
		inner = []value.Value{path.Index(1)}
	}
	nesting := template.NestingOf(p.new.Type)
	gathers := nesting != nil && slices.Contains(nesting.Gathers, name)
	var d difference
	for _, child := range p.children {
		switch {
		case !child.inBoth():
			d = d.or(difference{chance: min(u.chanceOf(child, Add)+u.chanceOf(child, Delete), likely), from: child})
		case name == "current_size":
		case !child.launched && (name == "refs" || name == "refs_map"):
			d = d.or(u.compare(child.old.Reference(), child.new.Reference()))
		case !child.launched && gathers && inner != nil:
			d = d.or(u.compare(child.old.Attribute(inner...), child.new.Attribute(inner...)))
		default:
			d = d.or(u.attributeChange(child, value.NewList()))
		}
	}
	return d
}
