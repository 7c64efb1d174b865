package rename

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/workspace"
)

// Move is a file or a folder that is about to get another path.
type Move struct{ From, To string }

// Files returns the edits that keep every reference true once some moves are made.
// They are for the files where they lie now. A move is the user's to make, so what
// cannot follow it gets a note and no refusal.
func Files(ctx context.Context, snapshot *workspace.Snapshot, moves []Move) Result {
	m := mover{snapshot, moves}
	x, texts := navigate.NewIndex(ctx, snapshot), rewriter{}
	var notes []string
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	for _, path := range x.Files() {
		for _, link := range x.Links(path) {
			text, ok := m.follow(link)
			switch {
			case !ok:
				note("The reference at %s cannot reach the new place, and is left as it is.", where(snapshot, path, link.Span.Start))
			case text != link.Text:
				texts.replace(x.File(path).At(link.Place.Path).Value(), syntax.Span{End: len(link.Text)}, text)
				if link.IsType && template.IsFileType(link.Text) && !template.IsFileType(text) {
					note("Heat will not take %s for a template: the name must end in .yaml or .template.", filepath.Base(m.moved(link.Target)))
				}
			}
		}
	}
	d := texts.apply(x, "")
	for _, path := range slices.Sorted(maps.Keys(d.refusals)) {
		note("%s is left as it is: %v.", snapshot.ShortPath(path), d.refusals[path])
	}
	return Result{d.edits, lists.Distinct(notes)}
}

type mover struct {
	*workspace.Snapshot
	moves []Move
}

// moved returns the new path of a file or a folder, by the innermost move that has it.
func (m mover) moved(path string) string {
	result, longest := path, 0
	for _, move := range m.moves {
		if rest, ok := files.Below(move.From, path); ok && len(move.From) > longest {
			result, longest = filepath.Join(move.To, rest), len(move.From)
		}
	}
	return result
}

// movedTarget is moved for a path that may lead through a link to a folder. It keeps to that way as far as it can.
func (m mover) movedTarget(path string) string {
	real := filepath.Join(m.RealFolder(filepath.Dir(path)), filepath.Base(path))
	if path == "" || m.moved(path) != path || m.moved(real) == real {
		return m.moved(path)
	}
	for folder := files.Parent(path); folder != ""; folder = files.Parent(folder) {
		if rest, ok := files.Below(m.RealFolder(folder), m.moved(real)); ok {
			return filepath.Join(folder, rest)
		}
	}
	return m.moved(real)
}

// follow returns what a reference has to say after the moves.
func (m mover) follow(link navigate.Link) (string, bool) {
	file, target := link.Place.File, m.movedTarget(link.Target)
	isRooted := strings.HasPrefix(link.Text, "/") || filepath.IsAbs(link.Text) || strings.Contains(link.Text, "://")
	switch {
	case link.Target == "" || target == link.Target && m.moved(file) == file:
		return link.Text, true
	case m.Kind(file) == files.Settings && isRooted:
		return target, true
	case m.Kind(file) == files.Settings:
		return relativeLike(link.Text, filepath.Dir(m.moved(file)), target, func(plain string) string { return plain })
	case !isRooted && link.Base == "":
		return relativeLike(link.Text, filepath.Dir(m.moved(file)), target, template.EscaperLike(link.Text))
	}

	// The settings' mappings move with their folders, so only a move inside one counts.
	for _, mapping := range m.For(file).Mappings {
		if _, ok := files.Below(mapping.Folder, link.Target); ok {
			if rest, ok := files.Below(m.moved(mapping.Folder), target); ok {
				target = filepath.Join(mapping.Folder, rest)
			}
			break
		}
	}
	text, ok := "", false
	if isRooted {
		text, ok = withNewEnd(link.Text, link.Target, target)
	} else if inBase, located := m.Locate(file, link.Base, "_"); located {
		text, ok = relativeLike(link.Text, filepath.Dir(inBase), target, template.EscaperLike(link.Text))
	}
	found, _ := m.Locate(file, link.Base, text)
	return text, ok && found == target
}

// relativeLike writes the way from a folder to a target in the manner of an old
// reference, which it keeps if that still leads there.
func relativeLike(old, folder, target string, escape func(string) string) (string, bool) {
	if filepath.Join(escape(folder), old) == escape(target) {
		return old, true
	}
	way, err := filepath.Rel(folder, target)
	text := escape(filepath.ToSlash(way))
	// The client would read a colon in the first name as the end of a URL's scheme.
	if first, _, _ := strings.Cut(text, "/"); strings.HasPrefix(old, "./") && first != ".." || strings.Contains(first, ":") {
		text = "./" + text
	}
	if strings.HasSuffix(old, "/") {
		text += "/"
	}
	return text, err == nil
}

// withNewEnd replaces the names at the end of a URL or an absolute path in which two files differ.
func withNewEnd(old, oldTarget, target string) (string, bool) {
	way, err := filepath.Rel(oldTarget, target)
	if way == "." {
		return old, true
	}
	names := strings.Split(old, "/")
	for name := range strings.SplitSeq(filepath.ToSlash(way), "/") {
		if name != ".." {
			names = append(names, template.EscaperLike(old)(name))
		} else if len(names) > 1 {
			names = names[:len(names)-1]
		}
	}
	return strings.Join(names, "/"), err == nil
}
