package files

import (
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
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
	// Jinja files are templates or environments that are still to be rendered, and are named so.
	Jinja
)

func (k Kind) String() string {
	return [...]string{"foreign", "template", "environment", "settings", "jinja"}[k]
}

// SettingsName is the name of the settings file.
const SettingsName = ".heat-ls.yaml"

// Kind tells what a file is.
func (v *View) Kind(path string) Kind {
	if filepath.Base(path) == SettingsName {
		if !v.Unscoped(path).Exists() {
			return Foreign
		}
		return Settings
	}
	file := v.File(path)
	switch kind := kindOf(file); {
	case kind != Foreign || file.Unreadable != "":
		return kind
	case slices.Contains(v.Environments, path):
		return Environment
	case v.IsNamed(path) && (v.Isolated || v.IsOpen(path)) && !isAnotherTools(file):
		return Template // a root by the user's word
	}
	return Foreign
}

// MayBeHeat rules out, without keeping them, the files that a search would pass over.
func (v *View) MayBeHeat(path string) bool {
	if v.cache.cached(path) != nil || v.IsOpen(path) || v.IsNamed(path) && v.Isolated {
		return true
	}
	if info, _, err := v.cache.source.Stat(path); err != nil || !info.Mode().IsRegular() || hasForeignName(filepath.Base(path)) {
		return false
	}
	heats, _ := sniff(v.cache.source, path)
	return heats
}

var kindOf = Derive(classify)

func classify(file *File) Kind {
	if !mayBeHeat(file.Text) {
		return Foreign
	}
	doc := file.Doc()
	if syntax.IsUTF16(file.Text) {
		doc = syntax.Parse(asciiOf(file.Text))
	}
	name := filepath.Base(file.Path)
	switch {
	case hasForeignName(name) && len(doc.Errors) > 0, isAnotherTools(file):
		return Foreign // such as a manual that quotes a template
	case hasJinjaName(name) && (doc.Jinja || strings.Contains(file.Text, "{{") || strings.Contains(file.Text, "{%")):
		if template.Detect(doc) || environment.Detect(doc) || hasLine(file.Text, certainKeys...) {
			return Jinja
		}
	case template.Detect(doc), hasHeatResource(doc), isBrokenTemplate(name, doc), doc.Jinja && hasLine(file.Text, versionKeys...):
		return Template
	case environment.Detect(doc), doc.Jinja && hasLine(file.Text, certainKeys...):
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

// isBrokenTemplate recognises a template whose version is not in the tree, by its name and its version key.
func isBrokenTemplate(name string, doc *syntax.Document) bool {
	isTree := doc.Root.Is(syntax.Map) || doc.Root.Is(syntax.List)
	return len(doc.Errors) > 0 &&
		slices.Contains(formatWords, strings.TrimPrefix(filepath.Ext(name), ".")) &&
		slices.ContainsFunc(template.Dialects(), func(d *template.Dialect) bool {
			return strings.Contains("\n"+doc.Text, "\n"+d.VersionKey) || !isTree && strings.Contains(doc.Text, d.VersionKey)
		})
}

// describesVersion recognises a file that is about templates, such as an API's list of fields.
func describesVersion(doc *syntax.Document) bool {
	isCollection := func(key string) bool { return doc.Root.Get(key).Is(syntax.Map) || doc.Root.Get(key).Is(syntax.List) }
	hasResources := func(key string) bool {
		section := doc.Root.Get(key)
		return section.Is(syntax.Map) && slices.ContainsFunc(section.Entries(), func(entry syntax.Entry) bool {
			return entry.Value.Get("type") != nil || entry.Value.Get("Type") != nil
		})
	}
	return len(doc.Errors) == 0 && !doc.Jinja && slices.ContainsFunc(versionKeys, isCollection) && !hasResources("resources") && !hasResources("Resources")
}

// isAnotherTools recognises Kubernetes objects, encrypted files, dotenv files and manuals.
func isAnotherTools(file *File) bool {
	root := file.Doc().Root
	if root.Is(syntax.String) && strings.Contains(root.Text, "=") {
		return true
	}
	return root.Get("sops").Get("mac") != nil || describesVersion(file.Doc()) ||
		root.Get("apiVersion") != nil && root.Get("kind") != nil ||
		strings.HasPrefix(file.Text, "$ANSIBLE_VAULT") || strings.HasPrefix(file.Text, "\x00GITCRYPT")
}

var (
	environmentWords = []string{"env", "environment", "params", "parameters"}
	formatWords      = []string{"yaml", "yml", "json", "template", "hot"}
	sampleWords      = []string{"sample", "example", "dist"}
)

// Name is what a file's name says of it.
type Name struct {
	// Stem is what an environment and its template share: "web" for web.yaml and web-env.yml.
	// SampleOf is the stem without the words that mark a sample: "web" for web.env.dist too.
	Stem, SampleOf string
	IsEnvironment  bool
}

// NameOf reads a file's name.
func NameOf(path string) Name {
	var name Name
	var stem []string
	base := strings.ToLower(strings.ReplaceAll(filepath.Base(path), "Env.", "-env."))
	for _, word := range strings.FieldsFunc(base, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		switch {
		case slices.Contains(environmentWords, word):
			name.IsEnvironment = true
		case !slices.Contains(formatWords, word):
			stem = append(stem, word)
		}
	}
	name.Stem = strings.Join(stem, "-")
	name.SampleOf = strings.Join(slices.DeleteFunc(stem, func(word string) bool { return slices.Contains(sampleWords, word) }), "-")
	return name
}
