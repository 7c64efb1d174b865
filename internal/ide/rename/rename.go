// Package rename changes a name, or the place of a file, through all the stacks
// that have it.
//
// A rename is made on a copy of the snapshot first. It is refused unless each file
// then reads as before but for the name, each name means what it meant, and no
// stack has a new error or warning.
package rename

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// Result is the edits, and what the user should know before they are made.
type Result struct {
	Edits edit.Set
	// Notes are whole sentences.
	Notes []string
}

var nouns = map[meaning.Kind]string{
	meaning.Parameter: "parameter", meaning.Resource: "resource", meaning.Condition: "condition",
	meaning.Output: "output", meaning.Mapping: "mapping", meaning.Type: "type",
}

// attempt is what the renames of symbols and of placeholders share.
type attempt struct {
	ctx   context.Context
	index *navigate.Index
	// cursor is the user's file, and span the name in it.
	cursor   string
	span     syntax.Span
	from, to string
	// finish makes the rename, once to is set.
	finish func() (Result, error)
}

// Prepare returns the name at a cursor and its text, or why it cannot be renamed.
func Prepare(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) (string, syntax.Span, error) {
	a, err := start(ctx, snapshot, path, offset)
	return a.from, a.span, err
}

// Symbol gives the name at a cursor a new one. An error says why it is refused.
func Symbol(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int, name string) (Result, error) {
	a, err := start(ctx, snapshot, path, offset)
	switch a.to = strings.TrimSpace(name); {
	case err != nil || a.to == a.from:
		return Result{}, err
	case a.to == "":
		return Result{}, errors.New("the new name is empty")
	case strings.ContainsFunc(a.to, unicode.IsControl):
		return Result{}, errors.New("a name cannot hold a line break or another control character")
	}
	return a.finish()
}

// start makes the checks that hold for any new name. A declared name goes before a placeholder that is there too.
func start(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) (*attempt, error) {
	x := navigate.NewIndex(ctx, snapshot)
	a := &attempt{ctx: ctx, index: x, cursor: path}
	at, isName := x.At(path, offset)
	if !isName {
		if mentions := x.Placeholders.At(path, offset); len(mentions) > 0 {
			return a, a.startPlaceholder(mentions)
		}
	}
	switch _, isLink := x.LinkAt(path, offset); {
	case isLink:
		return a, errors.New("rename or move the file itself, and what refers to it will follow")
	case !isName:
		return a, errors.New("only a parameter, resource, condition, output, mapping, placeholder or registry name that the workspace declares can be renamed")
	case at.IsPattern:
		return a, fmt.Errorf("%q is a pattern, not a name", at.Name)
	}
	r := &renaming{a, x.FamilyOf(at.Symbols), at.Symbols[0].Kind}
	a.from, a.span, a.finish = at.Name, at.Location().Span, r.rename
	return a, firstRefusal(r.checkOldName, r.checkUnreadText, r.checkComputedNames, ctx.Err)
}

func firstRefusal(checks ...func() error) error {
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// renaming is one family of symbols on its way to a new name.
type renaming struct {
	*attempt
	navigate.Family
	kind meaning.Kind
}

func (r *renaming) rename() (Result, error) {
	if err := r.checkNewName(); err != nil {
		return Result{}, err
	}
	texts := rewriter{}
	for _, o := range r.Occurrences {
		if !o.IsPattern {
			texts.replace(o.Word, syntax.Span{Start: o.Offset, End: o.Offset + len(o.Name)}, r.to)
		}
	}
	d := texts.apply(r.index, r.cursor)
	if err := d.refusal(); err != nil {
		return Result{}, err
	}
	if err := r.checkMeanings(d.after); err != nil {
		return Result{}, err
	}
	if err := r.checkFindings(d.after, slices.Collect(maps.Keys(texts))); err != nil {
		return Result{}, err
	}
	return Result{d.edits, r.notes(d.after)}, nil
}

func (r *renaming) notes(after *workspace.Snapshot) []string {
	var notes []string
	if r.kind == meaning.Resource {
		notes = append(notes, fmt.Sprintf("Heat knows a resource by its name: the next stack update will delete %q and create %q.", r.from, r.to)+r.cost(after))
	}
	if r.kind != meaning.Type && len(r.Symbols) > 1 {
		const maxNamed = 4
		files := lists.Map(r.Symbols, func(s navigate.Symbol) string { return r.index.Snapshot.ShortPath(s.File) })
		notes = append(notes, fmt.Sprintf("The %s %q is renamed in each template that shares it: %s.", nouns[r.kind], r.from, wording.ShortList(files, maxNamed, "and")))
	}
	if i := slices.IndexFunc(r.Symbols, r.hasUnseenCallers); i >= 0 {
		path := r.Symbols[i].File
		notes = append(notes, fmt.Sprintf("No template is known to use %s as %s, so its callers are not changed.", r.index.Snapshot.ShortPath(path), r.index.Snapshot.Discovery().NamesOf(path)[0]))
	}
	return notes
}

// hasUnseenCallers reports whether a symbol is part of an interface that a registry
// offers to templates which are generated, or lie elsewhere.
func (r *renaming) hasUnseenCallers(symbol navigate.Symbol) bool {
	isUsedElsewhere := func(o navigate.Occurrence) bool {
		f := o.Word.Site.File
		return f.Template != nil && f.Path != symbol.File && slices.Contains(o.Symbols, symbol)
	}
	return (r.kind == meaning.Parameter || r.kind == meaning.Output) && len(r.index.Snapshot.Discovery().NamesOf(symbol.File)) > 0 &&
		len(r.index.Callers(symbol.File)) == 0 && !slices.ContainsFunc(r.Occurrences, isUsedElsewhere)
}

// neighbours lists the templates that declare the symbols, and those that nest them.
func (r *renaming) neighbours() []string {
	var paths []string
	for _, symbol := range r.Symbols {
		paths = append(paths, symbol.File)
		if r.kind != meaning.Condition && r.kind != meaning.Mapping {
			for _, n := range r.index.Callers(symbol.File) {
				paths = append(paths, n.Caller)
			}
		}
	}
	for _, o := range r.Occurrences {
		paths = append(paths, o.Word.Site.File.Path)
	}
	return lists.SortedSet(paths)
}

// where names a line for a message.
func where(snapshot *workspace.Snapshot, path string, offset int) string {
	return fmt.Sprintf("%s:%d", snapshot.ShortPath(path), snapshot.Discovery().Doc(path).Lines().Number(offset)+1)
}

func wherePlace(snapshot *workspace.Snapshot, place syntax.Place) string {
	return where(snapshot, place.File, snapshot.Doc(place.File).Range(place).Start)
}
