package workspace

import (
	"context"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// results keeps the latest result of each stack and file, for all snapshots of a workspace.
type results struct {
	cache *analysis.Cache
	// parent is set for a throw-away snapshot.
	parent *results
	slots  sync.Map // slotKey to *slot
}

type slotKey struct {
	file string
	// stack is a stack's key, or else one of the constants below.
	stack string
	// doubted identifies the parameters that are taken as unknown, if any are.
	doubted uint64
	// rules is set for what the rules find in the stack.
	rules bool
}

func keyOf(stack *discover.Stack, doubted []string) slotKey {
	key := slotKey{file: stack.Root, stack: stack.Key()}
	if len(doubted) > 0 {
		key.doubted = value.HashTexts(0, doubted...)
	}
	return key
}

const (
	ownChecks = "own"
	lints     = "lints"
	// These are for the outcomes of a root, and of a template that stands alone.
	asRoot = "root"
	alone  = "alone"
)

type slot struct {
	// turn is held while the result is computed, so that it is computed once.
	turn   *semaphore.Weighted
	latest atomic.Pointer[kept]
}

// kept is a result, and all that it holds for.
type kept struct {
	result  any
	read    []*files.File
	catalog *catalog.Catalog
	// version covers what else went into it.
	version uint64
}

// latest returns the last result under a key, however old, or nil.
func (r *results) latest(key slotKey) *kept {
	for ; r != nil; r = r.parent {
		if found, ok := r.slots.Load(key); ok {
			if latest := found.(*slot).latest.Load(); latest != nil {
				return latest
			}
		}
	}
	return nil
}

// keepOnly drops the results of the stacks and files that are gone.
func (r *results) keepOnly(found *discover.Result) {
	for key := range r.slots.Range {
		k := key.(slotKey)
		has := func(stack *discover.Stack) bool { return stack.Key() == k.stack }
		root := found.RootAt(k.file)
		switch {
		case k.stack == ownChecks || k.stack == lints || k.stack == alone || k.stack == asRoot && root != nil:
			if found.MayHaveFindings(k.file) {
				continue
			}
		case k.doubted != 0: // it rests on the names of parameters
		case root != nil && (slices.ContainsFunc(root.Stacks, has) || slices.ContainsFunc(root.Unlisted, has)):
			continue
		case found.MayHaveFindings(k.file) && has(found.Alone(k.file).Stacks[0]):
			continue
		}
		r.slots.Delete(key)
	}
}

// cached returns the result under a key if it still holds, and otherwise computes it.
// The result depends on the files that compute has read, on the catalog and on the version.
func cached[T any](ctx context.Context, s *Snapshot, key slotKey, cat *catalog.Catalog, version uint64, compute func() (result T, read []string, err error)) (result T, err error) {
	version = value.Mix(version, s.Discovery().Mappings())
	holds := func(k *kept) bool {
		return k != nil && k.catalog == cat && k.version == version && !slices.ContainsFunc(k.read, func(file *files.File) bool { return s.File(file.Path) != file })
	}
	if k := s.results.latest(key); holds(k) {
		return k.result.(T), nil
	}
	found, _ := s.results.slots.LoadOrStore(key, &slot{turn: semaphore.NewWeighted(1)})
	sl := found.(*slot)
	if err := sl.turn.Acquire(ctx, 1); err != nil {
		return result, err
	}
	defer sl.turn.Release(1)
	if k := sl.latest.Load(); holds(k) {
		return k.result.(T), nil
	}
	computed, read, err := compute()
	if err != nil {
		return result, err
	}
	sl.latest.Store(&kept{result: computed, catalog: cat, version: version, read: lists.Map(read, s.File)})
	return computed, nil
}

// Analyze returns the result of one of the snapshot's stacks, as analysis gives
// it. It is computed again only after a change to a file that the stack read.
func (s *Snapshot) Analyze(ctx context.Context, stack *discover.Stack) (*analysis.Result, error) {
	return s.analyze(ctx, stack, nil)
}

// Models yields the model of each stack whose root can be read. It stops when ctx ends.
func (s *Snapshot) Models(ctx context.Context, stacks []*discover.Stack) iter.Seq2[*discover.Stack, *stack.Stack] {
	return func(yield func(*discover.Stack, *stack.Stack) bool) {
		for _, one := range stacks {
			if result, err := s.Analyze(ctx, one); err != nil || result.Root != nil && !yield(one, result.Stack()) {
				return
			}
		}
	}
}

// analyze takes the doubted parameters as unknown.
func (s *Snapshot) analyze(ctx context.Context, stack *discover.Stack, doubted []string) (*analysis.Result, error) {
	chosen, cat := s.Discovery().IsComplete(stack), s.CatalogWith(stack.Root, stack.Release)
	return cached(ctx, s, keyOf(stack, doubted), cat, value.Bit(chosen), func() (*analysis.Result, []string, error) {
		result, err := s.results.cache.Analyze(ctx, s.Finder, analysis.Stack{
			Root: stack.Root, Variant: stack.Variant, Environments: stack.Environments, Arguments: stack.Arguments, Borrowed: stack.Borrowed, Survivals: stack.Survivals,
			Catalog: cat, Chosen: chosen, Described: stack.Variant != "" && !stack.Guessed, Deferred: slices.Concat(stack.Deferred, doubted), Mappings: s.Discovery().Mappings(),
		})
		if err != nil {
			return nil, nil, err
		}
		return result, result.Files, nil
	})
}

// checkEnvironment finds what is wrong with an environment in any stack.
func (s *Snapshot) checkEnvironment(ctx context.Context, path string) ([]diag.Diagnostic, error) {
	cat := s.Catalog(path)
	return cached(ctx, s, slotKey{file: path, stack: ownChecks}, cat, 0, func() ([]diag.Diagnostic, []string, error) {
		found, read := analysis.CheckEnvironment(s.Finder, path, cat)
		found = slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return d.Place.File != path })
		return append(found, lint.RunEnvironment(s.File(path).Environment())...), read, nil
	})
}

// lintTemplate runs the lints, with the values of one use, which may be nil.
func (s *Snapshot) lintTemplate(ctx context.Context, path string, use *analysis.Use) ([]diag.Diagnostic, error) {
	cat := s.Catalog(path)
	return cached(ctx, s, slotKey{file: path, stack: lints}, cat, use.Version(), func() ([]diag.Diagnostic, []string, error) {
		return lint.Run(s.File(path).Template(), cat, use), []string{path}, nil
	})
}
