package secret

import (
	"math"
	"slices"

	"heat-ls/internal/syntax"
)

// maxNearLooks is how often a file is looked at in parts, before one look at all of it is cheaper.
const maxNearLooks = 64

// spansNear lists those of a template's secret spans that may touch a place, or the keys that
// lead to it. A half-typed file has a finding after each key, which must not cost a look at all of it.
func (s *Secrets) spansNear(place syntax.Place) []syntax.Span {
	if s.nearLooks[place.File]++; s.nearLooks[place.File] > maxNearLooks {
		return s.spansOf(definition{file: place.File})
	}
	file := s.found.File(place.File)
	doc := file.Doc()
	zones := linesOver(doc, doc.Range(place))
	if node := doc.Node(place.Path); node != nil && (place.Path != nil || place.Part != syntax.AtOffsets) {
		zones = append(zones, linesOver(doc, node.Span)...)
	}
	for path := place.Path; path != nil; path = path.Parent {
		if entry := doc.Entry(path); entry != nil {
			zones = append(zones, linesOver(doc, entry.Key.Span)...)
		}
	}
	slices.SortFunc(zones, func(a, b syntax.Span) int { return a.Start - b.Start })
	zones = slices.Compact(zones)

	var spans []syntax.Span
	definition{}.each(doc, func(section string, entry syntax.Entry, _ syntax.Place) {
		if isNear(zones, regionAt(file, entry.Key.Span.Start)) || isNear(zones, entry.Value.Span) {
			spans = append(spans, s.spansOf(definition{place.File, section, entry.Name})...)
		}
	})
	for _, span := range s.inDamage(file, zones) {
		spans = append(spans, withLostText(file.Text, span))
	}
	return spans
}

// linesOver gives the lines of a span, and each earlier line that they are indented below.
// A secret that touches the span starts on one of those.
func linesOver(doc *syntax.Document, span syntax.Span) []syntax.Span {
	lines, first := doc.Lines(), lineAt(doc, span.Start)
	zones := []syntax.Span{{Start: lines.Line(first).Start, End: lines.Line(lineAt(doc, span.End)).End}}
	for line, least := first, math.MaxInt; line >= 0 && least > 0; line-- {
		if width, blank := indentation(doc, line); !blank && width < least {
			least, zones = width, append(zones, lines.Line(line))
		}
	}
	return zones
}

// isNear allows for the line break after a key, past which its value starts.
func isNear(zones []syntax.Span, span syntax.Span) bool {
	return overlaps(zones, syntax.Span{Start: span.Start - 1, End: span.End + len(": ") + 1})
}
