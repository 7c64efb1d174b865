package discover

import (
	"slices"

	"heat-ls/internal/files"
)

// MayDeclare lists templates among which are all that have a parameter of some name.
func (r *Result) MayDeclare(parameter string) []string {
	r.declaringOnce.Do(r.indexParameters)
	return r.withEdited(r.declaring[parameter])
}

// MayBeDamaged lists templates among which are all that have a mistake in their form.
func (r *Result) MayBeDamaged() []string {
	r.declaringOnce.Do(r.indexParameters)
	return r.withEdited(r.damaged)
}

func (l *layout) indexParameters() {
	l.declaring = map[string][]string{}
	for _, path := range l.templates {
		outline := l.templateOutlines[path]
		if outline.damaged {
			l.damaged = append(l.damaged, path)
		}
		for _, name := range outline.parameters {
			l.declaring[name] = append(l.declaring[name], path)
		}
	}
}

// withEdited adds the templates whose outlines in the layout may be out of date.
func (r *Result) withEdited(paths []string) []string {
	paths = slices.Clip(paths)
	for path := range r.edited {
		if f := r.facts[path]; f.candidate && f.kind == files.Template {
			paths = append(paths, path)
		}
	}
	return paths
}
