package analysis

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Text gives the pieces of a value of this site.
func (s site) Text(v value.Value) []value.Piece {
	s.start()
	return s.pieces(v)
}

func (s site) pieces(v value.Value) []value.Piece {
	var pieces []value.Piece
	if t := v.Term(); t != nil && t.Kind == value.TextTerm {
		pieces = t.Pieces
	} else if l := s.follow(v); v.IsUnknown() {
		found := s.arrive(l)
		if t := found.Term(); t != nil && t.Kind == value.TextTerm {
			pieces = t.Pieces
		} else {
			pieces = []value.Piece{pieceOf(adopt(v, found))}
		}
	} else if v.Known() {
		pieces = s.piecesAt(l, v)
		if text := value.NewText(pieces); !text.Known() || text.Str() != functions.InsertedText(v) {
			pieces = nil // it was changed on the way
		}
	}
	if pieces == nil {
		pieces = []value.Piece{pieceOf(s.identify(v))}
	}
	if v.DeepMarks()&value.Hidden != 0 && value.NewText(pieces).Marks()&value.Hidden == 0 {
		return hidden(pieces)
	}
	return pieces
}

// piecesAt gives the pieces of the known value at the end of a lead from v.
func (s site) piecesAt(l lead, v value.Value) []value.Piece {
	var pieces []value.Piece
	origin := l.value.Origin()
	switch {
	case len(l.steps) > 0:
		// A part of a text that is parsed later, such as an item of a comma-delimited list.
		piece := pieceOf(v)
		piece.Place = l.value.Place(piece.Place)
		return []value.Piece{piece}
	case l.in == nil || origin == nil:
	case origin.Source == value.Literal:
		// The file has the text before any group's index went into it.
		if node := l.in.use.files.File(origin.Place.File).Doc().Node(origin.Place.Path); node.Is(syntax.String) {
			text := value.NewString(node.Text).Like(l.value)
			pieces = []value.Piece{{Value: text, Kind: value.String, Place: origin.Place.Inside(0, len(node.Text)), Exact: true}}
		}
	case origin.Source == value.Computed && origin.Arguments != nil && origin.Place.File == l.in.use.File:
		pieces = l.in.piecesOfCall(origin)
	}
	if pieces == nil {
		pieces = []value.Piece{pieceOf(l.value)}
	}
	for _, r := range l.replaced {
		pieces = s.replace(pieces, r)
	}
	if l.marks&value.Hidden != 0 {
		return hidden(pieces)
	}
	return pieces
}

// piecesOfCall gives nil for a call that does not put a text together.
func (s *placedStack) piecesOfCall(origin *value.Origin) []value.Piece {
	pieces, done := s.texts[origin.Arguments]
	if done {
		s.spend(len(pieces))
		return pieces
	}
	s.texts[origin.Arguments] = nil // resources may refer to each other
	switch f := s.Template.Dialect.Language.Lookup(origin.Name); {
	case f == nil || !s.spend(1):
	case f.Role == functions.ReadsFile:
		text := s.builder().fileText(origin.Arguments.Str())
		if path, ok := s.use.files.Locate(s.use.File, "", origin.Arguments.Str()); ok && text.Is(value.String) {
			place := syntax.Place{File: path, Part: syntax.AtOffsets, Span: syntax.Span{End: len(text.Str())}}
			pieces = []value.Piece{{Value: text.From(origin), Kind: value.String, Place: place, Exact: true}}
		}
	default:
		pieces = f.Pieces(*origin.Arguments, s.pieces)
	}
	s.texts[origin.Arguments] = pieces
	return pieces
}

func (s site) replace(pieces []value.Piece, r replacement) []value.Piece {
	replaced := functions.Replace(pieces, []string{r.placeholder}, func(int) ([]value.Piece, syntax.Place) {
		if r.at.in == nil {
			return []value.Piece{pieceOf(r.with)}, syntax.Place{}
		}
		return r.at.pieces(r.with), r.with.Place(syntax.Place{})
	})
	if replaced == nil || !s.spend(len(replaced)) {
		return []value.Piece{pieceOf(value.NewUnknown(value.String).Like(value.NewText(pieces)))}
	}
	for i, piece := range replaced {
		if piece.Place.File == "" && len(piece.Inserted) > 0 { // an index is written nowhere
			replaced[i].Place = piece.Inserted[0].At
		}
		if piece.Value.Term() != nil {
			replaced[i].Value = (&replacing{s, r, map[*value.Term]value.Value{}}).apply(piece.Value)
		}
	}
	return replaced
}

// pieceOf makes one piece of all of a value.
func pieceOf(v value.Value) value.Piece {
	piece := value.Piece{Value: v, Kind: v.Kind(), Place: v.Place(syntax.Place{})}
	switch {
	case v.Known():
		piece.Value = value.NewString(functions.InsertedText(v)).Like(v)
	case !v.IsUnknown():
		piece.Value = value.NewID("").StandingFor(value.Term{Kind: value.CallTerm, Name: "convert", Arguments: value.NewList(v)}).Like(v)
	}
	return piece
}

func hidden(pieces []value.Piece) []value.Piece {
	pieces = slices.Clone(pieces)
	for i := range pieces {
		pieces[i].Value = pieces[i].Value.Marked(value.Hidden)
	}
	return pieces
}
