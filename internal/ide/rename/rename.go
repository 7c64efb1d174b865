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

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/syntax"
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

// renaming is one family of symbols on its way to a new name.
type renaming struct {
	ctx   context.Context
	index *navigate.Index
	navigate.Family
	at       navigate.Occurrence
	kind     meaning.Kind
	from, to string
}

// Prepare returns the name at a cursor and its text, or why it cannot be renamed.
func Prepare(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) (string, syntax.Span, error) {
	x := navigate.NewIndex(ctx, snapshot)
	if at := placeholderAt(x, path, offset); len(at) > 0 {
		if _, err := startPlaceholder(ctx, x, at); err != nil {
			return "", syntax.Span{}, err
		}
		return at[0].Key.Name, x.Placeholders.Span(at[0]), nil
	}
	r, err := start(ctx, x, path, offset)
	if err != nil {
		return "", syntax.Span{}, err
	}
	return r.from, r.at.Location().Span, nil
}

// Symbol gives the name at a cursor a new one. An error says why it is refused.
func Symbol(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int, name string) (Result, error) {
	x := navigate.NewIndex(ctx, snapshot)
	if at := placeholderAt(x, path, offset); len(at) > 0 {
		r, err := startPlaceholder(ctx, x, at)
		if err != nil {
			return Result{}, err
		}
		return r.rename(path, name)
	}
	r, err := start(ctx, x, path, offset)
	if err != nil {
		return Result{}, err
	}
	if r.to = strings.TrimSpace(name); r.to == r.from {
		return Result{}, nil
	}
	if err := r.checkNewName(); err != nil {
		return Result{}, err
	}
	texts := rewriter{}
	for _, o := range r.Occurrences {
		if !o.IsPattern {
			texts.replace(o.Word, syntax.Span{Start: o.Offset, End: o.Offset + len(o.Name)}, r.to)
		}
	}
	d := texts.apply(r.index, path)
	if len(d.refusals) > 0 {
		return Result{}, d.refusals[slices.Min(slices.Collect(maps.Keys(d.refusals)))]
	}
	if err := r.checkMeanings(d.after); err != nil {
		return Result{}, err
	}
	if err := checkFindings(ctx, snapshot, d.after, slices.Collect(maps.Keys(texts))); err != nil {
		return Result{}, err
	}
	return Result{d.edits, r.notes(d.after)}, nil
}

// start makes the checks that hold for any new name.
func start(ctx context.Context, x *navigate.Index, path string, offset int) (*renaming, error) {
	at, ok := x.At(path, offset)
	if _, isLink := x.LinkAt(path, offset); isLink {
		return nil, errors.New("rename or move the file itself, and what refers to it will follow")
	}
	switch {
	case !ok:
		return nil, errors.New("only a parameter, resource, condition, output, mapping, placeholder or registry name that the workspace declares can be renamed")
	case at.IsPattern:
		return nil, fmt.Errorf("%q is a pattern, not a name", at.Name)
	}
	r := &renaming{ctx: ctx, index: x, Family: x.FamilyOf(at.Symbols), at: at, kind: at.Symbols[0].Kind, from: at.Name}
	for _, check := range []func() error{r.checkOldName, r.checkUnreadText, r.checkComputedNames, ctx.Err} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *renaming) notes(after *workspace.Snapshot) []string {
	var notes []string
	if r.kind == meaning.Resource {
		notes = append(notes, fmt.Sprintf("Heat knows a resource by its name: the next stack update will delete %q and create %q.", r.from, r.to)+r.cost(after))
	}
	if r.kind != meaning.Type && len(r.Symbols) > 1 {
		const maxNamed = 4
		var files []string
		for _, symbol := range r.Symbols[:min(len(r.Symbols), maxNamed)] {
			files = append(files, r.index.Snapshot.ShortPath(symbol.File))
		}
		list := strings.Join(files, ", ")
		if more := len(r.Symbols) - len(files); more > 0 {
			list += fmt.Sprintf(" and %d more", more)
		}
		notes = append(notes, fmt.Sprintf("The %s %q is renamed in each template that shares it: %s.", nouns[r.kind], r.from, list))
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
	slices.Sort(paths)
	return slices.Compact(paths)
}

// where names a line for a message.
func where(snapshot *workspace.Snapshot, path string, offset int) string {
	return fmt.Sprintf("%s:%d", snapshot.ShortPath(path), snapshot.Discovery().Doc(path).Lines().Number(offset)+1)
}

func wherePlace(snapshot *workspace.Snapshot, place syntax.Place) string {
	return where(snapshot, place.File, snapshot.Doc(place.File).Range(place).Start)
}
