package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"heat-ls/internal/baseline"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/report"
	"heat-ls/internal/settings"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// applyBaseline takes the accepted findings out of a report. With write, it first
// accepts all that the report has; what is listed for other files stays.
func (s *session) applyBaseline(checked *workspace.Report, name string, write bool) error {
	b, err := baseline.Read(s.absolute(name))
	if errors.Is(err, fs.ErrNotExist) && !write {
		return fmt.Errorf("the baseline %s does not exist; --write-baseline makes it", name)
	} else if err != nil && (!write || !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, baseline.ErrEmpty)) {
		return fmt.Errorf("the baseline %s %w", name, err)
	}
	// An entry can be judged only if its file was checked, or is gone.
	judged := func(file string) bool {
		_, wasChecked := slices.BinarySearch(checked.Files, file)
		_, wasRead := slices.BinarySearch(checked.Scripts, file)
		return wasChecked || wasRead || s.File(file).Unreadable == files.Missing
	}
	if write {
		var accepted int
		b, accepted = b.Accepting(checked.Findings, judged)
		if err := b.Write(); err != nil {
			return fmt.Errorf("cannot write the baseline %s: %w", name, err)
		}
		s.note("wrote %s to %s", wording.Count(accepted, "finding"), name)
	}
	matcher := b.Matcher()
	checked.Findings = slices.DeleteFunc(checked.Findings, matcher.Covers)
	for _, entry := range matcher.Stale(judged) {
		s.note("stale in %s: %s no longer has %s at %s; --write-baseline drops it", name, entry.File, entry.Code, cmp.Or(entry.Path, "the top"))
	}
	return nil
}

// applyBaselines applies the baseline of the flag, or else to each file the one that its settings name.
func (s *session) applyBaselines(f *checkFlags, checked *workspace.Report) error {
	switch {
	case f.noBaseline:
		return nil
	case f.baseline != "":
		return s.applyBaseline(checked, f.baseline, f.writeBaseline)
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
			if err := s.applyBaseline(parts[path], s.relative(path), f.writeBaseline); err != nil {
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
