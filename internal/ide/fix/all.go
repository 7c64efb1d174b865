package fix

import (
	"context"
	"slices"
	"sync"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Outcome is what All did.
type Outcome struct {
	// Snapshot has the fixes made.
	Snapshot *workspace.Snapshot
	// Files are those that changed, in the order given.
	Files []string
	Fixes int
}

// maxRounds bounds the chains of fixes that uncover each other in one file.
const maxRounds = 100

// All makes every fix that cannot change the meaning of a valid template, for the
// findings in some files that wanted accepts. Each such fix edits only its finding's
// file, so the files can be written in any order.
func All(ctx context.Context, snapshot *workspace.Snapshot, paths []string, wanted func(report.Finding) bool) (Outcome, error) {
	r := run{ctx: ctx, wanted: wanted, readAsText: sync.OnceValue(func() map[string]bool { return filesReadAsText(snapshot) })}
	r.Snapshot = snapshot
	for _, path := range paths {
		r.refused = nil
		for range maxRounds {
			if more, err := r.round(path); err != nil {
				return Outcome{}, err
			} else if !more {
				break
			}
		}
		if r.Snapshot.File(path).Text != snapshot.File(path).Text {
			r.Files = append(r.Files, path)
		}
	}
	return r.Outcome, nil
}

type run struct {
	Outcome
	ctx        context.Context
	wanted     func(report.Finding) bool
	readAsText func() map[string]bool
	// refused are the findings of the present file whose fixes did harm.
	refused []report.Finding
}

// candidate is a safe fix and its finding.
type candidate struct {
	subject
	proposal
}

// round makes one batch of fixes in a file, and reports whether more may follow.
// Errors go first, since their fixes are judged differently.
func (r *run) round(path string) (more bool, err error) {
	findings, err := r.Snapshot.Findings(r.ctx, path)
	if err != nil {
		return false, err
	}
	file := meaning.Open(r.ctx, r.Snapshot, path)
	var failing, others []candidate
	for _, s := range subjectsOf(r.ctx, file, findings) {
		if !s.mayBeSafe() || !r.wanted(s.Finding) || slices.ContainsFunc(r.refused, s.is) {
			continue
		}
		// A safe fix that is not the likeliest is one reading of two.
		switch mends := s.mends(); {
		case len(mends) == 0 || mends[0].safe == nil || !mends[0].safe():
		case s.fails():
			failing = append(failing, candidate{s, mends[0]})
		case len(file.Doc.Errors) == 0 && !r.readAsText()[path]:
			others = append(others, candidate{s, mends[0]})
		}
	}
	batch := failing
	if batch == nil {
		batch = others
	}
	if batch == nil {
		return false, nil
	}
	for size := len(batch); size > 0; size /= 2 {
		if kept, err := r.attempt(batch[:size]); kept || err != nil {
			return true, err
		}
	}
	r.refused = append(r.refused, batch[0].Finding)
	return true, nil
}

// mayBeSafe spares the work of proposing fixes that never are.
func (s subject) mayBeSafe() bool {
	return s.fails() || s.Code == diag.DeprecatedProperty || s.Code == lint.UnusedCondition
}

func (s subject) is(other report.Finding) bool {
	return s.Code == other.Code && s.Place.Equal(other.Place)
}

// attempt makes some fixes of one file, and keeps them if they did no harm. None may lose a comment.
func (r *run) attempt(batch []candidate) (kept bool, err error) {
	c, count := newChange(r.ctx, r.Snapshot), 0
	path := batch[0].file.Path
	for _, fix := range batch {
		next := c.clone()
		fix.make(next)
		if before, after := c.doc(path), next.doc(path); next.err == nil && after.Text != before.Text && len(after.Comments()) == len(before.Comments()) {
			c, count = next, count+1
		}
	}
	if count == 0 {
		return false, nil
	}
	result := c.result()
	if batch[0].fails() {
		kept, err = r.mendedInPlace(result, path, c.edits()[path])
	} else {
		kept, err = r.addsNoFinding(result, path)
	}
	if kept {
		r.Snapshot, r.Fixes = result, r.Fixes+count
	}
	return kept, err
}

// mendedInPlace reports whether no stack objects to what was written. Errors may
// show elsewhere, which the mended ones hid.
func (r *run) mendedInPlace(result *workspace.Snapshot, path string, edits []edit.Edit) (bool, error) {
	findings, err := result.Findings(r.ctx, path)
	shift := 0
	for _, e := range edits {
		written := syntax.Span{Start: e.Span.Start + shift, End: e.Span.Start + shift + len(e.Text)}
		shift = written.End - e.Span.End
		if slices.ContainsFunc(findings, func(f report.Finding) bool {
			objects := f.Severity == diag.Error || f.Code == lint.DeadPath
			return objects && f.Span.Start <= written.End && written.Start <= f.Span.End
		}) {
			return false, err
		}
	}
	return err == nil, err
}

// addsNoFinding counts the errors and warnings of all the stacks that a file is part of.
func (r *run) addsNoFinding(result *workspace.Snapshot, path string) (bool, error) {
	var counts [2]int
	for i, snapshot := range []*workspace.Snapshot{r.Snapshot, result} {
		report, err := snapshot.Check(r.ctx, []string{path}, nil)
		if err != nil {
			return false, err
		}
		for _, finding := range report.Findings {
			if finding.Severity != diag.Hint {
				counts[i]++
			}
		}
	}
	return counts[1] <= counts[0], nil
}

// filesReadAsText finds the targets of get_file. Any edit changes the value that they give.
func filesReadAsText(snapshot *workspace.Snapshot) map[string]bool {
	files := map[string]bool{}
	for _, from := range snapshot.Discovery().Templates() {
		for _, upload := range snapshot.File(from).Template().Uploads {
			if path, ok := snapshot.Locate(from, "", upload.Text); ok && !upload.AsType {
				files[path] = true
			}
		}
	}
	return files
}
