package workspace

import (
	"slices"
	"sync"
	"sync/atomic"

	"heat-ls/internal/analysis"
	"heat-ls/internal/syntax"
)

// state is what changes act on. Its maps and slices are never written to.
type state struct {
	folders   []string
	options   Options
	buffers   map[string]*source
	disk      *disk
	inventory *inventory
	engine    *engine
}

// Snapshot is one state of a workspace: in it a path always gives the same file.
// It is safe for concurrent use, and what it returns must not be changed.
type Snapshot struct {
	state

	named  func() map[string]bool
	inside func() pathSet
	mapped func() pathSet
	known  func() []string
	plan   func() *plan
	// reader is a twin that only reads files. Results keep their files, and through
	// this snapshot they would keep all older results too.
	reader func() *Snapshot
	// saved is a twin without buffers.
	saved func() *Snapshot
	// lastPlan is this snapshot's plan once that is made, and until then an
	// earlier snapshot's, which may still hold.
	lastPlan atomic.Pointer[checkedPlan]

	settingsByFolder sync.Map // string to *settings.File
	verdicts         sync.Map // *group to *verdict
}

func newSnapshot(st state, earlier *checkedPlan) *Snapshot {
	s := &Snapshot{state: st}
	s.lastPlan.Store(earlier)
	s.named = sync.OnceValue(func() map[string]bool { return setOf(s.options.Named) })
	s.inside = sync.OnceValue(s.findInside)
	s.mapped = sync.OnceValue(s.findMapped)
	s.known = sync.OnceValue(s.findKnown)
	s.plan = sync.OnceValue(s.makePlan)
	s.reader = sync.OnceValue(func() *Snapshot { return newSnapshot(st, nil) })
	s.saved = sync.OnceValue(func() *Snapshot {
		bare := st
		bare.buffers = nil
		return newSnapshot(bare, nil)
	})
	return s
}

// WithText returns a throw-away snapshot in which a file has another text. It
// uses the results of s, and adds nothing to them.
func (s *Snapshot) WithText(path, text string) *Snapshot {
	next := s.state
	next.engine = s.engine.fork()
	next.setBuffer(path, text)
	return newSnapshot(next, s.lastPlan.Load())
}

// Folders returns the workspace's folders.
func (s *Snapshot) Folders() []string { return s.folders }

// Options returns the options in force.
func (s *Snapshot) Options() Options { return s.options }

// Loaded reports whether the folders have been read, so that every caller is known.
func (s *Snapshot) Loaded() bool { return s.inventory.base != nil || s.options.Isolated }

// Stats counts the work of analysis since the options or the settings last changed.
func (s *Snapshot) Stats() analysis.Stats { return s.engine.cache.Stats() }

// File returns a buffer, or else the file on disk. It never returns nil, and
// parses nothing: File(path).Text is cheap.
func (s *Snapshot) File(path string) *analysis.File { return s.source(path).File }

func (s *Snapshot) source(path string) *source {
	if src := s.buffers[path]; src != nil {
		return src
	}
	src := s.disk.read(path)
	if src.Unreadable == "" && !s.inside().holds(src.real) {
		return src.asPrivate()
	}
	return src
}

// Doc returns a file's tree, read as what the file is: environments and settings
// are always YAML.
func (s *Snapshot) Doc(path string) *syntax.Document {
	switch s.Kind(path) {
	case Environment:
		return s.File(path).Environment().Doc
	case Settings:
		return s.settingsSource(path).settings().Doc
	default:
		return s.File(path).Doc()
	}
}

// findKnown lists the files that may be Heat's, without parsing any.
func (s *Snapshot) findKnown() []string {
	paths := slices.Clone(s.inventory.resolve(s).files)
	for path := range s.buffers {
		paths = append(paths, path)
	}
	for _, path := range s.options.Named {
		if s.disk.read(path).Unreadable == "" {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), s.Excluded)
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
