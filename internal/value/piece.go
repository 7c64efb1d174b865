package value

import (
	"strings"

	"heat-ls/internal/syntax"
)

// Piece is a stretch of a string that comes from one place.
type Piece struct {
	// Value is a known string or an unknown, and either may be hidden. Its origin is where it is written.
	Value Value
	// Kind is what it was before it became text, such as a number or a list.
	Kind Kind
	// Place is where it is written. If Exact, Place.Span has just these bytes: of a
	// scalar's text (InScalar) or of a script's own file (AtOffsets).
	Place syntax.Place
	Exact bool
	// Inserted lists the placeholders that it took the place of, innermost first.
	Inserted []Insertion
	// Searched lists the keys of each replacement that was made in it, innermost first.
	Searched [][]string
}

// Insertion is one replacement of a placeholder.
type Insertion struct {
	Placeholder string
	// At is the placeholder in its text, and From is where it is given its value.
	At, From syntax.Place
}

// Slice returns some bytes of a known piece.
func (p Piece) Slice(start, end int) Piece {
	p.Value.text = p.Value.text[start:end]
	if p.Exact {
		p.Place.Span = syntax.Span{Start: p.Place.Span.Start + start, End: p.Place.Span.Start + end}
	}
	return p
}

// Joined makes one piece, with no place, of each run of known pieces that are equally hidden.
func Joined(pieces []Piece) []Piece {
	var joined []Piece
	for len(pieces) > 0 {
		first, run := pieces[0], 1
		if first.Value.Known() {
			var text strings.Builder
			for run = 0; run < len(pieces) && pieces[run].Value.Known() && pieces[run].Value.marks == first.Value.marks; run++ {
				text.WriteString(pieces[run].Value.text)
			}
			first = Piece{Value: NewString(text.String()).Marked(first.Value.marks), Kind: String}
		}
		if pieces = pieces[run:]; first.Value.Truth() != No {
			joined = append(joined, first)
		}
	}
	return joined
}

// NewText returns the string that pieces make, which is unknown if one of them is.
func NewText(pieces []Piece) Value {
	var text strings.Builder
	var marks Mark
	known, truthy := true, false
	for _, piece := range pieces {
		text.WriteString(piece.Value.Str())
		known, truthy, marks = known && piece.Value.Known(), truthy || piece.Value.Truth() == Yes, marks|piece.Value.DeepMarks()
	}
	if known {
		return NewString(text.String()).Marked(marks)
	}
	v := NewUnknown(String).Marked(marks)
	v.parts.truthy = truthy
	if joined := Joined(pieces); len(joined) == 1 && !joined[0].Value.Known() {
		return v.SameAs(joined[0].Value)
	}
	return v.StandingFor(Term{Kind: TextTerm, Pieces: pieces})
}

// NewPublicText returns an unknown string for printing, which shows the pieces that are
// not marked hidden and keeps nothing of those that are. All secrets must have been marked.
func NewPublicText(pieces []Piece) Value {
	var kept []Piece
	for _, piece := range pieces {
		switch {
		case piece.Value.DeepMarks()&Hidden == 0:
			kept = append(kept, Piece{Value: piece.Value})
		case len(kept) == 0 || kept[len(kept)-1].Value.marks&Hidden == 0:
			kept = append(kept, Piece{Value: NewUnknown(String).Marked(Hidden)})
		}
	}
	if kept = Joined(kept); len(kept) == 1 {
		return kept[0].Value
	}
	return NewUnknown(String).StandingFor(Term{Kind: TextTerm, Pieces: kept, public: true})
}

// Spelled gives a string that is not hidden, or a public text with the parts that are not known in angle brackets.
func Spelled(v Value) (string, bool) {
	t := v.Term()
	if t == nil || !t.public || v.marks&Hidden != 0 {
		return v.Str(), v.kind == String && v.marks&Hidden == 0
	}
	var text strings.Builder
	for _, piece := range t.Pieces {
		shown, replaced := standIn(piece.Value)
		if !replaced {
			shown = piece.Value.text
		}
		text.WriteString(shown)
	}
	return text.String(), true
}

// spelledOut puts a public text's spelling in its place.
func spelledOut(v Value) Value {
	if text, ok := Spelled(v); ok {
		return NewString(text)
	}
	return v
}
