package meaning

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/files"
	"heat-ls/internal/memo"
	"heat-ls/internal/settings"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/userdata/cloudconfig"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// File is one file as one request sees it. It analyses nothing until a question
// needs that, and is not safe for concurrent use.
type File struct {
	Snapshot *workspace.Snapshot
	Path     string
	// Kind is never Jinja: such a source counts as what it will be rendered to.
	Kind files.Kind
	Doc  *syntax.Document
	// Template is nil for any other kind of file.
	Template *template.Template
	// Use gives the template's first use, or nil, and Uses all of them.
	Use  func() *analysis.Use
	Uses func() []*analysis.Use

	// open gives another file, for the same request.
	open      func(path string) *File
	targets   memo.Map[[2]string, stack.Target]
	templates memo.Map[bool, []*template.Template]
	// isCloudConfig marks what CloudConfigAt returns.
	isCloudConfig bool
}

// Open returns a file of a snapshot, for the request that ctx belongs to.
func Open(ctx context.Context, snapshot *workspace.Snapshot, path string) *File {
	f := &File{
		Snapshot: snapshot, Path: path, Kind: snapshot.Kind(path),
		Use:  sync.OnceValue(func() *analysis.Use { return snapshot.Use(ctx, path) }),
		Uses: sync.OnceValue(func() []*analysis.Use { return snapshot.Uses(ctx, path) }),
		open: func(other string) *File { return Open(ctx, snapshot, other) },
	}
	if f.Kind == files.Foreign {
		f.Doc = snapshot.Discovery().Doc(path) // a script is plain text
	} else {
		f.Doc = snapshot.Doc(path)
	}
	if f.Kind == files.Jinja {
		f.Kind = detect(f.Doc)
	}
	if f.Kind == files.Template {
		f.Template = snapshot.File(path).Template()
	}
	return f
}

// Repaired returns the file with the tree that syntax.Cursor made of it. Values
// and types still come from the uses of the text as it is.
func (f *File) Repaired(doc *syntax.Document) *File {
	if doc == f.Doc {
		return f
	}
	repaired := *f
	repaired.Doc = doc
	if f.Kind == files.Foreign && !f.isCloudConfig {
		repaired.Kind = detect(doc)
	}
	if f.Template != nil {
		repaired.Template = f.Template.Edited(doc)
	} else if repaired.Kind == files.Template {
		repaired.Template = template.Read(f.Path, doc)
	}
	return &repaired
}

func detect(doc *syntax.Document) files.Kind {
	switch {
	case template.Detect(doc):
		return files.Template
	case environment.Detect(doc):
		return files.Environment
	}
	return files.Foreign
}

// Catalog returns the resource types that the file is checked against.
func (f *File) Catalog() *catalog.Catalog { return f.Snapshot.Catalog(f.Path) }

// NameOf names a file for the reader of f: from its workspace folder, or else from f's own.
func (f *File) NameOf(path string) string {
	if slices.Contains(f.Snapshot.Folders, f.Snapshot.FolderOf(path)) {
		return f.Snapshot.ShortPath(path)
	}
	return wording.PathFrom(filepath.Dir(f.Path), path)
}

// Root returns the site of the whole document.
func (f *File) Root() *Site {
	root := &Site{File: f, Node: f.Doc.Root}
	switch f.Kind {
	case files.Template:
		root.expectFields(f.Template.Dialect.TopKeys, templateSection)
	case files.Environment:
		root.expectFields(environment.Sections, environmentSection)
	case files.Settings:
		root.expectFields(settings.TopKeys, settingsField)
	}
	if f.isCloudConfig {
		root.expectCloudConfig(cloudconfig.KeysAt(nil))
	}
	return root
}

// At returns the site at a path, which need not exist.
func (f *File) At(path *syntax.Path) *Site {
	site := f.Root()
	for _, step := range path.Steps() {
		site = site.Child(step)
	}
	return site
}

// WordAt returns the key or scalar that a cursor at offset touches.
func (f *File) WordAt(offset int) (Word, bool) {
	path, onKey := f.Doc.At(offset)
	site := f.At(path)
	word := site.Value()
	if onKey {
		word = site.Key()
	}
	return word, isWord(word.Node) && word.Node.Span.Touches(offset)
}

// TypedWordAt also finds a word whose brackets or quotes are not closed yet, in a repaired file.
func (f *File) TypedWordAt(offset int) (Word, bool) {
	word, ok := f.WordAt(offset)
	if ok || len(f.Doc.Errors) == 0 {
		return word, ok
	}
	cursor := f.Doc.Cursor(offset)
	if cursor.Doc == nil {
		return word, false
	}
	word, ok = f.Repaired(cursor.Doc).WordAt(offset)
	return word, ok && word.Span() == cursor.Word && word.Name == f.Doc.Source(cursor.Word)
}

// Unquoted returns the text of a key or a scalar, without its quotes.
func (f *File) Unquoted(node *syntax.Node) syntax.Span {
	quoted := node.Style == syntax.SingleQuoted || node.Style == syntax.DoubleQuoted
	if text := f.Doc.Source(node.Span); quoted && len(text) >= 2 && text[0] == text[len(text)-1] {
		return syntax.Span{Start: node.Span.Start + 1, End: node.Span.End - 1}
	}
	return node.Span
}

// Line returns the line of a place in the file, counted from 1.
func (f *File) Line(place syntax.Place) int {
	return f.Doc.Lines().Number(f.Doc.Range(place).Start) + 1
}

// Sites yields every value where it is written, parents first. It does not enter
// an alias or what a merge key brings in.
func (f *File) Sites() iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		if f.Doc.Root != nil {
			f.Root().walk(yield)
		}
	}
}

// Words yields the keys and scalars of Sites.
func (f *File) Words() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for site := range f.Sites() {
			if isWord(site.keyNode) && !yield(site.Key()) || isWord(site.Node) && !yield(site.Value()) {
				return
			}
		}
	}
}

// Candidate is a key or a scalar whose meaning has not been asked for yet, since
// that may take the analysis of a stack.
type Candidate struct {
	Node  *syntax.Node
	Text  string
	OnKey bool
	Steps []syntax.Step
}

// Find lists the wanted words, once for each path that leads to them: it enters aliases and merges.
func (f *File) Find(wanted func(Candidate) bool) (words []Word) {
	syntax.Walk(f.Doc.Root, syntax.Place{}, func(v *syntax.Visit) bool {
		if v.KeyNode != nil && wanted(Candidate{v.KeyNode, v.Key(), true, v.Steps}) {
			words = append(words, f.At(v.Place().Path).Key())
		}
		if n := v.Node; n.Kind != syntax.Null && n.Kind < syntax.List && wanted(Candidate{n, n.Text, false, v.Steps}) {
			words = append(words, f.At(v.Place().Path).Value())
		}
		return true
	})
	return words
}

func isWord(n *syntax.Node) bool {
	return n != nil && n.Kind != syntax.Map && n.Kind != syntax.List && n.Kind != syntax.Broken && n.Span.End > n.Span.Start
}
