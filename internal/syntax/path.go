package syntax

import (
	"strconv"
	"strings"
)

// Step is a map key or a list index.
type Step struct {
	Key   string
	Index int // -1 for a key
}

// IsIndex reports whether the step goes into a list.
func (s Step) IsIndex() bool { return s.Index >= 0 }

func (s Step) String() string {
	if s.IsIndex() {
		return strconv.Itoa(s.Index)
	}
	return s.Key
}

// Path is an immutable list of steps from a document's root. Nil is the root.
type Path struct {
	Parent *Path
	Step
}

// Key returns the path of a map entry below p.
func (p *Path) Key(name string) *Path { return p.Child(Step{Key: name, Index: -1}) }

// Item returns the path of a list item below p.
func (p *Path) Item(index int) *Path { return p.Child(Step{Index: index}) }

// Child returns p with one more step.
func (p *Path) Child(step Step) *Path { return &Path{Parent: p, Step: step} }

// Len counts the steps.
func (p *Path) Len() int {
	n := 0
	for ; p != nil; p = p.Parent {
		n++
	}
	return n
}

// Steps lists the steps from the root down.
func (p *Path) Steps() []Step {
	steps := make([]Step, p.Len())
	for i := len(steps) - 1; p != nil; i, p = i-1, p.Parent {
		steps[i] = p.Step
	}
	return steps
}

// Equal reports whether both paths have the same steps.
func (p *Path) Equal(other *Path) bool {
	for ; p != other; p, other = p.Parent, other.Parent {
		if p == nil || other == nil || p.Step != other.Step {
			return false
		}
	}
	return true
}

// Within reports whether p is ancestor or lies below it.
func (p *Path) Within(ancestor *Path) bool {
	for extra := p.Len() - ancestor.Len(); extra > 0; extra-- {
		p = p.Parent
	}
	return p.Equal(ancestor)
}

// String gives the dotted form, such as resources.nic.properties.fixed_ips.1.
func (p *Path) String() string {
	var text strings.Builder
	for i, step := range p.Steps() {
		if i > 0 {
			text.WriteByte('.')
		}
		text.WriteString(step.String())
	}
	return text.String()
}

// Part says what a place means of the entry at its path.
type Part uint8

// The parts of an entry.
const (
	OnValue   Part = iota
	OnKey          // the value, where the path ends in a list index
	InScalar       // Span counts bytes of the scalar's Text
	AtOffsets      // Span counts bytes of the file; good for one version of it only
)

// Place is a position that survives edits which only move text. It becomes a
// range when it is published.
type Place struct {
	File string
	Path *Path
	Part Part
	Span Span
}

// Key returns the place of the value under a key of the map at p.
func (p Place) Key(name string) Place { return Place{File: p.File, Path: p.Path.Key(name)} }

// Item returns the place of an item of the list at p.
func (p Place) Item(index int) Place { return Place{File: p.File, Path: p.Path.Item(index)} }

// Child returns the place one step below p.
func (p Place) Child(step Step) Place { return Place{File: p.File, Path: p.Path.Child(step)} }

// AsKey returns the place of the key that p's value stands under.
func (p Place) AsKey() Place { return Place{File: p.File, Path: p.Path, Part: OnKey} }

// Inside returns the place of some bytes of the scalar at p.
func (p Place) Inside(start, end int) Place {
	return Place{File: p.File, Path: p.Path, Part: InScalar, Span: Span{start, end}}
}

// Equal reports whether both places mean the same text.
func (p Place) Equal(other Place) bool {
	return p.File == other.File && p.Part == other.Part && p.Span == other.Span && p.Path.Equal(other.Path)
}
