// Package scaffold drafts a first .heat-ls.yaml from what discovery finds.
package scaffold

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// Draft is a settings file with the reason for each guess.
type Draft struct {
	Release    string
	whyRelease string
	folder     string
	stacks     []*stack
	// findings counts the errors and warnings that are left for a baseline.
	findings int
}

// New drafts the settings of a folder, whatever settings it has. They bring no new error:
// a stack that would have one is written as a comment, and so stays a guess.
func New(ctx context.Context, snapshot *workspace.Snapshot, folder string) (*Draft, error) {
	d := &Draft{folder: folder}
	known, err := d.chooseRelease(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	guessing := d.applied(snapshot)
	if !slices.ContainsFunc(guessing.Discovery().FilesIn([]string{folder}), func(path string) bool { return guessing.Discovery().RootAt(path) != nil }) {
		return nil, errors.New("found no Heat stack to write down")
	}
	d.stacks = stacksIn(guessing, folder)
	for _, s := range d.stacks {
		if s.off, err = findSwitchedOff(ctx, guessing, guessing.Discovery().RootAt(s.template)); err != nil {
			return nil, err
		}
	}
	for withdrawn := true; withdrawn; {
		found, err := d.check(ctx, snapshot)
		if err != nil {
			return nil, err
		}
		d.findings, withdrawn = len(found), d.withdrawFailing(found, known)
	}
	return d, nil
}

// Counts gives the number of stacks that are named, and of those that are only comments.
func (d *Draft) Counts() (named, doubtful int) {
	for _, s := range d.stacks {
		if s.doubt != "" {
			doubtful++
		}
	}
	return len(d.stacks) - doubtful, doubtful
}

func (d *Draft) applied(snapshot *workspace.Snapshot) *workspace.Snapshot {
	return snapshot.WithText(filepath.Join(d.folder, settings.FileName), d.Text())
}

// check gives the errors and warnings that the folder has with the draft.
func (d *Draft) check(ctx context.Context, snapshot *workspace.Snapshot) ([]report.Finding, error) {
	checked, err := d.applied(snapshot).Check(ctx, []string{d.folder}, nil)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(checked.Findings, func(f report.Finding) bool { return f.Severity == diag.Hint }), nil
}

// chooseRelease goes back from the newest to each one that mends an error and adds none. It returns the errors that are left.
func (d *Draft) chooseRelease(ctx context.Context, snapshot *workspace.Snapshot) (left map[spot]bool, err error) {
	releases := catalog.Releases()
	if named := snapshot.Options().Release; named != "" {
		releases = []string{named}
	}
	newest := releases[len(releases)-1]
	best, withNewest := newest, 0
	for _, release := range slices.Backward(releases) {
		d.Release = release
		found, err := d.check(ctx, snapshot)
		if err != nil {
			return nil, err
		}
		addsOne := slices.ContainsFunc(found, func(f report.Finding) bool { return f.Severity == diag.Error && !left[spotOf(f)] })
		if own := errorsIn(found); release == newest {
			left, withNewest = own, len(own)
		} else if !addsOne && len(own) < len(left) {
			left, best = own, release
		}
		if len(left) == 0 {
			break
		}
	}
	switch d.Release = best; {
	case best != newest:
		d.whyRelease = fmt.Sprintf("Guessed: it brings the errors down to %d, from %d with %s.", len(left), withNewest, newest)
	case len(releases) > 1:
		d.whyRelease = "Guessed: the newest, since no older release fits better."
	}
	return left, nil
}

// spot identifies an error, whichever stack finds it.
type spot struct {
	file string
	span syntax.Span
	code diag.Code
}

func spotOf(f report.Finding) spot { return spot{f.Place.File, f.Span, f.Code} }

func errorsIn(findings []report.Finding) map[spot]bool {
	spots := map[spot]bool{}
	for _, f := range findings {
		if f.Severity == diag.Error {
			spots[spotOf(f)] = true
		}
	}
	return spots
}

// withdrawFailing doubts the stacks that have an error which is not known, and reports whether there was one.
func (d *Draft) withdrawFailing(findings []report.Finding, known map[spot]bool) (withdrawn bool) {
	for _, f := range findings {
		if f.Severity != diag.Error || known[spotOf(f)] {
			continue
		}
		for _, s := range d.stacks {
			if s.doubt == "" && slices.ContainsFunc(f.Variants, s.hasVariant) {
				s.doubt, withdrawn = fmt.Sprintf("as written here it would have an error, %s in %s", f.Code, d.relative(f.Place.File)), true
			}
		}
	}
	return withdrawn
}

func (d *Draft) relative(path string) string { return wording.PathFrom(d.folder, path) }
