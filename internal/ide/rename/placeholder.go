package rename

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/ide/placeholder"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// placeholderRenaming is the keys that replace one text, and that text, on their way to a new name.
type placeholderRenaming struct {
	*attempt
	family []placeholder.Mention
	// paths are the files to edit, and calls all that search a text of theirs.
	paths []string
	calls []*placeholder.Call
}

// startPlaceholder makes the checks that hold for any new name.
func (a *attempt) startPlaceholder(at []placeholder.Mention) error {
	x := a.index
	r := &placeholderRenaming{attempt: a, family: x.Placeholders.Family(at)}
	a.from, a.span, a.finish = at[0].Key.Name, x.Placeholders.Span(at[0]), r.rename
	for _, m := range r.family {
		switch path := m.Place.File; {
		case m.Declares && x.Snapshot.Secrets().At(m.Place):
			return errors.New("this placeholder is part of a secret; rename it by hand")
		case !m.Key.Call.IsWhole():
			return fmt.Errorf("the call at %s replaces more than can be followed", r.whereCall(m.Key.Call))
		case !m.IsWritten():
			return fmt.Errorf("%q is also replaced in text that is computed at %s", r.from, r.where(m))
		case path != at[0].Place.File && x.Snapshot.Excluded(path):
			return fmt.Errorf("%q is also in %s, which the settings exclude", r.from, x.Snapshot.ShortPath(path))
		case m.Place.Part == syntax.AtOffsets && (!x.File(path).Doc.IsPlainText() || len(x.Twins(path)) > 0):
			return fmt.Errorf("%s is also used in another way than as this text", x.Snapshot.ShortPath(path))
		case !slices.Contains(r.paths, path):
			r.paths = append(r.paths, path)
			r.calls = append(r.calls, x.Placeholders.Reading(path, func(string) bool { return true })...)
		}
	}
	return firstRefusal(r.checkComputedKeys, r.checkUnreadText, r.ctx.Err)
}

func (r *placeholderRenaming) checkUnreadText() error {
	return r.checkRead(r.templatesAround(), "", "")
}

// checkComputedKeys refuses text that a call searches for keys which cannot be seen.
func (r *placeholderRenaming) checkComputedKeys() error {
	for _, call := range r.calls {
		searchesUse := func(m placeholder.Mention) bool {
			doc := r.index.File(m.Place.File).Doc
			return !m.Declares && call.Searches(m.Place.File, doc.Anchored(doc.Node(m.Place.Path)))
		}
		if call.HasComputedKeys && slices.ContainsFunc(r.family, searchesUse) {
			return fmt.Errorf("the call at %s has computed keys for this text, and one may be %q", r.whereCall(call), r.from)
		}
	}
	return nil
}

// templatesAround lists the templates that may read an edited script, and those that are edited.
func (r *placeholderRenaming) templatesAround() []string {
	paths := slices.Clone(r.paths)
	for _, path := range r.paths {
		if r.index.File(path).Doc.IsPlainText() {
			paths = append(paths, r.index.Placeholders.Around(path)...)
		}
	}
	return slices.DeleteFunc(lists.SortedSet(paths), func(path string) bool {
		return r.index.Snapshot.Kind(path) != files.Template || r.index.Snapshot.File(path).Outside
	})
}

func (r *placeholderRenaming) rename() (Result, error) {
	var templates []string
	for _, m := range r.family {
		if m.Declares {
			templates = append(templates, m.Place.File)
		}
		if i := slices.IndexFunc(m.Key.Call.Keys, func(k *placeholder.Key) bool { return k.Name == r.to }); i >= 0 {
			return Result{}, fmt.Errorf("the placeholder at %s is already named %q", r.where(m.Key.Call.Keys[i].Declaration()), r.to)
		}
	}
	edits, after, err := r.rewrite()
	if err != nil {
		return Result{}, err
	}
	if err := r.checkReplacements(after); err != nil {
		return Result{}, err
	}
	if err := r.checkFindings(after, templates); err != nil {
		return Result{}, err
	}
	return Result{edits, r.notes()}, nil
}

