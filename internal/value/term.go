package value

import "iter"

// TermKind says what sort of thing an unknown stands for.
type TermKind uint8

// The kinds of term.
const (
	// ReferenceTerm is what get_resource gives for the resource at Address.
	ReferenceTerm TermKind = iota + 1
	// AttributeTerm is read from the resource at Address. Arguments list the attribute's name and the steps below it.
	AttributeTerm
	// ParameterTerm is the parameter Name of the stack at Address, which gets its value
	// at deployment. Arguments list the steps below it.
	ParameterTerm
	// CallTerm is what the function Name makes of Arguments.
	CallTerm
	// TextTerm is a string made of Pieces.
	TextTerm
)

// Term says what an unknown stands for, in words that hold throughout a tree of
// stacks, and from one version of it to the next. Only an evaluated stack's values have one.
type Term struct {
	Kind          TermKind
	Address, Name string
	Arguments     Value
	Pieces        []Piece
	// File is the path of the file that a call of get_file reads.
	File string
	// Constraints are those of a parameter.
	Constraints []Constraint
	// Vague says that more went into the value than the term shows, so it equals no other.
	Vague bool

	identity uint64
	// public says that no secret is left in the pieces, so that they may be printed.
	public bool
}

// Term returns what the unknown v stands for, or nil.
func (v Value) Term() *Term {
	if v.kind != Unknown {
		return nil
	}
	return v.parts.term
}

// Reference returns the address of the resource that v is the reference of.
func (v Value) Reference() (address string, ok bool) {
	if t := v.Term(); t != nil && t.Kind == ReferenceTerm {
		return t.Address, true
	}
	return "", false
}

// Choices lists all that the unknown v may turn out to be, if its term tells: the branches of an "if",
// or the allowed values of a parameter. A choice may itself be unknown.
func (v Value) Choices() []Value {
	switch t := v.Term(); {
	case t == nil:
	case t.Kind == CallTerm && (t.Name == "if" || t.Name == "Fn::If") && t.Arguments.Len() == 3:
		var choices []Value
		for _, branch := range []Value{t.Arguments.Index(1), t.Arguments.Index(2)} {
			if inner := branch.Choices(); inner != nil && len(inner) <= MaxAlternatives {
				choices = append(choices, inner...)
			} else {
				choices = append(choices, branch)
			}
		}
		return choices
	case t.Kind == ParameterTerm && t.Arguments.Len() == 0 && !v.MayBe(List):
		for _, c := range t.Constraints {
			if c.Kind == AllowedValues {
				return c.Allowed
			}
		}
	}
	return nil
}

// StandingFor returns the unknown v with a term, and without a symbol.
func (v Value) StandingFor(t Term) Value {
	t.identity = t.identify()
	return v.withTerm(&t).Named("")
}

// SameAs returns the unknown v with the term, the symbol and the secrecy of another.
func (v Value) SameAs(other Value) Value {
	return v.withTerm(other.Term()).Named(other.Symbol()).Marked(other.marks & Hidden)
}

func (v Value) withTerm(t *Term) Value {
	old := v.parts
	v.parts = &parts{
		items: old.items, size: old.size, depth: old.depth, marks: old.marks, hasUnknown: true,
		possible: old.possible, declared: old.declared, truthy: old.truthy, sample: old.sample, term: t,
	}
	return v
}

// MapOffers returns the unknown v with f applied to its alternatives and its sample.
func (v Value) MapOffers(f func(Value) Value) Value {
	sample, sampled := v.Sample()
	offered := v.MapAlternatives(f)
	if !sampled && offered == nil {
		return v
	}
	v = v.withTerm(v.parts.term)
	if v.parts.items = offered; sampled {
		v.parts.sample = new(f(sample))
	}
	return v
}

func (t *Term) identify() uint64 {
	hash := HashTexts(uint64(t.Kind), t.Address, t.Name)
	parts := []Value{t.Arguments}
	for _, piece := range Joined(t.Pieces) {
		parts = append(parts, piece.Value)
	}
	for _, part := range parts {
		if t.Vague = t.Vague || part.Identity() == 0; t.Vague {
			return 0
		}
		hash = Mix(hash, part.Identity())
	}
	return hash | 1
}

// Identity is the same for values that are surely equal, whether or not they are known,
// and so serves as a key. It is 0 if some part is an unknown that cannot be told from others.
func (v Value) Identity() uint64 {
	switch {
	case v.kind == Unknown && v.parts.term == nil:
		return 0
	case v.kind == Unknown:
		return v.parts.term.identity
	case v.parts == nil:
		return Mix(uint64(v.Kind()), v.bits, HashText(v.text)) | 1
	case v.Known() && v.DeepMarks() == 0 && v.Size() > maxWalkedSize:
		return v.Hash() | 1
	}
	var sum uint64
	for i, item := range v.parts.items {
		inner, key := item.Identity(), uint64(i)
		if inner == 0 {
			return 0
		}
		if v.kind == Map {
			key = HashText(v.parts.keys[i])
		}
		sum += Mix(key, inner) // a map's order does not count
	}
	return Mix(uint64(v.kind), sum) | 1
}

// maxWalkedSize is the size from which a collection's kept hash stands for it.
const maxWalkedSize = 1 << 14

// Terms yields, once each, the terms of v and of all that it is made from.
func (v Value) Terms() iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		seen := map[*parts]bool{}
		var visit func(Value) bool
		visit = func(v Value) bool {
			if v.Known() || seen[v.parts] {
				return true
			}
			seen[v.parts] = true
			inner := v.parts.items
			if t := v.Term(); t != nil {
				if !yield(t) {
					return false
				}
				inner = append([]Value{t.Arguments}, inner...)
				for _, piece := range t.Pieces {
					inner = append(inner, piece.Value)
				}
			}
			for _, part := range inner {
				if !visit(part) {
					return false
				}
			}
			return true
		}
		visit(v)
	}
}

// ReadsResource holds for a reference, and for an attribute.
func (t *Term) ReadsResource() bool { return t.Kind == ReferenceTerm || t.Kind == AttributeTerm }

// Attribute returns the name of the attribute that the term reads, or "".
func (t *Term) Attribute() string {
	if t.Kind != AttributeTerm || t.Arguments.Len() == 0 {
		return ""
	}
	return t.Arguments.Index(0).Str()
}
