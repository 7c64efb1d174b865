// Package complete suggests what can be typed at a cursor, also in half-typed text.
//
// syntax.Cursor says where a word would land, and meaning what is expected there.
// That gives suggestions, which are free of any format; a slot then writes each as
// block YAML, flow YAML or JSON.
package complete

import (
	"context"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/workspace"
)

// maxItems keeps the answer small where a workspace has thousands of names.
const maxItems = 400

// maxDocumented is how many items are described at once, for an editor that can ask for the others.
const maxDocumented = 30

// Options say how the editor asks.
type Options struct {
	// Snippets says that the editor expands snippets. Without them an item stays on
	// one line, since editors differ in how they indent plain text.
	Snippets bool
	// KeepsRest says that the editor may leave the text after the cursor as it is,
	// whatever an edit's range. Neovim's own completion does.
	KeepsRest bool
	// Unasked says that punctuation or a space was typed, and no word.
	Unasked bool
	// AsksLater says that the editor asks for an item's documentation when it shows that.
	AsksLater bool

	// only, if set, is the label of the one item that is wanted.
	only string
}

// List is what can be typed at a cursor, best first.
type List struct {
	Items []Item
	// Incomplete says that a longer word gives other items, or another order.
	Incomplete bool
}

// Kind is what an item stands for.
type Kind uint8

// The kinds of item.
const (
	Keyword Kind = iota
	Property
	Attribute
	Type
	Function
	Parameter
	Reference
	Value
	File
	Folder
	Skeleton
)

// Item is one thing that can be typed.
type Item struct {
	Label, Detail string
	Kind          Kind
	Documentation describe.Description
	// Undocumented says that Documentation is left for later.
	Undocumented bool
	Deprecated   bool
	// Filter is what the text from the start of Edit is matched against.
	Filter string
	// Edit lies on the cursor's line. A snippet's further lines end in LF and leave
	// out that line's indentation, as editors expect.
	Edit      edit.Edit
	IsSnippet bool
	// Also supplies a comma that is missing before Edit.
	Also []edit.Edit
	// Continues says that there is more to suggest where the item leaves the cursor.
	Continues bool
}

// suggestion is an item before it is written.
type suggestion struct {
	label, detail string
	kind          Kind
	about         func() describe.Description
	deprecated    bool
	// text is a value, or a map whose entries are to be added.
	text fragment
	// siblings are the entries, or the items, that follow a value.
	siblings  []fragment
	continues bool
	// intrusive marks what would replace a word that may be meant as it is. Editors match
	// loosely and accept at the Enter key, so it is offered only for the start of its label.
	intrusive bool
	// rare marks a type that few people use.
	rare bool
	fit  fit
	// finish, if set, adds what is worth working out only for an item that is shown.
	finish func(*suggestion)
}

// At lists what can be typed at an offset of a file.
func At(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int, options Options) List {
	file := meaning.Open(ctx, snapshot, path)
	var found List
	if !file.Doc.IsPlainText() {
		found = listAt(file, offset, options, suggest)
	}
	if !snapshot.File(path).Outside {
		found.Items = slices.Concat(inCloudConfigText(file, offset, options), placeholders(ctx, file, offset, options), found.Items)
	}
	return found
}

// Documentation describes an item that At has left undocumented. It is empty if the text has changed too much since.
func Documentation(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int, label string) describe.Description {
	for _, item := range At(ctx, snapshot, path, offset, Options{only: label}).Items {
		if item.Label == label {
			return item.Documentation
		}
	}
	return nil
}

// listAt writes the suggestions for the word at an offset.
func listAt(file *meaning.File, offset int, options Options, suggest func(*meaning.File, *slot) []suggestion) List {
	s, ok := slotAt(file.Doc, offset, options.Snippets)
	if !ok {
		return List{}
	}
	suggestions := suggest(file.Repaired(s.Doc), s)
	suggestions = slices.DeleteFunc(suggestions, func(g suggestion) bool { return g.intrusive && !startsWith(g.label, s.Prefix) })
	if options.only != "" {
		suggestions = slices.DeleteFunc(suggestions, func(g suggestion) bool { return g.label != options.only })
	}
	if options.Unasked && s.Prefix == "" && !s.Quoted {
		// A list that opens by itself takes the Enter key, so it must be one that is needed.
		suggestions = slices.DeleteFunc(suggestions, func(g suggestion) bool { return s.MayBeKey || g.text.form != scalarForm })
	}
	// An editor would order types by its own score, in which a rare one may win by a letter.
	ordered := len(suggestions) > maxItems || slices.ContainsFunc(suggestions, func(g suggestion) bool { return g.kind == Type })
	if ordered {
		suggestions = matching(suggestions, s.Prefix)
	}
	list := List{Incomplete: ordered}
	for _, g := range suggestions[:min(len(suggestions), maxItems)] {
		if g.finish != nil {
			g.finish(&g)
		}
		item, ok := s.item(g, options.KeepsRest)
		if !ok {
			continue
		}
		switch {
		case g.about == nil:
		case options.AsksLater && len(list.Items) >= maxDocumented:
			item.Undocumented = true
		default:
			item.Documentation = g.about()
		}
		if ordered && s.Prefix != "" {
			item.Filter = s.quote + s.Prefix // which gives all the same score
		}
		list.Items, list.Incomplete = append(list.Items, item), list.Incomplete || g.intrusive
	}
	return list
}

func suggest(file *meaning.File, s *slot) []suggestion {
	if skeletons := skeletons(file, s); skeletons != nil {
		return skeletons
	}
	if file.Kind == files.Foreign {
		return firstKeys(s)
	}
	site := file.At(s.Path)
	switch {
	case s.OnKey:
		return keys(site, s)
	case s.MayBeKey && site.Shape == meaning.ListShape:
		return slices.Concat(firstItems(site, s), likelyCalls(site, s), calls(site, s))
	}
	return slices.Concat(values(site, s), keys(site, s))
}

// firstItems suggests the start of a list that has no dash yet.
func firstItems(list *meaning.Site, s *slot) []suggestion {
	first := list.Item(0)
	return inList(slices.Concat(values(first, s), likelyCalls(first, s), names(first, s)))
}

func inList(items []suggestion) []suggestion {
	for i := range items {
		items[i].text, items[i].siblings = listOf(items[i].text), nil
	}
	return items
}

// about describes a word as if it were written with that name.
func about(word meaning.Word, name string) func() describe.Description {
	word.Name = name
	return func() describe.Description { return describe.Word(word) }
}
