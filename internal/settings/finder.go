package settings

import (
	"path/filepath"
	"slices"
	"sync"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
)

// Finder is a view of the files with the settings that govern each. It is safe for concurrent use.
type Finder struct {
	*files.View
	// release beats that of the settings.
	release  string
	byFolder memo.Shared[string, *File]
	saved    func() *Finder
}

// NewFinder returns a finder. An isolated view has no settings.
func NewFinder(view *files.View, release string) *Finder {
	f := &Finder{View: view, release: release}
	f.saved = sync.OnceValue(func() *Finder {
		if unsaved := slices.DeleteFunc(view.Buffers(), func(path string) bool { return filepath.Base(path) != FileName }); len(unsaved) > 0 {
			return NewFinder(view.WithoutBuffers(unsaved...), release)
		}
		return f
	})
	return f
}

var none = &File{}

var parsed = files.Derive(func(file *files.File) *File {
	settings := Read(file.Path, file.Text)
	if file.Unreadable != "" {
		settings.Problems = append(settings.Problems, diag.New(diag.BadSettings, syntax.Place{File: file.Path}, "this file %s", file.Unreadable))
	}
	return settings
})

// For returns the nearest settings above a file or folder. Their Path is "" if there are none.
func (f *Finder) For(path string) *File {
	if !filepath.IsAbs(path) && len(f.Folders) > 0 {
		return f.In(f.Folders[0])
	}
	return f.In(files.Parent(path))
}

// In returns the settings that hold in a folder.
func (f *Finder) In(folder string) *File {
	if folder == "" || f.Isolated {
		return none
	}
	return f.byFolder.Get(folder, func() *File {
		if file := f.Unscoped(filepath.Join(folder, FileName)); file.Exists() {
			return f.expanded(parsed(file))
		}
		return f.In(files.Parent(folder))
	})
}

// Excluded reports whether the settings leave a file or folder unchecked. What
// the saved settings exclude is not searched, and so stays excluded until they are saved.
func (f *Finder) Excluded(path string) bool {
	return f.For(path).Excludes(path) != "" || f.ExcludedOnDisk(path)
}

// ExcludedOnDisk is Excluded by the saved settings alone.
func (f *Finder) ExcludedOnDisk(path string) bool { return f.saved().For(path).Excludes(path) != "" }

// Protected says why a file must not be changed unasked, as in "is read-only", or gives "".
// It goes by the file that a link leads to.
func (f *Finder) Protected(path string) string {
	if !filepath.IsAbs(path) {
		return ""
	}
	real, folders := f.RealPath(path), files.PathSet{}
	for _, folder := range f.Folders {
		folders[f.RealFolder(folder)] = true
	}
	switch {
	case f.Excluded(path) || f.Excluded(real):
		return "is excluded by the settings"
	case !f.WithoutBuffers(path).Unscoped(path).Exists(): // a buffer that is not saved yet
		return ""
	case !folders.Holds(real) && (files.NewPathSet(f.Folders...).Holds(path) || !f.IsInside(real)):
		return "lies outside the project"
	case files.IsReadOnly(path):
		return "is read-only"
	}
	return ""
}

// Doc returns a file's tree, read as what the file is: environments and settings are always YAML.
func (f *Finder) Doc(path string) *syntax.Document {
	switch f.Kind(path) {
	case files.Environment:
		return f.File(path).Environment().Doc
	case files.Settings:
		return parsed(f.Unscoped(path)).Doc
	default:
		return f.File(path).Doc()
	}
}

// IsOutside reports whether a file's text must not be shown. Settings hold for the workspace from above it.
func (f *Finder) IsOutside(path string) bool {
	return f.File(path).Outside && filepath.Base(path) != FileName
}

// Catalog returns the resource types that a file is checked against.
func (f *Finder) Catalog(path string) *catalog.Catalog { return f.CatalogWith(path, "") }

// CatalogWith is Catalog for a stack with a release of its own, which may be "".
func (f *Finder) CatalogWith(path, own string) *catalog.Catalog {
	settings := f.For(path)
	cat, release := catalog.Default(), ""
	for _, name := range []string{settings.Release, own, f.release} {
		if name == "" {
			continue
		}
		if named, err := catalog.Load(name); err == nil {
			cat, release = named, named.Release()
		}
	}
	if cloud := readSchema(f, settings.Schema).content; cloud != nil {
		return cloud.Catalog(release)
	}
	return cat
}

// Problems adds to a settings file's own problems those of the files that it names.
func (f *Finder) Problems(path string) []diag.Diagnostic {
	settings := f.expanded(parsed(f.Unscoped(path)))
	problems := slices.Concat(settings.Problems, f.pulledProblems(settings), f.policyProblems(settings))
	check := func(ref Ref, wrong files.Kind) {
		switch named := f.File(ref.Path); {
		case wrong == files.Template && f.isPattern(ref): // expanded has said why
		case named.Unreadable != "" && !named.Generated:
			problem := diag.New(diag.BadSettings, ref.Place, "the file %q %s", ref.Text, named.Unreadable)
			if named.Similar != "" {
				near := ref.Text[:len(ref.Text)-min(len(ref.Text), len(filepath.Base(ref.Path)))] + filepath.Base(named.Similar)
				problem = problem.Suggesting(ref.Text, []string{near})
			}
			problems = append(problems, problem)
		case f.Kind(ref.Path) == wrong:
			problems = append(problems, diag.New(diag.BadSettings, ref.Place, "%q is of the wrong kind: it is a Heat %s", ref.Text, wrong))
		}
	}
	for _, stack := range settings.Stacks {
		check(stack.Template, files.Environment)
		for _, ref := range stack.environments() {
			check(ref, files.Template)
		}
	}
	for _, mapping := range settings.Mappings {
		if f.Unscoped(mapping.Folder).Unreadable != files.IsFolder {
			problems = append(problems, diag.New(diag.BadSettings, mapping.Place, "there is no such folder for %q", mapping.Prefix).AtMost(diag.Warning))
		}
	}
	return problems
}
