package discover

import (
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
)

// Roots lists all roots, callers before their callees.
func (r *Result) Roots() []*Root { return r.roots }

// Templates lists the workspace's templates, sorted.
func (r *Result) Templates() []string { return r.templates }

// Environments lists the workspace's environment files, sorted.
func (r *Result) Environments() []string { return r.environments }

// Settings lists the settings files that apply to any part of the workspace, by path.
func (r *Result) Settings() []*settings.File { return r.settings }

// HeatFiles lists the workspace's templates, environments, Jinja sources and settings files, sorted.
func (r *Result) HeatFiles() []string {
	paths := slices.Concat(r.templates, r.environments, r.sources)
	for _, file := range r.settings {
		paths = append(paths, file.Path)
	}
	slices.Sort(paths)
	return paths
}

// Variants lists the variants that the settings name, each as "stack/variant", or
// as "stack" for a stack that has none.
func (r *Result) Variants() []string {
	var names []string
	for _, file := range r.settings {
		for _, variant := range file.Variants() {
			names = append(names, variant.Name)
		}
	}
	return names
}

// ChosenVariant returns the input's variant if it is in force, and "" if the settings lack it.
func (r *Result) ChosenVariant() string {
	if slices.ContainsFunc(r.Variants(), func(name string) bool { return selects(r.Variant, name) }) {
		return r.Variant
	}
	return ""
}

// Reaching lists the roots whose stacks may read a file, its own first.
func (r *Result) Reaching(path string) []*Root { return r.reaching[path] }

// RootsOf lists the roots that a file is judged by.
func (r *Result) RootsOf(path string) []*Root {
	if own := r.RootAt(path); r.pinned[path] && own != nil {
		return []*Root{own}
	}
	return r.reaching[path]
}

// FilesIn adds to some paths the Heat files below them, and drops what is excluded. A
// settings file stands for all that it governs, and a file for the registries that name it.
func (r *Result) FilesIn(paths []string) []string {
	wanted, all := files.NewPathSet(paths...), slices.Clone(paths)
	for _, path := range paths {
		if r.File(path).Unreadable == files.Missing {
			all = append(all, r.namedBy[path]...)
		}
	}
	for _, path := range r.HeatFiles() {
		if wanted.Holds(path) || wanted[r.For(path).Path] {
			all = append(all, path)
		}
	}
	return slices.DeleteFunc(all, r.Excluded)
}

// RootsIn lists the roots that judge the files in some paths, callers before their callees.
func (r *Result) RootsIn(paths []string) []*Root {
	selected := map[*Root]bool{}
	for _, path := range r.FilesIn(paths) {
		for _, root := range r.RootsOf(path) {
			selected[root] = true
		}
	}
	return lists.Filter(r.roots, func(root *Root) bool { return selected[root] })
}

// Alone returns the root in which a template stands by itself, for one that its callers turn out not to use.
func (r *Result) Alone(path string) *Root {
	stack := &Stack{Root: path, Guessed: !r.Isolated, Deferred: r.For(path).Deferred}
	return &Root{Path: path, Stacks: []*Stack{stack}, Open: true, Reach: map[string]bool{path: true}}
}

// Stacks lists the stacks that a template, an environment or a get_file target may
// be part of, with those that it is the root of first.
func (r *Result) Stacks(path string) []*Stack {
	var stacks []*Stack
	for _, root := range r.RootsOf(path) {
		stacks = append(stacks, root.Stacks...)
	}
	if len(stacks) == 0 && r.Kind(path) == files.Template {
		return r.Alone(path).Stacks
	}
	return stacks
}

// EnvironmentsOf lists the environments of a template's stacks, followed by those
// that only lend them a registry entry.
func (r *Result) EnvironmentsOf(path string) []string {
	var own, lenders []string
	for _, root := range r.RootsOf(path) {
		for _, stack := range slices.Concat(root.Stacks, root.Unlisted) {
			own, lenders = append(own, stack.Environments...), append(lenders, stack.Lenders()...)
		}
	}
	return lists.Distinct(append(own, lenders...))
}

