package discover

import (
	"maps"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
	"heat-ls/internal/template/environment"
)

// isAffectedBy reports whether the way that a file now reads may change the layout.
func (l *layout) isAffectedBy(in Input, path string) bool {
	was, seen := l.facts[path]
	if now := factOf(in, path); seen && now != was || !seen && now.candidate {
		return true
	}
	if old := l.environmentOutlines[path]; old != nil && old.hash != outlineEnvironment(in.File(path)).hash {
		return true
	}
	old := l.templateOutlines[path]
	if old == nil {
		return false
	}
	now := outlineTemplate(in.File(path))
	// A half-typed name ties no files together.
	isMapped := func(typeName string) bool { return len(l.entries.For(typeName)) > 0 }
	isSet := func(parameter string) bool { return l.given[parameter] }
	return old.references != now.references || !sameWhere(old.types, now.types, isMapped) || !sameWhere(old.parameters, now.parameters, isSet)
}

// sameWhere reports whether two lists have the same items that count.
func sameWhere(a, b []string, counts func(string) bool) bool {
	return slices.Equal(a, b) || slices.Equal(lists.Filter(a, counts), lists.Filter(b, counts))
}

// Affected lists, sorted, the files whose findings may differ from what they were
// with an earlier result. With nil it lists all that may have findings.
func (r *Result) Affected(old *Result) []string {
	affected := map[string]bool{}
	changed, comparable := old.changesIn(r.Input)
	if !comparable || slices.ContainsFunc(r.settings, func(file *settings.File) bool { return slices.Contains(changed, file.Baseline.Path) }) {
		r.addAll(affected)
		if old != nil {
			old.addAll(affected)
		}
		return slices.Sorted(maps.Keys(affected))
	}
	if r.layout != old.layout {
		changed = slices.Concat(changed, r.differences(old), old.differences(r))
	}
	roots := map[*Root]bool{}
	for _, path := range changed {
		for _, result := range []*Result{r, old} {
			if result.MayHaveFindings(path) {
				affected[path] = true
			}
			for _, root := range result.reaching[path] {
				roots[root] = true
			}
			for _, naming := range result.namedBy[path] {
				affected[naming] = true
			}
			// Whether a parameter is unused depends on the other targets of a registry name.
			for _, other := range result.alternatives(path) {
				affected[other] = true
			}
			for _, file := range result.settings {
				affected[file.Path] = true
			}
		}
	}
	for root := range roots {
		maps.Copy(affected, root.Reach)
	}
	return slices.Sorted(maps.Keys(affected))
}

// MayHaveFindings reports whether a file is Heat's, or part of a stack.
func (r *Result) MayHaveFindings(path string) bool {
	return r.facts[path].candidate || r.reaching[path] != nil || slices.ContainsFunc(r.settings, func(file *settings.File) bool { return file.Path == path })
}

func (r *Result) addAll(set map[string]bool) {
	for _, path := range r.HeatFiles() {
		set[path] = true
	}
	for path := range r.reaching {
		set[path] = true
	}
}

// differences lists the files for which something that r knows is not so in other.
func (r *Result) differences(other *Result) []string {
	var paths []string
	for _, root := range r.roots {
		if !slices.Contains(other.reaching[root.Path], root) {
			paths = append(paths, root.Path)
		}
	}
	for path, edges := range r.callers {
		if !maps.Equal(edges, other.callers[path]) {
			paths = append(paths, path)
		}
	}
	paths = append(paths, r.defaultingAnew(other)...)
	if r.environmentsHash == other.environmentsHash {
		return paths
	}
	if !slices.Equal(r.rendered, other.rendered) {
		return r.HeatFiles()
	}
	sameEntry := func(a, b *environment.Entry) bool { return a.Place.File == b.Place.File && a.Target == b.Target }
	for _, entry := range r.entries.All() {
		if !slices.EqualFunc(r.entries.Named(entry.Type), other.entries.Named(entry.Type), sameEntry) {
			target, _ := r.TargetOf(entry)
			paths = slices.Concat(paths, r.Users(entry.Type), []string{target})
		}
	}
	if names := missingFrom(other.defaulted, r.defaulted); len(names) > 0 {
		for path := range r.templateOutlines {
			if countIn(files.NewPathSet(outlineTemplate(r.File(path)).parameters...), names) > 0 {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// defaultingAnew lists the environments with a default for a name that some template declares in r and not in other.
func (r *Result) defaultingAnew(other *Result) []string {
	names := map[string]bool{}
	for path, t := range r.templateOutlines {
		if old := other.templateOutlines[path]; old != t {
			for _, name := range t.parameters {
				if r.defaulted[name] && (old == nil || !slices.Contains(old.parameters, name)) {
					names[name] = true
				}
			}
		}
	}
	return lists.Filter(r.environments, func(path string) bool { return countIn(names, r.environmentOutlines[path].defaults) > 0 })
}
