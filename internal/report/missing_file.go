package report

import (
	"path/filepath"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/settings"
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
			top := r.settingsFolder(d.Place.File)
			return d.Advising("write %q, or if a build copies it here, add %q to the mappings in %s", wording.PathFrom(from, found),
				wording.PathFrom(top, filepath.Dir(missing))+"/: "+wording.PathFrom(top, filepath.Dir(found)), settings.FileName)
		}
	}
	return d
}

// settingsFolder is where the settings of a file are, or else would be.
func (r *Reporter) settingsFolder(path string) string {
	if own := r.For(path).Path; own != "" {
		return filepath.Dir(own)
	}
	for _, folder := range r.Folders {
		if _, below := files.Below(folder, path); below {
			return folder
		}
	}
	return filepath.Dir(path)
}