// IsComplete reports whether a stack's environments are taken to be all there is.
func (r *Result) IsComplete(stack *Stack) bool {
	return !stack.Guessed || stack.Paired && len(stack.Borrowed) == 0 && !r.nested[stack.Root]
}

// Calls lists every type that a template's resources and their members are written to have.
func (r *Result) Calls(path string) []Call {
	calls, isNone := outlineTemplate(r.File(path)).calls, func(call Call) bool { return !r.isCall(call) }
	if slices.ContainsFunc(calls, isNone) {
		return slices.DeleteFunc(slices.Clone(calls), isNone)
	}
	return calls
}

// Callers lists where a template is nested, in any stack or variant: directly, as a
// member of a group, by a registry name or through a link. It is sorted by file.
func (r *Result) Callers(path string) []Call {
	return r.callersByPath.Get(path, func() []Call { return slices.Clip(r.findCallers(path)) })
}

func (r *Result) findCallers(path string) []Call {
	types := map[string][]string{}
	for e := range r.callers[r.RealPath(path)] {
		types[e.caller] = append(types[e.caller], e.typeName)
	}
	var calls []Call
	for _, file := range slices.Sorted(maps.Keys(types)) {
		outline := outlineTemplate(r.File(file))
		var indexes []int
		for _, typeName := range types[file] {
			indexes = append(indexes, outline.byType[typeName]...)
		}
		for _, i := range lists.SortedSet(indexes) {
			if r.isCall(outline.calls[i]) {
				calls = append(calls, outline.calls[i])
			}
		}
	}
	return calls
}

// Callees lists the templates that a call may nest, sorted. A file may be missing.
func (r *Result) Callees(call Call) []string {
	if !call.isFile {
		return slices.Sorted(slices.Values(r.callees[edge{caller: call.File, typeName: call.Type.Text}]))
	}
	if path, ok := r.Locate(call.File, "", call.Type.Text); ok {
		return []string{path}
	}
	return nil
}

// Registry holds the entries, general or for one resource, of all environments, by file.
func (r *Result) Registry() *environment.Table { return &r.entries }

// RegistryNames lists the type names that any environment's registry defines, sorted.
func (r *Result) RegistryNames() []string {
	return slices.DeleteFunc(r.entries.Names(), func(name string) bool {
		return !slices.ContainsFunc(r.entries.Named(name), (*environment.Entry).IsGeneral)
	})
}

// EndOf returns the path of the file that an entry names, or else its target as written.
func (r *Result) EndOf(entry *environment.Entry) string {
	if e := r.environmentOutlines[entry.Place.File]; e != nil && e.targets[entry] != "" {
		return e.targets[entry]
	}
	if path, ok := r.TargetOf(entry); ok {
		return path
	}
	return entry.Target
}

// NamesOf lists the type names that registries give a file.
func (r *Result) NamesOf(path string) []string { return r.targets[path] }

// Users lists the templates that have a registry's name, which may be a wildcard, as a type.
func (r *Result) Users(name string) []string {
	prefix, isWildcard := strings.CutSuffix(name, "*")
	return slices.DeleteFunc(slices.Concat(r.templates, r.sources), func(path string) bool {
		outline := r.templateOutlines[path].templateOutline
		if r.edited[path] {
			outline = outlineTemplate(r.File(path))
		}
		return !slices.ContainsFunc(outline.types, func(used string) bool { return used == name || isWildcard && strings.HasPrefix(used, prefix) })
	})
}

// alternatives lists the other templates that a template's registry names stand for.
func (r *Result) alternatives(path string) []string {
	var others []string
	for _, name := range r.targets[path] {
		for _, entry := range r.entries.Named(name) {
			other := r.environmentOutlines[entry.Place.File].targets[entry]
			if entry.IsGeneral() && other != path && r.facts[other].kind == files.Template {
				others = append(others, other)
			}
		}
	}
	return others
}

