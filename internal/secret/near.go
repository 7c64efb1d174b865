package secret

import (
	"math"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
)

// maxNearWork bounds the looks at a file times its length, past which one look at all of it is cheaper.
const maxNearWork = 64 << 20

// spansNear lists those of a template's secret spans that may touch a place, or the keys that
// lead to it. A half-typed file has a finding after each key, which must not cost a look at all of it.
func (s *Secrets) spansNear(place syntax.Place) []syntax.Span {
	return s.near.Get(place, func() []syntax.Span { return s.findNear(place) })
}

func (s *Secrets) findNear(place syntax.Place) []syntax.Span {
	file := s.file(place.File)
	if s.nearWork[place.File] += len(file.Text); s.nearWork[place.File] > maxNearWork {
		return s.spansOf(definition{file: place.File})
	}
	doc := file.Doc()
	zones := linesOver(doc, doc.Range(place))
	if node := doc.Node(place.Path); node != nil && (place.Path != nil || place.Part != syntax.AtOffsets) {
		for _, span := range extentOf(doc, node) {
			zones = append(zones, linesOver(doc, span)...)
		}
	}
	for path := place.Path; path != nil; path = path.Parent {
		if entry := doc.Entry(path); entry != nil {
			zones = append(zones, linesOver(doc, entry.Key.Span)...)
		}
	}
	slices.SortFunc(zones, func(a, b syntax.Span) int { return a.Start - b.Start })
	zones = slices.Compact(zones)

	var spans []syntax.Span
	for _, d := range extents(file) {
		if overlaps(zones, d.region) || slices.ContainsFunc(d.elsewhere, func(span syntax.Span) bool { return isNear(zones, span) }) {
			spans = append(spans, s.spansOf(d.definition)...)
		}
	}
	for _, span := range s.inDamage(file, zones) {
		spans = append(spans, withLostText(file.Text, span))
	}
	return spans
}

// extent is the text in which a definition's secrets may start.
type extent struct {
	definition
	region syntax.Span
	// elsewhere is what aliases, or a mistake, bring in from outside the region.
	elsewhere []syntax.Span
}

var extents = files.Derive(func(file *files.File) (all []extent) {
	definition{}.each(file.Doc(), func(section string, entry syntax.Entry, _ syntax.Place) {
		region := regionAt(file, entry.Key.Span.Start)
		elsewhere := slices.DeleteFunc(extentOf(file.Doc(), entry.Value), func(span syntax.Span) bool { return holds(region, span) })
		region.End = region.Start + len(strings.TrimRight(file.Doc().Source(region), " \t")) // the next line's indentation
		all = append(all, extent{definition{file.Path, section, entry.Name}, region, elsewhere})
	})
	return all
})

func holds(outer, span syntax.Span) bool { return outer.Start <= span.Start && span.End <= outer.End }

// extentOf gives a node's text, and all that aliases and merge keys bring into it.
func extentOf(doc *syntax.Document, node *syntax.Node) []syntax.Span {
	spans := []syntax.Span{node.Span}
	add := func(span syntax.Span) {
		if !holds(node.Span, span) && !holds(spans[len(spans)-1], span) {
			spans = append(spans, span)
		}
	}
	syntax.Walk(node, syntax.Place{}, func(v *syntax.Visit) bool {
		add(doc.Anchored(v.Node).Span)
		for _, entry := range v.Node.Entries() {
			add(entry.Key.Span)
		}
		return doc.HasAliases()
	})
	return spans
}

// linesOver gives the lines of a span, and each earlier line that they are indented below.
// A secret that touches the span starts on one of those.
func linesOver(doc *syntax.Document, span syntax.Span) []syntax.Span {
	lines := doc.Lines()
	first := lines.Number(span.Start)
	zones := []syntax.Span{{Start: lines.Line(first).Start, End: lines.Around(span.End).End}}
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
