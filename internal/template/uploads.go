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
	syntax.Walk(root, syntax.Place{File: file}, func(v *syntax.Visit) bool {
		if v.Node.Is(syntax.String) {
			if asType := v.Key() == "type" && IsFileType(v.Node.Text); asType || v.Key() == "get_file" {
				uploads = append(uploads, Upload{Name{v.Node.Text, v.Place()}, asType})
			}
		}
		return true
	})
	return uploads
}
