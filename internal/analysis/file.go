package analysis

import (
	"sync"
	"sync/atomic"

	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// Files is how analysis sees files: it does no I/O itself. Within one call of
// Analyze a path must always give the same File.
type Files interface {
	// File never returns nil; one that cannot be read says why.
	File(path string) *File
	// Locate turns a reference written in the file from into a path. Base is the
	// registry's base_url, if any. It fails for a URL that maps to no folder.
	Locate(from, base, reference string) (path string, ok bool)
}

// File is one version of a file. It is parsed when first needed, and is safe for
// concurrent use. Set the fields before sharing it.
type File struct {
	Path string
	Text string
	// Unreadable, when set, completes the sentence "the file ...": "does not exist", "is a folder".
	Unreadable string
	// Similar is the path of an existing file that a missing one may be a slip for.
	Similar string
	// Generated marks a missing file that a Jinja source beside it will produce.
	Generated bool
	// Private marks a file outside the workspace, whose text must not be shown.
	Private bool
	// Dialect overrides the one that the file's version names.
	Dialect *template.Dialect

	parseOnce, templateOnce, environmentOnce, hashOnce, sniffOnce, sizeOnce sync.Once

	// base is what parsing may start from: an earlier version's tree, and then this one's.
	base        atomic.Pointer[syntax.Document]
	doc         *syntax.Document
	template    *template.Template
	environment *environment.File
	textHash    uint64
	sniffed     bool
	jsonSize    int
}

// Doc returns the file's tree, read as a template is.
func (f *File) Doc() *syntax.Document {
	f.parseOnce.Do(func() {
		if f.doc = syntax.Reparse(f.base.Load(), f.Text); f.doc.Reusable() {
			f.base.Store(f.doc)
		}
	})
	return f.doc
}

// Edited returns the file's next version, which parses only what differs where it can.
func (f *File) Edited(text string) *File {
	next := &File{Path: f.Path, Text: text}
	next.base.Store(f.base.Load())
	return next
}

// Template returns the file read as a template, whatever it holds.
func (f *File) Template() *template.Template {
	f.templateOnce.Do(func() {
		if f.Dialect != nil {
			f.template = f.Dialect.Read(f.Path, f.Doc())
		} else {
			f.template = template.Read(f.Path, f.Doc())
		}
	})
	return f.template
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

// stateHash covers what is known of the file apart from its content.
func (f *File) stateHash() uint64 {
	return value.Mix(value.HashText(f.Unreadable), value.HashText(f.Similar), bit(f.Generated), bit(f.Private))
}

// fingerprint identifies the file's text, or with parsed its content as a tree,
// which comments and layout do not change.
func (f *File) fingerprint(parsed bool) uint64 {
	if !parsed {
		f.hashOnce.Do(func() { f.textHash = value.HashText(f.Text) })
		return value.Mix(f.stateHash(), f.textHash)
	}
	doc := f.Doc()
	hash := value.Mix(f.stateHash(), bit(doc.Jinja), bit(len(doc.Errors) > 0))
	if doc.Root != nil {
		hash = value.Mix(hash, doc.Root.Hash)
	}
	return hash
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
