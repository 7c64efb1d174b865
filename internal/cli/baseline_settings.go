package cli

import (
	"errors"
	"maps"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/report"
	"heat-ls/internal/settings"
	"heat-ls/internal/workspace"
)

// applyBaselines applies the baseline of the flag, or else to each file the one that its settings name.
func (a *app) applyBaselines(f *checkFlags, s *session, checked *workspace.Report) error {
	switch {
	case f.noBaseline:
		return nil
	case f.baseline != "":
		return a.applyBaseline(s, checked, f.baseline, f.writeBaseline)
	}
	parts := map[string]*workspace.Report{}
	partOf := func(file string) *workspace.Report {
		path := s.For(file).Baseline.Path
		if parts[path] == nil {
			parts[path] = &workspace.Report{}
		}
		return parts[path]
	}
	for _, file := range checked.Files {
		part := partOf(file)
		part.Files = append(part.Files, file)
	}
	for _, file := range checked.Scripts {
		part := partOf(file)
		part.Scripts = append(part.Scripts, file)
	}
	if f.writeBaseline && (len(parts) == 0 || len(parts) == 1 && parts[""] != nil) {
		return errors.New("--write-baseline needs --baseline FILE, or a baseline in " + settings.FileName)
	}
	for _, found := range checked.Findings {
		part := partOf(found.Place.File)
		part.Findings = append(part.Findings, found)
	}
	left := map[string][]report.Finding{}
	for _, path := range slices.Sorted(maps.Keys(parts)) {
		if path != "" && f.writeBaseline && !s.IsInside(s.RealPath(path)) {
			return errors.New("the baseline " + s.relative(path) + " lies outside the project; to write it, name it with --baseline")
		}
		// One that is not written yet accepts nothing, and has a hint in the settings.
		if path != "" && (f.writeBaseline || s.Unscoped(path).Unreadable != files.Missing) {
			if err := a.applyBaseline(s, parts[path], s.relative(path), f.writeBaseline); err != nil {
				return err
			}
		}
		for _, found := range parts[path].Findings {
			if !f.writeBaseline || found.Severity != diag.Hint || !found.Place.Equal(s.For(found.Place.File).Baseline.Place) {
				left[found.Place.File] = append(left[found.Place.File], found)
			}
		}
	}
	checked.Findings = nil
	for _, file := range checked.Files {
		checked.Findings = append(checked.Findings, left[file]...)
	}
	return nil
}
