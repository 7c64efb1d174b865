// Package impact says, in an editor, what the edits since a Git revision do to the stacks of a file.
package impact

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"heat-ls/internal/files"
	"heat-ls/internal/plan"
	"heat-ls/internal/workspace"
)

// maxLensStacks is how many stacks are planned as the user types, so that a file with a hundred callers stays quick.
const maxLensStacks = 8

// Tracker keeps the earlier version of each repository, and the latest plans. It is safe for concurrent use.
type Tracker struct {
	mu    sync.Mutex
	bases map[string]*base // by the repository's top
}

// base is a repository at one commit.
type base struct {
	commit    files.Commit
	revision  *files.Revision
	workspace *workspace.Workspace
	latest    sync.Map // stackID to *planned
}

// stackID names a stack across edits.
type stackID struct{ root, variant, environments string }

type planned struct {
	snapshot *workspace.Snapshot
	// accepted is the last plan that Heat would not refuse, or nil.
	plan, accepted *plan.Plan
}

// Active reports whether anything has been planned.
func (t *Tracker) Active() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.bases) > 0
}

// baseOf asks Git each time, since a name may come to mean another commit.
func (t *Tracker) baseOf(s *workspace.Snapshot, path, revision string) (*base, error) {
	if !filepath.IsAbs(path) {
		return nil, errors.New("this file is not saved yet")
	}
	commit, err := files.FindCommit(filepath.Dir(path), revision)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	known := t.bases[commit.Top]
	t.mu.Unlock()
	if known != nil && known.commit == commit {
		if old := known.workspace.Snapshot(); slices.Equal(old.Folders, s.Folders) && old.Options().Release == s.Options().Release && old.Options().Variant == s.Options().Variant {
			return known, nil
		}
	}
	b := &base{commit: commit}
	if b.revision, err = commit.Open(); err != nil {
		return nil, err
	}
	b.workspace = workspace.NewFrom(b.revision, s.Folders, s.Options())
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bases == nil {
		t.bases = map[string]*base{}
	}
	t.bases[commit.Top] = b
	return b, nil
}

// Plans gives those of all the stacks that a file is part of.
func (t *Tracker) Plans(ctx context.Context, s *workspace.Snapshot, path, revision string) ([]*plan.Plan, error) {
	b, err := t.baseOf(s, path, revision)
	if err != nil {
		return nil, err
	}
	var plans []*plan.Plan
	for _, after := range plan.Deployments(s, []string{path}) {
		found, err := b.plan(ctx, after)
		if err != nil {
			return nil, err
		}
		plans = append(plans, found.plan)
	}
	if plans == nil {
		return nil, errors.New("this file is part of no stack")
	}
	return plans, nil
}

// edited gives the plans of a few of a file's stacks that differ from the revision. A stack that is new has none.
func (t *Tracker) edited(ctx context.Context, s *workspace.Snapshot, path, revision string) []*planned {
	if s.Kind(path) != files.Template || s.File(path).Outside {
		return nil
	}
	b, err := t.baseOf(s, path, revision)
	if err != nil {
		return nil
	}
	var plans []*planned
	for _, after := range plan.Deployments(s, []string{path}) {
		if len(plans) < maxLensStacks && b.differs(after) {
			if found, err := b.plan(ctx, after); err == nil && found.plan.Presence == plan.Kept {
				plans = append(plans, found)
			}
		}
	}
	return plans
}

// reach lists all that a stack may read.
func reach(d plan.Deployment) []string {
	paths := slices.Concat(slices.Collect(maps.Keys(d.Root.Reach)), d.Stack.Environments)
	if settings := d.For(d.Root.Path).Path; settings != "" {
		paths = append(paths, settings)
	}
	return paths
}

func (b *base) differs(after plan.Deployment) bool {
	old := b.workspace.Snapshot()
	return slices.ContainsFunc(reach(after), func(path string) bool {
		return old.Unscoped(path).Text != after.Unscoped(path).Text && !b.revision.Unversioned(path)
	})
}

func (b *base) plan(ctx context.Context, after plan.Deployment) (*planned, error) {
	id := stackID{after.Stack.Root, after.Stack.Variant, fmt.Sprintf("%q", after.Stack.Environments)}
	stored, _ := b.latest.Load(id)
	last, _ := stored.(*planned)
	if last != nil && last.snapshot == after.Snapshot {
		return last, nil
	}
	result, err := plan.Between(ctx, plan.Counterpart(b.earlier(after), after), after, plan.Options{})
	if err != nil {
		return nil, err
	}
	result.NoteUnversioned(b.revision.Unversioned)
	next := &planned{after.Snapshot, result, result}
	if result.Verdict == plan.Refused {
		if next.accepted = nil; last != nil {
			next.accepted = last.accepted
		}
	}
	b.latest.Store(id, next)
	return next, nil
}

// earlier gives the revision with a stack's root open, so that its settings are found with no
// search of the folders. A file that Git does not keep is in it as it is now.
func (b *base) earlier(after plan.Deployment) *workspace.Snapshot {
	old := b.workspace.Snapshot()
	if root := old.Unscoped(after.Root.Path); root.Unreadable == "" && !old.IsOpen(root.Path) {
		old = b.workspace.SetBuffer(root.Path, root.Text)
	}
	for _, path := range reach(after) {
		if now := after.File(path); b.revision.Unversioned(path) && now.Unreadable == "" && old.File(path).Text != now.Text {
			old = b.workspace.SetBuffer(path, now.Text)
		}
	}
	return old
}
