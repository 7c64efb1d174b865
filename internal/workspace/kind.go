package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/workspace/settings"
)

// Kind is what a file is, judged by its content.
type Kind uint8

// The kinds of file.
const (
	// Foreign files are not Heat's, or cannot be read.
	Foreign Kind = iota
	Template
	Environment
	Settings
	// Jinja files are templates or environments that are still to be rendered.
	Jinja
)

func (k Kind) String() string {
	return [...]string{"foreign", "template", "environment", "settings", "jinja"}[k]
}

// Kind tells what a file is.
func (s *Snapshot) Kind(path string) Kind {
	if filepath.Base(path) == settings.FileName {
		if s.settingsSource(path).Unreadable != "" {
			return Foreign
		}
		return Settings
	}
	src := s.source(path)
	kind := src.kind()
	switch {
	case kind != Foreign || src.Unreadable != "":
		return kind
	case slices.Contains(s.options.Environments, path):
		return Environment
	case s.named()[path] && (s.options.Isolated || s.buffers[path] != nil) && !isAnotherTools(src.File):
		return Template // a root by the user's word
	}
	return Foreign
}

func classify(file *analysis.File) Kind {
	if !mayBeHeat(file.Text) {
		return Foreign
	}
	doc := file.Doc()
	if isUTF16(file.Text) {
		doc = syntax.Parse(asciiOf(file.Text))
	}
	name := filepath.Base(file.Path)
	marked := slices.ContainsFunc(jinjaMarkers, func(marker string) bool {
		return strings.HasSuffix(name, marker) || strings.Contains(name, marker+".")
	})
	switch {
	case hasForeignName(name) && len(doc.Errors) > 0, isAnotherTools(file):
		return Foreign // such as a manual that quotes a template
	case doc.Jinja || marked && (strings.Contains(file.Text, "{{") || strings.Contains(file.Text, "{%")):
		if template.Detect(doc) || environment.Detect(doc) || hasLine(file.Text, certainKeys...) {
			return Jinja
		}
	case template.Detect(doc), hasHeatResource(doc), isBrokenTemplate(name, doc):
		return Template
	case environment.Detect(doc):
		return Environment
	}
	return Foreign
}

// hasHeatResource recognises a template that lacks its version.
func hasHeatResource(doc *syntax.Document) bool {
	resources := doc.Root.Get("resources")
	return resources.Is(syntax.Map) && slices.ContainsFunc(resources.Entries(), func(entry syntax.Entry) bool {
		name := entry.Value.Get("type")
		return name != nil && strings.HasPrefix(name.Text, "OS::")
	})
}

// isBrokenTemplate recognises a template of which no tree is left, by its name and its version key.
func isBrokenTemplate(name string, doc *syntax.Document) bool {
	return len(doc.Errors) > 0 && !doc.Root.Is(syntax.Map) && !doc.Root.Is(syntax.List) &&
		slices.Contains(formatWords, strings.TrimPrefix(filepath.Ext(name), ".")) &&
		slices.ContainsFunc(template.Dialects(), func(d *template.Dialect) bool { return strings.Contains(doc.Text, d.VersionKey) })
}

// isAnotherTools recognises Kubernetes objects, encrypted files and dotenv files.
func isAnotherTools(file *analysis.File) bool {
	root := file.Doc().Root
	if root.Is(syntax.String) && strings.Contains(root.Text, "=") {
		return true
	}
	return root.Get("sops").Get("mac") != nil ||
		root.Get("apiVersion") != nil && root.Get("kind") != nil ||
		strings.HasPrefix(file.Text, "$ANSIBLE_VAULT") || strings.HasPrefix(file.Text, "\x00GITCRYPT")
}
