package lsp

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"heat-ls/internal/workspace"
)

func init() {
	handle("heat-ls/settle", func(r *request, _ *struct{}) (any, error) { return nil, r.server.work.wait(r.ctx) })
}

// diagnoser is what rounds share. A round diagnoses one state of the workspace,
// and ends when a newer one starts. Its two stages take turns separately, so that
// an edit never waits for older work on other files to notice that it has ended.
type diagnoser struct {
	editedTurn, affectedTurn *semaphore.Weighted
	// finished is the snapshot of the last round that got to its end. It needs affectedTurn.
	finished *workspace.Snapshot
	ledger   *ledger
}

func newDiagnoser() diagnoser {
	return diagnoser{editedTurn: semaphore.NewWeighted(1), affectedTurn: semaphore.NewWeighted(1), ledger: &ledger{shown: map[string]publication{}, visited: map[string]bool{}}}
}

// diagnose brings the client's diagnostics up to date with the workspace.
func (s *server) diagnose() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.startRound()
}

// republish is diagnose for a change that no snapshot shows.
func (s *server) republish() {
	inTurn(s.ctx, s.diagnoser.affectedTurn, func() { s.diagnoser.finished = nil })
	s.diagnose()
}

// startRound needs s.mu.
func (s *server) startRound() {
	s.endRound()
	ctx, cancel := context.WithCancel(s.ctx)
	s.round, s.endRound = ctx, cancel
	st := s.state()
	s.background("diagnostics", func() {
		inTurn(ctx, s.diagnoser.editedTurn, func() { s.diagnoseEdited(ctx, st) })
		inTurn(ctx, s.diagnoser.affectedTurn, func() { s.diagnoseAffected(ctx, st) })
		if ctx.Err() != nil {
			return
		}
		if s.planner.Active() { // a lens follows other files, the settings and Git
			s.refresh("codeLens")
		}
		if s.settings.notifyAnalyzed {
			s.notify("heat-ls/analyzed", struct{}{})
		}
	})
}

// diagnoseEdited publishes, for the files that were opened or edited, what costs least to find.
func (s *server) diagnoseEdited(ctx context.Context, st state) {
	for _, path := range st.openPaths() {
		doc := st.documents[path]
		if doc.diagnosed.Load() {
			continue
		}
		_ = s.guard("checking "+path, func() {
			findings, _, err := st.snapshot.FirstFindings(ctx, path)
			doc.diagnosed.Store(err == nil && s.publish(ctx, st, path, findings, doc.edits))
		})
	}
}

// diagnoseAffected publishes all that differs from the last finished round, open files first.
func (s *server) diagnoseAffected(ctx context.Context, st state) {
	d := &s.diagnoser
	if d.finished != nil && !sameSetUp(d.finished, st.snapshot) {
		d.finished = nil
	}
	due := d.ledger.unsettled(d.finished == nil)
	for _, path := range st.snapshot.Affected(d.finished) {
		due[path] = true
	}
	open := slices.DeleteFunc(st.openPaths(), func(path string) bool { return !due[path] })
	closed := slices.DeleteFunc(slices.Sorted(maps.Keys(due)), func(path string) bool { return st.documents[path] != nil })

	began := time.Now()
	for _, path := range slices.Concat(open, closed) {
		if time.Since(began) > longestWay { // a short round is in nobody's way
			s.giveWay(ctx)
		}
		if ctx.Err() != nil {
			return
		}
		find := st.snapshot.Findings
		if st.documents[path] == nil { // hints are for the text in front of the user
			find = st.snapshot.Faults
		}
		_ = s.guard("checking "+path, func() {
			// A file that has left the workspace, or was open outside it, takes its diagnostics along.
			if st.documents[path] == nil && !st.snapshot.Discovery().MayHaveFindings(path) {
				s.publish(ctx, st, path, nil, nil)
			} else if findings, err := find(ctx, path); err == nil {
				s.publish(ctx, st, path, findings, nil)
			}
		})
	}
	if d.ledger.finish(ctx) {
		s.refreshOverlays(d.finished, st.snapshot, open)
		d.finished = st.snapshot
	}
}

func sameSetUp(a, b *workspace.Snapshot) bool {
	return sameOptions(a.Options(), b.Options()) && slices.Equal(a.Folders, b.Folders)
}

// openPaths lists the open files, from the one that changed last.
func (st state) openPaths() []string {
	return slices.SortedFunc(maps.Keys(st.documents), func(a, b string) int {
		return st.documents[b].changed.Compare(st.documents[a].changed)
	})
}

// refreshOverlays has the client ask again for inlay hints and semantic tokens if
// some of the open files were affected from outside since an earlier snapshot, which
// may be nil. After an edit to the file itself, it asks anyway.
func (s *server) refreshOverlays(since, now *workspace.Snapshot, affected []string) {
	if !slices.ContainsFunc(affected, func(path string) bool { return since == nil || since.File(path).Text == now.File(path).Text }) {
		return
	}
	s.refresh("inlayHint")
	s.refresh("semanticTokens")
}

// refresh has the client ask again for what a feature shows, if it can be told to.
func (s *server) refresh(feature string) {
	if s.client.supports("workspace." + feature + ".refreshSupport") {
		s.background("refresh", func() { s.call("workspace/"+feature+"/refresh", nil, nil) })
	}
}
