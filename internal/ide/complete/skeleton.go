package complete

import (
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// skeletons suggests how to start a file that has nothing but the word.
func skeletons(file *meaning.File, s *slot) []suggestion {
	if file.Kind == files.Settings || s.Path != nil || s.hasValue || len(s.others(s.Doc.Root)) > 0 || !s.layout.JSON && (s.Indent > 0 || s.OnKey) {
		return nil
	}
	s.layout.JSON = s.layout.JSON || filepath.Ext(file.Path) == ".json"
	var all []suggestion
	for _, d := range slices.Backward(template.Dialects()) {
		isNewest := !slices.ContainsFunc(all, func(g suggestion) bool { return strings.HasPrefix(g.label, d.VersionKey) })
		if isNewest && file.Catalog().HasVersion(d.VersionKey, d.Date) {
			all = slices.Insert(all, 0, templateSkeleton(d))
		}
	}
	for _, name := range environmentSections {
		all = append(all, suggestion{label: name, detail: "new environment", kind: Skeleton, text: mapOf(mapOf().under(name)), continues: true, intrusive: true})
	}
	return all
}

// firstKeys suggests the keys that make a file Heat's, if all its others would fit.
func firstKeys(s *slot) []suggestion {
	if s.Path != nil || s.Prefix == "" {
		return nil
	}
	var all []suggestion
	add := func(key template.Key, beside template.Keys, text fragment) {
		for name := range s.others(s.Doc.Root) {
			if beside.Find(name) == nil {
				return
			}
		}
		about := func() describe.Description { return describe.Key(&key) }
		all = append(all, suggestion{label: key.Name, kind: Keyword, about: about, text: mapOf(text.under(key.Name)), continues: true, intrusive: true})
	}
	for _, d := range template.Dialects() {
		add(*d.TopKeys.Find(d.VersionKey), d.TopKeys, scalar(blank, ""))
	}
	for _, name := range environmentSections {
		add(*environment.Sections.Find(name), environment.Sections, mapOf())
	}
	return distinct(all)
}

var environmentSections = []string{environment.ParametersKey, environment.DefaultsKey, environment.RegistryKey}

func templateSkeleton(d *template.Dialect) suggestion {
	empty := fragment{form: mapForm, role: literal}
	return suggestion{
		label: d.VersionKey + " …", detail: "new " + d.Format + " template", kind: Skeleton, intrusive: true,
		about: func() describe.Description { return describe.Version(d) },
		text: mapOf(
			scalar(word, d.Date).under(d.VersionKey), scalar(word, "What the stack is for").under(d.Description),
			empty.under(d.Parameters), mapOf().under(d.Resources), empty.under(d.Outputs),
		),
	}
}

// writeDocument makes the document's one stop final. While an editor has others to go to,
// Tab leads there when it is meant to indent.
func writeDocument(w *writer, document fragment) string {
	w.quote = syntax.Plain
	var sections []string
	if w.JSON {
		sections = []string{w.flow(document, new(""))}
	} else {
		for _, section := range document.parts {
			sections = append(sections, strings.TrimRight(w.blockEntry(section, ""), " \r\n"))
		}
	}
	return strings.Replace(strings.Join(sections, w.LineEnd+w.LineEnd), "$1", "$0", 1) + w.LineEnd
}

// newDefinition suggests a parameter, resource or output that is still to be named.
func newDefinition(section *meaning.Site, s *slot) []suggestion {
	definition := section.Entry("")
	noun := map[meaning.Kind]string{meaning.Parameter: "parameter", meaning.Resource: "resource", meaning.Output: "output"}[definition.Key().Kind]
	if noun == "" || s.Prefix != "" || s.hasValue || !s.snippets {
		return nil
	}
	entry := outline(definition)
	entry.key = new(scalar(blank, "name"))
	return []suggestion{{label: "new " + noun, kind: Skeleton, text: mapOf(entry)}}
}
