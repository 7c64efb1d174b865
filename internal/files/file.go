// Package files is where text comes from: a [Source], such as the disk, with
// unsaved buffers over it. Nothing else opens a template.
//
// Paths are absolute and clean, except that a buffer which was never saved may have any name.
package files

import (
	"sync"
	"sync/atomic"

	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// File is one version of a file. It is parsed when first needed, and is safe for
// concurrent use. Set the fields before sharing it.
type File struct {
	Path string
	Text string
	// Unreadable, when set, completes the sentence "the file ...": Missing, IsFolder or another cause.
	Unreadable string
	// Similar is the path of an existing file that a missing one may be a slip for.
	Similar string
	// Generated marks a missing file that a Jinja source beside it will produce.
	Generated bool
	// Outside marks a file outside the workspace, whose text must not be shown.
	Outside bool
	// Dialect overrides the one that the file's version names.
	Dialect *template.Dialect

	// real is the path with links followed. A buffer may have none.
	real string
	// absent says that nothing was found at the path.
	absent bool

	parseOnce, templateOnce, environmentOnce, hashOnce sync.Once
	// base is what parsing may start from: an earlier version's tree, and then this one's.
	base atomic.Pointer[syntax.Document]
	// baseTemplate is the same for reading it as a template.
	baseTemplate atomic.Pointer[template.Template]
	doc          *syntax.Document
	template     *template.Template
	environment  *environment.File
	textHash     uint64
	derived      memo.Shared[any, any]
}

// The usual reasons why a file is unreadable.
const (
	Missing  = "does not exist"
	IsFolder = "is a folder"
)

// Exists reports whether the path leads to anything, readable or not.
func (f *File) Exists() bool { return !f.absent }

// Doc returns the file's tree, read as a template is.
func (f *File) Doc() *syntax.Document {
	f.parseOnce.Do(func() {
		f.doc = syntax.Reparse(f.base.Load(), f.Text)
		f.base.Store(f.doc)
	})
	return f.doc
}

// Lines does without the tree, which a script has no need of.
func (f *File) Lines() *syntax.Lines { return linesOf(f) }

var linesOf = Derive(func(f *File) *syntax.Lines { return syntax.NewLines(f.Text) })

// Edited returns the file's next version, which parses only what differs where it can.
func (f *File) Edited(text string) *File {
	next := &File{Path: f.Path, Text: text}
	next.base.Store(f.base.Load())
	next.baseTemplate.Store(f.baseTemplate.Load())
	return next
}

// Template returns the file read as a template, whatever it holds.
func (f *File) Template() *template.Template {
	f.templateOnce.Do(func() {
		switch earlier := f.baseTemplate.Load(); {
		case f.Dialect != nil:
			f.template = f.Dialect.Read(f.Path, f.Doc())
		case earlier != nil:
			f.template = earlier.Edited(f.Doc())
		default:
			f.template = template.Read(f.Path, f.Doc())
		}
		f.baseTemplate.Store(f.template)
	})
	return f.template
}

// IsDamaged reports whether the file, read as a template, has a mistake in its form.
func (f *File) IsDamaged() bool {
	t := f.Template()
	return len(t.Doc.Errors)+len(t.Doc.Duplicates)+len(t.Problems) > 0
}

// Environment returns the file read as an environment, whatever it holds.
func (f *File) Environment() *environment.File {
	f.environmentOnce.Do(func() {
		doc := f.Doc()
		if doc.JSON || len(doc.Errors) > 0 { // some errors are only a template's
			doc = syntax.ParseYAML(f.Text)
		}
		f.environment = environment.Read(f.Path, doc)
	})
	return f.environment
}

// Fingerprint identifies the file's text, or with parsed its content as a tree,
// which comments and layout do not change.
func (f *File) Fingerprint(parsed bool) uint64 {
	state := value.Mix(value.HashText(f.Unreadable), value.HashText(f.Similar), value.Bit(f.Generated), value.Bit(f.Outside))
	if !parsed {
		f.hashOnce.Do(func() { f.textHash = value.HashText(f.Text) })
		return value.Mix(state, f.textHash)
	}
	doc := f.Doc()
	hash := value.Mix(state, value.Bit(f.IsJinja()), value.Bit(len(doc.Errors) > 0))
	if doc.Root != nil {
		hash = value.Mix(hash, doc.Root.Hash)
	}
	return hash
}

// Derive returns a function that computes something once for each version of a file.
func Derive[T any](compute func(*File) T) func(*File) T {
	key := new(byte)
	return func(f *File) T { return derive(f, key, compute) }
}

func derive[T any](f *File, key any, compute func(*File) T) T {
	once := f.derived.Get(key, func() any { return sync.OnceValue(func() T { return compute(f) }) })
	return once.(func() T)()
}

func (f *File) equal(other *File) bool {
	return f.real == other.real && f.absent == other.absent && f.Text == other.Text && f.Unreadable == other.Unreadable &&
		f.Similar == other.Similar && f.Generated == other.Generated
}
