// Package discover works out which stacks a set of files makes: who calls whom,
// and which environment belongs to which template. It evaluates nothing.
//
// Its result is a function of the files' outlines. After an edit it is kept if the
// edit touched no name that ties files together, and otherwise only the roots and
// environments near the edit are worked out again.
package discover

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"heat-ls/internal/analysis"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/memo"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// Input is what discovery works from.
type Input struct {
	*settings.Finder
	// Listing is nil until the folders have been searched.
	Listing *files.Listing
	// Variant selects, in each stack of the settings that has it, one variant.
	Variant string
	// Arguments, and the scope's Environments, make a root of each template that is
	// named. Where none is, they go to the roots that they fit best.
	Arguments []environment.Setting
}

// Loaded reports whether every caller is known.
func (in Input) Loaded() bool { return in.Listing != nil || in.Isolated }

// Stack is one way to deploy a root template.
type Stack struct {
	Root         string
	Environments []string
	// Variant is "stack" or "stack/variant" for a stack that the settings name.
	Variant string
	// Release is set if the stack or the variant has its own.
	Release string
	// Guessed says that neither -e nor the settings chose the environments.
	Guessed bool
	// Paired says that the guessed environment has the root's own stem, so that its values count.
	Paired bool
	// Sample says that the guessed environment is one to copy and fill in.
	Sample bool

	Arguments []environment.Setting
	// Deferred are the parameters that arrive at deployment.
	Deferred []string
	Borrowed []analysis.Borrowed
	// Survivals are set only by a plan, on its own copy.
	Survivals []environment.Survival
	// Inventory has no Path unless the settings name one.
	Inventory settings.Ref
}

// Lenders lists the environments that only lend the stack a registry entry, sorted.
func (st *Stack) Lenders() []string {
	var lenders []string
	for _, b := range st.Borrowed {
		lenders = append(lenders, b.Environment)
	}
	return lists.SortedSet(lenders)
}

// HasArgument reports whether the command line or the settings give a parameter its value.
func (st *Stack) HasArgument(name string) bool {
	return slices.ContainsFunc(st.Arguments, func(a environment.Setting) bool { return a.Name == name })
}

// Key is equal for stacks that are given the same.
func (st *Stack) Key() string {
	hash := value.HashTexts(value.HashTexts(value.HashTexts(0, st.Root, st.Variant, st.Inventory.Path), st.Environments...), st.Deferred...)
	hash = value.Mix(hash, value.Bit(st.Guessed), value.Bit(st.Paired), value.Bit(st.Sample), value.HashText(st.Release))
	for _, b := range st.Borrowed {
		hash = value.HashTexts(hash, b.Environment, b.Type)
	}
	for _, s := range st.Survivals {
		hash = value.Mix(hash, s.Hash())
	}
	for _, a := range st.Arguments {
		written := a.Value.Place(syntax.Place{})
		hash = value.HashTexts(value.Mix(hash, a.Value.Hash()), a.Name, written.File, written.Path.String())
	}
	return strconv.FormatUint(hash, 16)
}

// Root holds the stacks of one root template: the variants that are chosen for it,
// or the candidates that are guessed. It is immutable.
type Root struct {
	Path   string
	Stacks []*Stack
	// Unlisted have the environments that fit a root of the settings, and that no variant uses.
	Unlisted []*Stack
	// Open marks a root that is likely to be nested by a caller which is not seen,
	// so that its defaults may never be used.
	Open bool
	// Reach holds every file that one of the stacks may read.
	Reach map[string]bool
	// Outside lists the templates among those that lie outside the workspace.
	Outside []string

	// nests are the templates in its stacks, and byName the calls that a registry leads to them.
	nests  map[string]bool
	byName map[edge]bool
	// paired are the environments that a guessed root was worked out for.
	paired []pairing
}

// Nests yields the templates of the root's stacks.
func (r *Root) Nests() iter.Seq[string] { return maps.Keys(r.nests) }

// edge says that a template's type, as written, may nest another.
type edge struct{ caller, typeName, callee string }

// Result is the outcome of discovery for one state of the files. It is safe for
// concurrent use, and what it returns must not be changed.
type Result struct {
	Input
	*layout
	// edited are the files that changed since the layout was made, without affecting it.
	edited        map[string]bool
	callersByPath memo.Shared[string, []Call]
}

// Update discovers the stacks of some files. Previous is nil, or an earlier result
// for the same options and settings.
func Update(previous *Result, in Input) *Result {
	changed, comparable := previous.changesIn(in)
	if !comparable {
		return &Result{Input: in, layout: newPlanner(in, &layout{}, nil).run()}
	}
	edited := files.NewPathSet(changed...)
	maps.Copy(edited, previous.edited)
	if slices.ContainsFunc(changed, func(path string) bool { return previous.isAffectedBy(in, path) }) {
		previous.addChoosers(edited)
		return &Result{Input: in, layout: newPlanner(in, previous.layout, edited).run()}
	}
	return &Result{Input: in, layout: previous.layout, edited: edited}
}

// LayoutVersion is equal for results that have the very same roots.
func (r *Result) LayoutVersion() uint64 { return r.version }

// changesIn lists the paths that read differently in another input, unless all has to be looked at again.
func (r *Result) changesIn(in Input) (changed []string, comparable bool) {
	if r == nil || r.Loaded() != in.Loaded() {
		return nil, false
	}
	if changed, comparable = in.ChangedSince(r.View); comparable && in.Listing != r.Listing && in.Listing != nil && r.Listing != nil {
		changed = slices.Concat(changed, missingFrom(in.Listing.Files, r.Listing.Files), missingFrom(r.Listing.Files, in.Listing.Files))
	}
	return changed, comparable && !slices.ContainsFunc(changed, func(path string) bool {
		return filepath.Base(path) == settings.FileName || slices.ContainsFunc(r.settings, func(file *settings.File) bool { return file.NamesPulled(path) })
	})
}

func missingFrom[V any](set, of map[string]V) []string {
	var missing []string
	for key := range of {
		if _, ok := set[key]; !ok {
			missing = append(missing, key)
		}
	}
	return missing
}
