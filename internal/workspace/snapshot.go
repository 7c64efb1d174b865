package workspace

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/secret"
	"heat-ls/internal/settings"
)

// state is what changes act on.
type state struct {
	view *files.View
	// options is a new pointer after each change to them or to the folders.
	options *Options
	search  *search
	results *results
	// ahead hands what Load has discovered to the next snapshot.
	ahead *discover.Result
}

// search is a listing and the changes that are still to be looked into, so that
// any number of changes costs one look.
type search struct {
	// base is nil until the workspace is loaded.
	base    *files.Listing
	changed []string
	current atomic.Pointer[files.Listing]
}

func (s *search) after(changed []string) *search {
	if s.base == nil {
		return s
	}
	if current := s.current.Load(); current != nil {
		return &search{base: current, changed: changed}
	}
	return &search{base: s.base, changed: slices.Concat(s.changed, changed)}
}

// Snapshot is one state of a workspace: in it a path always gives the same file.
// It is safe for concurrent use, and what it returns must not be changed.
type Snapshot struct {
	*settings.Finder
	state

	// Discovery says how the files hang together, and Secrets what must not be shown.
	Discovery func() *discover.Result
	Secrets   func() *secret.Secrets
	// discovered is this snapshot's discovery once that is made, and until then an earlier one.
	discovered atomic.Pointer[discover.Result]
	outcomes   sync.Map // *discover.Root to []outcome
}

func newSnapshot(st state, earlier *discover.Result) *Snapshot {
	s := &Snapshot{Finder: settings.NewFinder(st.view, st.options.Release), state: st}
	s.discovered.Store(earlier)
	s.Discovery = sync.OnceValue(func() *discover.Result {
		earlier := s.discovered.Load()
		found := discover.Update(earlier, discover.Input{Finder: s.Finder, Listing: s.listing(), Variant: s.options.Variant, Arguments: s.options.Arguments})
		if s.discovered.Store(found); earlier == nil || found.LayoutVersion() != earlier.LayoutVersion() {
			s.results.keepOnly(found)
		}
		return found
	})
	s.Secrets = sync.OnceValue(func() *secret.Secrets { return secret.New(s.Discovery()) })
	return s
}

func (s *Snapshot) listing() *files.Listing {
	if len(s.search.changed) == 0 {
		return s.search.base
	}
	if s.search.current.Load() == nil {
		s.search.current.CompareAndSwap(nil, s.Relist(s.search.base, s.search.changed, s.ExcludedOnDisk))
	}
	return s.search.current.Load()
}

func (s *Snapshot) reporter() *report.Reporter {
	return &report.Reporter{Result: s.Discovery(), Secrets: s.Secrets()}
}

// editorReporter gives paths only where a baseline goes by them.
func (s *Snapshot) editorReporter(path string) *report.Reporter {
	reporter := s.reporter()
	reporter.NoPaths = s.For(path).Baseline.Path == ""
	return reporter
}

// WithTexts returns a throw-away snapshot in which some files, by path, have another
// text, also if it is open by way of a link. It uses the results of s, and adds nothing to them.
func (s *Snapshot) WithTexts(texts map[string]string) *Snapshot {
	byRealPath, all := map[string]string{}, map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		byRealPath[s.RealPath(path)] = texts[path]
	}
	for _, path := range s.Buffers() {
		if text, changed := byRealPath[s.RealPath(path)]; changed {
			all[path] = text
		}
	}
	maps.Copy(all, texts)
	next := s.state
	next.view, next.results = s.view.WithBuffers(all), &results{cache: s.results.cache, parent: s.results}
	return newSnapshot(next, s.discovered.Load())
}

// WithText is WithTexts for one file.
func (s *Snapshot) WithText(path, text string) *Snapshot {
	return s.WithTexts(map[string]string{path: text})
}

// Catalog returns the resource types of the first stack that a file is part of.
func (s *Snapshot) Catalog(path string) *catalog.Catalog {
	if s.For(path).HasOwnReleases() {
		if stacks := s.Discovery().Stacks(path); len(stacks) > 0 {
			return s.CatalogWith(path, stacks[0].Release)
		}
	}
	return s.Finder.Catalog(path)
}

// Options returns the options in force.
func (s *Snapshot) Options() Options { return *s.options }

// Loaded reports whether the folders have been read, so that every caller is known.
func (s *Snapshot) Loaded() bool { return s.search.base != nil || s.options.Isolated }

// Stats counts the work of analysis so far.
func (s *Snapshot) Stats() analysis.Stats { return s.results.cache.Stats() }

// CheckOptions explains the first option that is not valid, and so is ignored.
func (s *Snapshot) CheckOptions() error {
	if s.options.Release != "" {
		if _, err := catalog.Load(s.options.Release); err != nil {
			return err
		}
	}
	if choice := s.options.Variant; choice != "" && s.Loaded() && s.Discovery().ChosenVariant() == "" {
		problem := diag.Diagnostic{Message: diag.Textf("%s has no variant %q", settings.FileName, choice)}
		return errors.New(problem.Offering(choice, s.Discovery().Variants()).Text().String())
	}
	return nil
}

// Affected lists, sorted, the files whose findings may differ from what they were
// in an earlier snapshot. With nil it lists all that may have findings.
func (s *Snapshot) Affected(since *Snapshot) (paths []string) {
	switch {
	case since == nil:
		return s.Discovery().Affected(nil)
	case since.options == s.options:
		paths = s.withPolicyFiles(s.Discovery().Affected(since.Discovery()))
	default:
		paths = slices.Concat(s.Affected(nil), since.Affected(nil))
	}
	return lists.SortedSet(paths)
}
