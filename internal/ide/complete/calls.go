package complete

import (
	"regexp"
	"strconv"
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// calls suggests the functions of the template's version.
func calls(site *meaning.Site, s *slot) []suggestion {
	if !takesCall(site) {
		return nil
	}
	var all []suggestion
	for _, readsName := range []bool{true, false} {
		for _, name := range site.Functions.Names() {
			f := site.Functions.Lookup(name)
			if argument, reads := argumentOf(f); reads == readsName {
				all = append(all, suggestion{
					label: name, detail: f.Signature, kind: Function, text: mapOf(argument.under(name)), continues: reads,
					about: func() describe.Description { return describe.Function(f) }, intrusive: s.mayBeData(),
				})
			}
		}
	}
	return all
}

// takesCall is false where a call is allowed but next to never meant: in place of a
// name, or of the list or map that a function takes.
func takesCall(site *meaning.Site) bool {
	switch site.Value().Kind {
	case meaning.Parameter, meaning.Resource, meaning.FileName:
		return false
	}
	return !isArgument(site) || strings.HasPrefix(site.Call.Function.Snippet, "${1:")
}

func isArgument(site *meaning.Site) bool { return site.Call != nil && site.Call == site.Parent }

// arguments suggests the keys of a function's map argument.
func arguments(site *meaning.Site) []suggestion {
	if !isArgument(site) || len(site.Call.Function.Keys) == 0 {
		return nil
	}
	usual, _ := argumentOf(site.Call.Function)
	var all []suggestion
	for _, argument := range site.Call.Function.Arguments {
		g := asKey(site)(argument.Name, Keyword)
		for _, part := range usual.parts {
			if part.key.text == argument.Name && part.form == mapForm {
				g.text = mapOf(mapOf().under(argument.Name))
			}
		}
		all = append(all, g)
	}
	return all
}

var snippetStop = regexp.MustCompile(`\$\d+|\$\{\d+:((?:\\.|[^}])*)\}|\$\{\d+\|([^,|]*)[^}]*\}`)

// withoutStops turns a snippet into the text that it starts with.
func withoutStops(snippet string) string {
	return strings.ReplaceAll(snippetStop.ReplaceAllString(snippet, "$1$2"), `\$`, "$")
}

// argumentOf gives a function's usual argument. That of one which reads a name is
// left blank, so that the names can be suggested next.
func argumentOf(f *functions.Function) (argument fragment, readsName bool) {
	switch f.Role {
	case functions.ReadsParameter, functions.ReadsResource, functions.ReadsEither, functions.ReadsFile:
		return scalar(blank, ""), true
	case functions.ReadsAttribute, functions.ReadsMapping:
		return listOf(scalar(blank, "")).inlined(), true
	}
	// The snippet is YAML once each stop is a word.
	var stops []string
	text := snippetStop.ReplaceAllStringFunc(f.Snippet, func(stop string) string {
		standIn := "stop" + strconv.Itoa(len(stops)) + "_"
		stops = append(stops, standIn, stop)
		return standIn
	})
	return fromSnippet(syntax.ParseYAML(text).Root, strings.NewReplacer(stops...)), false
}

func fromSnippet(n *syntax.Node, stops *strings.Replacer) fragment {
	parts := lists.Map(n.Items(), func(item *syntax.Node) fragment { return fromSnippet(item, stops) })
	for _, entry := range n.Entries() {
		part := fromSnippet(entry.Value, stops)
		part.key = new(fromSnippet(entry.Key, stops))
		parts = append(parts, part)
	}
	switch {
	case n.Kind == syntax.List:
		return listOf(parts...).inlined()
	case n.Kind == syntax.Map:
		return mapOf(parts...)
	case n.Style == syntax.Plain:
		return scalar(pattern, stops.Replace(n.Text))
	}
	return scalar(quotedPattern, stops.Replace(n.Text))
}
