package complete

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/markertest"
	"heat-ls/internal/syntax"
)

// Each marker starts with the cursor: the end of a location, or eol for the end of the line.
//
//	exactly(cursor, labels...)    these items, in this order
//	offers(cursor, labels...)     these among others, in this order
//	first(cursor, labels...)      these before all others
//	lacks(cursor, labels...)      none of these
//	unasked(cursor, labels...)    as exactly, when a trigger character opens the list
//	says(cursor, label, text)     the item's detail and documentation hold text
//	accept(cursor, label, lines)  the cursor's line becomes lines, with ‸ for an empty stop
//	plain(cursor, label, lines)   as accept, in an editor without snippets
func TestMarkers(t *testing.T) {
	snippets := Options{Snippets: true}
	markertest.Run(t, "../../../testdata/marker/completion", markertest.Markers{
		"exactly": func(m *markertest.Marker) { expectLabels(m, snippets, func(string) bool { return true }, m.Texts(1)) },
		"unasked": func(m *markertest.Marker) {
			expectLabels(m, Options{Snippets: true, Unasked: true}, func(string) bool { return true }, m.Texts(1))
		},
		"first": func(m *markertest.Marker) {
			all := labelsOf(itemsAt(m, snippets))
			if got := all[:min(len(all), len(m.Texts(1)))]; !slices.Equal(got, m.Texts(1)) {
				m.Errorf("the first are %q", got)
			}
		},
		"offers": func(m *markertest.Marker) { expectLabels(m, snippets, isNamedBy(m), m.Texts(1)) },
		"lacks":  func(m *markertest.Marker) { expectLabels(m, snippets, isNamedBy(m), nil) },
		"says": func(m *markertest.Marker) {
			item := itemOf(m, snippets)
			if text := item.Detail + "\n" + item.Documentation.Plain(); !m.Matches(2, text) {
				m.Errorf("the item says %q", text)
			}
		},
		"accept": func(m *markertest.Marker) { expectLines(m, snippets) },
		"plain":  func(m *markertest.Marker) { expectLines(m, Options{}) },
	})
}

func isNamedBy(m *markertest.Marker) func(string) bool {
	return func(label string) bool { return slices.Contains(m.Texts(1), label) }
}

func itemsAt(m *markertest.Marker, options Options) []Item {
	offset := m.Line.End
	if m.Args[0] != markertest.Name("eol") {
		offset = m.Location(0).Span.End
	}
	return At(m.Test.Context(), m.Test.Snapshot, m.File, offset, options).Items
}

func labelsOf(items []Item) (labels []string) {
	for _, item := range items {
		labels = append(labels, item.Label)
	}
	return labels
}

func expectLabels(m *markertest.Marker, options Options, counts func(string) bool, want []string) {
	all := labelsOf(itemsAt(m, options))
	got := slices.DeleteFunc(slices.Clone(all), func(label string) bool { return !counts(label) })
	if !slices.Equal(got, want) || m.Name == "lacks" && len(all) == 0 {
		m.Errorf("got %q among %d items, want %q", got, len(all), want)
	}
}

func itemOf(m *markertest.Marker, options Options) Item {
	items := itemsAt(m, options)
	i := slices.Index(labelsOf(items), m.Text(1))
	if i < 0 {
		m.Fatalf("%q is not among %q", m.Text(1), labelsOf(items))
	}
	return items[i]
}

func expectLines(m *markertest.Marker, options Options) {
	text, item := m.Test.Snapshot.File(m.File).Text, itemOf(m, options)
	item.Also = nil
	after := accept(m.Test, text, item, "‸")
	if got := after[m.Line.Start : len(after)-(len(text)-m.Line.End)]; got != m.Text(2) {
		m.Errorf("got\n%s\nwant\n%s", got, m.Text(2))
	}
}

var snippetToken = regexp.MustCompile(`\\(.)|\$\{?(\d+)(?::((?:\\.|[^}])*)\}|\|([^,|]*)[^}]*\})?`)

// accept applies an item as VS Code and Neovim do: a snippet's further lines get the
// indentation and the line end of the first. Typed goes into each empty stop.
func accept(t testing.TB, text string, item Item, typed string) string {
	t.Helper()
	if item.IsSnippet {
		stops := map[string]string{}
		expanded := snippetToken.ReplaceAllStringFunc(item.Edit.Text, func(token string) string {
			match := snippetToken.FindStringSubmatch(token)
			if match[1] != "" {
				return match[1]
			}
			if first := strings.ReplaceAll(match[3]+match[4], `\`, ""); first != "" {
				stops[match[2]] = first
			} else if stops[match[2]] == "" {
				stops[match[2]] = typed
			}
			return stops[match[2]]
		})
		layout := edit.LayoutOf(syntax.Parse(text))
		item.Edit.Text = strings.ReplaceAll(expanded, "\n", layout.LineEnd+layout.Margin(item.Edit.Span.Start))
	}
	after, err := edit.Apply(text, append([]edit.Edit{item.Edit}, item.Also...))
	if err != nil {
		t.Fatal(err)
	}
	return after
}
