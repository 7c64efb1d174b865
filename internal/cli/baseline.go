package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"heat-ls/internal/baseline"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/settings"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// applyBaseline takes the accepted findings of the files that it governs out of a report. With write,
// it first accepts all of those; what is listed for other files stays.
func (s *session) applyBaseline(checked *workspace.Report, name string, write bool, governs func(file string) bool) error {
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
		return (wasChecked || wasRead) && governs(file) || s.File(file).Unreadable == files.Missing
	}
	isGoverned := func(f report.Finding) bool { return governs(f.Place.File) }
	if write {
		var accepted int
		b, accepted = b.Accepting(lists.Filter(checked.Findings, isGoverned), judged)
		if err := b.Write(); err != nil {
			return fmt.Errorf("cannot write the baseline %s: %w", name, err)
		}
		s.note("wrote %s to %s", wording.Count(accepted, "finding"), name)
	}
	matcher := b.Matcher()
	checked.Findings = slices.DeleteFunc(checked.Findings, func(f report.Finding) bool { return isGoverned(f) && matcher.Covers(f) })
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
		return s.applyBaseline(checked, f.baseline, f.writeBaseline, func(string) bool { return true })
	}
	baselineOf := func(file string) string { return s.For(file).Baseline.Path }
	paths := slices.DeleteFunc(lists.SortedSet(lists.Map(slices.Concat(checked.Files, checked.Scripts), baselineOf)), func(path string) bool { return path == "" })
	if f.writeBaseline && len(paths) == 0 {
		return errors.New("--write-baseline needs --baseline FILE, or a baseline in " + settings.FileName)
	}
	for _, path := range paths {
		if f.writeBaseline && !s.IsInside(s.RealPath(path)) {
			return errors.New("the baseline " + s.relative(path) + " lies outside the project; to write it, name it with --baseline")
		}
		// One that is not written yet accepts nothing, and has a hint in the settings.
		if f.writeBaseline || s.Unscoped(path).Unreadable != files.Missing {
			if err := s.applyBaseline(checked, s.relative(path), f.writeBaseline, func(file string) bool { return baselineOf(file) == path }); err != nil {
				return err
			}
		}
	}
	checked.Findings = slices.DeleteFunc(checked.Findings, func(found report.Finding) bool {
		return f.writeBaseline && found.Severity == diag.Hint && found.Place.Equal(s.For(found.Place.File).Baseline.Place)
	})
	return nil
}
