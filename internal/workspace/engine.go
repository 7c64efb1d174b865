package workspace

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/template/environment"
)

// engine keeps the latest result of each stack, for all snapshots with the same
// options and settings.
type engine struct {
	cache *analysis.Cache
	// parent is set for a throw-away snapshot.
	parent *engine
	slots  sync.Map // slotKey to *slot
}

type slotKey struct {
	// file is a root, or an environment that is checked by itself.
	file, stack string
	// doubted identifies the parameters that are taken as unknown, if any are.
	doubted uint64
}

type slot struct {
	// turn is held while the outcome is computed, so that it is computed once.
	turn   chan struct{}
	latest atomic.Pointer[outcome]
}

// outcome is a result, and the versions of the files that it holds for.
type outcome struct {
	result  *analysis.Result
	read    []*analysis.File
	catalog *catalog.Catalog
}

func newEngine() *engine { return &engine{cache: analysis.NewCache()} }

func (e *engine) fork() *engine { return &engine{cache: e.cache, parent: e} }

// latest returns the last outcome under a key, however old, or nil.
func (e *engine) latest(key slotKey) *outcome {
	for ; e != nil; e = e.parent {
		if found, ok := e.slots.Load(key); ok {
			if latest := found.(*slot).latest.Load(); latest != nil {
				return latest
			}
		}
	}
	return nil
}

// keepOnly drops the results of stacks that a new plan lacks, and those that rest on
// the names of parameters.
func (e *engine) keepOnly(p *plan) {
	planned := map[string]bool{}
	for _, g := range p.groups {
		for _, stack := range g.stacks {
			planned[stack.key()] = true
		}
	}
	for key := range e.slots.Range {
		k := key.(slotKey)
		alone := Stack{Root: k.file, Guessed: true}
		if k.doubted != 0 || !planned[k.stack] && (p.basis.kinds[k.file] == Foreign || k.stack != "" && k.stack != alone.key()) {
			e.slots.Delete(key)
		}
	}
}

func (s *Snapshot) holds(o *outcome, cat *catalog.Catalog) bool {
	return o != nil && o.catalog == cat && !slices.ContainsFunc(o.read, func(file *analysis.File) bool { return s.File(file.Path) != file })
}

// cached returns the result under a key if it still holds, and otherwise computes
// it. The result depends on its own Files and on those that compute adds.
func (s *Snapshot) cached(ctx context.Context, key slotKey, compute func(*catalog.Catalog) (*analysis.Result, []string, error)) (*analysis.Result, error) {
	cat := s.Catalog(key.file)
	if o := s.engine.latest(key); s.holds(o, cat) {
		return o.result, nil
	}
	found, _ := s.engine.slots.LoadOrStore(key, &slot{turn: make(chan struct{}, 1)})
	sl := found.(*slot)
	select {
	case sl.turn <- struct{}{}:
		defer func() { <-sl.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if o := sl.latest.Load(); s.holds(o, cat) {
		return o.result, nil
	}
	result, more, err := compute(cat)
	if err != nil {
		return nil, err
	}
	o := &outcome{result: result, catalog: cat}
	for _, path := range slices.Concat(result.Files, more) {
		o.read = append(o.read, s.File(path))
	}
	sl.latest.Store(o)
	return result, nil
}

// Analyze returns the result of one of the snapshot's stacks, as analysis gives
// it. It is computed again only after a change to a file that the stack read.
func (s *Snapshot) Analyze(ctx context.Context, stack *Stack) (*analysis.Result, error) {
	return s.analyze(ctx, stack, nil)
}

// analyze takes the doubted parameters as unknown.
func (s *Snapshot) analyze(ctx context.Context, stack *Stack, doubted []string) (*analysis.Result, error) {
	key := slotKey{file: stack.Root, stack: stack.key()}
	if len(doubted) > 0 {
		key.doubted = hashTexts(0, doubted...)
	}
	return s.cached(ctx, key, func(cat *catalog.Catalog) (*analysis.Result, []string, error) {
		input := analysis.Stack{
			Root:         stack.Root,
			Environments: stack.Environments,
			Arguments:    stack.arguments,
			Catalog:      cat,
			Chosen:       !stack.Guessed,
			Deferred:     slices.Concat(s.deferred(stack), doubted),
		}
		for _, l := range stack.loans {
			entries := s.File(l.environment).Environment().Entries
			if i := slices.IndexFunc(entries, func(e environment.Entry) bool { return e.Type == l.name && len(e.Resources) == 0 }); i >= 0 {
				input.Borrowed = append(input.Borrowed, &entries[i])
			}
		}
		result, err := s.engine.cache.Analyze(ctx, s.reader(), input)
		return result, stack.Lenders(), err
	})
}

// deferred lists the parameters that arrive at deployment, but for those that the
// stack is given here and now.
func (s *Snapshot) deferred(stack *Stack) []string {
	return slices.DeleteFunc(slices.Concat(s.settingsFor(stack.Root).Deferred, stack.deferred), stack.hasArgument)
}

func (st *Stack) hasArgument(name string) bool {
	return slices.ContainsFunc(st.arguments, func(a analysis.Argument) bool { return a.Name == name })
}

func (s *Snapshot) checkEnvironment(ctx context.Context, path string) ([]diag.Diagnostic, error) {
	result, err := s.cached(ctx, slotKey{file: path}, func(cat *catalog.Catalog) (*analysis.Result, []string, error) {
		diagnostics, read := analysis.CheckEnvironment(s, path, cat)
		return &analysis.Result{Diagnostics: diagnostics, Files: read}, []string{path}, nil
	})
	if err != nil {
		return nil, err
	}
	return result.Diagnostics, nil
}