func (r *placeholderRenaming) rewrite() (edit.Set, *workspace.Snapshot, error) {
	texts, scripts := rewriter{}, edit.Set{}
	words := map[string]map[*syntax.Node][]meaning.Word{}
	for _, m := range r.family {
		f := r.index.File(m.Place.File)
		if m.Place.Part == syntax.AtOffsets {
			scripts.Add(f.Path, edit.Edit{Span: m.Place.Span, Text: r.to})
			continue
		}
		if words[f.Path] == nil {
			words[f.Path] = wordsWith(f, r.from)
		}
		for _, word := range words[f.Path][f.Doc.Anchored(edit.Word(f.Doc, m.Place))] {
			texts.replace(word, m.Place.Span, r.to)
		}
	}
	d := texts.apply(r.index, r.cursor)
	if err := d.refusal(); err != nil {
		return nil, nil, err
	}
	maps.Copy(d.edits, scripts)
	after, err := scripts.Result(d.after)
	return d.edits, after, err
}

// wordsWith lists, for each key or string that holds a text, all paths that lead to it.
// A text that aliases repeat is changed where it is written, and so for all of them.
func wordsWith(f *meaning.File, text string) map[*syntax.Node][]meaning.Word {
	words := f.Find(func(c meaning.Candidate) bool { return strings.Contains(c.Text, text) })
	return lists.ByKey(words, func(word meaning.Word) *syntax.Node { return f.Doc.Anchored(word.Node) })
}

// checkReplacements refuses a name with which any call replaces other text than now. Only
// a key that replaces nothing may gain uses, since that is how a misspelt one is mended.
func (r *placeholderRenaming) checkReplacements(after *workspace.Snapshot) error {
	finder := navigate.NewIndex(r.ctx, after).Placeholders
	renamed, isUsed := map[*placeholder.Key]bool{}, false
	for _, m := range r.family {
		renamed[m.Key], isUsed = true, isUsed || !m.Declares
	}
	for _, old := range r.calls {
		calls, i := finder.Calls(old.File.Path), slices.Index(r.index.Placeholders.Calls(old.File.Path), old)
		if i >= len(calls) || len(calls[i].Keys) != len(old.Keys) {
			return fmt.Errorf("with the name %q, the call at %s would be read differently", r.to, r.whereCall(old))
		}
		for k, key := range old.Keys {
			before, now := len(key.Uses()), len(calls[i].Keys[k].Uses())
			switch {
			case renamed[key] && !isUsed:
			case renamed[key] && (now != before || calls[i].Rest() != old.Rest()):
				return fmt.Errorf("%q would not replace just what %q does, in the text of the call at %s", r.to, r.from, r.whereCall(old))
			case now != before:
				return fmt.Errorf("%q would clash with the placeholder at %s", r.to, r.where(key.Declaration()))
			}
		}
	}
	return nil
}

func (r *placeholderRenaming) notes() []string {
	if i := slices.IndexFunc(r.family, func(m placeholder.Mention) bool { return m.Key.Call.HasComputedText() }); i >= 0 {
		return []string{fmt.Sprintf("The call at %s is handed some of its text. Only the values that the workspace gives it are changed.", r.whereCall(r.family[i].Key.Call))}
	}
	for _, path := range r.templatesAround() {
		for _, link := range r.index.Links(path) {
			replacesIn := func(m placeholder.Mention) bool {
				return m.Declares && m.Place.File == path && link.Place.Path.Within(m.Key.Call.Expr.Place.Path)
			}
			if !link.IsType && slices.Contains(r.paths, link.Target) && !slices.ContainsFunc(r.family, replacesIn) {
				return []string{fmt.Sprintf("%s is also read at %s, where %q is not replaced.", r.index.Snapshot.ShortPath(link.Target), where(r.index.Snapshot, path, link.Span.Start), r.to)}
			}
		}
	}
	return nil
}

func (r *placeholderRenaming) where(m placeholder.Mention) string {
	return where(r.index.Snapshot, m.Place.File, r.index.Placeholders.Span(m).Start)
}

func (r *placeholderRenaming) whereCall(call *placeholder.Call) string {
	return wherePlace(r.index.Snapshot, call.Expr.Place)
}
