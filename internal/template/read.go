package template

import (
	"fmt"
	"iter"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// reader fills a template.
type reader struct {
	*Template
	// earlier is another version of the file, or an empty template.
	earlier *Template
}

func (r *reader) report(when When, d diag.Diagnostic) {
	r.Problems = append(r.Problems, Problem{Diagnostic: d, When: when})
}

// Read builds the model of a template in this dialect.
func (d *Dialect) Read(file string, doc *syntax.Document) *Template {
	return d.read(file, doc, &Template{})
}

// Edited is Read for another version of t's file, and costs less the more the two have in common.
func (t *Template) Edited(doc *syntax.Document) *Template {
	version := versionEntry(doc.Root)
	if version == nil || version.Name != t.Dialect.VersionKey || !t.Dialect.IsNamed(version.Value.Text) {
		return Read(t.File, doc)
	}
	return t.Dialect.read(t.File, doc, t)
}

// parse reads a value. Like is the expression that the earlier version has in its stead, or nil.
func (r *reader) parse(f field, like *functions.Expr) *functions.Expr {
	if like != nil && !like.Value.IsUnknown() && like.Node.Hash == f.node.Hash && like.Place.Equal(f.place) && r.earlier.Doc.Source(like.Node.Span) == r.Doc.Source(f.node.Span) {
		return like.Moved(f.node)
	}
	return r.Dialect.Language.Parse(f.node, f.place)
}

func (d *Dialect) read(file string, doc *syntax.Document, earlier *Template) *Template {
	r := &reader{&Template{File: file, Doc: doc, Dialect: d, Uploads: findUploads(file, doc.Root)}, earlier}
	root := field{node: doc.Root, place: syntax.Place{File: file}}
	if root.given() && !root.node.Is(syntax.Map) {
		r.wrongForm(Instantiated, diag.BadDefinition, root, "a template", "a map that begins with "+d.VersionKey)
		root.node = &syntax.Node{Kind: syntax.Broken}
	} else if !root.given() {
		root.node = &syntax.Node{Kind: syntax.Map, Partial: len(doc.Errors) > 0}
	}

	handled := r.readVersion(root)
	top := r.readFields(root, form{noun: "a template", keys: func(d *Dialect) Keys { return d.TopKeys }}, handled...)
	top.partial = top.partial || handled == nil // with no version it may be a fragment, whose names are elsewhere
	for _, key := range r.Dialect.TopKeys {
		if section := top.byRole[key.Role]; section.node != nil && r.Dialect.TopKeys.Find(section.name) == nil {
			r.Misspelt = value.Mix(r.Misspelt, value.HashText(section.name))
		}
	}
	r.Description = top.byRole[RoleDescription].text()
	r.Mappings = top.byRole[RoleMappings].value()
	r.readParameters(&top)
	r.readGroups(top.byRole[RoleGroups])
	r.readConditions(&top)
	r.readResources(&top)
	r.readOutputs(&top)
	return r.Template
}

// readSection reads each definition in a section. read gets a definition's keys;
// where the definition is not a map they are empty and partial.
func readSection[T any](r *reader, into *Section[T], top *fields, role Role, form form, read func(Definition, *fields) T) {
	section := top.byRole[role]
	// An unknown top-level key may be a definition that has lost its indentation.
	into.Partial = section.unread() || top.partial
	if section.empty() {
		return
	}
	if !section.node.Is(syntax.Map) {
		r.wrongForm(form.when, diag.BadDefinition, section, fmt.Sprintf("%q", section.name), "a map from names to definitions")
		into.Partial = true
		return
	}

	keys, all := form.keys(r.Dialect), section.node.Entries()
	var found fields // large, so one serves all definitions
	for i := 0; i < len(all); i++ {
		f := section.below(&all[i])
		found = fields{partial: true}
		switch {
		case f.node.Is(syntax.Null) && i+1 < len(all) && isStrayKey(all[i+1], keys, form):
			r.report(form.when, diag.New(diag.BadDefinition, f.place.AsKey(), "%q has no definition; indent the keys that follow it", f.name).
				Relating(section.place.Key(all[i+1].Name).AsKey(), "this is read as another name in %q", section.name))
			for i+1 < len(all) && isStrayKey(all[i+1], keys, form) {
				i++
			}
		case i > 0 && isStrayKey(all[i], keys, form):
			r.report(form.when, diag.New(diag.BadDefinition, f.place.AsKey(),
				"%q is read as a name in %q; indent it if it belongs to %q", f.name, section.name, all[i-1].Name))
			for i+1 < len(all) && isStrayKey(all[i+1], keys, form) {
				i++
			}
			continue
		case f.node.Is(syntax.Map):
			found = r.readFields(f, form)
		default:
			r.wrongForm(form.when, diag.BadDefinition, f, fmt.Sprintf("the definition of %q", f.name),
				fmt.Sprintf("a map with the key %q", keys.Name(form.required)))
		}
		into.Add(f.name, read(Definition{f.name, f.place, f.node, found.byRole[RoleDescription].text()}, &found))
	}
}

// isStrayKey reports whether a section's entry is named like a key of a
// definition, and cannot be a definition itself.
func isStrayKey(entry syntax.Entry, keys Keys, form form) bool {
	if keys.Find(entry.Name) == nil || (field{node: entry.Value}).unread() {
		return false
	}
	return !slices.ContainsFunc(entry.Value.Entries(), func(inner syntax.Entry) bool {
		return inner.Name == keys.Name(form.required) || form.required != RoleValue && len(entry.Value.Entries()) == 1 && keys.Find(inner.Name) != nil
	})
}

// failed is the expression for a value whose mistake is reported already.
func failed(f field) *functions.Expr {
	node := f.node
	if node == nil {
		node = &syntax.Node{Kind: syntax.Broken}
	}
	return functions.Failed(node, f.place)
}

// Expressions yields the outermost expressions of conditions, resources and outputs.
func (t *Template) Expressions() iter.Seq[*functions.Expr] {
	return func(yield func(*functions.Expr) bool) {
		each := func(exprs ...*functions.Expr) bool {
			return !slices.ContainsFunc(exprs, func(e *functions.Expr) bool { return e != nil && !yield(e) })
		}
		for _, c := range t.Conditions.All {
			if !each(c.Expr) {
				return
			}
		}
		for _, r := range t.Resources.All {
			if !each(r.Condition) || !each(r.Values()...) {
				return
			}
		}
		for _, o := range t.Outputs.All {
			if !each(o.Condition, o.Value) {
				return
			}
		}
	}
}
