package placeholder

import (
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Call is a str_replace, a repeat or the like.
type Call struct {
	File *meaning.File
	Expr *functions.Expr
	// Keys are those that are written. HasComputedKeys says that there may be others.
	Keys            []*Key
	HasComputedKeys bool

	text *functions.Expr
	// writtenOnly leaves out the text that files, parameters and attributes supply.
	writtenOnly bool
	search      func() *search
}

// search is what a call does to its text, in every branch of every "if".
type search struct {
	// frame is the text before the call, in which an unknown stands between any two strings.
	frame  []value.Piece
	places map[string][]syntax.Place
	// rest is the text that is left, with a zero byte for each replacement.
	rest                string
	isComputed, isWhole bool
}

// newCall gives nil for any other expression.
func newCall(f *meaning.File, expr *functions.Expr) *Call {
	if expr == nil || expr.Form != functions.Call || !expr.Function.Replaces() {
		return nil
	}
	text, keys := expr.Replacement()
	c := &Call{File: f, Expr: expr, text: text}
	c.search = sync.OnceValue(c.find)
	c.addKeys(keys)
	return c
}

// IsRepeat reports whether the keys stand for the items of lists.
func (c *Call) IsRepeat() bool { return c.Expr.Function.Role != functions.Substitutes }

func (c *Call) addKeys(table *functions.Expr) {
	switch {
	case table == nil:
	case table.Form != functions.Call:
		for _, entry := range table.Node.Entries() {
			if given := table.Key(entry.Name); entry.Name != "" && given != nil {
				c.Keys = append(c.Keys, &Key{entry.Name, c, given})
			}
		}
	case (table.Function.Name == "map_merge" || table.Function.Role == functions.Chooses) && table.Parts[0].Node.Is(syntax.List):
		for _, operand := range operands(table) {
			c.addKeys(operand)
		}
	default:
		c.HasComputedKeys = true
	}
}

// operands lists the parts of a call's argument that its result is made of.
func operands(call *functions.Expr) (parts []*functions.Expr) {
	argument := call.Parts[0]
	switch {
	case argument.Form == functions.Call:
		return call.Parts
	case call.Function.Name == "digest":
		return nil
	case call.Function.Name == "yaql":
		return []*functions.Expr{argument.Key("data")}
	}
	for i := range argument.Node.Items() {
		if i > 0 || call.Function.Role != functions.Chooses {
			parts = append(parts, argument.Item(i))
		}
	}
	for _, entry := range argument.Node.Entries() {
		parts = append(parts, argument.Key(entry.Name))
	}
	return parts
}

// Searches reports whether the call's text has a part of a file: of one scalar, or with nil of any.
func (c *Call) Searches(path string, scalar *syntax.Node) bool {
	doc := c.File.Snapshot.Doc
	return slices.ContainsFunc(c.search().frame, func(p value.Piece) bool {
		return p.Place.File == path && p.Value.Known() &&
			(scalar == nil || p.Place.Part == syntax.InScalar && doc(path).Anchored(doc(path).Node(p.Place.Path)) == scalar)
	})
}

// HasComputedText reports whether a parameter or an attribute supplies text, which other callers may set otherwise.
func (c *Call) HasComputedText() bool { return c.search().isComputed }

// IsWhole reports whether all uses are listed, which they are not past [functions.MaxPieces].
func (c *Call) IsWhole() bool { return c.search().isWhole }

// Rest returns the text that no key replaces, with a mark for each replacement. It is for comparing, not for showing.
func (c *Call) Rest() string { return c.search().rest }

var gap = value.Piece{Value: value.NewUnknown(value.String)}

func (c *Call) find() *search {
	s := &search{places: map[string][]syntax.Place{}, isWhole: true}
	s.frame = c.pieces(s, c.text, !c.IsRepeat())
	for i := range s.frame {
		s.frame[i].Inserted = nil
	}
	var rest strings.Builder
	for _, piece := range c.replace(s, s.frame, func(*Key) []value.Piece { return []value.Piece{gap} }) {
		if rest.WriteString(piece.Value.Str()); len(piece.Inserted) > 0 {
			use := piece.Inserted[0]
			s.places[use.Placeholder] = append(s.places[use.Placeholder], use.At)
			rest.WriteByte(0)
		}
	}
	s.rest = rest.String()
	return s
}

func (c *Call) replace(s *search, frame []value.Piece, given func(*Key) []value.Piece) []value.Piece {
	var names []string
	byName := map[string][]*Key{}
	for _, key := range c.Keys {
		if byName[key.Name] = append(byName[key.Name], key); len(byName[key.Name]) == 1 {
			names = append(names, key.Name)
		}
	}
	replaced := functions.Replace(frame, names, func(i int) (pieces []value.Piece, _ syntax.Place) {
		for _, key := range byName[names[i]] {
			pieces = append(pieces, given(key)...)
		}
		return pieces, syntax.Place{}
	})
	s.isWhole = s.isWhole && (replaced != nil || len(frame) == 0)
	return replaced
}

// pieces lists the strings that an expression's value may have. IsText says that the value is
// the text itself, and not something that is inserted into it.
func (c *Call) pieces(s *search, expr *functions.Expr, isText bool) []value.Piece {
	if expr == nil || expr.Node == nil {
		return nil
	}
	var pieces []value.Piece
	if expr.Form != functions.Call {
		if expr.Node.Is(syntax.String) {
			return written(expr.Node.Text, expr.Place.Inside(0, 0))
		}
		for i := range expr.Node.Items() {
			pieces = append(pieces, c.pieces(s, expr.Item(i), isText)...)
		}
		for _, entry := range expr.Node.Entries() {
			if entry.Key.Is(syntax.String) {
				pieces = append(pieces, written(entry.Name, expr.Place.Key(entry.Name).AsKey())...)
			}
			pieces = append(pieces, c.pieces(s, expr.Key(entry.Name), isText)...)
		}
		return pieces
	}
	if inner := newCall(c.File, expr); inner != nil {
		return inner.replace(s, c.pieces(s, inner.text, isText), func(key *Key) []value.Piece {
			return slices.Concat([]value.Piece{gap}, c.pieces(s, key.Value, false))
		})
	}
	switch role := expr.Function.Role; {
	case role == functions.Computes || role == functions.Chooses:
		for _, operand := range operands(expr) {
			pieces = append(pieces, c.pieces(s, operand, isText)...)
		}
	case c.writtenOnly || role == functions.ReadsResource:
	case role == functions.ReadsFile:
		pieces = c.fileText(expr.Parts[0].Node)
	default:
		s.isComputed = s.isComputed || isText
		pieces = c.evaluated(expr)
	}
	return pieces
}

func written(text string, place syntax.Place) []value.Piece {
	place.Span = syntax.Span{End: len(text)}
	return []value.Piece{{Value: value.NewString(text), Place: place, Exact: true}, gap}
}

func (c *Call) fileText(name *syntax.Node) []value.Piece {
	if !name.Is(syntax.String) {
		return nil
	}
	path, ok := c.File.Snapshot.Locate(c.File.Path, "", name.Text)
	if !ok || c.File.Snapshot.File(path).Outside {
		return nil
	}
	return written(c.File.Snapshot.File(path).Text, syntax.Place{File: path, Part: syntax.AtOffsets})
}

// evaluated follows a parameter or an attribute to where its text is written, in each use of the template.
func (c *Call) evaluated(expr *functions.Expr) (pieces []value.Piece) {
	for _, use := range c.File.Uses() {
		in := use.Stack()
		v := in.Eval(expr)
		if !v.MayBe(value.String) {
			continue
		}
		for _, piece := range in.Text(v) {
			if piece.Place.File == "" || c.File.Snapshot.File(piece.Place.File).Outside {
				piece = gap
			}
			pieces = append(pieces, piece)
		}
		pieces = append(pieces, gap)
	}
	return pieces
}
