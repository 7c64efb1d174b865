package fix

import (
	"context"
	"maps"
	"slices"
	"sort"
	"sync"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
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

const (
	// maxRounds bounds the chains of fixes that uncover each other.
	maxRounds = 100
	// maxInTurn is how many fixes of a file are made without excerpts.
	maxInTurn = 8
)

// All makes every fix that cannot change the meaning of a valid template, for the
// findings in some files that wanted accepts. Each such fix edits only its finding's
// file, so the files can be written in any order.
func All(ctx context.Context, snapshot *workspace.Snapshot, paths []string, wanted func(report.Finding) bool) (Outcome, error) {
	r := run{ctx: ctx, paths: paths, wanted: wanted, refused: map[findingKey]bool{}}
	r.Snapshot, r.readAsText = snapshot, sync.OnceValue(func() map[string]bool { return filesReadAsText(snapshot) })
	for range maxRounds {
		batches, err := r.nextBatches()
		if err == nil {
			err = r.settle(batches)
		}
		if err != nil {
			return Outcome{}, err
		} else if len(batches) == 0 {
			break
		}
	}
	r.Files = lists.Filter(paths, func(path string) bool { return r.Snapshot.File(path).Text != snapshot.File(path).Text })
	return r.Outcome, nil
}

// run fixes all files side by side, so that a round analyses each stack once.
type run struct {
	Outcome
	ctx        context.Context
	paths      []string
	wanted     func(report.Finding) bool
	readAsText func() map[string]bool
	// refused are the findings whose fixes did harm.
	refused map[findingKey]bool
}

// findingKey tells a finding again after other fixes have moved it.
type findingKey struct {
	code       diag.Code
	file, path string
	part       syntax.Part
}

func (s subject) key() findingKey {
	return findingKey{s.Code, s.Place.File, s.Place.Path.String(), s.Place.Part}
}

// candidate is a safe fix and its finding.
type candidate struct {
	subject
	proposal
}

// batch is some fixes of one file, and what they make of it.
type batch struct {
	path  string
	fixes []candidate
	edits []edit.Edit
	count int
}

// nextBatches finds the fixes of one round. Errors go first, since their fixes are judged differently.
func (r *run) nextBatches() ([]*batch, error) {
	for _, failing := range []bool{true, false} {
		var batches []*batch
		taken := map[string]bool{}
		for _, path := range r.paths {
			real := r.Snapshot.RealPath(path)
			if taken[real] {
				continue
			}
			findings, err := r.Snapshot.Findings(r.ctx, path)
			if err != nil {
				return nil, err
			}
			if fixes := r.candidates(path, findings, failing); len(fixes) > 0 {
				batches, taken[real] = append(batches, r.draft(path, fixes)), true
			}
		}
		if batches != nil {
			return batches, nil
		}
	}
	return nil, nil
}

func (r *run) candidates(path string, findings []report.Finding, failing bool) (fixes []candidate) {
	file := meaning.Open(r.ctx, r.Snapshot, path)
	raised := false // one new version serves all the findings that ask for it
	for _, s := range subjectsOf(r.ctx, file, findings) {
		raises := s.Repair.Action == diag.RaiseVersion
		if raises && raised {
			continue
		}
		if s.fails() != failing || !s.mayBeSafe() || !r.wanted(s.Finding) || r.refused[s.key()] || !failing && (len(file.Doc.Errors) > 0 || r.readAsText()[path]) {
			continue
		}
		s.inBatch = true
		// A safe fix that is not the likeliest is one reading of two.
		if mends := s.mends(); len(mends) > 0 && mends[0].caveat != sharedCaveat && mends[0].safe != nil && mends[0].safe() {
			fixes, raised = append(fixes, candidate{s, mends[0]}), raised || raises
		}
	}
	return fixes
}

// mayBeSafe spares the work of proposing fixes that never are.
func (s subject) mayBeSafe() bool {
	return s.fails() || s.Code == diag.DeprecatedProperty || s.Code == lint.UnusedCondition
}

// draft makes some of a file's fixes, and leaves the rest to the next round. If none can be made, all are refused.
func (r *run) draft(path string, fixes []candidate) *batch {
	b := &batch{path: path, fixes: fixes}
	if len(fixes) > maxInTurn {
		b.edits, b.count = r.inExcerpts(path, fixes)
	}
	if b.count == 0 {
		doc := r.Snapshot.Doc(path)
		text, count := r.inTurn(path, doc, fixes)
		b.edits, b.count = edit.Between(doc.Text, text), count
	}
	if b.count == 0 {
		for _, fix := range fixes {
			r.refused[fix.key()] = true
		}
	}
	return b
}

// inTurn makes fixes one after the other, in a file's document or an excerpt of it. None may lose a comment.
func (r *run) inTurn(path string, doc *syntax.Document, fixes []candidate) (text string, count int) {
	c := newChange(r.ctx, r.Snapshot)
	c.Docs[path] = doc
	for _, fix := range fixes {
		next := &change{c.Clone(), r.ctx}
		fix.make(next)
		if before, after := c.Doc(path), next.Doc(path); next.Err == nil && after.Text != before.Text && len(after.Comments()) == len(before.Comments()) {
			c, count = next, count+1
		}
	}
	return c.Doc(path).Text, count
}

// settle keeps batches once they do no harm together, and shrinks those that do.
func (r *run) settle(batches []*batch) error {
	for {
		batches = lists.Filter(batches, func(b *batch) bool { return b.count > 0 })
		if len(batches) == 0 {
			return nil
		}
		judge, result := r.raisingFindings, r.with(batches)
		if batches[0].fixes[0].fails() {
			judge = r.objectedTo
		}
		harmful, err := judge(result, batches)
		if err != nil {
			return err
		}
		for i, b := range batches {
			if spans, found := harmful[b]; found {
				batches[i] = r.draft(b.path, r.withoutCulprits(b.fixes, spans))
			} else if len(harmful) == 0 {
				r.Fixes += b.count
			}
		}
		if len(harmful) == 0 {
			r.Snapshot = result
			return nil
		}
	}
}

// withoutCulprits refuses the fixes of the findings at some spans. Where that does not tell, it puts half of them off.
func (r *run) withoutCulprits(fixes []candidate, spans []syntax.Span) []candidate {
	rest := slices.DeleteFunc(slices.Clone(fixes), func(fix candidate) bool {
		if len(fixes) == 1 || touchesAny(spans, fix.Span) {
			r.refused[fix.key()] = true
		}
		return r.refused[fix.key()]
	})
	if len(rest) == len(fixes) {
		return rest[:len(rest)/2]
	}
	return rest
}

// touchesAny takes spans that are in order and do not overlap.
func touchesAny(spans []syntax.Span, span syntax.Span) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End >= span.Start })
	return i < len(spans) && spans[i].Start <= span.End
}

