package template

import (
	"strings"

	"heat-ls/internal/syntax"
)

// IsFileType reports whether a resource type names a template file. Heat goes by
// the extension, and .yml and .json do not count.
func IsFileType(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".template")
}

// findUploads lists the files that the client fetches. The client knows neither
// dialects nor functions: it looks for two keys, anywhere in the document.
func findUploads(file string, root *syntax.Node) []Upload {
	var uploads []Upload
	var steps []syntax.Step
	var visit func(*syntax.Node)
	visit = func(node *syntax.Node) {
		for i, item := range node.Items() {
			steps = append(steps, syntax.Step{Index: i})
			visit(item)
			steps = steps[:len(steps)-1]
		}
		for _, entry := range node.Entries() {
			steps = append(steps, syntax.Step{Key: entry.Name, Index: -1})
			asType := entry.Name == "type" && IsFileType(entry.Value.Text)
			if entry.Value.Is(syntax.String) && (asType || entry.Name == "get_file") {
				place := syntax.Place{File: file}
				for _, step := range steps {
					place.Path = place.Path.Child(step)
				}
				uploads = append(uploads, Upload{Name{entry.Value.Text, place}, asType})
			}
			visit(entry.Value)
			steps = steps[:len(steps)-1]
		}
	}
	if root != nil {
		visit(root)
	}
	return uploads
}
