package scaffold

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

type stack struct {
	name, template string
	// variants has one at least.
	variants []*variant
	// pattern, if set, gives exactly the variants.
	pattern string
	samples []string
	// requiredBelow are the required parameters of the templates that it nests.
	requiredBelow map[string]bool
	off           switchedOff
	// doubt, if set, says why the stack is written as a comment.
	doubt string
}

type variant struct {
	name         string
	environments []string
	// why says how the environments were guessed.
	why   string
	unset []string
}

func (s *stack) hasVariant(name string) bool {
	return name == s.name || strings.HasPrefix(name, s.name+"/")
}

// stacksIn lists the roots that are deployed by themselves, and that the folder's settings will govern.
func stacksIn(snapshot *workspace.Snapshot, folder string) (stacks []*stack) {
	found := snapshot.Discovery()
	for _, root := range found.Roots() {
		if filepath.Dir(snapshot.For(root.Path).Path) == folder && root.Stacks[0].Variant == "" && !root.Open &&
			snapshot.Kind(root.Path) == files.Template && !found.IsOnlyRead(root.Path) && !found.IsLookalike(root.Path, []*discover.Root{root}) {
			stacks = append(stacks, newStack(snapshot, root))
		}
	}
	slices.SortFunc(stacks, func(a, b *stack) int { return cmp.Compare(a.template, b.template) })
	var paths []string
	for _, s := range stacks {
		below, _ := files.Below(folder, s.template)
		paths = append(paths, below)
	}
	for i, name := range shortNames(paths) {
		stacks[i].name = name
	}
	return stacks
}

func newStack(snapshot *workspace.Snapshot, root *discover.Root) *stack {
	s := &stack{template: root.Path, requiredBelow: map[string]bool{}}
	for nested := range root.Nests() {
		for _, name := range unsetParameters(snapshot, nested, nil) {
			s.requiredBelow[name] = s.requiredBelow[name] || nested != root.Path
		}
	}
	for _, guess := range root.Stacks {
		v := &variant{environments: guess.Environments, why: "Guessed: it sets this template's parameters or types."}
		switch {
		case guess.Sample:
			s.samples, v.environments = append(s.samples, guess.Environments...), nil
		case guess.Paired:
			v.why = "Guessed: it has the template's name."
		case !guess.Guessed:
			v.why = ""
		}
		if lenders := guess.Lenders(); lenders != nil {
			v.environments, v.why = slices.Concat(lenders, v.environments), "Guessed: together these give the stack its types."
		}
		if !slices.ContainsFunc(s.variants, func(other *variant) bool { return slices.Equal(other.environments, v.environments) }) {
			v.unset = unsetParameters(snapshot, root.Path, v.environments)
			s.variants = append(s.variants, v)
		}
	}
	s.samples = lists.SortedSet(s.samples)
	var paths []string
	for _, v := range s.variants {
		if len(v.environments) == 0 {
			paths = append(paths, "default")
		} else {
			paths = append(paths, v.environments[len(v.environments)-1])
		}
	}
	for i, name := range shortNames(paths) {
		s.variants[i].name = name
	}
	s.pattern = s.patternFor(snapshot)
	return s
}

// unsetParameters counts those of -P too, whose values may be secret and so are not written down.
func unsetParameters(snapshot *workspace.Snapshot, root string, environments []string) (names []string) {
	given := map[string]bool{}
	for _, path := range environments {
		env := snapshot.File(path).Environment()
		for _, settings := range [][]environment.Setting{env.Parameters, env.Defaults} {
			for _, setting := range settings {
				given[setting.Name] = given[setting.Name] || !setting.Value.Is(value.Null)
			}
		}
	}
	for _, p := range snapshot.File(root).Template().Parameters.All {
		if !given[p.Name] && p.Default.Is(value.Null) {
			names = append(names, p.Name)
		}
	}
	return names
}

// patternFor gives a pattern if the variants differ only in their file, and are all such files of a folder.
func (s *stack) patternFor(snapshot *workspace.Snapshot) string {
	first := s.variants[0]
	var paths []string
	for _, v := range s.variants {
		if len(s.variants) == 1 || len(v.environments) != 1 || !slices.Equal(v.unset, first.unset) {
			return ""
		}
		paths = append(paths, v.environments[0])
	}
	folder, extension := filepath.Dir(paths[0]), filepath.Ext(paths[0])
	var matches []string
	for _, entry := range snapshot.Entries(folder) {
		if filepath.Ext(entry.Name) == extension {
			matches = append(matches, filepath.Join(folder, entry.Name))
		}
	}
	if slices.Sort(paths); !slices.Equal(paths, matches) || extension == "" || strings.ContainsAny(folder+extension, "*?[{") {
		return ""
	}
	return filepath.Join(folder, "*"+extension)
}

// shortNames names each path by its stem, with as many of its folders as tell it from the others.
func shortNames(paths []string) []string {
	nameOf := func(file string, depth int) string {
		file = filepath.ToSlash(file)
		parts := strings.FieldsFunc(strings.TrimSuffix(file, path.Ext(file)), func(r rune) bool { return r == '/' })
		return cmp.Or(strings.Join(parts[max(0, len(parts)-depth):], "-"), "default")
	}
	const deepest = 4
	names, taken := make([]string, len(paths)), map[string]bool{}
	for depth := 1; depth <= deepest; depth++ {
		counts := map[string]int{}
		for _, file := range paths {
			counts[nameOf(file, depth)]++
		}
		for i, file := range paths {
			if name := nameOf(file, depth); names[i] == "" && counts[name] == 1 && !taken[name] {
				names[i], taken[name] = name, true
			}
		}
	}
	for i, file := range paths {
		for n := 1; names[i] == ""; n++ {
			if name := nameOf(file, 1) + "-" + strconv.Itoa(n); !taken[name] {
				names[i], taken[name] = name, true
			}
		}
	}
	return names
}
