package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// Identify gives each unknown in a value of this site its term.
func (s site) Identify(v value.Value) value.Value {
	s.start()
	return s.identify(v)
}

// valueOf is Identify for what a lead leads to.
func (s site) valueOf(l lead) value.Value {
	s.start()
	return s.arrive(s.pursue(l))
}

func (s site) identify(v value.Value) value.Value {
	switch origin := v.Origin(); {
	case v.Known() || v.Marks()&value.Failed != 0:
		return v
	case !s.spend(1):
		if v.Len() > 0 && v.Size() > maxValueSteps { // whoever reads it would have to walk it
			return value.NewUnknown(v.Kind()).From(origin).Marked(v.DeepMarks() & value.Hidden)
		}
		return v.Anonymous()
	case !v.IsUnknown():
		return v.MapItems(s.identify)
	case origin.IsRead():
		// What it offers has lost its own origins.
		return adopt(v.MapOffers(value.Value.Anonymous), s.arrive(s.follow(v)))
	default:
		return adopt(v.MapOffers(s.identify), s.arrive(s.follow(v)))
	}
}

// adopt gives the unknown v the identity of what it was found to be. It keeps its own kinds and origin.
func adopt(v, found value.Value) value.Value {
	_, isID := found.Reference()
	switch {
	case isID && v.Possible() == value.List:
		return value.NewList(value.NewID("").SameAs(found)).From(v.Origin()).Marked(v.Marks())
	case found.Term() != nil && found.Symbol() == "":
		return v.SameAs(found).Named(v.Symbol())
	case found.IsUnknown():
		return v.SameAs(found)
	case !found.Known() && v.MayBe(found.Kind()):
		return found.From(v.Origin()).Marked(v.Marks())
	default:
		// It has been converted, or if it was known, changed in a way that its origin does not show.
		return v.StandingFor(value.Term{Kind: value.CallTerm, Name: "convert", Arguments: value.NewList(found), Vague: found.Known()}).Marked(found.DeepMarks() & value.Hidden)
	}
}

// arrive gives the value at the end of a lead.
func (s site) arrive(l lead) value.Value {
	v := l.value
	switch origin := v.Origin(); {
	case l.in == nil:
	case v.Is(value.String) && len(l.steps) == 0 && len(l.replaced) > 0:
		return value.NewText(s.piecesAt(l, v))
	case !v.IsUnknown():
		v = l.in.identify(v)
	case !origin.Is(value.Computed) || origin.Arguments == nil || origin.Name == "" || origin.Place.File != l.in.use.File:
		v = v.Anonymous()
		if offered := l.value.Alternatives(); offered != nil && (origin == nil || origin.Source == value.Assembled) {
			v = v.StandingFor(value.Term{Kind: value.CallTerm, Name: "either", Arguments: l.in.identify(value.NewList(offered...)), Vague: true})
		}
	default:
		v, l.steps = v.Anonymous().SameAs(l.in.computed(origin)), slices.Concat(origin.Below(), l.steps)
	}
	for _, r := range l.replaced {
		v = (&replacing{s, r, map[*value.Term]value.Value{}}).apply(v)
	}
	if len(l.steps) > 0 {
		v = s.in.call("select", append([]value.Value{v}, l.steps...)...)
	}
	if t := v.Term(); t != nil && t.Kind == value.TextTerm && l.marks&value.Hidden != 0 {
		return value.NewText(hidden(t.Pieces))
	}
	return v.Marked(l.marks)
}

func (s *placedStack) call(name string, arguments ...value.Value) value.Value {
	list := value.NewList(arguments...)
	return value.NewUnknown(value.Any).StandingFor(value.Term{Kind: value.CallTerm, Name: name, Arguments: list}).Marked(list.DeepMarks() & value.Hidden)
}

// computed gives the unknown result of a call in this stack.
func (s *placedStack) computed(origin *value.Origin) value.Value {
	if known, ok := s.terms[origin.Arguments]; ok {
		return known
	}
	v := value.NewUnknown(value.Any)
	s.terms[origin.Arguments] = v // resources may refer to each other
	if pieces := s.piecesOfCall(origin); pieces != nil && !value.NewText(pieces).Known() {
		v = value.NewText(pieces)
	} else if f := s.Template.Dialect.Language.Lookup(origin.Name); f != nil {
		v = v.StandingFor(s.callTerm(f, *origin.Arguments))
	}
	s.terms[origin.Arguments] = v
	return v
}

// callTerm adds to a call's argument what else its result depends on.
func (s *placedStack) callTerm(f *functions.Function, argument value.Value) value.Term {
	term := value.Term{Kind: value.CallTerm, Name: f.Name, Arguments: s.identify(argument)}
	switch f.Role {
	case functions.JoinsConditions:
		condition := func(operand value.Value) value.Value {
			if operand.Is(value.String) {
				return s.identify(s.use.Condition(operand.Str()))
			}
			return s.identify(operand)
		}
		if term.Arguments = condition(argument); argument.Is(value.List) {
			term.Arguments = argument.MapItems(condition)
		}
	case functions.ReadsFile:
		if path, ok := s.use.files.Locate(s.use.File, "", argument.Str()); ok {
			file := s.use.files.File(path)
			term.File, term.Arguments = path, value.NewInt(int64(file.Fingerprint(isSentAsTemplate(file))))
		}
	case functions.ReadsMapping:
		term.Arguments = value.NewList(term.Arguments, s.Template.Mappings)
	case functions.ReadsParameter, functions.ReadsResource, functions.ReadsEither, functions.ReadsAttribute:
		term.Address, term.Vague = s.Address, true // the name is not known
	default:
		if argument.Known() {
			term.Address = s.Address // as for resource_facade
		}
	}
	return term
}

// replacing applies one replacement to all the strings that a value is made from.
type replacing struct {
	site
	replacement
	done map[*value.Term]value.Value
}

func (r *replacing) apply(v value.Value) value.Value {
	t := v.Term()
	switch {
	case v.Is(value.String) && strings.Contains(v.Str(), r.placeholder):
		return value.NewText(r.replace([]value.Piece{pieceOf(v)}, r.replacement)).Like(v)
	case !r.spend(1 + v.Len()):
		return value.NewUnknown(v.Possible()).Like(v)
	case v.Len() > 0:
		return v.MapItems(r.apply)
	case t == nil || t.Kind != value.CallTerm && t.Kind != value.TextTerm:
		return v
	}
	if _, ok := r.done[t]; !ok && t.Kind == value.TextTerm {
		r.done[t] = value.NewText(r.replace(t.Pieces, r.replacement))
	} else if !ok {
		changed := *t
		changed.Arguments = r.apply(t.Arguments)
		r.done[t] = v.StandingFor(changed).Named(v.Symbol())
	}
	return v.SameAs(r.done[t])
}
