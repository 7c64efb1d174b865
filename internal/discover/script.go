package discover

import (
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
)

// IsScript reports whether stacks read a file with get_file, and as nothing else.
func (r *Result) IsScript(path string) bool {
	roots := r.reaching[path]
	return len(roots) > 0 && r.Kind(path) == files.Foreign && !slices.ContainsFunc(roots, func(root *Root) bool {
		uses := func(stack *Stack) bool { return slices.Contains(stack.Environments, path) }
		return root.nests[path] || slices.ContainsFunc(root.Stacks, uses) || slices.ContainsFunc(root.Unlisted, uses)
	})
}

// Scripts lists those files of the workspace that exist, sorted.
func (r *Result) Scripts() []string {
	var paths []string
	for path := range r.reaching {
		if r.IsScript(path) && r.File(path).Unreadable == "" && !r.File(path).Outside && !r.Excluded(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

var plainText = files.Derive(func(file *files.File) *syntax.Document { return syntax.PlainText(file.Text) })

// Doc returns a file's document, which for a script is plain text.
func (r *Result) Doc(path string) *syntax.Document {
	if r.IsScript(path) {
		return plainText(r.File(path))
	}
	return r.Input.Doc(path)
}
