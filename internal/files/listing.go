package files

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/parallel"
)

// Listing is what a search of the workspace's folders found. It is immutable.
type Listing struct {
	// Files may be Heat's.
	Files map[string]bool
	// Unreadable holds the folders, and the files with a template's extension, that
	// could not be looked into, each with the end of the sentence "it ...".
	Unreadable map[string]string
	// Excluded are the folders that the search was told to pass over.
	Excluded map[string]bool

	// others are the folders that were searched and the files whose content is foreign, as they were then.
	others  map[string]fs.FileInfo
	ignored PathSet
}

// search collects the files below some folders. It follows no link to a folder.
type search struct {
	*Listing
	ctx     context.Context
	view    *View
	exclude func(folder string) bool
	// asked are the folders that Git was asked about, and found the files still to be looked at.
	asked PathSet
	found []string
}

// List searches the folders of the view's scope, but for those that Git ignores or exclude names.
func (v *View) List(ctx context.Context, exclude func(folder string) bool, progress parallel.Progress) (*Listing, error) {
	s := &search{ctx: ctx, view: v, exclude: exclude, asked: PathSet{}, Listing: &Listing{
		Files: map[string]bool{}, Unreadable: map[string]string{}, Excluded: map[string]bool{}, others: map[string]fs.FileInfo{}, ignored: PathSet{},
	}}
	for _, top := range v.searched() {
		s.enter(top)
	}
	return s.Listing, s.sniffAll(progress)
}

func (v *View) searched() []string {
	if v.Isolated {
		return v.Named
	}
	return slices.Concat(v.Folders, v.Named)
}

// Relist returns a listing in which the changed files and folders were looked at again.
func (v *View) Relist(old *Listing, paths []string, exclude func(folder string) bool) *Listing {
	changed, known := NewPathSet(paths...), true
	for _, path := range paths {
		if name := filepath.Base(path); name == ".gitignore" || name == SettingsName {
			changed[filepath.Dir(path)] = true
		}
	}
	for path := range changed {
		known = known && (old.Files[path] || old.ignored.Holds(path) || old.others[path] != nil && !old.others[path].IsDir() || hasForeignName(filepath.Base(path)))
	}
	s := &search{ctx: context.Background(), view: v, exclude: exclude, asked: PathSet{}, Listing: &Listing{
		Files: without(old.Files, changed), Unreadable: without(old.Unreadable, changed), Excluded: without(old.Excluded, changed),
		others: without(old.others, changed), ignored: maps.Clone(old.ignored),
	}}
	if !known {
		s.ignored = without(old.ignored, changed)
	}
	for _, top := range v.searched() {
		if known { // saving a file changes nothing about what Git ignores
			s.asked[top] = true
		}
		if changed.Holds(top) {
			s.enter(top)
		}
		for path := range changed {
			if (PathSet{top: true}).Holds(path) {
				s.revisit(path)
			}
		}
	}
	_ = s.sniffAll(nil) // only a context that ends can fail it
	return s.Listing
}

func without[M ~map[string]V, V any](all M, gone PathSet) M {
	kept := maps.Clone(all)
	maps.DeleteFunc(kept, func(path string, _ V) bool { return gone.Holds(path) })
	return kept
}

func (s *search) enter(folder string) {
	if s.others[folder] != nil || s.ctx.Err() != nil {
		return
	}
	source := s.view.cache.source
	info, _, err := source.Stat(folder)
	if err != nil || !info.IsDir() {
		return
	}
	s.others[folder] = info
	entries, err := source.ReadDir(folder)
	if err != nil {
		s.Unreadable[folder] = describeError(err)
	}
	if !s.asked.Holds(folder) || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		s.askGit(folder)
	}
	for _, entry := range entries {
		s.visit(filepath.Join(folder, entry.Name()), entry.Type())
	}
}

func (s *search) askGit(folder string) {
	s.asked[folder] = true
	maps.Copy(s.ignored, NewPathSet(s.view.cache.source.Ignored(folder)...))
}

// isIgnored spares what lies in an ignored folder, which is entered only if it is named.
func (s *search) isIgnored(path string) bool {
	return s.ignored[path] && !s.ignored.Holds(Parent(path))
}

func (s *search) visit(path string, mode fs.FileMode) {
	switch name := filepath.Base(path); {
	case s.isIgnored(path) && name != SettingsName:
	case mode.IsDir() && isToolFolder(name):
	case mode.IsDir() && s.exclude(path):
		s.Excluded[path] = true
	case mode.IsDir():
		s.enter(path)
	case (mode.IsRegular() || mode&fs.ModeSymlink != 0) && !hasForeignName(name):
		s.found = append(s.found, path)
	}
}

// revisit searches a changed path, from the highest folder above it that is new.
func (s *search) revisit(path string) {
	for ; path != ""; path = Parent(path) {
		if folder := Parent(path); s.others[folder] != nil {
			if !s.asked.Holds(folder) {
				s.askGit(folder)
			}
			if info, isLink, err := s.view.cache.source.Stat(path); isLink {
				s.visit(path, fs.ModeSymlink)
			} else if err == nil {
				s.visit(path, info.Mode())
			}
			return
		}
	}
}

func isToolFolder(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "site-packages" || name == "__pycache__"
}

// sniffAll sorts the files that were found by the start of their text.
func (s *search) sniffAll(progress parallel.Progress) error {
	type look struct {
		info  fs.FileInfo
		heats bool
		err   error
	}
	source, looks := s.view.cache.source, make([]look, len(s.found))
	err := parallel.Each(s.ctx, len(looks), progress, func(i int) error {
		l := &looks[i]
		if l.info, _, l.err = source.Stat(s.found[i]); l.err == nil && l.info.Mode().IsRegular() {
			l.heats, l.err = sniff(source, s.found[i])
		}
		return nil
	})
	for i, path := range s.found {
		switch l := looks[i]; {
		case l.heats:
			s.Files[path] = true
		case l.err != nil && hasHeatExtension(filepath.Base(path)) && !s.view.cache.read(path).Generated:
			s.Unreadable[path] = strings.Replace(describeError(l.err), Missing, "is a link that leads nowhere", 1)
			fallthrough
		case l.info != nil && l.info.Mode().IsRegular():
			s.others[path] = l.info
		}
	}
	return err
}

// Outdated lists what has come, gone or changed since the search, going by
// modification times. Files that a view has read are left to [View.Modified].
func (v *View) Outdated(l *Listing, skip PathSet) []string {
	var paths []string
	source := v.cache.source
	for path, old := range l.others {
		if skip.Holds(path) {
			continue
		}
		switch info, _, _ := source.Stat(path); {
		case !sameVersion(old, info):
			paths = append(paths, path)
		case info != nil && info.IsDir() && !info.ModTime().Equal(old.ModTime()):
			entries, _ := source.ReadDir(path)
			for _, entry := range entries {
				child := filepath.Join(path, entry.Name())
				_, listed := l.others[child]
				wanted := entry.IsDir() && !isToolFolder(entry.Name()) || entry.Type().IsRegular() && !hasForeignName(entry.Name())
				if wanted && !listed && !l.Files[child] && !l.Excluded[child] && !l.ignored[child] {
					paths = append(paths, child)
				}
			}
		}
	}
	return paths
}
