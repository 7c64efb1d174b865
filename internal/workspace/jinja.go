package workspace

import (
	"path/filepath"
	"regexp"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

var (
	jinjaMarkers = []string{".j2", ".jinja2", ".jinja"}
	jinjaOpening = regexp.MustCompile(`\{[{%#]`)
	// computedFile matches a value such as ../ports/{{network.name}}_v6.yaml.
	computedFile = regexp.MustCompile(`:[ \t]+["']?((?:[\w.-]+/)*)([\w.-]*)\{\{[^\n}]*\}\}([\w.-]*\.(?:yaml|template))\b`)
)

// unrendered tells who opens or names a Jinja source that its silence is no pass.
func unrendered(source *analysis.File) diag.Diagnostic {
	place := syntax.Place{File: source.Path, Part: syntax.AtOffsets}
	if at := jinjaOpening.FindStringIndex(source.Text); at != nil {
		place.Span = syntax.Span{Start: at[0], End: at[1]}
	}
	return diag.New(diag.NotChecked, place, "this is a Jinja template; check the file that it is rendered to")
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

// filePattern stands for the files of one folder whose names start and end alike.
type filePattern struct{ folder, prefix, suffix string }

// renderedPatterns lists the nested templates whose names a Jinja source computes.
// They are made along with it, perhaps from sources that are kept elsewhere.
func renderedPatterns(source *analysis.File) []filePattern {
	var patterns []filePattern
	for _, match := range computedFile.FindAllStringSubmatch(source.Text, -1) {
		patterns = append(patterns, filePattern{filepath.Join(filepath.Dir(source.Path), match[1]), match[2], match[3]})
	}
	return patterns
}

func (p filePattern) matches(path string) bool {
	name := filepath.Base(path)
	return filepath.Dir(path) == p.folder && strings.HasPrefix(name, p.prefix) && strings.HasSuffix(name, p.suffix)
}
