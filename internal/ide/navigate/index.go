// Package navigate finds what a name stands for and where else it is written,
// across the files of a workspace, and describes the structure of one file.
//
// A Symbol is one declaration. An Occurrence is a name in the text, and may mean
// several symbols: a property goes to every target of a registry name, and a
// parameter default to every template that declares it. Symbols that are tied
// together in this way are a Family, and can only change their name together.
package navigate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/placeholder"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Location is a range of a file.
type Location struct {
	File string
	Span syntax.Span
}

func sortedLocations(locations []Location) []Location {
	slices.SortFunc(locations, func(a, b Location) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	return slices.Compact(locations)
}

// Index answers the questions of one request. It reads only what they need, and is
// not safe for concurrent use. Once ctx has ended its answers are incomplete.
type Index struct {
	Snapshot     *workspace.Snapshot
	Placeholders *placeholder.Finder
	// Files lists the workspace's Heat files, sorted.
	Files func() []string

	ctx        context.Context
	callers    func() map[string][]Nesting
	byRealPath func() map[string][]string
	files      memo.Map[string, *meaning.File]
	audiences  memo.Map[audienceKey, []string]
	// users are by type name, and environments by file.
	users, environments memo.Map[string, []string]
}

// NewIndex returns the index of a snapshot, for the request that ctx belongs to.
func NewIndex(ctx context.Context, snapshot *workspace.Snapshot) *Index {
	x := &Index{Snapshot: snapshot, ctx: ctx, Files: sync.OnceValue(func() []string { return snapshot.Discovery().HeatFiles() })}
	x.callers = sync.OnceValue(x.findCallers)
	x.byRealPath = sync.OnceValue(func() map[string][]string {
		return lists.ByKey(slices.Concat(x.Files(), snapshot.Discovery().Linked()), snapshot.RealPath)
	})
	x.Placeholders = placeholder.NewFinder(x.File)
	return x
}

// File opens a file once.
func (x *Index) File(path string) *meaning.File {
	return x.files.Get(path, func() *meaning.File { return meaning.Open(x.ctx, x.Snapshot, path) })
}

// Twins lists the other paths that symbolic links give a file.
func (x *Index) Twins(path string) []string {
	return lists.Filter(x.byRealPath()[x.Snapshot.RealPath(path)], func(other string) bool { return other != path })
}
