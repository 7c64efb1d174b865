package secret

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// slip is the region of a definition whose tree cannot be trusted. Nobody knows where its
// values were meant to go, so beside secrets it is hidden, and so is all that it names.
type slip struct {
	syntax.Span
	// parameter or resource is its name, if it is in its section and has swallowed no other definition.
	parameter, resource string
	// names holds its words that are not keys, and anchored what its aliases stand for.
	names    map[string]bool
	anchored []syntax.Span
}

var slipsOf = files.Derive(func(file *files.File) (slips []slip) {
	if !file.IsDamaged() {
		return nil
	}
	t, starts := file.Template(), boundaries(file)
	var mistakes []int
	for _, e := range t.Doc.Errors {
		mistakes = append(mistakes, min(e.Span.Start, len(t.Doc.Text)-1))
	}
	for _, d := range t.Doc.Duplicates {
		// Heat accepts these. Only a resource's own keys, given twice, leave it unknown where a value goes.
		if steps := d.Path.Steps(); len(steps) <= 3 && steps[0].Key == t.Dialect.Resources {
			mistakes = append(mistakes, d.Shadowed.Start)
		}
	}
	definition{}.each(t.Doc, func(section string, entry syntax.Entry, _ syntax.Place) {
		if !isSound(t.Dialect, section, entry) {
			mistakes = append(mistakes, entry.Key.Span.Start)
		}
	})
	slices.Sort(mistakes)
	for i := range len(starts) - 1 {
		region := syntax.Span{Start: starts[i], End: starts[i+1]}
		if next, _ := slices.BinarySearch(mistakes, region.Start); next == len(mistakes) || mistakes[next] >= region.End {
			continue
		}
		found := slip{Span: region, names: map[string]bool{}}
		text, keys := t.Doc.Source(region), map[string]int{}
		for at := range wordsIn(text) {
			name := text[at.Start:at.End]
			if startsWithColon(text[at.End:]) && !strings.HasPrefix(text[at.End:], "::") {
				keys[strings.ToLower(name)]++
				continue
			}
			if !found.names[name] && strings.HasSuffix(text[:at.Start], "*") {
				if anchor := anchors(file)[name]; anchor != nil {
					found.anchored = append(found.anchored, anchor...)
				} else {
					found.anchored = append(found.anchored, anchors(file)[diag.NearMiss(name, slices.Collect(maps.Keys(anchors(file))))]...)
				}
			}
			found.names[name] = true
		}
		if path, _ := t.Doc.At(region.Start); path.Len() == 2 && keys["type"] <= 1 {
			switch section, name := path.Parent.Step.Key, path.Step.Key; {
			case section == t.Dialect.Parameters && keys["properties"] == 0:
				found.parameter = name
			case section == t.Dialect.Resources && t.Resources.Get(name) != nil:
				found.resource = name
			}
		}
		slips = append(slips, found)
	}
	return slips
})

// anchors holds, by name, the text that looks like an anchor and its value.
var anchors = files.Derive(func(file *files.File) map[string][]syntax.Span {
	doc, found := file.Template().Doc, map[string][]syntax.Span{}
	for at := range wordsIn(doc.Text) {
		if strings.HasSuffix(doc.Text[:at.Start], "&") {
			found[doc.Source(at)] = append(found[doc.Source(at)], restOfEntry(doc, at.Start-1))
		}
	}
	return found
})

// isSound reports whether a definition is in a known section, and has only the keys that it allows.
func isSound(d *template.Dialect, section string, entry syntax.Entry) bool {
	var keys template.Keys
	switch section {
	case d.Resources:
		keys = d.ResourceKeys
	case d.Parameters:
		keys = d.ParameterKeys
	case d.Outputs:
		keys = d.OutputKeys
	default:
		return d.TopKeys.Find(section) != nil
	}
	return entry.Value.Is(syntax.Map) && !slices.ContainsFunc(entry.Value.Entries(), func(inner syntax.Entry) bool { return keys.Find(inner.Name) == nil })
}

// isHidden spares a parameter, and a resource that hands no value on, so that most typing hides nothing.
func (s *Secrets) isHidden(file string, in slip) bool {
	return in.parameter == "" && s.anyHidden() &&
		(in.resource == "" || s.mayNest(file, in.resource) || s.attributeFeeds(file, in.resource, "value"))
}

// slipNames reports whether a hidden slip of a template has a name in it.
func (s *Secrets) slipNames(file, name string) bool {
	return slices.ContainsFunc(slipsOf(s.file(file)), func(in slip) bool { return in.names[name] && s.isHidden(file, in) })
}

// isCutOff reports whether a slip names a file, and so may have cost it the link to what reads it.
func (s *Secrets) isCutOff(path string) bool {
	return slices.ContainsFunc(append([]string{filepath.Base(path)}, s.found.NamesOf(path)...), func(name string) bool {
		last := name[strings.LastIndexByte(name, ':')+1:]
		return slices.ContainsFunc(s.found.MayBeDamaged(), func(file string) bool { return !s.template(file).Doc.Jinja && s.slipNames(file, last) })
	}) || len(s.found.Callers(path)) == 0 && (s.brokenRegistryNames(filepath.Base(path)) || s.anyHidden() && s.found.IsMisnamed(path))
}

// brokenRegistryNames reports whether a damaged environment, beside secrets, has a type's or a file's name in it.
func (s *Secrets) brokenRegistryNames(name string) bool {
	return name != "" && s.anyHidden() && slices.ContainsFunc(s.brokenEnvironments(), func(text string) bool { return strings.Contains(text, name) })
}

func (s *Secrets) findBrokenEnvironments() (texts []string) {
	for _, path := range s.found.MayBeBroken() {
		if env := s.file(path).Environment(); env.IsDamaged() && !env.Doc.Jinja {
			texts = append(texts, env.Doc.Text)
		}
	}
	return texts
}
