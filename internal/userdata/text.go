package userdata

import (
	"slices"
	"sort"
	"strings"

	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

// Text is a string as a server receives it, and where each stretch of it is written.
type Text struct {
	// String has secrets in the clear, and a stand-in for each unknown. It is for parsing, not for showing.
	String   string
	Segments []Segment
}

// Segment is a piece at its place in a Text. Segments leave no gaps, and may be empty.
type Segment struct {
	value.Piece
	Span syntax.Span
	// Signals is the wait condition handle whose curl_cli this is, or nil.
	Signals *stack.Node
}

// Builder makes a Text. The zero Builder is empty.
type Builder struct {
	text     strings.Builder
	segments []Segment
}

// Add appends a segment, which reads as text.
func (b *Builder) Add(s Segment, text string) {
	s.Span = syntax.Span{Start: b.text.Len(), End: b.text.Len() + len(text)}
	b.text.WriteString(text)
	b.segments = append(b.segments, s)
}

// AddPart appends some bytes of another text.
func (b *Builder) AddPart(t *Text, span syntax.Span) {
	first := sort.Search(len(t.Segments), func(i int) bool { return t.Segments[i].Span.End >= span.Start })
	for _, s := range t.Segments[first:] {
		if s.Span.Start > span.End {
			break
		}
		start, end := max(s.Span.Start, span.Start), min(s.Span.End, span.End)
		if start == end && s.Span.Start < s.Span.End {
			continue
		}
		if s.Value.Known() {
			s.Piece = s.Slice(start-s.Span.Start, end-s.Span.Start)
		}
		b.Add(s, t.String[start:end])
	}
}

// AddMade appends text that is written nowhere, and that place stands for.
func (b *Builder) AddMade(text string, place syntax.Place) {
	b.Add(Segment{Piece: value.Piece{Value: value.NewString(text), Kind: value.String, Place: place}}, text)
}

// Text returns the result.
func (b *Builder) Text() *Text { return &Text{b.text.String(), slices.Clip(b.segments)} }

// At returns the index of the segment that holds the byte at an offset, or of the last one.
func (t *Text) At(offset int) int {
	return min(sort.Search(len(t.Segments), func(i int) bool { return t.Segments[i].Span.End > offset }), len(t.Segments)-1)
}

// Written returns where some bytes are written, as far as the first one's segment goes.
// Exact says that the place has just those bytes, all of them.
func (t *Text) Written(span syntax.Span) (place syntax.Place, exact bool) {
	s := t.Segments[t.At(span.Start)]
	if !s.Exact || !s.Value.Known() {
		return s.Place, false
	}
	end := min(span.End, s.Span.End)
	return s.Slice(min(span.Start, end)-s.Span.Start, end-s.Span.Start).Place, end == span.End
}

// Extent returns all the text that took the place of one of a segment's placeholders.
func (t *Text) Extent(segment int, of value.Insertion) syntax.Span {
	shares := func(i int) bool {
		return 0 <= i && i < len(t.Segments) && slices.ContainsFunc(t.Segments[i].Inserted, func(other value.Insertion) bool { return other.At.Equal(of.At) })
	}
	first, last := segment, segment
	for shares(first - 1) {
		first--
	}
	for shares(last + 1) {
		last++
	}
	return syntax.Span{Start: t.Segments[first].Span.Start, End: t.Segments[last].Span.End}
}

// Scalar returns the value of a string in doc, which is t parsed as YAML.
func (t *Text) Scalar(doc *syntax.Document, node *syntax.Node) *Text {
	var b Builder
	for text, source := range doc.Runs(node) {
		if run := node.Text[text.Start:text.End]; run == doc.Source(source) {
			b.AddPart(t, source)
		} else { // an escape, or a line break and its indentation
			s := t.Segments[t.At(source.Start)]
			s.Place, _ = t.Written(source)
			s.Value, s.Exact, s.Signals = value.NewString(run).Like(s.Value), false, nil
			b.Add(s, run)
		}
	}
	return b.Text()
}

// curlCommand has the shape of a handle's curl_cli.
const curlCommand = "curl -i -X POST -H 'X-Auth-Token: " + standin.Word + "' -H 'Content-Type: application/json' -H 'Accept: application/json' " + standin.Word

// TextOf gives the text of one of a node's strings.
func (a *Assembler) TextOf(n *stack.Node, v value.Value) *Text {
	var b Builder
	for _, piece := range n.Text(v) {
		source, attribute, whole := n.Source(piece.Value)
		var config *Content
		if whole && attribute == "config" && piece.Searched == nil { // unless more was replaced in it
			config = a.Config(source)
		}
		switch {
		case piece.Value.Known():
			b.Add(Segment{Piece: piece}, piece.Value.Str())
		case whole && IsNullAttribute(source, attribute):
			piece.Value = value.NewString("").Like(piece.Value)
			b.Add(Segment{Piece: piece}, "")
		case whole && attribute == "curl_cli" && source.Type == Handle:
			b.Add(Segment{Piece: piece, Signals: source}, curlCommand)
		case config != nil && config.Text != nil && b.text.Len()+len(config.Text.String) <= MaxSize:
			for _, s := range config.Text.Segments {
				s.Inserted = slices.Concat(s.Inserted, piece.Inserted)
				b.Add(s, config.Text.String[s.Span.Start:s.Span.End])
			}
		case piece.Inserted == nil && strings.HasSuffix(b.text.String(), "\n"):
			b.Add(Segment{Piece: piece}, standin.Word+"\n") // what is joined in here may be whole lines
		default:
			b.Add(Segment{Piece: piece}, standin.Word)
		}
	}
	return b.Text()
}

// IsNullAttribute reports whether an attribute of a node is one that a handle has only with a token.
func IsNullAttribute(n *stack.Node, name string) bool {
	if n.Type != Handle || name != "curl_cli" && name != "token" && name != "endpoint" {
		return false
	}
	transport := n.Property("signal_transport").Str()
	return transport != "" && transport != "TOKEN_SIGNAL"
}
