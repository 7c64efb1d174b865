package discover

import (
	"slices"

	"heat-ls/internal/files"
)

// MayDeclare lists templates among which are all that have a parameter of some name, or would but for a mistake.
func (r *Result) MayDeclare(parameter string) []string {
	r.declaringOnce.Do(func() {
		r.declaring = map[string][]string{}
		for _, path := range r.templates {
			outline := r.templateOutlines[path]
			if outline.damaged {
				r.damaged = append(r.damaged, path)
				continue
			}
			for _, name := range outline.parameters {
				r.declaring[name] = append(r.declaring[name], path)
			}
		}
	})
	paths := slices.Concat(r.declaring[parameter], r.damaged)
	for path := range r.edited {
		if f := r.facts[path]; f.candidate && f.kind == files.Template {
			paths = append(paths, path)
		}
	}
	return paths
}
