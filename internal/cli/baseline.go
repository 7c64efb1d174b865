package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"heat-ls/internal/baseline"
	"heat-ls/internal/files"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// applyBaseline takes the accepted findings out of a report. With write, it first
// accepts all that the report has; what is listed for other files stays.
func (a *app) applyBaseline(s *session, checked *workspace.Report, name string, write bool) error {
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
		a.note("wrote %s to %s", wording.Count(accepted, "finding"), name)
	}
	matcher := b.Matcher()
	checked.Findings = slices.DeleteFunc(checked.Findings, matcher.Covers)
	for _, entry := range matcher.Stale(judged) {
		a.note("stale in %s: %s no longer has %s at %s; --write-baseline drops it", name, entry.File, entry.Code, cmp.Or(entry.Path, "the top"))
	}
	return nil
}
