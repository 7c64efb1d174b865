package functions

import (
	"slices"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// MaxPieces bounds the pieces of one text. Past it, the text is one piece.
const MaxPieces = 20_000

// Splitter gives the pieces of the text that an operand becomes.
type Splitter func(value.Value) []value.Piece

// Pieces gives the text that f makes of an evaluated argument, piece by piece. It
// gives nil if f does not put text together, or if the frame of the text is not known.
func (f *Function) Pieces(arg value.Value, split Splitter) []value.Piece {
	if f == nil || f.pieces == nil || !arg.Is(value.List|value.Map) {
		return nil
	}
	return f.pieces(arg, split)
}

func joinedPieces(arg value.Value, split Splitter) []value.Piece {
	var pieces []value.Piece
	separator, first := split(arg.Index(0)), true
	for _, list := range arg.Values()[1:] {
		if list.IsUnknown() || isHidden(list) {
			return nil
		}
		for _, item := range list.Items() {
			if !first && arg.Index(0).Truth() != value.No {
				pieces = append(pieces, separator...)
			}
			if pieces, first = append(pieces, split(item)...), false; len(pieces) > MaxPieces {
				return nil
			}
		}
	}
	return pieces
}

func replacedPieces(arg value.Value, split Splitter) []value.Piece {
	template, params := replaceOperands(arg)
	frame := split(template)
	if !params.Is(value.Map) || isHidden(params) || !slices.ContainsFunc(frame, func(p value.Piece) bool { return p.Value.Known() }) {
		return nil
	}
	return Replace(frame, params.Keys(), func(key int) ([]value.Piece, syntax.Place) {
		given := params.Index(key)
		return split(given), given.Place(params.Place(syntax.Place{}))
	})
}

// Replace does to pieces what str_replace does to a string. Given supplies a key's
// text, and where that is given. The result is nil if it would have too many pieces.
func Replace(frame []value.Piece, keys []string, given func(key int) ([]value.Piece, syntax.Place)) []value.Piece {
	if slices.Contains(keys, "") {
		return nil
	}
	frame = slices.Clone(frame)
	for i := range frame {
		frame[i].Searched = append(slices.Clip(frame[i].Searched), keys)
	}
	var result []value.Piece
	texts, places := make([][]value.Piece, len(keys)), make([]syntax.Place, len(keys))
	for len(frame) > 0 {
		// A placeholder may lie across known pieces.
		end := slices.IndexFunc(frame, func(p value.Piece) bool { return !p.Value.Known() })
		if end == 0 {
			result, frame = append(result, frame[0]), frame[1:]
			continue
		} else if end < 0 {
			end = len(frame)
		}
		run := cutter{pieces: frame[:end]}
		matches, _ := FindPlaceholders(value.NewText(run.pieces).Str(), keys)
		for _, m := range matches {
			result = append(result, run.upTo(m.Start)...)
			placeholder := slices.DeleteFunc(run.upTo(m.Start+len(keys[m.Key])), func(p value.Piece) bool { return p.Value.Str() == "" })
			if texts[m.Key] == nil {
				texts[m.Key], places[m.Key] = given(m.Key)
			}
			for _, piece := range texts[m.Key] {
				piece.Value = piece.Value.Marked(value.NewText(placeholder).Marks())
				piece.Inserted = slices.Concat(piece.Inserted, []value.Insertion{{Placeholder: keys[m.Key], At: placeholder[0].Place, From: places[m.Key]}}, placeholder[0].Inserted)
				result = append(result, piece)
			}
			if len(result) > MaxPieces {
				return nil
			}
		}
		result, frame = append(result, run.pieces...), frame[end:]
	}
	return result
}

// cutter takes a run of known pieces apart, from left to right.
type cutter struct {
	pieces []value.Piece
	offset int
}

func (c *cutter) upTo(offset int) (taken []value.Piece) {
	for c.offset < offset {
		first := c.pieces[0]
		length := len(first.Value.Str())
		if wanted := offset - c.offset; wanted < length {
			c.pieces[0], c.offset = first.Slice(wanted, length), offset
			return append(taken, first.Slice(0, wanted))
		}
		taken, c.pieces, c.offset = append(taken, first), c.pieces[1:], c.offset+length
	}
	return taken
}