// with returns a snapshot that has the batches made.
func (r *run) with(batches []*batch) *workspace.Snapshot {
	set := edit.Set{}
	for _, b := range batches {
		set[b.path] = b.edits
	}
	result, _ := set.Result(r.Snapshot) // they do not overlap
	return result
}

// harm holds the batches that must not be kept, each with those of its edits that are known to be at fault.
type harm map[*batch][]syntax.Span

// objectedTo finds what was written and some stack objects to. Errors may show
// elsewhere, which the mended ones hid.
func (r *run) objectedTo(result *workspace.Snapshot, batches []*batch) (harm, error) {
	found := harm{}
	for _, b := range batches {
		findings, err := result.Findings(r.ctx, b.path)
		if err != nil {
			return nil, err
		}
		// Findings are in the order of their starts, so one pass serves all edits.
		shift, reached := 0, -1
		for _, e := range b.edits {
			written := syntax.Span{Start: e.Span.Start + shift, End: e.Span.Start + shift + len(e.Text)}
			for shift = written.End - e.Span.End; len(findings) > 0 && findings[0].Span.Start <= written.End; findings = findings[1:] {
				if f := &findings[0]; f.Severity == diag.Error || f.Code == lint.DeadPath {
					reached = max(reached, f.Span.End)
				}
			}
			if written.Start <= reached {
				found[b] = append(found[b], e.Span)
			}
		}
	}
	return found, nil
}

// raisingFindings finds the batches that add to the errors and warnings of the stacks that their files are part of.
func (r *run) raisingFindings(result *workspace.Snapshot, batches []*batch) (harm, error) {
	paths := lists.Map(batches, func(b *batch) string { return b.path })
	added, total := map[string]int{}, 0
	for snapshot, sign := range map[*workspace.Snapshot]int{r.Snapshot: -1, result: 1} {
		checked, err := snapshot.Check(r.ctx, paths, nil)
		if err != nil {
			return nil, err
		}
		for _, finding := range checked.Findings {
			if finding.Severity != diag.Hint {
				added[finding.Place.File], total = added[finding.Place.File]+sign, total+sign
			}
		}
	}
	found := harm{}
	switch {
	case len(batches) == 1 && total > 0:
		found[batches[0]] = nil
	case len(batches) > 1 && slices.ContainsFunc(slices.Collect(maps.Values(added)), func(count int) bool { return count > 0 }):
		for half := range slices.Chunk(batches, (len(batches)+1)/2) {
			more, err := r.raisingFindings(r.with(half), half)
			if err != nil {
				return nil, err
			}
			maps.Copy(found, more)
		}
		if len(found) == 0 && total > 0 { // they do harm only together
			found[batches[len(batches)-1]] = nil
		}
	}
	return found, nil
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