// IsInterface reports whether others may rely on a template's parameter: a caller
// passes it, or another target of one of its registry names has it too.
func (r *Result) IsInterface(path, parameter string) bool {
	declares := func(path string, name string) bool { return r.File(path).Template().Parameters.Get(name) != nil }
	callers := r.Callers(path)
	// A registry's target that no known template calls has a caller that cannot be read.
	return len(r.targets[path]) > 0 && len(callers) == 0 ||
		slices.ContainsFunc(r.alternatives(path), func(other string) bool { return declares(other, parameter) }) ||
		slices.ContainsFunc(callers, func(call Call) bool {
			passed := r.File(call.File).Doc().Node(call.Properties.Path)
			// A lone key that the callee lacks is a function, which may give any keys.
			return passed.Get(parameter) != nil || passed.Is(syntax.Map) && len(passed.Entries()) == 1 &&
				slices.ContainsFunc(r.Callees(call), func(callee string) bool { return !declares(callee, passed.Entries()[0].Name) })
		})
}

// IsDefaulted reports whether any environment has a name in its parameter_defaults.
func (r *Result) IsDefaulted(parameter string) bool { return r.defaulted[parameter] }

// IsDeclared reports whether any template may have a parameter of that name.
func (r *Result) IsDeclared(parameter string) bool {
	return !r.Loaded() ||
		slices.ContainsFunc(r.templates, func(path string) bool { return r.File(path).Template().Parameters.Get(parameter) != nil }) ||
		slices.ContainsFunc(r.sources, func(path string) bool { return strings.Contains(r.File(path).Text, " "+parameter+":") })
}

// IsOnlyRead reports whether a template is known only as the text of another's get_file.
func (r *Result) IsOnlyRead(path string) bool {
	return !r.nested[path] && !r.IsNamed(path) && slices.ContainsFunc(r.reaching[path], func(root *Root) bool { return root.Path != path })
}

// HiddenNames holds the names of all templates' hidden parameters.
func (r *Result) HiddenNames() map[string]bool { return r.hidden }

// Mappings identifies the settings' mappings, which decide what references mean.
func (r *Result) Mappings() uint64 { return r.mappingsHash }

// IsRendered reports whether some Jinja source names files like this one by a pattern.
func (r *Result) IsRendered(path string) bool {
	return slices.ContainsFunc(r.rendered, func(p files.Pattern) bool { return p.Matches(path) })
}

// MappedFolders lists the folders that any settings file maps, with links followed.
func (r *Result) MappedFolders() []string {
	var folders []string
	for _, file := range r.settings {
		for _, m := range file.Mappings {
			folders = append(folders, r.RealFolder(m.Folder))
		}
	}
	return lists.SortedSet(folders)
}

// IsMapped reports whether a path without links lies in one of those.
func (r *Result) IsMapped(real string) bool {
	return files.NewPathSet(r.MappedFolders()...).Holds(real)
}

// Browse lists a folder's entries. One outside the workspace and the mappings has none.
func (r *Result) Browse(folder string) []files.Entry {
	if real := r.RealFolder(folder); !r.IsInside(real) && !r.IsMapped(real) {
		return nil
	}
	return r.Entries(folder)
}

// Linked lists, sorted, the templates that stacks reach by way of a link to a folder, which no search follows.
func (r *Result) Linked() []string {
	var paths []string
	for path, f := range r.facts {
		if f.real != path && !f.candidate && f.kind == files.Template && r.reaching[path] != nil {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Around lists, sorted, the files that share a stack with a file.
func (r *Result) Around(path string) []string {
	around := map[string]bool{}
	for _, root := range r.reaching[path] {
		maps.Copy(around, root.Reach)
	}
	return slices.Sorted(maps.Keys(around))
}
