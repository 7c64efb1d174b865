package discover

import (
	"slices"

	"heat-ls/internal/files"
)

// MayDeclare lists templates among which are all that have a parameter of some name.
func (r *Result) MayDeclare(parameter string) []string {
	r.declaringOnce.Do(r.indexParameters)
	return r.withEdited(r.declaring[parameter], files.Template)
}

// MayBeDamaged lists templates among which are all that have a mistake in their form.
func (r *Result) MayBeDamaged() []string {
	r.declaringOnce.Do(r.indexParameters)
	return r.withEdited(r.damaged, files.Template)
}

// MayBeBroken is MayBeDamaged for environments.
func (r *Result) MayBeBroken() []string {
	r.declaringOnce.Do(r.indexParameters)
	return r.withEdited(r.broken, files.Environment)
}

func (l *layout) indexParameters() {
	l.declaring = map[string][]string{}
	l.broken = slices.DeleteFunc(slices.Clone(l.environments), func(path string) bool { return !l.environmentOutlines[path].broken })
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

// withEdited adds the files of a kind whose outlines in the layout may be out of date.
func (r *Result) withEdited(paths []string, kind files.Kind) []string {
	paths = slices.Clip(paths)
	for path := range r.edited {
		if f := r.facts[path]; f.candidate && f.kind == kind {
			paths = append(paths, path)
		}
	}
	return paths
}
