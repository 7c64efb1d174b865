// Package upgrade rewrites old templates and environments for the chosen release.
//
// A [Rewrite] is found from the text alone, one kind to a file. It is made only
// after its proof: the stacks are evaluated before and after it, and compared.
package upgrade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/proof"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Rewrite puts something current in the place of something old.
type Rewrite struct {
	// Title says what is done, or what is old if nothing can be.
	Title string
	// Places are where the old words stand. They may be in several files.
	Places []syntax.Place
	// Obstacle, if set, says why the rewrite cannot be made.
	Obstacle string
	// Caution says what to do before a deployed stack is updated, if anything.
	Caution string

	// steps find their places by path, since others may have moved the text.
	steps []func(*edit.Draft)
	// fallback is the next best rewrite, for when this one fails.
	fallback   *Rewrite
	isFallback bool
	// claim is what may differ afterwards.
	claim proof.Claim
}

func newRewrite(place syntax.Place, format string, args ...any) *Rewrite {
	return &Rewrite{Title: fmt.Sprintf(format, args...), Places: []syntax.Place{place}}
}

func (r *Rewrite) blocked(format string, args ...any) *Rewrite {
	r.Obstacle = fmt.Sprintf(format, args...)
	return r
}

func (r *Rewrite) do(file string, change func(*edit.Editor) error) *Rewrite {
	r.steps = append(r.steps, func(d *edit.Draft) { d.In(file, change) })
	return r
}

func (r *Rewrite) reword(place syntax.Place, text string) *Rewrite {
	return r.do(place.File, func(e *edit.Editor) error { return e.Reword(place, text) })
}

// remove puts the comments of an entry above home.
func (r *Rewrite) remove(place, home syntax.Place) *Rewrite {
	return r.do(place.File, func(e *edit.Editor) error {
		return e.KeepingComments(home, func() error { return e.Remove(place.Path) })
	})
}

// copier copies what stands at a path once the earlier steps are taken.
type copier func(*syntax.Path) edit.Value

func (r *Rewrite) put(place syntax.Place, build func(copier) edit.Value) *Rewrite {
	return r.do(place.File, func(e *edit.Editor) error {
		lost := false
		v := build(func(path *syntax.Path) edit.Value {
			if node := e.Doc().Node(path); node != nil {
				return edit.Copy(e.Doc(), node)
			}
			lost = true
			return edit.Value{}
		})
		if lost {
			return edit.ErrRefused
		}
		return e.KeepingComments(place, func() error { return e.Put(place.Path, v) })
	})
}

func (r *Rewrite) putValue(place syntax.Place, v edit.Value) *Rewrite {
	return r.put(place, func(copier) edit.Value { return v })
}

// join makes another rewrite part of this one.
func (r *Rewrite) join(other *Rewrite) {
	r.Places, r.steps, r.claim = append(r.Places, other.Places...), append(r.steps, other.steps...), r.claim.And(other.claim)
	r.Obstacle = cmp.Or(r.Obstacle, other.Obstacle)
}

// key tells a rewrite again after others have been made.
func (r *Rewrite) key() string {
	return strings.Join([]string{r.Title, r.Places[0].File, r.Places[0].Path.String()}, "\x00")
}

// files lists, sorted, the files that the rewrite is about.
func (r *Rewrite) files() []string {
	return lists.SortedSet(lists.Map(r.Places, func(place syntax.Place) string { return place.File }))
}

// Make takes the steps, without a proof.
func (r *Rewrite) Make(d *edit.Draft) {
	for _, step := range r.steps {
		step(d)
	}
}

// file is a template or an environment in which rewrites are looked for.
type file struct {
	*meaning.File
	ctx context.Context
	// sites has each part before what holds it, so that one rewrite never moves the path of a later one.
	sites func() []*meaning.Site
	// focus, if set, are the only sites from which a rewrite may start.
	focus []*meaning.Site
}

func open(ctx context.Context, snapshot *workspace.Snapshot, path string) *file {
	f := &file{File: meaning.Open(ctx, snapshot, path), ctx: ctx}
	f.sites = sync.OnceValue(func() []*meaning.Site {
		sites := slices.Collect(f.Sites())
		slices.Reverse(sites)
		return sites
	})
	return f
}

// each collects what a function finds at the sites in focus.
func (f *file) each(at func(*meaning.Site) *Rewrite) []*Rewrite {
	if f.focus != nil {
		return collect(f.focus, at)
	}
	return collect(f.sites(), at)
}

func collect(sites []*meaning.Site, at func(*meaning.Site) *Rewrite) []*Rewrite {
	var found []*Rewrite
	for _, site := range sites {
		if r := at(site); r != nil {
			found = append(found, r)
		}
	}
	return found
}

// finders are the kinds of rewrite, in the order in which they make way for each other.
var finders = []func(*file) []*Rewrite{findCalls, findVersion, findTypes, findProperties, findAttributes}
