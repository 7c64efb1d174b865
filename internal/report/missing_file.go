package report

import (
	"cmp"
	"path/filepath"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

// proposeMapping looks for a missing file from the folders above the one that names it, as if a build were to copy it.
func (r *Reporter) proposeMapping(d diag.Diagnostic, missing string) diag.Diagnostic {
	from := filepath.Dir(d.Place.File)
	name, below := files.Below(from, missing)
	if !below || d.Repair.NearMiss != "" {
		return d
	}
	for folder := files.Parent(from); folder != "" && r.IsInside(r.RealFolder(folder)); folder = files.Parent(folder) {
		if found := filepath.Join(folder, name); r.File(found).Unreadable == "" {
			top := cmp.Or(files.Parent(r.For(d.Place.File).Path), r.FolderOf(d.Place.File)) // where the settings are, or would be
			return d.Advising("write %q, or if a build copies it here, add %q to the mappings in %s", wording.PathFrom(from, found),
				wording.PathFrom(top, filepath.Dir(missing))+"/: "+wording.PathFrom(top, filepath.Dir(found)), settings.FileName)
		}
	}
	return d
}

// doubtAbsence allows for a missing file that may be there when the stack is created.
func (r *Reporter) doubtAbsence(d diag.Diagnostic, doc *syntax.Document) diag.Diagnostic {
	if d.Code != diag.MissingFile || !d.IsError() || r.Isolated || doc.Node(d.Place.Path) == nil {
		return d
	}
	reference := doc.Node(d.Place.Path).Text
	switch path, ok := r.Locate(d.Place.File, "", reference); {
	case !ok || r.File(path).Unreadable != files.Missing:
	case r.IsRendered(path):
		return d.Doubting(renderedFile)
	case settings.IsAbsolute(reference) && !r.IsInside(path) && !r.IsMapped(path):
		return d.Doubting(anotherMachine)
	case !settings.IsAbsolute(reference):
		return r.proposeMapping(d, path)
	}
	return d
}
