package discover

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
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

// IsMisnamed reports whether a path or a type that leads nowhere is a near miss of one that leads to a file.
func (r *Result) IsMisnamed(path string) bool {
	r.misnamedOnce.Do(r.findMisnamed)
	return slices.Contains(r.misnamed, path)
}

func (l *layout) findMisnamed() {
	for _, f := range l.facts {
		if f.similar != "" {
			l.misnamed = append(l.misnamed, f.similar)
		}
	}
	names, seen := l.entries.Names(), map[string]bool{}
	for _, outline := range l.templateOutlines {
		for _, name := range outline.types {
			if !seen[name] && len(l.entries.For(name)) == 0 {
				for _, entry := range l.entries.Named(diag.NearMiss(name, names)) {
					l.misnamed = append(l.misnamed, l.environmentOutlines[entry.Place.File].targets[entry])
				}
			}
			seen[name] = true
		}
	}
}

func (l *layout) indexParameters() {
	l.declaring = map[string][]string{}
	l.broken = lists.Filter(l.environments, func(path string) bool { return l.environmentOutlines[path].broken })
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
