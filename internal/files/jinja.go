package files

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

var (
	jinjaMarkers = []string{".j2", ".jinja2", ".jinja"}
	jinjaOpening = regexp.MustCompile(`\{[{%#]`)
	// computedFile matches a value such as ../ports/{{network.name}}_v6.yaml.
	computedFile = regexp.MustCompile(`:[ \t]+["']?((?:[\w.-]+/)*)([\w.-]*)\{\{[^\n}]*\}\}([\w.-]*\.(?:yaml|template))\b`)
)

func hasJinjaName(name string) bool {
	return slices.ContainsFunc(jinjaMarkers, func(marker string) bool {
		return strings.HasSuffix(name, marker) || strings.Contains(name, marker+".")
	})
}

// IsJinja reports whether the file has to be rendered before it can be read. Markup
// in a file that is not named as a Jinja source is a mistake.
func (f *File) IsJinja() bool { return hasJinjaName(filepath.Base(f.Path)) && f.Doc().Jinja }

// Unrendered tells who opens or names a Jinja source that its silence is no pass.
func (f *File) Unrendered() diag.Diagnostic {
	place := syntax.Place{File: f.Path, Part: syntax.AtOffsets}
	if at := jinjaOpening.FindStringIndex(f.Text); at != nil {
		place.Span = syntax.Span{Start: at[0], End: at[1]}
	}
	return diag.New(diag.NotChecked, place, "this is a Jinja template").Advising("check the file that it is rendered to")
}

// generates reports whether a Jinja source may be rendered to a file of that
// name. x.j2.yaml and x.yaml.j2 give x.yaml. TripleO renders x.role.j2.yaml once
// for each role, to ROLE-x.yaml, and x.network.j2.yaml to each network's name.
func generates(source, name string) bool {
	for _, marker := range jinjaMarkers {
		before, after, found := strings.Cut(source, marker)
		switch {
		case !found:
		case before+after == name:
			return true
		case strings.HasSuffix(before, ".role") && strings.HasSuffix(name, "-"+strings.TrimSuffix(before, ".role")+after):
			return true
		case strings.HasSuffix(before, ".network") && after != "" && strings.HasSuffix(name, after):
			return true
		}
	}
	return false
}

// Pattern stands for the files of one folder whose names start and end alike.
type Pattern struct{ folder, prefix, suffix string }

// RenderedPatterns lists the nested templates whose names a Jinja source computes.
// They are made along with it, perhaps from sources that are kept elsewhere.
func (f *File) RenderedPatterns() []Pattern {
	var patterns []Pattern
	for _, match := range computedFile.FindAllStringSubmatch(f.Text, -1) {
		patterns = append(patterns, Pattern{filepath.Join(filepath.Dir(f.Path), match[1]), match[2], match[3]})
	}
	return patterns
}

// Matches reports whether a file is one of them.
func (p Pattern) Matches(path string) bool {
	name := filepath.Base(path)
	return filepath.Dir(path) == p.folder && strings.HasPrefix(name, p.prefix) && strings.HasSuffix(name, p.suffix)
}
