package navigate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/markertest"
	"heat-ls/internal/syntax"
)

const folder = "../../../testdata/marker/navigate"

// markers take a location for the cursor, and then what is wanted. Where a
// location is wanted, "@" and a file's name stand for the start of that file.
var markers = markertest.Markers{
	"def": func(m *markertest.Marker) {
		at := m.Location(0)
		origin, targets := index(m).Definition(at.File, at.Span.Start)
		if len(targets) > 0 && origin != at.Span {
			m.Errorf("the origin is %s", m.Test.Show(markertest.Location{File: at.File, Span: origin}))
		}
		expect(m, show(m, targets), wanted(m))
	},
	"refs": func(m *markertest.Marker) {
		at := m.Location(0)
		expect(m, sorted(show(m, index(m).References(at.File, at.Span.Start, true))), sorted(wanted(m)))
	},
	"uses": func(m *markertest.Marker) {
		at := m.Location(0)
		expect(m, sorted(show(m, index(m).References(at.File, at.Span.Start, false))), sorted(wanted(m)))
	},
	"highlight": func(m *markertest.Marker) {
		at := m.Location(0)
		var found []navigate.Location
		for _, highlight := range index(m).Highlights(at.File, at.Span.Start) {
			found = append(found, navigate.Location{File: at.File, Span: highlight.Span})
		}
		expect(m, show(m, found), wanted(m))
	},
	"selections": func(m *markertest.Marker) {
		at := m.Location(0)
		var texts []string
		for _, span := range index(m).Selections(at.File, at.Span.Start) {
			texts = append(texts, source(m, at.File, span))
		}
		want := m.Texts(1)
		expect(m, texts[:min(len(want), len(texts))], want)
	},
	"calls": func(m *markertest.Marker) {
		at, x := m.Location(0), index(m)
		var lines []string
		for _, path := range x.TemplatesAt(at.File, at.Span.Start) {
			for _, n := range slices.Concat(x.Callers(path), x.Callees(path)) {
				lines = append(lines, fmt.Sprintf("%s %v %s", m.Test.Relative(n.Caller), n.Resources, m.Test.Relative(n.Callee)))
			}
		}
		expect(m, lines, m.Texts(1))
	},
	"search": func(m *markertest.Marker) {
		var names []string
		for _, match := range index(m).Search(m.Text(0)) {
			names = append(names, m.Test.Relative(match.File)+" "+match.Name)
		}
		expect(m, names, m.Texts(1))
	},
	"structure": func(m *markertest.Marker) { m.Test.Golden(m.Text(0), structure(m)) },
}

func TestMarkers(t *testing.T) { markertest.Run(t, folder, markers) }

func index(m *markertest.Marker) *navigate.Index {
	return navigate.NewIndex(m.Test.Context(), m.Test.Snapshot)
}

func source(m *markertest.Marker, path string, span syntax.Span) string {
	return m.Test.Snapshot.Doc(path).Source(span)
}

func show(m *markertest.Marker, locations []navigate.Location) (shown []string) {
	for _, l := range locations {
		shown = append(shown, m.Test.Show(markertest.Location(l)))
	}
	return shown
}

func wanted(m *markertest.Marker) (shown []string) {
	for i := 1; i < len(m.Args); i++ {
		if text, _ := m.Args[i].(string); strings.HasPrefix(text, "@") {
			shown = append(shown, m.Test.Show(markertest.Location{File: m.Test.Path(text[1:])}))
		} else {
			shown = append(shown, m.Test.Show(m.Location(i)))
		}
	}
	return shown
}

func sorted(texts []string) []string { return slices.Sorted(slices.Values(texts)) }

func expect(m *markertest.Marker, got, want []string) {
	if !slices.Equal(got, want) {
		m.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

var kindNames = map[meaning.Kind]string{
	meaning.Keyword: "section", meaning.Data: "group", meaning.Parameter: "parameter", meaning.Setting: "setting",
	meaning.Resource: "resource", meaning.RegistryResource: "for", meaning.Condition: "condition",
	meaning.Output: "output", meaning.Mapping: "mapping", meaning.Type: "type",
}

// structure writes the outline, folds and links of the marker's file.
func structure(m *markertest.Marker) string {
	x, doc := index(m), m.Test.Snapshot.Doc(m.File)
	var out strings.Builder
	var outline func(indent string, headings []navigate.Heading)
	outline = func(indent string, headings []navigate.Heading) {
		for _, h := range headings {
			first := doc.Lines().Number(h.Whole.Start)
			last := doc.Lines().Number(h.Whole.End)
			fmt.Fprintln(&out, indent+strings.TrimSpace(fmt.Sprintf("%s %s %d-%d %s", kindNames[h.Kind], h.Name, first+1, last+1, h.Detail)))
			outline(indent+"  ", h.Children)
		}
	}
	outline("", x.Outline(m.File))
	fmt.Fprint(&out, "folds:")
	for _, fold := range x.Folds(m.File) {
		fmt.Fprintf(&out, " %d-%d%s", fold.First+1, fold.Last+1, map[bool]string{true: "#"}[fold.IsComment])
	}
	fmt.Fprintln(&out)
	for _, link := range x.DocumentLinks(m.File) {
		target := "the web"
		if link.Target != "" {
			target = m.Test.Relative(link.Target)
		}
		fmt.Fprintf(&out, "link %s to %s\n", doc.Source(link.Span), target)
	}
	return out.String()
}
